import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.clustering.tie_search import search_ties
from cladewalk.core.numbers import Rounding
from cladewalk.core.trees.splits import clades, groups
from tests.core.exact import State
from tests.core.samples import as_splits, names, tie_rich


def shape(clusters, taxa, rooted):
    if rooted:
        return frozenset(frozenset(cluster) for cluster in clusters if 1 < len(cluster) < len(taxa))
    return as_splits(clusters, taxa)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("decimals", "similarity"), [(None, None), (1, None), (0, 100)])
def test_outcomes_equal_brute_force(method, decimals, similarity):
    rng = np.random.default_rng(3)
    for turn in range(12):
        taxa, notation = names(2 + turn % 6), "mq"[turn // 6]
        matrix = tie_rich(rng, len(taxa))
        state = State.start(matrix, method, decimals=decimals, similarity=similarity, notation=notation)
        expected = {
            shape([[taxa[tip] for tip in cluster] for cluster in clusters], taxa, state.rooted)
            for clusters in state.every_outcome()
        }
        options = {"paper": Rounding(decimals, similarity), "notation": notation}
        found = search_ties(matrix, taxa, method, max_work=10**6, **options)

        shapes = [shape(clades(outcome.tree).values(), taxa, state.rooted) for outcome in found.outcomes]
        assert found.complete
        assert (set(shapes), len(shapes)) == (expected, len(expected))
        assert shape(found.shared, taxa, state.rooted) == frozenset.intersection(*expected)
        assert found.outcomes[0].choices == {}
        for outcome in found.outcomes[:20]:
            assert build_trace(matrix, taxa, method, choices=outcome.choices, **options).tree == outcome.tree


@pytest.mark.parametrize(("method", "count"), [("upgma", 945), ("nj", 105)])
def test_equal_distances_lead_to_every_tree(method, count):
    found = search_ties(1 - np.eye(6), names(6), method)
    assert (len(found.outcomes), found.shared, found.complete) == (count, frozenset(), True)


def test_ties_past_the_fifty_listed_are_tried():
    found = search_ties(1 - np.eye(12), names(12))
    assert any(outcome.choices.get(1) == (10, 11) for outcome in found.outcomes)


def test_ties_that_only_change_the_order_of_joins_cost_little():
    balanced = [[(i ^ j).bit_length() for j in range(128)] for i in range(128)]
    found = search_ties(balanced, names(128))
    assert (len(found.outcomes), len(found.shared), found.complete) == (1, 126, True)


def test_a_search_that_stops_early_says_so():
    found = search_ties(1 - np.eye(500), names(500))
    assert not found.complete
    assert len({frozenset(groups(outcome.tree).values()) for outcome in found.outcomes}) > 1


@pytest.mark.parametrize("max_work", range(0, 130, 5))
def test_complete_is_claimed_only_when_it_is_true(max_work):
    found = search_ties(1 - np.eye(4), "ABCD", max_work=max_work)
    assert found.complete == (len(found.outcomes) == 15)
