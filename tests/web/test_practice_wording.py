"""What the pages of an attempt tell a student."""

import re

import pytest

from cladewalk.examples import examples
from cladewalk.generator import generate
from cladewalk.practice.questions.number import NumberQuestion
from cladewalk.steps.options import Options
from cladewalk.web.practice.board import board_of
from tests.practice.students import Student
from tests.practice.test_mistakes import DNA, FIVE, SIX
from tests.web.test_practice import Visitor


@pytest.fixture
def visit(app, client):
    def start(dataset, options=None, level="unaided"):
        return Visitor(client, app.extensions["cladewalk"].store, Student(dataset, options, level=level))

    return start


def words(page):
    return " ".join(re.sub("<[^>]*>", "", page.text.partition("<main")[2]).split())


def test_an_unreadable_answer_is_named_and_not_called_correct(visit):
    said = words(visit(SIX).post("normalise", {"s.0.1": "half", "s.0.2": "0.1"}))
    assert "s(A, B): “half” cannot be read" in said
    assert "Correct" not in said


def test_every_step_says_that_it_is_rounded_as_on_paper(visit):
    example = examples()["vertebrates-printed"]
    visitor = visit(example.dataset, example.options).work_until("round-1-reduce")
    for step in ("round-1-pick", "round-1-branches", "round-1-reduce"):
        assert "Rounded as on paper: each computed entry goes to a whole number" in words(visitor.get(step))
    assert "on paper" not in words(visit(SIX).get("normalise"))


def test_questions_on_sequences_say_what_p_and_q_are_and_name_the_model(visit):
    visitor = visit(DNA, Options("nj", model="k2p"))
    assert "a transition (P), and by a transversion (Q)?" in words(visitor.get("proportions"))
    visitor.answer_step()
    assert "What are the Kimura two-parameter distances?" in words(visitor.get("distances"))


def test_the_tie_among_four_rows_is_said_not_to_matter(visit):
    visitor = visit(FIVE, Options("nj")).work_until("round-2-pick")
    assert "give the same tree" in words(visitor.post("round-2-pick", {"pair": "3.4"}))


def test_a_finished_step_recalls_only_what_took_several_goes(visit):
    visitor = visit(SIX)
    visitor.post("normalise", {"s.0.1": "7"})
    visitor.answer_step()
    assert re.findall("Answers for (.*?):", words(visitor.get("normalise"))) == ["s(A, B)"]


def test_the_end_links_mistakes_to_their_rounds_and_owns_up_to_doubt(visit):
    visitor = visit(FIVE, Options("nj"))
    visitor.post("round-1-totals", {"r.1.0": "31", "share.1.0": "31/5"})
    visitor.work_until("round-2-totals").post("round-2-totals", {"r.2.2": "22", "share.2.2": "22/3"})
    page = visitor.work_until("result").get("result")
    assert "r divided by N or N − 1 (Round 1, Round 2)." in words(page)
    assert "Last round’s N kept, perhaps (Round 2)." in words(page)
    assert '<a href="round-2-totals">Round 2</a>' in page.text


@pytest.mark.parametrize("level", ["guided", "unaided"])
@pytest.mark.parametrize("method", ["upgma", "within", "nj"])
def test_long_tables_lose_only_cells_that_no_question_uses(method, level):
    def shown(tables):
        return {cell.key for table in tables for row in table.rows for cell in row.cells}

    student, left_out = Student(generate(10, "noisy", 1, method), Options(method), level=level), 0
    while not student.work.is_finished:
        task, waiting = student.task, student.waiting
        missing = shown(task.step.tables) - shown(board_of(task, waiting, {}).step.tables)
        for question in waiting.values():
            if isinstance(question, NumberQuestion):
                assert missing.isdisjoint({question.working.key, *question.working.sources})
                left_out += len(missing)
        student.ask("shown")
    assert left_out


def test_a_long_alignment_is_cut_to_the_whole_sequences_that_are_compared():
    student = Student(generate(12, "dna", 3, "upgma"), level="guided")
    [whole] = (panel for panel in student.task.step.panels_in("tables") if panel.is_clue)
    shown, _ = board_of(student.task, student.waiting, {}).step.tables
    assert [question.name for question in student.waiting.values()] == ["p(A, C)", "p(A, D)", "p(A, E)"]
    assert shown.rows == whole.rows[:5]
