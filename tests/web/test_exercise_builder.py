import io
import random
import re
import time
from functools import partial
from urllib.parse import parse_qsl, urlsplit

import pytest

from cladewalk.examples import examples
from cladewalk.formats.packed import unpack
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.reader import read_text
from cladewalk.generator import SHAPES
from cladewalk.practice.rules import Rules
from cladewalk.steps.options import Options
from cladewalk.store import Quota
from cladewalk.web import create_app
from cladewalk.web.settings import Settings
from tests.classroom import OWN, UNEVEN, Class, Member, secret_in, value_of
from tests.conftest import sqlite_url
from tests.quotas import usage
from tests.web.pages import fields_of, folder_for, headline, link

STRICT = {"level": "unaided", "hints": "no", "tries": "1", "solution": "no"}


def problem_set_by(client, fields):
    return Class(client, **fields).join("S1").saved.attempt.problem


def test_the_form_as_it_stands_gives_each_student_a_problem_of_their_own(client):
    course = Class(client, **fields_of(client.get("/teach").text))
    problems = [course.join(f"S{number}").work_until().saved.attempt.problem for number in range(4)]
    assert len({problem.packed for problem in problems}) == 4
    assert {(len(unpack(p.packed).taxa), p.shape, p.rules, p.title) for p in problems} == {
        (5, "noisy", Rules(), "Build a tree: UPGMA")
    }
    assert [row["Score (%)"] for row in course.rows()] == ["100"] * 4


@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("shape", SHAPES)
def test_students_with_different_numbers_get_the_same_questions(client, shape, method):
    course = Class(client, shape=shape, method=method, model="k2p")
    assert len({tuple(course.join("S").saved.attempt.work.plan.items()) for _ in range(4)}) == 1
    assert "attempt 4 of 4" in client.get(course.results).text


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_an_example_comes_into_the_builder_with_its_options(client, example):
    builder = client.get(link(client.get(f"/examples/{example.name}/share"), "Set this as an exercise"))
    problem = problem_set_by(client, fields_of(builder.text))
    assert unpack(problem.packed).taxa == example.dataset.taxa
    for option in ("method", "model", "view", "paper"):
        assert getattr(problem.options, option) == getattr(example.options, option)


@pytest.mark.parametrize("builder", ["/teach", "/examples/six-taxa/teach"])
@pytest.mark.parametrize(("picked", "method"), [({}, "nj"), ({"method": "upgma"}, "upgma")])
def test_an_example_is_set_with_its_own_method_unless_one_is_picked(client, builder, picked, method):
    typed = fields_of(client.get(builder).text) | {"source": "example", "example": "saitou-nei"} | picked
    assert problem_set_by(client, typed).options.method == method


def test_a_walkthrough_comes_into_the_builder_without_its_choices_at_ties(client):
    share = client.get(f"{folder_for(client, UNEVEN)}/share?method=nj&notation=q&paper=1&seed=3")
    problem = problem_set_by(client, fields_of(client.get(link(share, "Set this as an exercise")).text))
    assert problem.options == Options("nj", notation="q", paper=1)
    assert unpack(problem.packed).distances()[2].tolist() == [4, 4, 0, 16]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"data": UNEVEN.replace("\t16\n", "\tlots\n")}, "lots"),
        ({"data": ""}, "There is no data yet"),
        ({"data": "A\nB 3\nC 4 5"}, "Choose the answer under “It holds”"),
        ({"data": "\tA\tB\nA\t0\t1\nB\t1\t0", "level": "pairs"}, "no pair to pick"),
        ({"data": "".join(f">t{n}\n{'A' * 40}\n" for n in range(16))}, "up to 15 taxa"),
        ({"title": "x" * 121}, "120 characters of title"),
        ({"source": "generated", "shape": "dna", "model": "gtr"}, "Generated DNA takes"),
        ({"source": "generated", "shape": "dna", "paper": "1"}, "two decimals or more"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing_typed(client, mistake, message):
    typed = fields_of(client.get("/teach").text) | OWN | STRICT
    typed |= {"title": '"Week" <6>', "instructions": "\nTwo\n</textarea>", "method": "wpgma"} | mistake
    response = client.post("/teach", data=typed)
    assert response.status_code == 400
    assert message in re.search('role="alert">(.*?)</p>', response.text, re.S)[1]
    assert fields_of(response.text) == typed


@pytest.mark.parametrize(
    "name", ["level", "tries", "hints", "solution", "taxa", "shape", "method", "paper", "example"]
)
def test_a_value_that_the_form_does_not_offer_is_refused(client, name):
    source = "example" if name == "example" else "generated"
    assert client.post("/teach", data={"source": source, name: "99"}).status_code == 400


def test_a_file_survives_a_mistake_elsewhere(client):
    refused = client.post(
        "/teach", data={"source": "own", "file": (io.BytesIO(UNEVEN.encode()), "d.tsv"), "tries": "0"}
    )
    assert refused.status_code == 400
    assert fields_of(refused.text)["data"] == as_text(read_text(UNEVEN), half=True)


def test_a_preview_follows_the_rules_leaves_no_result_and_lasts_a_day(app, client, monkeypatch):
    welcome = client.post("/teach", data=OWN | STRICT | {"intent": "preview"}).location
    assert "This is a preview" in client.get(welcome).text
    previewer = Member(client, secret_in(client.post(welcome).location))
    assert previewer.work_until().saved.attempt.problem.rules == Rules("unaided", False, 1, False)

    course = Class(client)
    Member(
        client, secret_in(client.post(client.post(f"{course.results}preview").location).location)
    ).work_until()
    assert course.rows() == []

    monkeypatch.setattr(time, "time", partial(float, time.time() + 86_500))
    Class(client)
    assert [client.get(address).status_code for address in (welcome, course.link)] == [404, 200]


@pytest.mark.parametrize("source", [OWN, {"shape": "additive", "taxa": "7"}], ids=["own", "generated"])
def test_the_self_contained_link_opens_on_another_server_as_practice_and_in_the_builder(
    client, tmp_path, source
):
    typed = (
        source | STRICT | {"title": "Week 6 & 7", "instructions": "By\nFriday", "method": "nj", "paper": "2"}
    )
    course = Class(client, **typed)
    url = value_of(course.links, "practice-link")
    other = create_app(Settings(sqlite_url(tmp_path / "other"))).test_client()

    start = other.get(url, follow_redirects=True)
    assert headline(start) == "Week 6 & 7"
    student = Member(other, secret_in(other.post(start.request.url).location))
    assert student.work_until().saved.attempt.problem.rules == Rules("unaided")

    pasted = {"intent": "reuse", "link": url.replace("http://localhost", " https://school.example/trees")}
    for builder in (
        other.post("/teach", data=pasted, follow_redirects=True),
        other.get(link(start, "Set this as an exercise")),
    ):
        halved = {"data": as_text(read_text(typed["data"]), half=True)} if "data" in typed else {}
        assert fields_of(builder.text).items() >= (typed | halved).items()
    assert course.rows() == []
    assert dict(parse_qsl(urlsplit(url).query))["tries"] == "1"


@pytest.mark.parametrize("button", [{}, {"intent": "preview"}, {"intent": "print"}], ids=repr)
def test_no_button_ignores_a_pasted_link(client, button):
    url = value_of(Class(client, title="Week 6", method="nj", taxa="7").links, "practice-link")
    builder = client.post("/teach", data={"link": url, **button}, follow_redirects=True)
    assert "holds the exercise from your link" in builder.text
    assert fields_of(builder.text).items() >= {"title": "Week 6", "method": "nj", "taxa": "7"}.items()


@pytest.mark.parametrize("text", ["", "hello", "http://[/results/x/"])
def test_a_link_that_holds_no_exercise_is_refused(client, text):
    response = client.post("/teach", data={"intent": "reuse", "link": text})
    assert response.status_code == 400
    assert "That link holds no exercise" in response.text


def large_alignment():
    dice = random.Random(1)
    ancestor = dice.choices("ACGT", k=4000)
    rows = (
        "".join(dice.choice("ACGT") if dice.random() < 0.3 else base for base in ancestor) for _ in range(4)
    )
    return "".join(f">t{n}\n{row}\n" for n, row in enumerate(rows))


def test_the_solution_of_large_data_needs_no_copy_that_outlasts_the_exercise(app, client):
    course = Class(client, source="own", level="pairs", data=large_alignment())
    end = client.get(course.join("S1").work_until().link, follow_redirects=True)
    solution = link(end, "/walk/stored-")
    assert client.get(solution).status_code == 200
    client.post(f"{course.results}delete")
    assert set(usage(app.extensions["cladewalk"].store).values()) == {0}
    app.extensions["cladewalk"].computed.entries.clear()
    assert client.get(solution).status_code == 404


def test_large_data_needs_no_room_but_that_of_exercises_from_start_to_finish(app, client):
    store = app.extensions["cladewalk"].store
    store.limits |= {Quota.UPLOADS: 0, Quota.SELF_STUDY: 0}
    course = Class(client, source="own", level="pairs", data=large_alignment())
    assert "Self-contained link" not in course.links
    student = course.join("S1")

    store.limits[Quota.EXERCISES] = 0
    refused = client.post("/teach", data={"title": "Week 7"})
    assert (refused.status_code, value_of(refused.text, "title")) == (413, "Week 7")
    assert "no room left for exercises" in refused.text
    late = client.post(course.link, data={"name": "S2"})
    assert (late.status_code, value_of(late.text, "name")) == (413, "S2")
    assert "Tell your instructor" in late.text
    assert (
        "2 of 2 right at the first try" in client.get(student.work_until().link, follow_redirects=True).text
    )


@pytest.mark.parametrize(
    ("source", "row"),
    [
        ({"shape": "clock", "taxa": "7"}, "G"),
        (OWN, "16"),
        ({"source": "example", "example": "four-apes"}, "gorilla"),
    ],
    ids=["generated", "own", "example"],
)
def test_worksheets_take_the_form_as_it_is_filled_in(app, client, source, row):
    typed = {"title": "Week 6", "instructions": "In pencil", "method": "nj", "notation": "q", "paper": "2"}
    sheet = client.post("/teach", data=source | typed | {"intent": "print"}, follow_redirects=True)
    assert sheet.request.args.to_dict().items() >= typed.items()
    assert f">{row}<" in sheet.text.partition("</form>")[2]
    assert usage(app.extensions["cladewalk"].store)[Quota.EXERCISES] == 0


def test_a_reused_exercise_is_not_titled_after_its_old_method(client):
    builder = client.get(link(client.get(f"{Class(client).results}links"), "open it in the builder"))
    assert (
        problem_set_by(client, fields_of(builder.text) | {"method": "wpgma"}).title == "Build a tree: WPGMA"
    )


@pytest.mark.parametrize("as_file", [False, True])
def test_the_links_page_says_what_was_set_and_what_the_reader_filled_in(client, as_file):
    gapped = UNEVEN.replace("\t16\n", "\t\n")
    data = {"file": (io.BytesIO(gapped.encode()), "d.tsv")} if as_file else {"data": gapped}
    page = " ".join(Class(client, source="own", **data, **STRICT).links.split())
    assert "UPGMA · 4 taxa · Unaided · 1 try · No hints · Solution withheld" in page
    assert f"how your data was read.</b> {read_text(gapped).reading.notes[0]}" in page
    assert "how your data was read" not in Class(client, **OWN).links
