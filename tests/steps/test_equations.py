import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.procedures.registry import walk_through
from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Options
from cladewalk.steps.terms import evaluate
from tests.calculator import assert_checks_out
from tests.steps.walks import cells_of, example, matrix, random_walk, steps_of


@pytest.mark.parametrize("method", METHODS)
def test_every_printed_equation_evaluates_to_its_printed_result(method):
    checked = 0
    for seed in range(60):
        walk = random_walk(seed, method)
        options = walk.options
        least = min(count for count in (walk.show.decimals, options.paper) if count is not None)
        for key in {cell.key for step in steps_of(walk) for cell in cells_of(step) if cell.computed}:
            working = walk.working(key)
            for equation in working.equations:
                assert_checks_out(equation, least)
                checked += 1
                if options.paper is None:  # the formula shown is the formula run
                    assert evaluate(equation.term) == pytest.approx(working.value, rel=1e-9, abs=1e-12)
    assert checked > 1000


@pytest.mark.parametrize("method", METHODS)
def test_a_result_stands_beside_the_cells_that_it_came_from(method):
    walk = example("six-taxa", method=method)
    for place, step in zip(walk.outline, steps_of(walk), strict=True):
        shown = {cell.key for cell in cells_of(step)}
        for working in map(walk.working, step.results):
            assert working.step == place.name
            assert working.sources
            assert working.sources.keys() <= shown


def test_upgma_gives_both_readings():
    weighted, over_pairs = example("six-taxa", method="upgma").working(keys.entry(6, 8)).equations
    assert str(weighted) == (
        "d(AD, BEC) = (2 × d(AD, BE) + 1 × d(AD, C)) / (2 + 1) = (2 × 0.625 + 1 × 0.85) / 3 = 0.7"
    )
    assert str(over_pairs).endswith("(0.5 + 0.7 + 0.9 + 0.6 + 0.7 + 0.8) / 6 = 0.7")


def test_neighbor_joining_gives_both_readings_and_brackets_negatives():
    direct, by_branches = example("negative-branch").working(keys.entry(2, 4)).equations
    assert str(direct).endswith("= (3 + 7 − 2) / 2 = 4")
    assert str(by_branches).endswith("= ((3 − (−1)) + (7 − 3)) / 2 = 4")


def test_hand_sized_results_keep_their_last_digit():
    walk = example("six-taxa")
    results = [walk.working(key).equations[0].result for key in walk.step("round-5-branches").results]
    assert results == ["0.303125", "0.078125", "0.128125"]


def test_a_rounded_result_is_marked():
    equation = example("six-taxa", method="upgma").working(keys.entry(8, 9)).equations[0]
    assert (equation.result_sign, equation.result) == ("≈", "0.6333")


def test_single_linkage_keeps_the_larger_similarity():
    walk = example("six-taxa", method="single", view="similarity")
    assert str(walk.working(keys.entry(1, 6)).equations[0]).endswith("= max(5, 4) = 5")


@pytest.mark.parametrize(
    "text", ["d.0.1", "d.0.4", "d.4.2", "d.2.99", "b.6", "h.0", "r.1.0", "m.1.0.1", "x.1"]
)
def test_given_and_unknown_numbers_have_no_working(text):
    walk = walk_through(matrix([2, 4, 10, 4, 10, 16]), Options())
    assert walk.working(Key.parse(text)) is None
