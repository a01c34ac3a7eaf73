"""Parts, the builder, editing and paper."""

import html
import re

import pytest

from cladewalk.exercises.file import read_exercise, shipped
from cladewalk.store import Quota
from tests.classroom import OWN, UNEVEN, value_of
from tests.homeworks import FOUR_PARTS, Homework, Solver, form_of, opened, text_of, upload
from tests.quotas import usage
from tests.web.pages import fields_of, link


def press(client, page, intent, **changes):
    form = form_of(page.text)
    for name, value in {"intent": intent, **changes}.items():
        form[name] = value
    return client.post("/teach/homework", data=form)


def test_parts_are_taken_in_any_order_and_weighted_by_their_points(client):
    homework = Homework(client, "attempts = 1")
    student = homework.start("Ana")
    assert "not right. 2 tries left" in text_of(student.answer(3, "945").text)
    assert "Correct" in student.answer(3, "3*5*7*9*11").text
    assert "The answer is “A clock”. All tips stand" in text_of(student.answer(2, "1").text)
    student.part(1).work_until()
    assert "6.75 of 10 points so far" in student.overview
    row = homework.marks()["Ana"]
    assert [row[name] for name in ("Mark", "Mark (%)", "Part 1", "Part 2", "Part 3")] == [
        "6.75",
        "67",
        "6",
        "0",
        "0.75",
    ]
    [attempt] = homework.rows()
    assert (attempt["Score (%)"], attempt["Finished"], attempt["part-3-question"]) == ("67", "no", "0.75")
    assert "No gaps 1" in text_of(homework.get("?part=2").text)


def test_an_answer_is_not_given_away_while_another_attempt_could_use_it(client):
    homework = Homework(client, "attempts = 2")
    assert ["The answer is" in homework.start("Ana").answer(2, "1").text for _ in range(2)] == [False, True]


def test_the_marker_sees_a_students_own_numbers_beside_their_text(client):
    parts = FOUR_PARTS.replace("[data.four]", 'data = "four"\n[data.four]\nvary = true')
    homework = Homework(client, parts=parts)
    own = homework.start("Ana").answer(4, "A and B.").text
    seen = client.get(link(homework.get("?part=4"), "Their data")).text
    assert re.search("<table.*</table>", seen, re.S)[0] == re.search("<table.*</table>", own, re.S)[0]
    assert ("A and B." in seen, "/work/" in seen, "<button" in seen) == (True, False, False)


def test_a_generated_question_differs_by_student_and_is_marked_printed_and_explained(client):
    homework = Homework(client, parts='[[parts]]\nkind = "generated"\ntopic = "clade"')
    students = [homework.start(name) for name in "AB"]
    pages = [client.get(f"{student.link}1").text for student in students]
    assert len({re.search("<svg.*</svg>", page, re.S)[0] for page in pages}) == 2
    for student, is_right in zip(students, (True, False), strict=True):
        saved = student.part(1).saved
        drill = saved.placement.part.asked(saved.attempt.problem).drill
        assert drill.why not in html.unescape(client.get(f"{student.link}1").text)
        letter, option = next(
            each
            for each in zip("abcd", drill.options, strict=False)
            if bool(each[1].misconception) != is_right
        )
        page = html.unescape(student.answer(1, letter).text)
        assert (drill.why in page, option.misconception in page) == (True, True)
    assert [row["Mark"] for row in homework.marks().values()] == ["2", "0"]
    assert option.text in html.unescape(homework.get(homework.page_of("B")).text)
    assert "<svg" in client.get(link(homework.get("?part=1"), 'id="attempt-')).text
    assert ["The answer is" in homework.get(page).text for page in ("worksheet", "key")] == [False, True]


def test_round_1_and_the_final_tree_take_one_tick_and_one_button(client):
    page = client.post("/teach", data=OWN | {"intent": "more", "method": "nj"})
    page = press(client, page, "add:tree", **{"part-0-steps": "round-1"})
    student = Solver(client, client.post(press(client, page, "preview").location))
    assert "2 Neighbor-joining: the tree 10 points Opens after part 1" in student.overview


def test_an_unreadable_repeated_or_stale_answer_costs_no_try(client):
    student = Homework(client).start("Ana")
    for text in ("many", "", "945", "945", "945.0"):
        student.answer(3, text)
    stale = client.post(f"{student.link}3", data={"answer": "10395", "seen": 0})
    assert (stale.status_code, value_of(stale.text, "answer"), "Correct" in stale.text) == (
        409,
        "10395",
        False,
    )
    assert [answer.text for answer in student.part(3).saved.attempt.work.answers] == ["945"]
    student.answer(2, "1")
    assert student.answer(2, "2").status_code == 409


def test_a_text_can_be_changed_until_it_is_marked(client, monkeypatch):
    homework = Homework(client)
    student, other = homework.start("Ana"), homework.start("Zoe")
    student.answer(4, "Never.")
    other.answer(4, "<script>x</script>\0\nTwo lines")
    too_long = student.answer(4, "word " * 900)
    assert (too_long.status_code, "word " * 900 in too_long.text) == (400, True)

    page = homework.get("?part=4").text
    assert "&lt;script&gt;x&lt;/script&gt;\nTwo lines" in page
    id_ = student.part(4).saved.id
    form = fields_of(page[page.index('class="card asked-card"') :]) | {
        f"points-{id_}": "1,5",
        f"comment-{id_}": "Say why.",
    }
    monkeypatch.setattr("time.time", lambda: 4e9)
    student.answer(4, "When rates differ.")
    refused = client.post(f"{homework.results}?part=4", data=form)
    assert "Ana: This text has changed since you opened it" in refused.text
    again = fields_of(refused.text[refused.text.index('class="card asked-card"') :])
    assert client.post(f"{homework.results}?part=4", data=again).status_code == 303

    assert [(row["Mark"], row["Left to mark"]) for row in homework.marks().values()] == [
        ("1.5", "no"),
        ("0", "yes"),
    ]
    assert "1.5 of 2 points Your instructor says: Say why." in student.overview
    assert student.answer(4, "Something better.").status_code == 409


def test_a_homework_is_built_from_the_quick_form_by_buttons_alone(client):
    page = client.post("/teach", data=OWN | {"intent": "more", "title": "Week 6", "method": "nj"})
    page = press(client, page, "add:number", **{"part-0-steps": "round-1"})
    page = press(client, page, "add:data")
    page = press(
        client,
        page,
        "add:steps",
        **{"data-1-source": "own", "data-1-file": upload(UNEVEN.replace("16", "17"))},
    )
    page = press(client, page, "add:text")
    page = press(client, press(client, page, "remove:3"), "up:1")

    refused = press(client, page, "", **{"part-0-prompt": "How many?"})
    assert "Part 1: There is no answer yet" in refused.text
    assert form_of(refused.text).to_dict() == form_of(page.text).to_dict() | {"part-0-prompt": "How many?"}
    saved = press(client, refused, "save", **{"part-0-answer": "3"})
    assert "week-6.toml" in saved.headers["Content-Disposition"]
    exercise = read_exercise(saved.data)
    assert [(part.kind, part.data) for part in exercise.parts] == [
        ("number", ""),
        ("steps", "A"),
        ("steps", "B"),
    ]
    assert (exercise.parts[1].steps, exercise.parts[1].options.method) == (("round-1",), "nj")
    assert "17" in saved.text


def test_a_posted_homework_gives_its_file_back(client):
    terms = (
        'title = "Week 6"\ndue = 2099-03-15T17:00:00\nzone = "America/Chicago"\nattempts = 2\ncounts = "last"'
    )
    saved = Homework(client, terms).get("exercise.toml").data
    assert read_exercise(saved).described() == read_exercise(f"{terms}\n{FOUR_PARTS}").described()


def test_a_faulty_file_is_named_in_the_quick_builder(client):
    refused = opened(client, "[[parts]]\npionts = 2")
    assert (refused.status_code, "“pionts”" in refused.text) == (400, True)


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_homework_is_offered_and_can_be_previewed_to_full_marks(client, name):
    builder = client.get(link(client.get("/teach"), f"/teach/homework/{name}"))
    assert press(client, builder, "print").status_code == 200
    welcome = press(client, builder, "preview").location
    student = Solver(client, client.post(welcome))
    waiting = list(range(1, len(shipped()[name]["parts"]) + 1))
    while waiting:
        number = next(number for number in waiting if not student.part(number).saved.is_closed)
        part = student.part(number).saved.placement.part
        if part.needs_data:
            student.part(number).work_until()
            assert client.get(student.part(number).link, follow_redirects=True).status_code == 200
        else:
            question = part.asked(student.part(number).saved.attempt.problem).question
            student.answer(
                number, getattr(part, "answer", None) or (question.right[0] if question else "Because.")
            )
        waiting.remove(number)
    parts = student.part(1).saved.placement.posted.exercise.parts
    assert (
        f"{sum(part.points for part in parts if not part.is_marked_by_hand):g} of " in student.overview[:200]
    )


def test_words_and_points_can_be_edited_after_posting_and_reach_those_at_work(client):
    homework = Homework(client, 'title = "Wek 6"')
    student = homework.start("Ana").do_all()
    changes = {
        "title": "Week 6",
        "part-0-title": "Linkage",
        "part-0-points": "16",
        "part-1-choices": "Gaps\n* A steady clock\nFour",
    }
    assert homework.change("edit", **changes, **{"part-2-answer": "1"}).status_code == 303
    assert "18 of 20 points so far Week 6" in student.overview
    assert "Part 1: Linkage" in client.get(student.part(1).link, follow_redirects=True).text
    assert "A steady clock" in client.get(f"{student.link}2").text
    assert "answer = 10395" in homework.get("exercise.toml").text

    refused = homework.change("edit", **{"part-1-choices": "* Gaps\nA clock\nFour", "title": "Kept"})
    assert "the right one stay" in refused.text
    assert value_of(refused.text, "title") == "Kept"


def test_the_worksheet_and_its_key_print_all_parts_with_only_the_steps_that_count(client):
    parts = FOUR_PARTS.replace('level = "unaided"', 'steps = ["round-1"]').replace(
        "[data.four]", "[data.four]\nvary = true"
    )
    homework = Homework(client, parts=parts)
    printed = homework.get("key").text.partition("</h2>")[2]
    homework.change("edit", title="Another title")
    assert homework.get("key").text.partition("</h2>")[2] == printed
    sheet, key = (text_of(homework.get(f"{page}?variants=2").text) for page in ("worksheet", "key"))
    for page in sheet, key:
        assert re.findall(r"(\d)\. (?:UPGMA|Multiple choice|A number|Short text)", page) == list("12341234")
        assert ("Round 1" in page, "Reduce the matrix" in page, "Round 2" in page) == (True, True, False)
    assert [(answer in sheet, answer in key) for answer in ("The answer is", "10395", "unequal rates")] == [
        (False, True)
    ] * 3


def test_deleting_leaves_nothing_behind(app, client):
    homework = Homework(client, parts=FOUR_PARTS.replace("[data.four]", "[data.four]\nvary = true"))
    homework.start("Early").do_all()
    homework.start_at(homework.enrol()["Zoe, Z"]).do_all().answer(4, "A longer text than before.")
    Solver(client, client.post(homework.post("preview").location))
    homework.change("edit", instructions="Longer than before")
    homework.post("delete")
    store = app.extensions["cladewalk"].store
    with store.reading() as connection:
        tables = ("exercises", "students", "attempts", "answers", "datasets", "uploads")
        assert [connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar() for table in tables] == [
            0
        ] * 6
    assert usage(store)[Quota.EXERCISES] == 0


def test_a_question_with_choices_has_boxes_on_the_sheet_and_its_answer_in_the_key(client):
    parts = '[[parts]]\ndata = "A"\nanalysis = "conditions"\n[data.A]\nshape = "upgma-fails"\ntaxa = 4'
    homework = Homework(client, parts=parts)
    sheet, key = (text_of(homework.get(page).text) for page in ("worksheet", "key"))
    assert "fit a clock? Yes No Does every quartet fit a tree? Yes No" in sheet
    assert "The answer is" not in sheet
    assert "fit a clock? The answer is “No”." in key
    assert "fit a tree? The answer is “Yes”." in key
