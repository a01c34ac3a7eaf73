import html
import re

import pytest

from cladewalk.drills import TOPICS, ask
from cladewalk.lessons import LESSONS
from tests.web.pages import folder_for, link


def test_practice_leads_to_every_topic(client):
    page = client.get("/practice")
    for topic in TOPICS.values():
        assert html.unescape(client.get(link(page, topic.title)).text).count(ask(topic.name, 1).prompt) == 1


def test_a_wrong_option_gets_its_misconception_and_the_right_one_the_worked_answer(client):
    drill = ask("clade", 4)
    for letter, option in zip("abcd", drill.options, strict=False):
        page = html.unescape(client.get(f"/practice/questions/clade?question=4&chosen={letter}").text)
        said = f"Not quite.</b> {option.misconception}" if option.misconception else f"Right.</b> {drill.why}"
        assert said in page
    assert "Choose one of the answers" in client.get("/practice/questions/clade?chosen=<").text


def test_mixed_questions_on_a_matrix_pass_over_the_topics_that_need_sites(client):
    page, met = client.get(link(client.get("/examples/carnivores/result"), "Exam questions")), set()
    for _ in TOPICS:
        met.add(html.unescape(re.search(r"Question \d+ · (.*?)</h2>", page.text)[1]))
        page = client.get(link(page, "Next question"))
    assert met == {
        topic.title for name, topic in TOPICS.items() if name not in ("informative", "fewest-changes")
    }


def test_names_stay_text(client):
    folder = folder_for(client, "(('<i>':1,'$answer':2):1,(C:1,('\"&':1,E:3):1):2);")
    for topic in ("clade", "clock", "same-tree", "cut"):
        page = client.get(f"{folder}/questions?topic={topic}&chosen=a")
        assert page.status_code == 200
        assert "<i>" not in page.text


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/practice/questions/astrology", 404, "no topic called “astrology”"),
        ("/practice/questions/clade?question=x", 400, "cannot be “x”"),
        ("/examples/carnivores/questions?topic=informative", 400, "this data has none"),
    ],
)
def test_refusals_say_why(client, address, status, words):
    page = client.get(address)
    assert (page.status_code, words in page.text) == (status, True)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_ends_with_an_exam_question_that_leaves_its_own_alone(client, name):
    page = client.get(f"/learn/{name}?seed=5&question=2&chosen=a")
    assert 'id="drill-verdict"' in page.text
    assert re.search(r"seed=5.*question=3", link(page, "Next question"))
    assert re.search(r"seed=6.*question=2&chosen=a", link(page, "Another question"))
