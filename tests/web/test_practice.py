import html
import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.matrix import Matrix
from cladewalk.examples import examples
from cladewalk.formats.packed import pack
from cladewalk.steps.options import Options
from cladewalk.store import Quota
from cladewalk.store.attempts import load_attempt, start_attempt
from cladewalk.store.tables import exercises
from cladewalk.web.addresses.tokens import inline_token
from cladewalk.web.practice.page import AttemptPage
from tests.practice.students import Student, right_answer
from tests.quotas import usage
from tests.store.posting import start_in_class
from tests.web.pages import unmarked

SIX = examples()["six-taxa"].dataset
START = "/examples/six-taxa/practice?method=upgma"


@pytest.fixture
def store(app):
    return app.extensions["cladewalk"].store


class Visitor:
    """Answers over HTTP, beside a student who knows the right answers."""

    def __init__(self, client, store, student, in_class=False):
        self.client, self.store, self.student = client, store, student
        self.secret = (start_in_class if in_class else start_attempt)(store, student.attempt)
        self.base = f"/attempts/{self.secret}"

    @property
    def saved(self):
        return load_attempt(self.store, self.secret, 90)

    @property
    def answers(self):
        return self.saved.attempt.work.answers

    def get(self, step):
        return self.client.get(f"{self.base}/{step}")

    def post(self, step, typed, seen=None):
        seen = len(self.answers) if seen is None else seen
        return self.client.post(f"{self.base}/{step}", data=typed | {"seen": seen}, follow_redirects=True)

    def answer_step(self):
        typed = {key: right_answer(question) for key, question in self.student.waiting.items()}
        assert self.post(self.student.work.current, typed).status_code == 200
        self.student.answer(typed)

    def work_until(self, step):
        while self.student.work.current != step:
            self.answer_step()
        return self


@pytest.fixture
def visitor(client, store):
    return Visitor(client, store, Student(SIX, level="unaided"))


def links(response):
    return [html.unescape(href) for href in re.findall(r'<a [^>]*href="([^"]*)"', response.text)]


def test_only_pressing_start_stores_an_attempt(client, store):
    page = client.get(START)
    assert "weighted by cluster size" in page.text
    assert "takes off a quarter" in page.text
    assert usage(store)[Quota.SELF_STUDY] == 0
    first, second = (client.post(START, data={"level": "pairs"}).location for _ in range(2))
    assert re.fullmatch(r"/attempts/[\w-]{22}/round-1-pick", first)
    assert first != second
    page = client.get(first)
    assert (page.headers["Cache-Control"], page.headers.get("Set-Cookie")) == ("no-store", None)


def test_an_instructors_words_stay_text_and_share_gives_the_problem(client):
    query = {"method": "nj", "title": "<b>Week 6</b>", "instructions": "<i>Do</i> it", "level": "pairs"}
    start = client.get("/examples/six-taxa/practice", query_string=query)
    attempt = client.post(start.request.url, follow_redirects=True)
    for page in (start, attempt):
        assert "&lt;b&gt;Week 6" in page.text
        assert "&lt;i&gt;Do" in page.text
    base = attempt.request.path.rpartition("/")[0]
    share = client.get(f"{base}/share").text
    link = urlsplit(html.unescape(re.search('id="share-link" value="(.*?)"', share)[1]))
    assert link.path == "/examples/six-taxa/practice"
    assert parse_qs(link.query) == {name: [value] for name, value in query.items()}
    assert base not in share


def test_a_generated_problem_has_an_address_with_its_seed(client):
    assert 'action="/practice/new"' in client.get("/practice").text
    address = client.get("/practice/new?shape=clock&taxa=4&method=nj&seed=").location
    assert re.fullmatch(r"/practice/clock/4/\d+\?method=nj", address)
    assert f"http://localhost{address}" in client.get(address).text
    assert "How far is each row" in client.post(address, follow_redirects=True).text


@pytest.mark.parametrize(
    ("address", "status", "advice"),
    [
        ("/practice/clock/40/1", 400, "4 to 12 taxa"),
        ("/practice/round/5/1", 400, "no shape"),
        ("/practice/new?seed=-1", 400, "whole number"),
        (f"{START}&level=hard", 400, "no level"),
        (
            f"/walk/{inline_token(pack(Matrix(tuple('ABCDEFGHIJKLMNOP'), 1 - np.eye(16))))}/practice",
            400,
            "up to 15",
        ),
        ("/attempts/unknown/result", 404, "kept for 90 days"),
    ],
    ids=range(6),
)
def test_a_bad_address_is_explained(client, address, status, advice):
    page = client.get(address)
    assert (page.status_code, advice in page.text) == (status, True)


@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_two_taxa_can_be_practised(client, store, method):
    pair = Matrix(("A", "B"), 6 - 6 * np.eye(2))
    assert "Choices only" not in client.get(f"/walk/{inline_token(pack(pair))}/practice?method={method}").text
    visitor = Visitor(client, store, Student(pair, Options(method))).work_until("result")
    assert "100%" in visitor.get("result").text


def test_steps_ahead_can_be_neither_seen_nor_answered(visitor):
    visitor.work_until("round-1-pick")
    for step in ("round-1-branches", "result", "tree.nwk", "matrix.csv"):
        assert visitor.get(step).location == f"{visitor.base}/round-1-pick"
    before = visitor.answers
    visitor.post("round-1-branches", {"h.6": "0.1"})
    visitor.post("round-1-pick", {"pair": "0.3"}, seen=0)
    assert visitor.answers == before
    assert visitor.get("normalise").status_code == 200


def irregular_matrix():
    upper = np.triu(np.random.default_rng(5).uniform(3000, 9000, (6, 6)).round(2), 1)
    return Matrix(tuple("ABCDEF"), upper + upper.T)


def irregular_alignment():
    dice = np.random.default_rng(1)
    root = dice.choice(list("ACGT"), 53)
    changed = (np.where(dice.random(53) < 0.25, dice.choice(list("ACGT-"), 53), root) for _ in range(4))
    return Alignment("ABCD", ["".join(sequence) for sequence in changed])


@pytest.mark.parametrize("level", ["guided", "unaided"])
@pytest.mark.parametrize(
    ("make", "method"),
    [(irregular_matrix, "upgma"), (irregular_matrix, "nj"), (irregular_alignment, "upgma")],
)
def test_no_page_holds_a_value_that_is_still_to_be_answered(client, store, make, method, level):
    visitor = Visitor(client, store, student := Student(make(), Options(method, decimals=5), level=level))
    checked = 0
    while not student.work.is_finished:
        step, walk = student.work.current, student.walk
        for key in list(student.waiting) * 2:
            visitor.post(step, {"help": "hint", "about": key})
        pages = "".join(visitor.get(place.name).text for place in walk.outline[: walk.positions[step] + 1])
        words = re.sub(r' (d|x|y|cx|cy|viewBox)="[^"]*"', "", pages)  # coordinates could match by chance
        cells = [cell for table in student.task.step.tables for row in table.rows for cell in row.cells]
        given = {cell.text for cell in cells if str(cell.key) not in student.waiting}
        for text in {cell.text for cell in cells if str(cell.key) in student.waiting} - given:
            assert not re.search(rf"(?<![\d.]){re.escape(text)}(?![\d.])", words), (step, text)
            checked += 1
        if "pair" in student.waiting:
            assert not re.search("picked|tied|as-a|as-b", visitor.get(step).text.partition("<main")[2])
        assert 'class="tally"' not in pages  # the walkthrough's count of each kind of site
        visitor.answer_step()
    assert checked >= 8


def test_the_picture_is_the_same_whatever_the_later_joins(client, store):
    def picture(a_c, a_d):
        distances = np.array([[0, 2, a_c, a_d], [2, 0, a_c, a_d], [a_c, a_c, 0, 9], [a_d, a_d, 9, 0.0]])
        visitor = Visitor(client, store, Student(Matrix(tuple("ABCD"), distances), level="pairs"))
        return re.search("<svg.*</svg>", visitor.work_until("round-2-pick").get("round-2-pick").text, re.S)[0]

    assert picture(4, 7) == picture(7, 4)


def test_a_double_click_counts_once(visitor):
    pages = [visitor.post("normalise", {"s.0.1": "7", "s.0.2": "0.1"}, seen=0) for _ in range(2)]
    assert [page.status_code for page in pages] == [200, 200]
    assert pages[0].text == pages[1].text
    assert [answer.verdict for answer in visitor.answers] == ["wrong", "right"]


def test_a_second_tab_overwrites_nothing_and_keeps_what_was_typed(visitor):
    visitor.post("normalise", {"s.0.1": "0.5"}, seen=0)
    page = visitor.post("normalise", {"s.0.2": "1/10"}, seen=0)
    assert (page.status_code, len(visitor.answers)) == (409, 1)
    assert "another tab" in page.text
    assert 'value="1/10"' in page.text


@pytest.mark.parametrize("stale", ["overtaken", "repeated", "ahead", "closed"])
def test_a_stale_form_is_told_the_same_whatever_it_guesses(client, store, stale):
    student = Student(irregular_matrix(), Options("nj"), level="unaided")
    visitor = Visitor(client, store, student, in_class=True)
    step, (first, second, *_) = student.work.current, student.waiting
    visitor.post(step, {first: "1"})
    if stale == "closed":
        with store.writing() as connection:
            connection.execute(exercises.update().values(closed=True))
    seen = {"ahead": 2, "closed": 1}.get(stale, 0)
    value, replies = student.waiting[second].working.value, set()
    for guess in (*(f"{value:.{places}f}" for places in range(4)), "77777.7", "abc"):
        page = visitor.post(step, {first: "1" if stale == "repeated" else "", second: guess}, seen)
        assert f'value="{guess}"' in page.text
        replies.add((page.status_code, page.text.replace(f'value="{guess}"', "")))
    assert [status for status, _ in replies] == [409]
    assert len(visitor.answers) == 1


def test_a_stale_form_cannot_confirm_a_value_by_rounding_it_too_far(client, store):
    visitor = Visitor(client, store, Student(irregular_matrix(), Options("nj"), level="unaided"))
    step, rough = visitor.student.work.current, {"r.1.0": "27278"}  # for 27278.19
    visitor.post(step, {"r.1.1": "1"})
    assert "rounded too far" not in visitor.post(step, rough, seen=0).text
    assert "rounded too far" in visitor.post(step, rough).text
    assert [answer.verdict for answer in visitor.answers] == ["wrong", "rough"]


@pytest.mark.parametrize("kind", ["hint", "shown"])
def test_a_double_click_on_help_counts_once(visitor, kind):
    typed = {"s.0.1": "5/", "help": kind, "about": "s.0.2"}
    first, second = (visitor.post("normalise", typed, seen=0) for _ in range(2))
    assert (second.status_code, second.text, len(visitor.answers)) == (200, first.text, 1)
    assert visitor.post("normalise", typed | {"about": "s.0.3"}, seen=0).status_code == 409


def test_asking_for_a_hint_keeps_what_was_typed_unmarked(visitor):
    page = visitor.post("normalise", {"s.0.1": '5/"', "help": "hint", "about": "s.0.2"})
    assert [(answer.key, answer.verdict) for answer in visitor.answers] == [("s.0.2", "hint")]
    assert 'value="5/&#34;"' in page.text


def test_the_problem_continues_from_the_tied_pair_that_was_picked(visitor):
    page = visitor.work_until("round-1-pick").post("round-1-pick", {"pair": "2.4"})
    assert "At what height do C and E join?" in page.text
    assert "tied with two others" in page.text


def test_the_end_gives_scores_mistakes_another_problem_and_the_solution(visitor, client):
    visitor.work_until("round-1-pick").post("round-1-pick", {"pair": "0.2"})
    page = visitor.work_until("result").get("result")
    for words in ("34 of 35 right at the first try", "3 of 4", "Largest distance or smallest similarity"):
        assert words in page.text
    remedy, *_, another = (link for link in links(page) if link.startswith("/practice/new"))
    assert "mistake=farthest-pair" in remedy
    assert "Six taxa, problem" in client.get(another, follow_redirects=True).text
    [solution] = (link for link in links(page) if "/data?" in link)
    assert "Six taxa, and the similarities between them" in client.get(solution).text


def test_a_withheld_solution_is_out_of_reach_whatever_the_address_or_form_says(client, store):
    student = Student(SIX, level="pairs", solution=False)
    visitor = Visitor(client, store, student, in_class=True)
    page = visitor.post("round-1-pick?solution=1&level=guided", {"help": "shown", "solution": "1"})
    assert (visitor.answers, "Show me" in page.text) == ((), False)
    visitor.work_until("result")
    found = {link for place in student.walk.outline for link in links(visitor.get(place.name))}
    assert {link.partition("?")[0] for link in found} - set(student.walk.positions) == {"/", "/practice/new"}
    assert visitor.get("share").status_code == 404


def test_a_closed_exercise_refuses_answers_kindly(client, store):
    visitor = Visitor(client, store, Student(SIX, level="unaided"), in_class=True)
    with store.writing() as connection:
        connection.execute(exercises.update().values(closed=True))
    page = visitor.post("normalise", {"s.0.1": "5/10"})
    assert visitor.answers == ()
    assert "This exercise is closed" in page.text
    assert 'value="5/10"' in page.text


def test_an_instructor_sees_the_working_but_cannot_answer(app, visitor):
    visitor.post("normalise", {"s.0.1": "5/100"})
    with app.test_request_context():
        page = AttemptPage(visitor.saved, "normalise").render()
    assert "5/100 = 0.05 (wrong)" in unmarked(page)
    assert not re.search('name="seen"|name="help"|/attempts/', page)


def test_the_script_gets_the_page_that_the_redirect_leads_to(client, store):
    visitor = Visitor(client, store, Student(SIX, level="pairs"))
    pair = right_answer(visitor.student.waiting["pair"])
    response = client.post(
        f"{visitor.base}/round-1-pick",
        data={"pair": pair, "seen": 0},
        headers={"Prefer": "return=representation"},
    )
    assert (response.status_code, response.headers["Content-Location"]) == (200, "round-2-pick")
    assert response.text == visitor.get("round-2-pick").text


def test_the_last_page_links_to_the_steps_that_cost_points(client, store):
    visitor = Visitor(client, store, Student(SIX, level="pairs"))
    visitor.work_until("round-2-pick")
    visitor.post("round-2-pick", {"help": "hint", "about": "pair"})
    visitor.work_until("result")
    assert re.findall(r'<li><a href="([^"]+)">', visitor.get("result").text) == ["round-2-pick"]


def test_the_newest_message_comes_first(client, store):
    visitor = Visitor(client, store, Student(SIX, level="unaided"))
    visitor.work_until("round-1-reduce")
    first, second, *_ = visitor.student.waiting
    visitor.post("round-1-reduce", {first: "91", second: "92"})
    for typed, newest in [({"help": "hint", "about": second}, "Hint for"), ({first: "abc"}, "abc")]:
        feedback = visitor.post("round-1-reduce", typed).text.partition('id="feedback"')[2]
        assert newest in feedback.split('class="notice')[1]
