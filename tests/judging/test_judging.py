"""What the pages that judge a tree say, against hand calculation and DendroPy."""

from itertools import combinations

import numpy as np
import pytest
from dendropy import TaxonNamespace
from dendropy.calculate.treecompare import symmetric_difference

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.conditions import breaches
from cladewalk.core.errors import InputError
from cladewalk.core.trees.splits import splits
from cladewalk.core.trees.topologies import rank_topologies
from cladewalk.examples import examples
from cladewalk.judging.comparison import ComparisonReport, methods_compared
from cladewalk.judging.conditions import clock_check, tree_check
from cladewalk.judging.fit import FitReport
from cladewalk.judging.report import Report
from cladewalk.judging.rooting import ArrangedTree, Arrangement
from cladewalk.judging.topologies import RankingReport
from cladewalk.procedures.registry import calculation_for, walk_through
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Options
from cladewalk.steps.panels import TreePanel
from cladewalk.steps.step import Focus
from tests.calculator import assert_checks_out, calculate, half_up, numbers_of
from tests.core.samples import branch_lengths, names, parsed, path_lengths, random_matrix, square


def example(name, **query):
    return calculation_for(examples()[name].dataset, examples()[name].options.updated(query))


def typed(cells, method="upgma"):
    distances, taxa = square(cells)
    return calculation_for(Matrix(tuple(taxa), distances), Options(method))


def drawn(count, method, seed=0, scale=1.0):
    distances = random_matrix(np.random.default_rng([count, seed]), count) * scale
    return calculation_for(Matrix(names(count), distances), Options(method))


def compared(walk, other=None):
    first, second = (walk_through(walk.dataset, options) for options in methods_compared(walk.options, other))
    return ComparisonReport(first, second, breaches(first.procedure.distances).triple is None, None)


def test_a_fit_worked_by_hand():
    report = FitReport(typed("AB=2 BC=2 AC=6"), Focus())
    assert report.step.headline == "The tree fits A and C worst: it puts them too close by 2"
    assert [*map(str, report.working.equations)] == [
        "residual(A, C) = path(A, C) − d(A, C) = 4 − 6 = −2",
        "path(A, C) = its branches = 1 + 1 + 2 = 4",
    ]
    assert str(report.sum_of_squares) == "sum of squares = Σ residual² = (−2)² + 2² = 8"
    cells = [cell for row in report.step.tables[2].rows for cell in row.cells if cell.key]
    assert [(cell.text, cell.mark) for cell in cells] == [("0", ""), ("−2", "far-under"), ("+2", "far-over")]


@pytest.mark.parametrize("scale", [1e-6, 1, 1e4])
@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("count", [4, 8, 12, 60])
def test_the_sum_of_squares_checks_out_on_a_calculator(count, method, scale):
    walk = drawn(count, method, scale=scale)
    equation = FitReport(walk, Focus()).sum_of_squares
    terms = numbers_of(equation).split(" + ")
    reached = sum(calculate(term.removesuffix("²")) ** (1 + term.endswith("²")) for term in terms)
    assert half_up(reached, len(equation.result.partition(".")[2])) == calculate(equation.result)
    expected = ((path_lengths(walk.tree) - walk.distances) ** 2).sum() / 2
    assert float(equation.result) == pytest.approx(expected, rel=0.05, abs=0)


@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_the_lit_branches_add_up_to_the_path(method):
    walk = drawn(20, method)
    paths = path_lengths(walk.tree)
    for pair in combinations(range(0, 20, 2), 2):
        report = FitReport(walk, Focus(Key("path", pair)))
        assert sum(
            walk.tree.lengths[node] for node in report.step.panel(TreePanel).scene.lit
        ) == pytest.approx(paths[pair])
        for equation in report.working.equations:
            assert_checks_out(equation)


def test_similarities_are_judged_as_distances():
    report = FitReport(example("six-taxa", method="upgma", view="similarity", decimals="0"), Focus())
    assert report.sum_of_squares.result == "0.25"
    assert "judged in distances" in report.step.finding


def test_a_nearly_perfect_correlation_does_not_pass_for_1():
    assert "0.99999" in FitReport(typed("AB=1 AC=1000 BC=1001"), Focus()).correlation


@pytest.mark.parametrize(
    ("cells", "clock", "tree"),
    [
        ("AB=6", [], []),
        ("AB=2 AC=4 BC=4 AD=6 BD=6 CD=6", [], []),
        ("AB=3 AC=4 BC=5", ["5", "4", "3"], []),
        ("AB=1 AC=1000 BC=1000.001", ["1000.001", "1000", "1"], []),
        ("AB=2 BC=2 AC=6", ["6", "2", "2"], ["6", "4"]),
        ("AB=2 AC=4 BC=4 AD=10 BD=11 CD=16", ["16", "10", "4"], ["18", "15", "14"]),
    ],
)
def test_a_broken_condition_shows_its_numbers(cells, clock, tree):
    walk = typed(cells)
    for judge, numbers in ((clock_check, clock), (tree_check, tree)):
        check = judge(Report(walk), breaches(walk.distances))
        assert [equation.result for equation in check.equations] == numbers
        assert (check.headline in ("These data fit a clock", "A tree fits them exactly")) == (not numbers)


def test_the_broken_clock_is_named():
    report = compared(example("broken-clock"))
    assert report.headline == "UPGMA groups 1 and 2, but neighbor-joining groups 1 and 3"
    assert report.trees[1].reach == "Tips end 0.15 to 0.45 from the midpoint."
    assert report.sums_of_squares[1] == "0"


@pytest.mark.parametrize("seed", range(5))
def test_the_marked_groups_are_those_that_dendropy_counts(seed):
    report, taxa = compared(drawn(9, "upgma", seed)), TaxonNamespace()
    trees = (parsed(walk.procedure.tree.newick(), False, taxa) for walk in (report.first, report.second))
    marked = 0
    for shown in report.trees:
        below = (frozenset(shown.tree.tips[node]) for node in shown.picture.lit)
        marked += len({frozenset([tips, frozenset(range(9)) - tips]) for tips in below})
    assert marked == report.comparison.robinson_foulds == symmetric_difference(*trees)


def test_upgma_and_wpgma_part_at_the_first_unequal_average():
    (_, *links), *_ = compared(example("six-taxa"), "upgma").partings
    assert [(link.options.method, link.step) for link in links] == [
        ("wpgma", "round-3-reduce"),
        ("upgma", "round-3-reduce"),
    ]


def test_rounding_to_whole_similarities_is_not_applied_to_distances():
    walk = example("vertebrates-printed")
    assert [options.paper for options in methods_compared(walk.options, "nj")] == [None, None]
    assert [options.paper for options in methods_compared(walk.options, "upgma")] == [0, 0]


def test_where_the_methods_come_among_all_trees():
    walk = example("carnivores", method="nj")
    report = RankingReport(walk, rank_topologies(walk.distances, walk.taxa))
    assert report.headline == "Of all 10,395 branchings, neighbor-joining finds the one that fits best"
    assert report.method_ranks[0][1:] == ("1st", "≈\xa098.83", "≈\xa0101.94")
    assert [bool(picture.scene.lit) for picture in report.pictures] == [False, True, True, True, True]


def ranked(walk):
    return RankingReport(walk, rank_topologies(walk.distances, walk.taxa))


@pytest.mark.parametrize(
    ("walk", "headline"),
    [
        (example("four-apes"), "3 branchings, UPGMA and neighbor-joining find the one that fits best"),
        (example("carnivores"), "that of UPGMA comes joint 16th; neighbor-joining finds the best"),
    ],
)
def test_every_method_that_finds_the_best_branching_is_credited(walk, headline):
    assert ranked(walk).headline.endswith(headline)


def test_the_runners_up_hang_from_one_taxon_and_light_the_groups_that_the_best_lacks():
    report = ranked(example("carnivores"))
    best, *others = (picture.scene for picture in report.pictures)
    assert report.about_runners_up.endswith("unrooted too, and only drawn hanging from monkey.")
    for scene in others:
        assert scene.shape == "heights"
        assert scene.tree.taxa.index("monkey") in scene.tree.children[-1]
        lacking = set(splits(scene.tree).values()) - set(splits(best.tree).values())
        assert {splits(scene.tree)[node] for node in scene.lit} == lacking != set()


@pytest.mark.parametrize("count", [2, 3, 4, 7, 12])
def test_any_run_of_selections_keeps_every_distance(count):
    walk, rng = drawn(count, "nj"), np.random.default_rng(count)
    handled, paths = ArrangedTree(walk, Arrangement()), path_lengths(walk.tree)
    for _ in range(25):
        before, node = handled.tree, int(rng.integers(handled.tree.root + 1))
        if node == before.root or (node >= count and rng.random() < 0.6):
            handled = ArrangedTree(walk, handled.rotating(node))
            turned = [n for n, children in enumerate(before.children) if handled.tree.children[n] != children]
            assert turned == [node]
        else:
            handled = ArrangedTree(walk, handled.rooting_above(node))
            sides = [set(handled.tree.tips[child]) for child in handled.tree.children[-1]]
            assert set(before.tips[node]) in sides
        np.testing.assert_allclose(path_lengths(handled.tree), paths, atol=1e-9)
        assert handled.check.endswith(f"{count * (count - 1) // 2} of {count * (count - 1) // 2}.")


def test_the_outgroups_on_offer_reach_every_branch():
    walk = drawn(9, "nj")
    offered = ArrangedTree(walk, Arrangement()).outgroups
    trees = (ArrangedTree(walk, Arrangement(outgroup=outgroup)).tree for outgroup in offered)
    assert len({frozenset(branch_lengths(tree.newick(), rooted=True)) for tree in trees}) == 2 * 9 - 3


@pytest.mark.parametrize(
    ("method", "handling", "message"),
    [
        ("upgma", Arrangement(root="midpoint"), "places its own root"),
        ("nj", Arrangement(root="4"), "no node “4”"),
        ("nj", Arrangement(rotate="0.x"), "no node “0.x”"),
        ("nj", Arrangement(rotate="1"), "no inner node"),
        ("nj", Arrangement(outgroup="0-1"), "No branch parts 1, 2"),
    ],
)
def test_what_the_tree_does_not_have_is_refused(method, handling, message):
    with pytest.raises(InputError, match=message):
        ArrangedTree(example("broken-clock", method=method), handling)


def test_an_exact_fit_owns_up_to_its_negative_branch():
    assert FitReport(example("negative-branch"), Focus()).step.headline.endswith("needs a negative branch")
    assert FitReport(example("saitou-nei"), Focus()).step.headline.endswith("exactly")


def test_the_last_round_of_neighbor_joining_is_not_called_a_pick():
    ((text, *links),) = compared(typed("AB=2 BC=3 AC=4")).partings
    assert "last three rows at once" in text
    assert [link.step for link in links] == ["round-1-branches"] * 2


def test_differing_groups_are_named_as_they_are_drawn():
    for shown in compared(example("vertebrates")).trees:
        below_marks = {frozenset(shown.tree.taxa_below(node)) for node in shown.picture.lit}
        assert set(shown.as_drawn) <= below_marks
        assert len(shown.as_drawn) == len(shown.own) == 3
