import re

import pytest
from click.testing import CliRunner

from cladewalk.cli import main
from cladewalk.store import results
from cladewalk.store.attempts import works_of
from tests.classroom import OWN, Class, value_of
from tests.web.pages import link


@pytest.fixture
def course(client):
    """UPGMA on four taxa asks 2 pairs, 3 new entries, and heights and branches."""
    return Class(client, **OWN)


def text_of(page):
    return " ".join(re.sub("<[^>]*>", " ", page).split())


@pytest.fixture
def busy(course):
    course.join("Perfect").work_until()
    for name in ("Plain", "plain  "):
        student = course.join(name).work_until("round-2-reduce")
        student.answer({"d.3.5": "13"})
    student.answer({"d.3.5": "99"})
    student.work_until()
    picker = course.join("Largest")
    picker.answer({"pair": "2.3"})
    picker.answer({"help": "hint"})
    course.join("Idle")
    return course


def test_the_results_name_the_hardest_step_and_the_commonest_mistake(client, busy):
    for address in (busy.results, busy.projector):
        page = text_of(client.get(address).text)
        assert "Started 5 under 4 names Finished 2" in page
        assert "Hardest step Round 2: Reduce the matrix 2 of the 3 who tried it" in page
        assert "Commonest mistakes 2 made this one: Plain mean where a weighted one is due" in page


def test_a_bar_and_its_number_are_out_of_the_whole_class_as_the_key_says(client, busy):
    for address in (busy.results, busy.projector):
        page = client.get(address).text
        bars = re.findall(
            r'viewBox="0 0 1 (\d+)".*?"stumbled"[^>]*height="(\d+)".*?<span[^>]*>(.*?)</span>', page, re.S
        )
        assert bars == [("5", count, count) for count in "1000020"]
        assert "Each bar is the whole class" in page


def test_a_count_that_is_everyone_is_said_plainly(client):
    course = Class(client, **OWN)
    for everyone, have in ("The only one", "has"), ("Both", "have"), ("All 3", "have"):
        course.join(everyone).answer({"pair": "2.3"})
        page = text_of(client.get(course.results).text)
        assert f"{everyone} who tried it" in page
        assert f"{everyone} who {have} not finished" in page


def test_the_grid_shows_each_attempt_at_each_step_that_it_has_reached(client, busy):
    rows = re.findall(r'<tr>\s*<th scope="row">(.*?)</th>(.*?)</tr>', client.get(busy.results).text, re.S)
    assert {text_of(name): re.findall(r'class="mark (\w+)', cells) for name, cells in rows} == {
        "Idle": ["working"],
        "Largest": ["working"],
        "Perfect": ["right"] * 7,
        "Plain attempt 1 of 2": ["right"] * 5 + ["working"],
        "plain attempt 2 of 2": ["right"] * 5 + ["corrected", "right"],
    }


@pytest.mark.parametrize(
    ("order", "names"),
    [("started", "Perfect Plain plain Largest Idle"), ("score", "Idle Largest Plain plain Perfect")],
)
def test_the_grid_can_be_put_in_another_order(client, busy, order, names):
    assert re.findall(r'dir="auto">(\w+)', client.get(f"{busy.results}?order={order}").text) == names.split()


def test_a_mistake_leads_to_the_working_in_which_it_was_made(client, busy):
    working = client.get(link(client.get(busy.results), "See it in round 2"))
    assert "13 (Plain mean where a weighted one is due" in text_of(working.text)
    assert link(working, "Results").endswith(busy.results)


def test_the_csv_has_a_row_for_each_attempt_and_numbers_the_repeats(client, busy):
    response = client.get(f"{busy.results}results.csv")
    assert response.data.startswith(b"\xef\xbb\xbfName,")
    assert response.headers["Content-Disposition"].startswith("attachment")
    columns = ("Name", "Attempt", "Finished", "Hints", "round-1-pick", "round-2-reduce")
    rows = busy.rows()
    assert [[row[column] for column in columns] for row in rows] == [
        ["Idle", "1", "no", "0", "0", ""],
        ["Largest", "1", "no", "1", "0", ""],
        ["Perfect", "1", "yes", "0", "1", "1"],
        ["Plain", "1", "no", "0", "1", "0"],
        ["plain", "2", "yes", "0", "1", "0.75"],
    ]
    assert float(rows[4]["Points"]) == int(rows[4]["Questions"]) - 0.25
    assert rows[4]["Mistakes"] == "Plain mean where a weighted one is due"


@pytest.mark.parametrize(
    ("name", "in_csv"),
    [
        ('=HYPERLINK("x")', '\'=HYPERLINK("x")'),
        ("007", "'007"),
        ("1234567890123456789", "'1234567890123456789"),
        ('Núñez, "名"', 'Núñez, "名"'),
        ("<script>x</script>\0\n1", "<script>x</script> 1"),
    ],
)
def test_names_stay_text(client, course, name, in_csv):
    number = course.join(name).saved.id
    assert course.rows()[0]["Name"] == in_csv
    for page in ("", f"attempts/{number}/round-1-pick", f"attempts/{number}/delete"):
        assert "<script>x" not in client.get(course.results + page).text


@pytest.mark.parametrize("name", ["", "  ", "\u200b\u200d", "x" * 81])
def test_a_student_needs_a_name_that_can_be_read(client, course, name):
    response = client.post(course.link, data={"name": name})
    assert (response.status_code, value_of(response.text, "name")) == (400, name)
    assert course.rows() == []


def test_a_student_link_may_be_typed_in_capitals_or_with_a_slash(client, course):
    assert "Your name" in client.get(f"/e/{course.link[3:].upper()}/").text
    assert client.get("/e/bcdfg").status_code == 404


def test_asking_for_news_costs_nothing_until_there_is_some(client, course):
    student = course.join("S1")
    revision = re.search('data-revision="([^"]+)"', client.get(course.results).text)[1]
    assert client.get(f"{course.results}?since={revision}").status_code == 204
    student.answer({"help": "hint"})
    assert client.get(f"{course.results}?since={revision}").status_code == 200


def test_a_closed_exercise_takes_no_student_and_no_answer_until_it_is_reopened(client, course):
    student = course.join("S1")
    client.post(f"{course.results}close")
    assert "Your name" not in client.get(course.link).text
    assert client.post(course.link, data={"name": "S2"}).status_code == 403
    assert "This exercise is closed" in student.answer({"pair": "0.1"}).text
    assert [row["Answered"] for row in course.rows()] == ["0"]
    client.post(f"{course.results}reopen")
    assert student.work_until().saved.attempt.work.is_finished


def test_deleting_asks_first_and_then_ends_the_links(client, course):
    first, second, projector = course.join("S1"), course.join("S2"), course.projector
    for page in (f"attempts/{first.saved.id}/delete", "delete", "replace"):
        assert "?</h1>" in client.get(course.results + page).text
    client.post(f"{course.results}attempts/{first.saved.id}/delete")
    assert [row["Name"] for row in course.rows()] == ["S2"]
    assert client.get(first.link).status_code == 404

    assert "is deleted" in client.post(f"{course.results}delete", follow_redirects=True).text
    assert {client.get(url).status_code for url in (course.link, course.results, projector, second.link)} == {
        404
    }
    assert client.get(value_of(course.links, "practice-link")).status_code == 200


def test_a_double_click_on_replace_leads_to_the_one_new_link(client, course):
    course.join("S1")
    address, projector = f"{course.results}replace", course.projector
    form = {"ticket": value_of(client.get(address).text, "ticket")}
    first, second = (client.post(address, data=form, follow_redirects=True).text for _ in range(2))
    assert value_of(first, "results-link") == value_of(second, "results-link")
    assert "S1" in client.get(value_of(second, "results-link")).text
    assert {client.get(url).status_code for url in (course.results, projector)} == {404}
    assert client.post(address).status_code == 404


def test_the_results_read_again_only_the_attempts_that_have_changed(course, monkeypatch):
    first, _ = course.join("First"), course.join("Second")
    assert [row["Answered"] for row in course.rows()] == ["0", "0"]
    read = []
    monkeypatch.setattr(
        results,
        "works_of",
        lambda connection, rows: read.extend(row.id for row in rows) or works_of(connection, rows),
    )
    first.answer({"pair": "0.1"})
    assert [row["Answered"] for row in course.rows()] == ["1", "0"]
    assert read == [first.saved.id]


def test_a_student_who_finishes_is_told_that_the_instructor_has_the_result(client, course):
    student = course.join("S1").work_until()
    assert "Your instructor has this result" in client.get(f"{student.link}/result").text


@pytest.mark.parametrize("site", ["", "https://school.example/trees"], ids=["code", "link"])
def test_the_host_can_replace_a_lost_results_link(app, client, course, site):
    other, projector = Class(client), course.projector
    course.join("Kept")
    host = CliRunner(env={"CLADEWALK_DATABASE_URL": app.extensions["cladewalk"].settings.database_url})
    unknown = host.invoke(main, ["replace-results-link", "aaaaaa"])
    assert (unknown.exit_code, "no exercise “aaaaaa”" in unknown.stderr) == (1, True)

    new = host.invoke(main, ["replace-results-link", site + course.link if site else course.link[-6:]]).stdout
    assert new.startswith(f"{site}/results/")
    assert "Kept" in client.get(new.strip().removeprefix(site)).text
    others = (course.results, projector, course.link, other.results)
    assert [client.get(address).status_code for address in others] == [404, 404, 200, 200]


def test_the_link_of_a_deleted_attempt_leads_back_to_its_exercise(client, course):
    student = course.join("S1")
    client.post(f"{course.results}attempts/{student.saved.id}/delete")
    for gone in (client.get(student.link), client.post(f"{student.link}/round-1-pick", data={"pair": "0.1"})):
        assert link(gone, "Back to the exercise") == f"http://localhost{course.link}"
        assert "Start a new problem" not in gone.text
    client.post(f"{course.results}delete")
    assert "Back to the exercise" not in client.get(student.link).text


def test_the_projectors_mean_gives_no_students_score_away(client):
    course = Class(client, **OWN | {"level": "pairs"})
    projector, means = course.projector, []
    for name in ("A", "a", "B", "C", "D", "E", "F"):
        student = course.join(name)
        if name in ("A", "F"):
            student.answer({"help": "shown"})  # one of two questions
        student.work_until()
        means.append(
            re.search(r"Mean of the first 5 to finish (\S+)", text_of(client.get(projector).text))[1]
        )
    assert means == ["–"] * 5 + ["90%", "90%"]
    assert "Mean final score 85%" in text_of(client.get(course.results).text)
