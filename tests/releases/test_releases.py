import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest

from cladewalk.web import create_app
from cladewalk.web.settings import Settings
from tests.classroom import Member, csv_rows, secret_in, value_of
from tests.homeworks import Solver
from tests.releases.contents import attempt_contents, problem_started_at

RELEASES = {
    path.parent: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*/links.json"))
}


def each(kind):
    cases = [
        pytest.param(folder, link, id=f"{folder.name}, {name}")
        for folder, links in RELEASES.items()
        for name, link in links.get(kind, {}).items()
    ]
    assert cases
    return pytest.mark.parametrize(("folder", "link"), cases)


@pytest.fixture
def client(folder, tmp_path, monkeypatch):
    """On a copy of the release's database, and on the day it was made, so that no attempt has expired."""
    monkeypatch.setattr(time, "time", lambda: float(RELEASES[folder]["made"]))
    with closing(sqlite3.connect(tmp_path / "copy.sqlite3")) as copy:
        copy.executescript((folder / "database.sql").read_text(encoding="utf-8"))
    return create_app(Settings(f"sqlite:///{tmp_path / 'copy.sqlite3'}")).test_client()


@each("walkthroughs")
def test_a_walkthrough_opens_at_the_same_step_and_gives_the_same_tree(client, link):
    url = link["url"]
    assert f'data-step="{link["step"]}"' in client.get(url).text
    assert client.get(urljoin(url, f"tree.nwk?{urlsplit(url).query}")).text.strip() == link["newick"]


@each("practice")
def test_practice_starts_on_the_same_problem(client, link):
    assert problem_started_at(client, link["url"]) == link["problem"]


@each("attempts")
def test_an_attempt_has_its_answers_and_can_be_finished(client, link):
    student = Member(client, secret_in(link["url"]))
    assert {"url": student.link, **attempt_contents(student)} == link
    assert f'data-step="{link["step"]}"' in client.get(link["url"], follow_redirects=True).text
    assert 'data-step="result"' in client.get(student.work_until().link, follow_redirects=True).text


@each("exercises")
def test_an_exercise_has_the_same_results(client, link):
    rows = csv_rows(client.get(f"{link['results']}results.csv").data)
    columns = ("Name", "Attempt", "Finished", "Score (%)", "Points", "Started (UTC)")
    assert [[row[name] for name in columns] for row in rows] == [
        [row[name] for name in columns] for row in link["rows"]
    ]
    results, projector = (client.get(link[page]).text for page in ("results", "projector"))
    assert link["problem"]["title"] in projector
    assert all(">{}<".format(row["Name"].removeprefix("'")) in results for row in rows)


@each("exercises")
def test_an_exercise_sets_the_same_problem(client, link):
    if link["closed"]:
        assert client.post(link["student"], data={"name": "Late"}).status_code == 403
        client.post(f"{link['results']}reopen")
    expected = {
        name: value for name, value in link["problem"].items() if name != "distances" or not link["generated"]
    }
    assert problem_started_at(client, link["student"], name="Late").items() >= expected.items()
    if url := link.get("self-contained"):
        del expected["rules"]
        assert problem_started_at(client, url).items() >= expected.items()
        builder = client.post("/teach", data={"intent": "reuse", "link": url}, follow_redirects=True)
        assert value_of(builder.text, "title") == expected["title"]


@each("homeworks")
def test_a_homework_has_the_same_marks_and_its_personal_links_work(client, link):
    def marks():
        return {row["Name"]: row["Mark"] for row in csv_rows(client.get(f"{link['results']}marks.csv").data)}

    assert marks() == link["marks"]
    assert "When rates differ." in client.get(f"{link['work']}4").text
    Solver(client, client.post(link["unused"], data={"seen": 0})).do_all()
    assert marks()["Zoe, Z"] == link["marks"]["Díaz, Ana"] != ""
