"""“Tree only” over HTTP, and where the last page of an attempt leads."""

import html
import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest

from cladewalk.formats.packed import unpack
from cladewalk.generator import generate
from cladewalk.generator.aiming import mistakes_shown
from cladewalk.practice.attempt import Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Options
from cladewalk.store.attempts import load_attempt, start_attempt
from cladewalk.store.secrecy import part_secret
from tests.homeworks import Homework
from tests.practice.students import Student
from tests.web.pages import link

CLOCK = "/practice/clock/4/1?method=upgma&level=tree"
RIGHT, WRONG = "(((A:2,B:2):4,D:6):1,C:7);", "(((A,B),C),D);"


@pytest.fixture
def store(app):
    return app.extensions["cladewalk"].store


def attempt_at(store, address):
    return load_attempt(store, address.split("/")[2], 90).attempt


def test_no_page_shows_a_round_while_the_tree_is_open(client):
    address = client.post(CLOCK).location
    assert address.endswith("/tree")
    for step in ("round-1-pick", "round-3-branches", "result"):
        assert client.get(address.replace("/tree", f"/{step}")).location == address
    client.post(address, data={"seen": 0, "tree": RIGHT})
    assert "A and B are closest" in client.get(address.replace("/tree", "/round-1-pick")).text


def test_an_edit_marks_nothing_and_a_double_click_marks_once(client, store):
    address = client.post(CLOCK).location
    form = {"seen": 0, "sketch": "AB2C2D2"}
    assert "All joined" in client.get(address, query_string=form).text
    assert not attempt_at(store, address).work.answers
    assert [client.post(address, data=form).status_code for _ in range(2)] == [200, 200]
    assert [(each.verdict, each.percent) for each in attempt_at(store, address).work.answers] == [
        ("wrong", 30)
    ]


def test_a_stale_tab_marks_nothing_and_keeps_its_tree(client, store):
    address = client.post(CLOCK).location
    client.post(address, data={"seen": 0, "tree": WRONG})
    page = client.post(address, data={"seen": 0, "sketch": "AB2D2C2", "height-AB": "4/2"})
    assert page.status_code == 409
    assert 'value="4/2"' in page.text
    assert len(attempt_at(store, address).work.answers) == 1


def test_heights_that_are_upside_down_are_drawn_within_their_card(client):
    address = client.post(CLOCK).location
    form = {"sketch": "AB2D2C2", "height-AB": "-1e4", "height-ABD": "0", "height-ABCD": "1"}
    client.post(address, data=form | {"seen": 0})
    page = client.post(address, data={"seen": 1, "help": "shown"}, follow_redirects=True)
    assert "The right tree" in page.text
    assert len(page.text) < 50_000


def test_names_and_typed_text_stay_text(client):
    data = "\t<b>\tB\"'\tC\n<b>\t0\t2\t4\nB\"'\t2\t0\t4\nC\t4\t4\t0\n"
    folder = client.post("/walk", data={"data": data}).location.rpartition("/")[0]
    address = client.post(f"{folder}/practice?level=tree").location
    built = client.get(address, query_string={"sketch": "AB2C", "edit": "A", "height-AB": '"><i>'})
    typed = client.get(address, query_string={"sketch": "", "tree": "(</textarea><i>,,"})
    assert "<i>," not in typed.text
    assert '"><i>"' not in built.text
    assert "&lt;b&gt;" in built.text
    form = {"seen": 0, "sketch": "AB2C2", "height-AB": "1", "height-ABC": "2"}
    assert "Correct." in client.post(address, data=form, follow_redirects=True).text


def test_the_search_for_a_slip_is_refused_where_the_solution_is(client, store):
    problem = Student(generate(4, "clock", 1)).attempt.problem
    for solution, step in ((False, "tree"), (True, "round-1-reduce")):
        rules = Rules("tree", solution=solution)
        secret = start_attempt(store, Attempt(replace(problem, rules=rules), Work({"tree": 1})))
        page = client.post(f"/attempts/{secret}/tree", data={"seen": 0, "tree": WRONG})
        assert ("Find the slip" in page.text) == solution
        assert client.post(f"/attempts/{secret}/retrace").location.endswith(f"/{step}")


def test_the_last_page_leads_to_the_next_level_or_to_a_problem_on_the_mistake(client):
    address = client.post(CLOCK).location
    client.post(address, data={"seen": 0, "tree": "(((A:4,B:4):8,D:12):2,C:14);"})
    client.post(address, data={"seen": 1, "tree": RIGHT})
    page = client.get(address.replace("/tree", "/result"))
    assert 'data-achieves="upgma/tree"' in page.text
    assert "Your tree scored 90%" in page.text
    remedy = link(page, "Distance not halved")
    assert client.get(remedy, follow_redirects=True).status_code == 200


@pytest.mark.parametrize(
    ("mistake", "query"),
    [
        ("plain-mean", "method=upgma&shape=clock"),
        ("raw-distance-picked", "method=nj&shape=clock&level=pairs"),
        ("zero-skipped", "method=upgma"),
        ("similarity-as-distance", "method=upgma"),
        ("similarity-halved", "method=wpgma&view=similarity"),
        ("transitions-swapped", "method=nj&shape=dna&model=k2p"),
        ("other-method", "method=nj&shape=clock&level=tree"),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_fresh_problem_gives_room_for_the_mistake(client, store, mistake, query, seed):
    start = client.get(f"/practice/new?mistake={mistake}&seed={seed}&{query}").location
    problem: Problem = attempt_at(store, client.post(start).location).problem
    assert problem.options == Options().updated(dict(parse_qsl(query)))
    walk = walk_through(unpack(problem.packed), problem.options, asks_tree=problem.rules.level == "tree")
    assert mistake in mistakes_shown(walk, problem.rules.level)


def test_every_stop_of_every_path_opens(client):
    stops = re.findall(r'<li data-achievement="[^"]*"><a href="([^"]*)"', client.get("/learn").text)
    assert len(stops) >= 40
    for stop in set(map(html.unescape, stops)):
        if urlsplit(stop).path == "/practice/new":
            assert "/attempts/" in client.post(client.get(stop).location).location, stop
        else:
            assert client.get(stop).status_code == 200, stop


ROUND_1_AND_THE_TREE = '''
[[parts]]
data = "four"
level = "tree"
tries = 1

[[parts]]
data = "four"
level = "pairs"
steps = ["round-1"]

[data.four]
text = """
,A,B,C,D
A,0,4,14,12
B,4,0,14,12
C,14,14,0,14
D,12,12,14,0
"""
'''


def test_a_homework_asks_for_the_tree_after_the_round_that_it_would_give_away(client):
    homework = Homework(client, parts=ROUND_1_AND_THE_TREE)
    student = homework.start("Ana")
    tree, rounds = (f"/attempts/{part_secret(student.secret, part)}" for part in (0, 1))
    assert "/work/" in client.get(f"{tree}/tree").location
    client.post(f"{rounds}/round-1-pick", data={"seen": 0, "pair": "0.1"})
    client.post(f"{tree}/tree", data={"seen": 0, "tree": WRONG})
    assert homework.marks()["Ana"]["Part 1"] == "3"
    working = re.search(r'href="(attempts/\d+)', homework.get("?part=1").text)[1]
    assert "(((A,B),C),D); (30% right: A ladder in row order)" in homework.get(f"{working}/tree").text
    assert homework.get("worksheet").text.count("Draw it") == 1
