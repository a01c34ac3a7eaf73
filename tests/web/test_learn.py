import html
import re

import pytest

from cladewalk.lessons import LESSONS

PAGES = ["/learn", "/learn/glossary", *(f"/learn/{name}" for name in LESSONS)]


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", response.text)).split())


def links_in(response):
    return [html.unescape(href) for href in re.findall(r'<a [^>]*href="(/[^"#]*)', response.text)]


def terms_in(response):
    return re.findall(r'class="term"[^>]*>([^<]*)', response.text)


def test_the_home_page_leads_to_all_lessons(client):
    assert "/learn" in links_in(client.get("/"))
    assert len(LESSONS) == 14
    assert set(PAGES[1:]) <= set(links_in(client.get("/learn")))


def test_every_link_leads_straight_to_a_page(client):
    for link in {link for page in PAGES for link in links_in(client.get(page))}:
        draws_a_problem = link.startswith("/practice/new")
        assert client.get(link, follow_redirects=draws_a_problem).status_code == 200, link


@pytest.mark.parametrize("name", LESSONS)
def test_every_setting_draws_another_figure(client, name):
    for knob in LESSONS[name].knobs:
        pages = [client.get(f"/learn/{name}", query_string={knob.name: value}) for value in knob.values]
        views = {re.search(r'id="view".*?</section>', page.text, re.DOTALL)[0] for page in pages}
        assert len(views) == len(knob.values)


@pytest.mark.parametrize("name", LESSONS)
def test_the_reason_comes_only_after_an_answer(client, name):
    for seed in range(4):
        question = LESSONS[name].question(seed)
        unasked, unread, answered = (
            text_of(client.get(f"/learn/{name}", query_string={"seed": seed, "answer": answer}))
            for answer in (None, "no idea", question.answer)
        )
        assert question.prompt in unasked
        assert question.why not in unasked + unread
        assert f"Right. {question.why}" in answered


def test_a_wrong_answer_is_told_its_mistake(client):
    question = LESSONS["saturation"].question(1)
    differences, sites = re.findall(r"\d+", question.prompt)
    page = client.get("/learn/saturation", query_string={"answer": f"{differences}/{sites}"})
    assert "Not quite. That is the raw proportion p" in text_of(page)


def test_an_answer_stays_text(client):
    page = client.get("/learn/clock", query_string={"answer": '"><b>&'})
    assert page.status_code == 200
    assert '"><b>&' not in page.text
    assert 'value="&#34;&gt;&lt;b&gt;&amp;"' in page.text


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/learn/likelihood", 404, "no lesson called “likelihood”"),
        ("/learn/counting?taxa=900", 400, "from 3 to 25"),
        ("/learn/reading?seed=x", 400, "seed cannot be “x”"),
    ],
)
def test_a_bad_address_is_explained(client, address, status, words):
    response = client.get(address)
    assert response.status_code == status
    assert words in text_of(response)


def test_a_step_links_the_first_mention_of_each_term(client):
    page = client.get("/examples/six-taxa/round-1-branches")
    assert terms_in(page) == ["node", "distance", "branch", "height", "cluster"]
    assert terms_in(client.get("/examples/six-taxa/round-1-pick")) == ["distance", "tie"]


def test_names_in_a_rule_stay_plain_text(client):
    names = ["root", '<b>&"', "tip", "far"]
    rows = ["0\t2\t4\t9", "2\t0\t4\t9", "4\t4\t0\t9", "9\t9\t9\t0"]
    data = "\n".join(["\t" + "\t".join(names), *map("\t".join, zip(names, rows, strict=True))])
    first = client.post("/walk", data={"data": data, "kind": "distance"}).location
    one, two = (client.get(first.replace("/data", f"/round-{number}-reduce")) for number in (1, 2))
    assert "root and &lt;b&gt;&amp;&#34; are the same size" in one.text
    assert "Node 5 holds two taxa and tip holds one taxon" in two.text
    assert terms_in(one) == terms_in(two) == ["distance", "taxa"]


def test_the_glossary_has_the_main_methods_and_the_words_that_judge_a_tree(client):
    words = re.findall("<dt>(.*?)</dt>", client.get("/learn/glossary").text)
    assert {"UPGMA", "WPGMA", "neighbor-joining", "residual", "ultrametric", "sister group"} <= {*words}
    assert words == sorted(words, key=str.lower)
