import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.numbers import Rounding
from cladewalk.core.trees.fit import tree_distances
from cladewalk.core.trees.splits import clades
from tests.core.exact import State
from tests.core.samples import as_splits, names, parsed, random_matrix, square, tie_rich, tree_like


@pytest.mark.parametrize(
    ("cells", "method", "newick"),
    [
        ("AB=2 AC=4 BC=4 AD=10 BD=10 CD=16", "upgma", "(((A:1,B:1):1,C:2):4,D:6);"),
        ("AB=2 AC=4 BC=4 AD=10 BD=10 CD=16", "wpgma", "(((A:1,B:1):1,C:2):4.5,D:6.5);"),
        ("AB=2 AC=4 BC=4 AD=6 BD=6 CD=6 AE=8 BE=8 CE=8 DE=8", "upgma", "((((A:1,B:1):1,C:2):1,D:3):1,E:4);"),
        ("AB=6", "nj", "(A:3,B:3);"),
        ("AB=3 AC=4 BC=5", "nj", "(A:1,B:2,C:3);"),
        ("AB=0 AC=4 BC=4", "upgma", "((A:0,B:0):2,C:2);"),
        ("AB=0.000002", "upgma", "(A:0.000001,B:0.000001);"),
    ],
)
def test_small_trees_that_other_tools_get_wrong(cells, method, newick):
    assert build_trace(*square(cells), method).newick() == newick


def test_a_tie_is_shown_and_can_be_chosen():
    data = square("AB=2 BC=2 AC=6")
    default, chosen = build_trace(*data).rounds[0], build_trace(*data, choices={1: (2, 1)}).rounds[0]
    assert (default.joined, default.ties) == ((0, 1), ((1, 2),))
    assert (chosen.joined, chosen.ties) == ((1, 2), ((0, 1),))


def test_a_pair_that_is_not_tied_cannot_be_chosen():
    assert build_trace(*square("AB=2 BC=2 AC=6"), choices={1: (0, 2)}).rounds[0].joined == (0, 1)


def test_a_tie_is_not_lost_to_binary_rounding():
    second = build_trace(*square("AB=0.1 AC=0.2 BC=0.4 AD=1 BD=1 CD=0.3")).rounds[1]
    assert (second.joined, second.ties) == ((4, 2), ((2, 3),))


def test_fifty_ties_are_listed_and_any_can_be_chosen():
    first = build_trace(1 - np.eye(20), names(20), choices={1: (18, 19)}).rounds[0]
    assert (first.joined, len(first.ties), first.tie_count) == ((18, 19), 50, 189)


def test_seeds_are_repeatable_and_reach_every_tied_pair():
    def first_joins():
        return [build_trace(1 - np.eye(4), "ABCD", seed=seed).rounds[0].joined for seed in range(60)]

    assert first_joins() == first_joins()
    assert len(set(first_joins())) == 6


def follow_exactly(trace, state):
    """Check every round against exact fractions, and give the place of each join among its ties."""

    def clusters(nodes):
        return tuple(tuple(sorted(trace.tree.tips[node])) for node in nodes)

    def same(floats, fractions):
        return np.allclose(floats, np.array(fractions, float), rtol=0, atol=1e-12)

    places = []
    for round_ in trace.rounds:
        joined = clusters(round_.joined)
        assert clusters(round_.rows) == state.rows
        assert same(round_.matrix, [[state.d[a, b] for b in state.rows] for a in state.rows])
        if not state.has_choice:
            assert same(round_.branch_lengths, state.last_lengths())
            break
        tied = state.tied()
        places.append(tied.index(joined))
        assert [clusters(pair) for pair in round_.ties] == [pair for pair in tied if pair != joined]
        assert round_.tie_count == len(tied) - 1
        assert same(round_.branch_lengths, state.branch_lengths(*joined))
        if state.method.startswith("nj"):
            assert same(round_.divergence.share, [state.share(a) for a in state.rows])
            assert same(
                round_.transformed, [[(a != b) * state.score(a, b) for b in state.rows] for a in state.rows]
            )
        state = state.join(*joined)
        assert same(round_.reduced, [[state.d[a, b] for b in state.rows] for a in state.rows])
    return places


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("decimals", "similarity"), [(None, None), (1, None), (2, None), (0, 100)])
def test_every_round_equals_exact_fractions(method, decimals, similarity):
    rng = np.random.default_rng(1)
    for seed in range(20):
        matrix, notation = tie_rich(rng, 2 + seed % 7), "mq"[seed % 2]
        state = State.start(matrix, method, decimals=decimals, similarity=similarity, notation=notation)
        options = {"paper": Rounding(decimals, similarity), "notation": notation}
        data = (matrix, names(len(matrix)), method)

        assert not any(follow_exactly(build_trace(*data, **options), state))
        drawn = build_trace(*data, seed=seed, **options)
        choices = {round_.number: drawn.choice_of(round_.joined[:2]) for round_ in drawn.rounds}
        chosen = build_trace(*data, choices=choices, seed=seed + 1, **options)
        assert follow_exactly(chosen, state) == follow_exactly(drawn, state)


@pytest.mark.parametrize("count", [*range(2, 16), 60, 500])
def test_neighbor_joining_recovers_an_additive_tree(count):
    distances, forks = tree_like(np.random.default_rng(count), count, clock=False)
    tree = build_trace(distances, names(count), "nj").tree
    assert as_splits(clades(tree).values(), tree.taxa) == as_splits(forks, tree.taxa)
    np.testing.assert_allclose(tree_distances(tree), distances, rtol=1e-11)


@pytest.mark.parametrize("method", ["upgma", "wpgma", "single", "complete"])
@pytest.mark.parametrize("count", [*range(2, 12), 60, 500])
def test_linkage_recovers_an_ultrametric_tree(count, method):
    distances, forks = tree_like(np.random.default_rng(count), count, clock=True)
    tree = build_trace(distances, names(count), method).tree
    assert set(clades(tree).values()) == set(forks)
    np.testing.assert_allclose(tree_distances(tree), distances, rtol=1e-11)


@pytest.mark.parametrize(
    ("method", "name_in_scipy"),
    [
        ("upgma", "average"),
        ("wpgma", "weighted"),
        ("single", "single"),
        ("complete", "complete"),
        ("ward", "ward"),
    ],
)
@pytest.mark.parametrize("count", [3, 7, 30, 200])
def test_linkage_agrees_with_scipy(count, method, name_in_scipy):
    distances = random_matrix(np.random.default_rng(count), count)
    theirs = hierarchy.linkage(squareform(distances), name_in_scipy)
    rounds = build_trace(distances, names(count), method).rounds
    assert [sorted(round_.joined) for round_ in rounds] == theirs[:, :2].tolist()
    assert [2 * round_.height for round_ in rounds] == pytest.approx(theirs[:, 2], rel=1e-12)


def test_ward_joins_five_points_at_the_published_distances():
    distances = squareform(pdist([(3, 2), (3, 5), (5, 3), (6, 4), (6, 7)]))
    heights = [2 * round_.height for round_ in build_trace(distances, names(5), "ward").rounds]
    assert heights == pytest.approx([1.414214, 3, 3.535534, 4.949747], abs=1e-6)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("unit", [1e-20, 1e-6, 1e12])
def test_the_unit_changes_no_join_or_tie(method, unit):
    rng = np.random.default_rng(2)
    for _ in range(10):
        matrix = np.array(tie_rich(rng, 8), float)
        plain, scaled = (build_trace(matrix * factor, names(8), method).rounds for factor in (1, unit))
        assert [(r.joined, r.ties) for r in plain] == [(r.joined, r.ties) for r in scaled]


def test_newick_quotes_names_that_need_it_and_leaves_underscores_bare():
    taxa = ["Grevy's zebra", "frog (pond)", "a_b"]
    newick = build_trace(square("AB=3 AC=4 BC=5")[0], taxa, "nj").newick()
    assert newick == "('Grevy''s zebra':1,'frog (pond)':2,a_b:3);"


@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_names_read_back_in_dendropy(method):
    taxa = [
        "Grevy's zebra",
        "a_b",
        '<b>&"',
        "=1+1",
        "$x^2$",
        "名前",
        "101",
        "x:y;z",
        "[c]",
        "p,q",
        "{r}",
        "s\\t",
    ]
    newick = build_trace(random_matrix(np.random.default_rng(0), len(taxa)), taxa, method).newick()
    assert sorted(leaf.taxon.label for leaf in parsed(newick).leaf_node_iter()) == sorted(taxa)


def test_halves_that_differ_by_noise_are_accepted():
    assert build_trace([[0, 0.3], [0.1 + 0.2, 0]], "AB").newick() == "(A:0.15,B:0.15);"


@pytest.mark.parametrize(
    ("matrix", "taxa", "message"),
    [
        ([[0, 0.3], [0.7, 0]], "AB", "A, column B holds 0.3, but row B, column A holds 0.7"),
        ([[0, np.nan], [np.nan, 0]], "AB", "A, column B holds nan"),
        ([[0, -1], [-1, 0]], "AB", "0 or more"),
        ([[1, 2], [2, 0]], "AB", "to itself"),
        ([[0, 1], [1]], "AB", "equal length"),
        ([[0, 1], [1, 0]], "ABC", "3 × 3"),
        ([[0, 1], [1, 0]], "AA", "2 taxa are named “A”"),
        ([[0, 1], [1, 0]], "A ", "no name"),
        ([[0]], "A", "at least two"),
    ],
)
def test_bad_matrices_are_refused(matrix, taxa, message):
    with pytest.raises(InputError, match=message):
        build_trace(matrix, taxa)


def test_unknown_settings_and_too_many_taxa_are_refused():
    with pytest.raises(InputError, match="Choose from upgma"):
        build_trace(*square("AB=1"), "median")
    with pytest.raises(TooLargeError, match="501"):
        build_trace(1 - np.eye(501), names(501))
