"""Times, extensions and limits. In 2027, Chicago's clocks change on 14 March and 7 November."""

from datetime import datetime

import pytest

from tests.homeworks import Homework, text_of

TIMES = 'opens = 2027-03-13T09:00:00\ndue = 2027-03-15T09:00:00\nzone = "America/Chicago"\n'


@pytest.fixture(autouse=True)
def at(monkeypatch):
    """Set the clock, in UTC."""

    def set_clock(text):
        monkeypatch.setattr("time.time", datetime.fromisoformat(f"{text}+00:00").timestamp)

    set_clock("2027-03-01 00:00")
    return set_clock


def test_it_opens_and_closes_by_the_instructors_clock_across_a_change_of_clocks(client, at):
    homework = Homework(client, TIMES)
    at("2027-03-13 14:59:59")
    assert "opens on Sat 13 Mar 2027, 09:00 CST" in text_of(client.get(homework.link).text)
    assert client.post(homework.link, data={"name": "Early"}).status_code == 403
    at("2027-03-13 15:00")
    student = homework.start("Ana")
    at("2027-03-15 13:59:59")
    assert student.answer(2, "2").status_code == 200
    standing = client.get(f"{student.link}state").text

    at("2027-03-15 14:00")
    late = student.answer(4, "Typed too late.")
    assert (late.status_code, "Typed too late." in late.text) == (409, True)
    assert "was due on Mon 15 Mar 2027, 09:00 CDT" in text_of(student.part(1).answer({"pair": "0.1"}).text)
    assert client.post(homework.link, data={"name": "Late"}).status_code == 403
    assert client.get(f"{student.link}state").text != standing
    assert "is closed" in client.get(f"{homework.link}/qr").text
    assert [row["Answered"] for row in homework.rows()] == ["1"]


def test_a_due_time_in_the_hour_that_comes_twice_is_the_later(client, at):
    student = Homework(client, 'due = 2027-11-07T01:30:00\nzone = "America/Chicago"').start("Ana")
    at("2027-11-07 07:29")
    assert student.answer(2, "2").status_code == 200
    at("2027-11-07 07:30")
    assert student.answer(3, "1").status_code == 409


def test_an_extension_is_for_one_student_and_holds_back_the_solutions(client, at):
    homework = Homework(client, TIMES + 'solution = "after-the-deadline"')
    links = homework.enrol()
    at("2027-03-14 00:00")
    zoe = homework.start_at(links["Zoe, Z"])
    zoe.answer(2, "1")
    page = homework.page_of("Díaz, Ana")
    assert "must end after the due time" in homework.change(page, extension="2027-03-15T08:00").text
    assert homework.change(page, extension="2027-03-17T12:00").status_code == 303

    def solutions():
        return "Worked solution" in zoe.overview, "The answer is" in client.get(f"{zoe.link}2").text

    at("2027-03-17 16:59")
    assert "17 Mar 2027, 12:00 CDT , with your extension" in text_of(client.get(links["Díaz, Ana"]).text)
    ana = homework.start_at(links["Díaz, Ana"]).do_all()
    assert "Worked solution" not in ana.overview
    assert client.post(links["Émile, E"]).status_code == 403
    assert (zoe.answer(3, "10395").status_code, solutions()) == (409, (False, False))
    at("2027-03-17 17:00")
    assert (ana.answer(4, "Later.").status_code, solutions()) == (409, (True, True))

    homework.change("edit", due="2027-03-20T09:00")
    assert (zoe.answer(3, "10395").status_code, solutions()) == (200, (False, False))
    assert ana.answer(4, "Later.").status_code == 200


def test_a_due_time_that_has_passed_is_not_posted(client, at):
    at("2027-04-01 00:00")
    with pytest.raises(AssertionError, match="has passed already"):
        Homework(client, TIMES)


def test_attempts_are_limited_and_a_double_click_uses_one(client):
    homework = Homework(client, "attempts = 2")
    link = homework.enrol()["Zoe, Z"]
    assert len({client.post(link, data={"seen": 0}).location for _ in range(2)}) == 1
    second = homework.start_at(link)
    assert "Start a new attempt" not in client.get(link).text
    assert "allows two attempts" in client.post(link, data={"seen": 2}).text
    homework.post(f"attempts/{second.part(3).saved.id}/delete")
    assert "Start a new attempt" in client.get(link).text
