"""The class list, marks, and the gradebook's round trip."""

import re

import pytest

from tests.classroom import csv_rows
from tests.homeworks import CANVAS, Homework, text_of, upload
from tests.web.pages import fields_of


@pytest.fixture
def homework(client):
    return Homework(client, 'title = "Week 6"')


def names_in(page):
    return re.findall(r'dir="auto">([^<]+)</a>', page.text)


def test_with_a_list_only_its_students_start_by_link_or_code(client, homework):
    links = homework.enrol()
    assert list(links) == ["Díaz, Ana", "Émile, E", "Zoe, Z"]
    assert client.post(homework.link, data={"name": "Zoe, Z"}).status_code == 404
    rows = csv_rows(homework.post("links.csv", file=upload(CANVAS)).data)
    assert (rows[2]["Email"], rows[2]["Code"] in homework.get("slips").text) == ("zoe@school.example", True)
    assert (
        client.post(homework.link, data={"personal": f" {rows[2]['Code'].upper()} "}).location
        == links["Zoe, Z"]
    )
    assert homework.rows() == []


def test_a_list_that_is_uploaded_again_keeps_links_and_work(homework):
    links = homework.enrol()
    homework.start_at(links["Zoe, Z"]).answer(2, "2")
    again = homework.enrol(CANVAS.replace(b"Zoe, Z", b"Young, Z") + b'"New, N",504,00410004,new,Lab 2,,,\r\n')
    assert (again["Young, Z"], again["Díaz, Ana"], len(again)) == (links["Zoe, Z"], links["Díaz, Ana"], 4)
    assert [(row["Name"], row["Points"]) for row in homework.rows()] == [("Young, Z", "1")]


def test_results_filter_by_section_and_show_who_has_not_started(homework):
    homework.start_at(homework.enrol()["Émile, E"])
    assert re.findall(r">(Lab \d+)</a>", homework.get("").text) == ["Lab 2", "Lab 10"]
    assert names_in(homework.get("?section=Lab+2")) == ["Díaz, Ana", "Émile, E"]
    assert names_in(homework.get("?section=Lab+2&show=not-started")) == ["Díaz, Ana"]
    assert names_in(homework.get("?section=Lab+10&part=1")) == []


def test_a_large_class_comes_in_pages_in_the_order_that_people_sort(homework):
    homework.post("class", names="\n".join(f"Student {number}" for number in range(1000, 0, -1)))
    page = homework.get("?page=2")
    assert names_in(page) == [f"Student {number}" for number in range(51, 101)]
    assert len(page.data) < 50_000


@pytest.mark.parametrize(("counts", "mark"), [("best", "2"), ("first", "1"), ("last", "0.75")])
def test_the_mark_comes_from_the_chosen_attempt_and_never_from_a_blank_one(client, counts, mark):
    homework = Homework(client, f'counts = "{counts}"')
    for answers in [], [(2, "2")], [(2, "2"), (3, "10395")], [(3, "1"), (3, "10395")], []:
        student = homework.start("Ana")
        for answer in answers:
            student.answer(*answer)
    assert [(row["Mark"], row["Attempts"]) for row in homework.marks().values()] == [(mark, "5")]


def test_a_part_or_a_whole_mark_can_be_adjusted_and_put_back(homework):
    student = homework.start_at(homework.enrol()["Zoe, Z"]).do_all()
    page, field = homework.page_of("Zoe, Z"), f"points-{student.part(1).saved.id}"
    other_tab = fields_of(homework.get(page).text)
    assert "Use a number from 0 to 6" in homework.change(page, **{field: "60"}).text
    homework.change(page, **{field: "4.5"})
    homework.post(page, **other_tab)
    assert homework.marks()["Zoe, Z"]["Mark"] == "6.5"
    homework.change(page, mark="9")
    assert "set your mark to 9 of 10" in student.overview
    assert homework.marks()["Zoe, Z"]["Mark (%)"] == "90"
    homework.change(page, mark="", **{field: ""})
    assert homework.marks()["Zoe, Z"]["Mark"] == "8"


@pytest.mark.parametrize(("zeros", "absent"), [({}, b""), ({"zeros": "yes"}, b"0")])
def test_the_gradebook_comes_back_with_one_column_filled_and_is_not_stored(app, homework, zeros, absent):
    homework.start_at(homework.enrol()["Díaz, Ana"]).do_all()
    homework.change(homework.page_of("Zoe, Z"), mark="3.33")
    page = homework.post("gradebook", file=upload(CANVAS, "Grades.csv")).text
    assert "text that you have not marked: 1" in page
    assert "Matched: 3 of the file’s 3" in text_of(page)
    assert homework.post("gradebook", **fields_of(page)).status_code == 400

    filled = homework.post("gradebook", **fields_of(page) | {"column": "6"} | zeros)
    assert "Grades.csv" in filled.headers["Content-Disposition"]
    expected = CANVAS.replace(b"4.37,,", b"4.37,6.66,").replace(b"EX,,", b"EX,16,")
    assert filled.data == expected.replace(b"3.00,,", b"3.00," + absent + b",")
    with app.extensions["cladewalk"].store.reading() as connection:
        stored = "".join(connection.connection.driver_connection.iterdump())
    assert [text in stored for text in ("00410003", "4.37", "school.example", "Quiz 1")] == [
        True,
        False,
        False,
        False,
    ]


def test_without_a_list_two_spellings_of_a_name_are_one_student(client):
    homework = Homework(client)
    for name in "Ana Díaz", "Li Wei", "Wei Li":
        homework.start(name)
    homework.start("Diaz, Ana").answer(2, "2")
    assert list(homework.marks()) == ["Ana Díaz", "Li Wei", "Wei Li"]
    assert "Attempt 2" in text_of(homework.get(homework.page_of("Ana Díaz")).text)
