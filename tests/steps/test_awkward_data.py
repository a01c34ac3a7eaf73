"""Whatever the data and options, every step can be built and drawn, and what it prints is true."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import pytest

from cladewalk.core.clustering.tie_search import search_ties
from cladewalk.core.data.characters import Characters
from cladewalk.core.distances.conditions import breaches
from cladewalk.core.errors import InputError
from cladewalk.core.trees.topologies import rank_topologies
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.plot import lay_out_plot
from cladewalk.judging.comparison import ComparisonReport, methods_compared
from cladewalk.judging.conditions import clock_check, tree_check
from cladewalk.judging.fit import FitReport
from cladewalk.judging.rooting import MIDPOINT, ArrangedTree, Arrangement
from cladewalk.judging.ties import TiesReport
from cladewalk.judging.topologies import RankingReport
from cladewalk.procedures.neighbor_joining.kinds import SHARE
from cladewalk.procedures.registry import walk_through
from cladewalk.steps import keys
from cladewalk.steps.options import Options
from cladewalk.steps.panels import PlotPanel, TreePanel
from cladewalk.steps.step import Focus
from cladewalk.steps.terminal import steps_as_text
from tests.calculator import assert_checks_out, calculate, numbers_of
from tests.steps.awkward import awkward_case
from tests.steps.walks import cells_of, matrix


def walks(seeds):
    """Some options do not apply to their data, and some sequences are saturated."""
    found = []
    for seed in seeds:
        with suppress(InputError):
            found.append(walk_through(*awkward_case(seed, most_taxa=9)))
    assert len(found) > len(seeds) / 2
    return found


def check(procedure, equation):
    """To the last digit, unless that lies beyond the 12 that floating point can be trusted with."""
    largest, decimals, paper = procedure.distances.max(), procedure.options.decimals, procedure.options.paper
    if largest < 1e5 and 10 not in (decimals, paper):
        assert_checks_out(equation, min(procedure.show.decimals, 10 if paper is None else paper))
    else:
        margin = 10.0 ** -len(equation.result.partition(".")[2]) + largest * 1e-11
        assert abs(calculate(numbers_of(equation)) - calculate(equation.result)) <= margin, str(equation)


def shown_by(report):
    """All that a page could ask of it."""
    kind = type(report)
    names = (name for name in dir(kind) if isinstance(getattr(kind, name), property | cached_property))
    return {name: getattr(report, name) for name in names}


BATCHES = [range(start, start + 30) for start in range(0, 120, 30)]


@pytest.mark.parametrize("seeds", BATCHES, ids=str)
def test_every_step_is_drawn_and_every_number_explained(seeds):
    for walk in walks(seeds):
        nodes = range(walk.procedure.tree.root + 1)
        assert len({walk.names[node] for node in nodes}) == len(nodes)
        steps = [walk.step(place.name) for place in walk.outline]
        for key in {cell.key for step in steps for cell in cells_of(step) if cell.computed}:
            working = walk.working(key)
            assert working.step in walk.positions
            for equation in working.equations:
                check(walk.procedure, equation)
        for step in steps:
            held = step.held_back()
            assert all(cell.text == "?" for cell in cells_of(held) if cell.key in step.results)
            assert not (panel := step.panel(PlotPanel)) or lay_out_plot(panel.plot).dots
        halfway = steps[len(steps) // 2].held_back().panel(TreePanel).scene
        for scene in steps[-1].panel(TreePanel).scene, replace(halfway, secret=True):
            assert sum(label.kind == "tip" for label in lay_out(scene).labels) == len(walk.taxa)
        assert walk.procedure.tree.newick() in list(steps_as_text(walk))[-1]


@pytest.mark.parametrize("seeds", BATCHES, ids=str)
def test_every_tree_is_judged(seeds):
    for walk in (each.procedure for each in walks(seeds)):
        fit, found = FitReport(walk, Focus()), breaches(walk.distances)
        assert ("exactly" in shown_by(fit)["step"].headline) == (fit.fit.sum_of_squares == 0)
        for worked in fit.working, clock_check(fit, found), tree_check(fit, found):
            for equation in worked.equations:
                check(walk, equation)

        both = (walk_through(walk.dataset, options) for options in methods_compared(walk.options, None))
        compared = ComparisonReport(*both, fits_a_clock=found.triple is None, cause=None)
        own = [group for tree in compared.trees for group in shown_by(tree)["as_drawn"]]
        assert ("the same groups" in shown_by(compared)["headline"]) == (not own)

        settings = {"paper": walk.paper, "notation": walk.options.notation, "max_work": 100}
        ties = search_ties(walk.distances, walk.taxa, walk.method.name, **settings)
        candidates = shown_by(TiesReport(walk, ties))["candidates"]
        assert not ties.complete or sum(candidate.is_current for candidate in candidates) == 1

        if len(walk.taxa) <= 6:
            assert shown_by(RankingReport(walk, rank_topologies(walk.distances, walk.taxa)))["pictures"]
        handled = ArrangedTree(walk, Arrangement("" if walk.method.rooted else MIDPOINT, rotate="0.1"))
        pairs = len(walk.taxa) * (len(walk.taxa) - 1) // 2
        assert shown_by(handled)["check"].endswith(f"{pairs} of {pairs}.")


def test_a_count_is_not_taken_for_noise_beside_huge_distances():
    walk = walk_through(matrix([2e14, 4e14, 9e14, 4e14, 9e14, 9e14]), Options("nj"))
    [equation] = walk.working(SHARE(1, 0)).equations
    assert str(equation).endswith("= 1500000000000000 / (4 − 2) = 750000000000000")


def test_a_rounded_result_is_marked_however_many_digits_it_has():
    walk = walk_through(matrix([1, 2, 70, 2, 70, 60]), Options(decimals=10))
    equation = walk.working(keys.entry(3, 5)).equations[0]
    assert (equation.result_sign, equation.result) == ("≈", "66.6666666667")


def test_a_long_character_is_not_abbreviated_like_a_species():
    table = Characters(("A", "B"), ("Number of vertebrae in the adult neck",), (("7",), ("9",)))
    [heading] = walk_through(table, Options()).step("data").tables[0].columns
    assert heading.text == "Number of vertebrae in the…"


def test_no_number_is_offered_twice_as_what_other_notes_say():
    walk = walk_through(matrix([2, 4, 9, 4, 9, 9]), Options("nj", notation="q"))
    [note] = walk.step("round-1-transform").notes
    assert [part for part in note if isinstance(part, str)] == ["Do your notes say −13?"]


def test_two_taxa_are_both_and_not_all():
    assert walk_through(matrix([6]), Options()).step("result").headline == "Both taxa meet at height 3"
