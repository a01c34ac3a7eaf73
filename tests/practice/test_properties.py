"""What must hold at every question, for every method and level."""

import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.matrix import Matrix
from cladewalk.examples import examples
from cladewalk.generator import generate
from cladewalk.practice.attempt import accepted_among
from cladewalk.practice.marking import mark
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.practice.questions.pair import PairQuestion
from cladewalk.practice.questions.subset import SubsetQuestion
from cladewalk.practice.rules import LEVELS
from cladewalk.practice.scores import score_of
from cladewalk.practice.tasks import Tasks
from cladewalk.procedures.registry import ANALYSES, walk_through
from cladewalk.steps.options import Options
from cladewalk.steps.terms import evaluate, quantities_in
from tests.practice.students import Student, right_answer
from tests.practice.test_mistakes import CASES, options_of

STEPWISE = [level for level in LEVELS if level != "tree"]


def example(name, **options):
    return examples()[name].dataset, Options().updated(options)


def problems(method):
    """Matrices, characters and sequences, with ties, thirds, both views and both kinds of rounding."""
    yield generate(6, "tie", 1, method), Options(method=method)
    yield generate(5, "noisy", 2, method), Options(method=method, notation="q")
    yield generate(5, "dna", 3, method), Options(method=method, model="k2p")
    yield generate(4, "dna", 4, method), Options(method=method, paper=2)
    yield example("six-taxa", method=method, view="similarity")
    yield example("six-taxa", method=method, decimals="1")
    yield example("hominoid-mtdna", method=method)
    yield example("four-apes", method=method)
    if METHODS[method].rooted:
        yield example("vertebrates", method=method, view="similarity" if method == "within" else "distance")


def from_the_screen(student):
    """Put the numbers that the tables print into each formula, and one's own rounded answers after them."""
    cells = (cell for table in student.task.step.tables for row in table.rows for cell in row.cells)
    known = {
        cell.key: float(cell.text.replace("−", "-")) for cell in cells if cell.key and "/" not in cell.text
    }
    typed = {}
    for key, question in student.waiting.items():
        term = question.working.equations[0].term
        read = {
            quantity: sum(known[cell] for cell in quantity.cells)
            for quantity in quantities_in(term)
            if quantity.cells and known.keys() >= set(quantity.cells)
        }
        typed[key] = f"{evaluate(term, read):.{question.span.places}f}"
        known[question.working.key] = float(typed[key])
    return typed


@pytest.mark.parametrize("level", STEPWISE)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("rounded", [False, True], ids=["exact", "from-the-screen"])
def test_sound_working_scores_full_marks_along_any_tie_path(method, level, rounded):
    dice, other_ties = random.Random(f"{method}{level}{rounded}"), 0
    for dataset, options in problems(method):
        student = Student(dataset, options, level=level)
        while not student.work.is_finished:
            if pair := student.waiting.get("pair"):
                typed = {"pair": pair.right[-1] if not other_ties else dice.choice(pair.right)}
            elif rounded:
                typed = from_the_screen(student)
            else:
                typed = {key: right_answer(question) for key, question in student.waiting.items()}
            verdicts = [answer.verdict for answer in student.answer(typed).answers]
            assert verdicts in (["right"] * len(typed), ["tied"]), (options, student.task.name, typed)
            other_ties += verdicts == ["tied"]
            if pair:
                joined = student.walk.procedure.trace.rounds[
                    int(student.work.answers[-1].step.split("-")[1]) - 1
                ].joined
                assert joined == pair.candidates[typed["pair"]].pair
        assert score_of(student.work).percent == 100
        assert Tasks(student.walk, level).plan == student.work.plan
    assert other_ties


@pytest.mark.parametrize("method", METHODS)
def test_the_branches_that_pass_step_by_step_pass_as_a_tree(method):
    for dataset, options in problems(method):
        student, typed = Student(dataset, options, level="unaided"), {}
        while not student.work.is_finished:
            pair = student.waiting.get("pair")
            typed |= (answers := {"pair": pair.right[-1]} if pair else from_the_screen(student))
            student.answer(answers)
        tree = student.walk.procedure.tree
        lengths = (*(float(typed[f"b.{node}"]) for node in range(tree.root)), 0)
        answer = replace(tree, lengths=lengths).newick()
        marked = Student(dataset, options, level="tree").answer({"tree": answer})
        assert marked.answers[0].verdict == "right", (options, answer, tree.newick())


def mistaken_answers(question, accepted):
    """Each known mistake that differs from the right value by more than rounding can."""
    for slip in question.wrong_answers:
        if isinstance(question, PairQuestion):
            [text] = (text for text, choice in question.candidates.items() if choice.pair == slip.value)
            if text not in question.right:
                yield slip.mistake.name, text
        elif isinstance(question, SubsetQuestion):
            if slip.value != question.right:
                yield slip.mistake.name, question.written(slip.value)
        elif isinstance(question, ChoiceQuestion):
            if slip.value not in question.right:
                yield slip.mistake.name, slip.value
        else:
            low, high, places = question.own_span(accepted)
            text = f"{slip.value:.{places}f}"
            if not low - 10**-places < float(text) < high + 10**-places:
                yield slip.mistake.name, text


def named_mistakes(student):
    while not student.work.is_finished:
        key, question = next(iter(student.waiting.items()))
        for name, text in mistaken_answers(question, accepted_among(student.work.answers)):
            [answer] = mark(student.attempt, student.task, {key: text}).answers
            assert answer.verdict in ("wrong", "variant"), (student.task.name, name, text)
            assert name in answer.mistakes, (student.task.name, name, text)
            yield name
        student.answer({key: right_answer(question)})


@pytest.mark.parametrize("level", STEPWISE)
def test_each_known_mistake_is_rejected_and_named(level):
    met = Counter()
    for method in METHODS:
        for dataset, options in problems(method):
            met.update(named_mistakes(Student(dataset, options, level=level)))
    for dataset, settings in dict.fromkeys(
        (dataset, settings) for name, dataset, settings, *_ in CASES if name not in met
    ):
        if level == "unaided":
            met.update(named_mistakes(Student(dataset, options_of(settings), level=level)))
    picking = {"farthest-pair", "zero-skipped", "raw-distance-picked", "least-negative"}
    assert met.keys() >= ({name for name, *_ in CASES} if level == "unaided" else picking)


@pytest.mark.parametrize("method", ["upgma", "wpgma", "nj"])
def test_the_decimals_asked_for_tell_the_mistakes_from_the_right_value(method):
    for seed in range(4):
        student = Student(generate(7, "noisy", seed, method), Options(method=method), level="unaided")
        while not student.work.is_finished:
            for question in student.waiting.values():
                if not isinstance(question, PairQuestion):
                    assert question.span.places <= 4
                    for slip in question.wrong_answers:
                        is_close = math.isclose(slip.value, question.working.value, abs_tol=0.01)
                        assert is_close or not question.span.holds(slip.value)
            student.answer({key: right_answer(question) for key, question in student.waiting.items()})


@pytest.mark.parametrize("method", [*METHODS, "additive"])
def test_a_plan_counts_the_questions_of_its_own_data_and_not_of_earlier_data(method):
    shapes = ("additive", "clock") if method == "additive" else ("noisy", "tie", "dna")
    star = Matrix(tuple("ABCDE"), 2 * (1 - np.eye(5)))
    for data in (*(generate(5, shape, 1, method) for shape in shapes), star):
        walk = walk_through(data, Options(method=method))
        for level in ("guided", "unaided", "pairs"):
            counts = {name: len(Tasks(walk, level).at(name).questions) for name in walk.positions}
            assert Tasks(walk, level).plan == {name: count for name, count in counts.items() if count}


@pytest.mark.parametrize("analysis", ANALYSES)
def test_the_plan_of_an_analysis_counts_every_question_of_every_step(analysis):
    for taxa, seed in ((4, 1), (6, 1), (6, 2)):
        walk = walk_through(generate(taxa, "homoplasy", seed), Options(analysis=analysis, replicates=50))
        for level in ("guided", "unaided"):
            tasks = Tasks(walk, level)
            counts = {name: len(tasks.at(name).questions) for name in walk.positions}
            assert tasks.plan == {name: count for name, count in counts.items() if count}
