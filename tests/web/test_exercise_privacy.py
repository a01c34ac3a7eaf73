import html
import re
from urllib.parse import urljoin, urlsplit

import pytest

from cladewalk.web import create_app
from cladewalk.web.addresses.tokens import inline_token
from cladewalk.web.settings import Settings
from tests.classroom import OWN, Class, Member, secret_in, value_of
from tests.conftest import sqlite_url

PRIVATE = (
    "",
    "links",
    "results.csv",
    "class",
    "edit",
    "students/1",
    "replace",
    "delete",
    "attempts/1/data",
    "attempts/1/delete",
)


def crawl(client, *starts, within):
    """The pages that links lead to, by address. Links are followed only from paths that start `within`."""
    pages, queue = {}, [urljoin("http://localhost", start) for start in starts]
    while queue:
        if (url := queue.pop()) in pages:
            continue
        response = client.get(url)
        pages[url] = response.text
        if urlsplit(url).path.startswith(within):
            found = re.findall(r'<(?:a|form) [^>]*(?:href|action)="([^"]*)"', response.text)
            queue += [urljoin(url, html.unescape(href)) for href in (*found, response.location or "")]
    return pages


@pytest.mark.parametrize("source", [OWN, {}, {"source": "example", "example": "four-apes"}], ids=repr)
@pytest.mark.parametrize("solution", ["yes", "no"])
def test_no_student_page_leads_to_results_to_others_or_to_a_withheld_solution(client, source, solution):
    course = Class(client, **source, solution=solution)
    other, student = course.join("Somebody Else").work_until(), course.join("Me")
    problem, within = student.saved.attempt.problem, ("/e/", "/attempts/")
    starts = (
        course.link,
        f"{course.link}/qr",
        student.link,
        f"{student.link}/share",
        f"{student.link}/result",
    )
    early = crawl(client, *starts, within=within)
    student.work_until()
    late = crawl(client, *starts, within=within)
    assert len(late) > 10

    def texts(pages):
        return " ".join(text for url, text in pages.items() if urlsplit(url).path.startswith(within))

    def has_solution(pages):
        return any(clue in texts(pages) for clue in ("/walk/", "/examples/", inline_token(problem.packed)))

    assert (has_solution(early), has_solution(late)) == (False, solution == "yes")
    forbidden = [secret_in(course.results), "/results/", "/projector/", other.secret, "Somebody Else"]
    forbidden += [str(problem.seed)] if problem.shape else ["four-apes"]
    assert [text for text in forbidden if text in texts(early) + texts(late)] == []


def test_typing_another_students_name_neither_shows_nor_changes_their_work(client):
    course = Class(client, **OWN)
    first = course.join("S1").work_until("round-2-pick")
    before = first.saved
    second = course.join("S1")
    assert second.saved.attempt.work.answers == ()
    second.answer({"pair": "2.3"})
    assert first.saved == before
    assert [row["Attempt"] for row in course.rows()] == ["1", "2"]


def test_editing_an_address_or_a_form_loosens_no_rule_and_changes_no_mark(client):
    course = Class(client, **OWN, hints="no", tries="1", solution="no")
    looser = {"level": "pairs", "hints": "yes", "tries": "9", "solution": "yes", "method": "single"}
    looser |= {"intent": "start", "verdict": "right"}
    query = "?" + "&".join(f"{name}={value}" for name, value in looser.items())
    student = course.join("S1")
    edited = client.post(course.link + query, data={"name": "S2", **looser})
    assert Member(client, secret_in(edited.location)).saved.attempt == student.saved.attempt

    for kind in ("hint", "shown"):
        student.answer({"help": kind, **looser}, query)
    student.answer({"pair": "2.3", **looser}, query)
    for seen in (0, 1):
        client.post(f"{student.link}/round-1-pick{query}", data={"pair": "0.1", "seen": seen})
    assert [answer.verdict for answer in student.saved.attempt.work.answers] == ["missed"]


def test_the_instructor_reads_a_students_working_but_cannot_act_as_them(client):
    course, elsewhere = Class(client, **OWN), Class(client)
    student = course.join("S1").work_until("round-2-reduce")
    before, folder = student.saved, f"attempts/{student.saved.id}"
    pages = crawl(client, course.results, within="/results/")
    assert sum(folder in url for url in pages) > 6
    assert not any(student.secret in text for text in pages.values())
    assert client.post(f"{course.results}{folder}/round-2-reduce", data={"d.3.5": "12"}).status_code == 405
    assert client.get(f"{elsewhere.results}{folder}/data").status_code == 404
    client.post(f"{elsewhere.results}{folder}/delete")
    assert student.saved == before


def test_the_projector_has_no_names_no_controls_and_no_way_to_the_results(client):
    course = Class(client)
    student, key = course.join("Somebody").work_until(), course.projector.rpartition("/")[2]
    page = client.get(course.projector).text
    for text in ("Somebody", student.secret, secret_in(course.results), "/results/", "attempts/", "<form"):
        assert text not in page
    assert client.post(course.projector).status_code == 405
    for guess in (key, course.link[3:], student.secret):
        assert client.get(f"/results/{guess}/").status_code == 404
        assert client.post(f"/results/{guess}/delete").status_code == 404


def test_results_stay_out_of_referrers_caches_frames_and_search_engines(client):
    course = Class(client)
    course.join("S1")
    responses = [client.get(course.results + page) for page in PRIVATE]
    assert {response.status_code for response in responses} == {200}
    for response in (
        *responses,
        client.post(f"{course.results}close"),
        client.get(f"{course.results}attempts/9/data"),
    ):
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert response.cache_control.no_store
        assert response.headers["X-Robots-Tag"] == "noindex"
        assert re.fullmatch(
            "default-src 'none';.*frame-ancestors 'none'", response.headers["Content-Security-Policy"]
        )


def test_a_failure_logs_no_secret(app, client, caplog, monkeypatch):
    course = Class(client)
    app.testing = False
    monkeypatch.setattr("cladewalk.web.exercises.live.revision_of", lambda *_: 1 / 0)
    assert client.get(course.results).status_code == 500
    assert "ZeroDivisionError" in caplog.text
    assert secret_in(course.results) not in caplog.text


def test_every_link_keeps_the_path_prefix(tmp_path):
    client = create_app(Settings(sqlite_url(tmp_path), trusted_proxies=1)).test_client()
    course = Class(client, **OWN)
    student, projector = course.join("S1"), course.projector
    client.environ_base |= {"HTTP_X_FORWARDED_PREFIX": "/trees", "HTTP_X_FORWARDED_PROTO": "https"}
    links = client.get(f"{course.results}links").text
    for name in ("student-link", "results-link", "practice-link"):
        assert value_of(links, name).startswith("https://localhost/trees/")

    pages = ["/teach", "/examples/six-taxa/teach", course.link, f"{course.link}/qr", projector]
    pages += [course.results + page for page in PRIVATE]
    targets = [
        href for page in pages for href in re.findall('(?:href|action|src)="(/[^"]*)', client.get(page).text)
    ]
    forms = {
        "/teach": {"intent": "reuse", "link": value_of(links, "practice-link")},
        course.link: {"name": "S2"},
        **{course.results + page: {} for page in ("close", f"attempts/{student.saved.id}/delete", "delete")},
    }
    targets += [client.post(address, data=form).location for address, form in forms.items()]
    assert [target for target in targets if not target.startswith("/trees/")] == []
