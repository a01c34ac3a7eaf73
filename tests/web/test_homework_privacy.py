"""Who can reach what, through the links of a homework."""

import re
from urllib.parse import urlsplit

import pytest

from cladewalk.store import exercises
from tests.classroom import UNEVEN, secret_in, value_of
from tests.homeworks import Homework, text_of
from tests.web.test_exercise_privacy import crawl

STUDENTS_PAGES = ("/e/", "/work/", "/attempts/")
BROWSER = {"Accept": "text/html,*/*;q=0.8"}
# Round 2 would show round 1, and the last question names a pair.
CHAINED = f'''
[[parts]]
data = "four"
steps = ["round-2"]
[[parts]]
data = "four"
steps = ["round-1"]
[[parts]]
data = "four"
method = "nj"
[[parts]]
kind = "text"
prompt = "Why did C join A and B?"
waits = true
[data.four]
text = """
{UNEVEN}"""
'''


def seen_by(client, *starts):
    pages = crawl(client, *starts, within=STUDENTS_PAGES)
    return {url: text for url, text in pages.items() if urlsplit(url).path.startswith(STUDENTS_PAGES)}


def test_no_part_shows_what_another_still_asks(client):
    student = Homework(client, parts=CHAINED).start("Ana")
    steps = ("round-1-pick", "round-1-reduce", "round-2-pick", "round-2-reduce", "round-3-branches", "result")
    guesses = [f"{student.part(number).link}/{step}" for number in (1, 2, 4) for step in steps]

    def reach():
        """The furthest step of UPGMA on any page, and whether the solution or the question is out."""
        pages = seen_by(client, student.link, f"{student.link}4", *guesses)
        upgma = " ".join(text for url, text in pages.items() if student.part(3).secret not in url)
        shown = set(re.findall(r'data-step="([\w-]+)"', upgma))
        return (
            max(step for step in steps if step in shown),
            "/walk/" in " ".join(pages.values()),
            "Why did C" in upgma,
        )

    assert "Opens after part 2" in student.overview
    assert reach() == ("round-1-pick", False, False)
    client.post(f"{student.part(1).link}/round-2-pick", data={"seen": 0, "pair": "0.2"})
    student.answer(4, "Too early.")
    assert [student.part(number).saved.attempt.work.answers for number in (1, 4)] == [(), ()]

    student.part(3).work_until()
    student.part(2).work_until("round-1-reduce")
    assert reach() == ("round-1-reduce", False, False)
    student.part(2).work_until()
    assert reach() == ("round-2-pick", False, False)
    student.part(1).work_until()
    assert reach() == ("round-2-reduce", True, True)


@pytest.mark.parametrize("solution", ["withheld", "after-the-deadline"])
def test_a_personal_link_leads_to_no_other_student_no_results_and_no_withheld_answer(client, solution):
    homework = Homework(client, f'solution = "{solution}"')
    links = homework.enrol()
    other, student = homework.start_at(links["Zoe, Z"]).do_all(), homework.start_at(links["Díaz, Ana"])
    student.part(1).work_until()
    for number, text in (2, "1"), (3, "1"), (3, "2"), (3, "3"), (4, "Mine."):
        student.answer(number, text)
    text = " ".join(seen_by(client, homework.link, f"{homework.link}/qr", links["Díaz, Ana"]).values())
    assert "Mine." in text
    forbidden = ["Zoe", "00410001", links["Zoe, Z"], other.secret, "When rates differ", "/results/", "/walk/"]
    forbidden += ["10395", "The answer is", "* A clock", "one height", "unequal rates"]
    assert [each for each in forbidden if each in text] == []


def test_a_reissued_link_leads_to_the_same_work_and_ends_the_old_ones(client):
    homework = Homework(client)
    links = homework.enrol()
    student = homework.start_at(links["Zoe, Z"]).do_all()
    homework.post(f"{homework.page_of('Zoe, Z')}/reissue")
    new = homework.personal_links()
    assert [name for name in links if links[name] != new[name]] == ["Zoe, Z"]
    old = (links["Zoe, Z"], student.link, f"{student.link}4", student.part(1).link, student.part(2).link)
    assert {client.get(address).status_code for address in old} == {404}
    assert "When rates differ." in " ".join(seen_by(client, new["Zoe, Z"]).values())


def test_personal_links_outlast_a_new_results_link_and_are_not_stored(app, client):
    homework, store = Homework(client), app.extensions["cladewalk"].store
    links = homework.enrol()
    homework.results = f"/results/{secret_in(homework.post('replace').location)}/"
    assert homework.personal_links() == links
    with store.reading() as connection:
        stored = "".join(connection.connection.driver_connection.iterdump())
    assert not any(link[-10:] in stored for link in links.values())

    homework.results = (
        f"/results/{exercises.reissue_secret(store, exercises.by_code(store, homework.link[3:]))}/"
    )
    assert set(homework.personal_links().values()) == {""}
    assert client.get(links["Zoe, Z"]).status_code == 200


def test_an_assistant_reads_everything_but_links_and_changes_nothing(app, client):
    homework = Homework(client)
    links = homework.enrol()
    student = homework.start_at(links["Zoe, Z"]).do_all()
    homework.post("assistants/allow")
    address = urlsplit(value_of(homework.get("links").text, "assistant-link")).path
    before = homework.marks(), homework.get("exercise.toml").data

    text = " ".join(crawl(client, address, within="/results/").values())
    assert all(
        each in text for each in ("Zoe, Z", "When rates differ.", "Answer key", 'data-step="round-2-reduce"')
    )
    assert not any(
        each in text
        for each in (secret_in(homework.results), student.secret, links["Zoe, Z"][-5:] + "<", *links.values())
    )
    values = {"key": secret_in(address), "number": 1}
    adapter, refused = app.url_map.bind("localhost"), 0
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/results/") and not rule.endpoint.startswith("exercises.results."):
            for action in (
                re.findall(r"any\((.*?)\)", rule.rule)[0].split(", ") if "any(" in rule.rule else [None]
            ):
                for method in rule.methods & {"GET", "POST"}:
                    path = adapter.build(rule.endpoint, values | {"action": action}, method)
                    assert client.open(path, method=method).status_code in (403, 404), path
                    refused += 1
    assert refused > 25
    assert (homework.marks(), homework.get("exercise.toml").data) == before

    homework.post("assistants/withdraw")
    homework.post("assistants/allow")
    assert client.get(address).status_code == 404


def test_a_browser_is_led_to_an_address_that_opens_nothing_elsewhere(app, client):
    homework, browser = Homework(client), app.test_client()
    homework.start("Ana")
    page = browser.get(f"{homework.results}?part=2", headers=BROWSER, follow_redirects=True)
    assert re.fullmatch(r"http://localhost/results/[\w-]{8}/\?part=2", page.request.url)
    assert "Nobody has answered yet" in page.text
    assert secret_in(homework.results) not in page.text
    assert "only in a browser that has opened the results link" in text_of(client.get(page.request.url).text)

    handle = page.request.path
    assert browser.post(f"{handle}delete", headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert browser.post(f"{handle}close", headers={"Sec-Fetch-Site": "same-origin"}).location == handle
    browser.post(f"{handle}leave")
    assert browser.get(handle).status_code == 404


def test_a_browser_that_refuses_cookies_still_gets_in(app, client):
    address = Homework(client).results
    page = app.test_client(use_cookies=False).get(f"{address}links", headers=BROWSER, follow_redirects=True)
    assert value_of(page.text, "results-link").endswith(address)


def test_a_throwaway_attempt_does_not_tell_the_answer_to_the_instructors_question(client):
    homework = Homework(client)
    student = homework.start_at(homework.enrol()["Zoe, Z"])
    page = student.answer(2, "1").text
    assert "no tries left" in page
    assert "The answer is “" not in page
    assert "one height" not in page
    homework.post("close")
    assert "The answer is “A clock”" in client.get(f"{student.link}2").text


@pytest.mark.parametrize("counts", ["best", "first"])
def test_the_last_attempt_does_not_tell_an_answer_that_an_earlier_one_still_asks(client, counts):
    homework = Homework(client, f'attempts = 2\ncounts = "{counts}"')
    link = homework.enrol()["Zoe, Z"]
    first, last = homework.start_at(link), homework.start_at(link)
    assert "The answer is “" not in last.answer(2, "1").text
    assert "The answer is “A clock”" in first.answer(2, "3").text
