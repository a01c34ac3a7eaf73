from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import nnls

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.trees import least_squares
from cladewalk.core.trees.fit import fit
from cladewalk.core.trees.splits import robinson_foulds, splits
from cladewalk.core.trees.topologies import count_rooted, count_unrooted, rank_topologies
from tests.core.samples import names, random_matrix, square, tie_rich, tree_like


def test_tree_counts():
    assert [count_unrooted(tips) for tips in range(2, 9)] == [1, 1, 3, 15, 105, 945, 10_395]
    assert count_unrooted(20) == 221_643_095_476_699_771_875
    assert count_rooted(20) == 8_200_794_532_637_891_559_375


def best_fit_by_scipy(tree, distances):
    pairs = list(combinations(range(len(tree.taxa)), 2))
    on_path = [[(i in tips) != (j in tips) for tips in tree.tips[:-1]] for i, j in pairs]
    return nnls(np.array(on_path, float), np.array([distances[pair] for pair in pairs]))[1] ** 2


@pytest.mark.parametrize("sample", [random_matrix, tie_rich])
@pytest.mark.parametrize("count", range(2, 8))
def test_every_topology_is_fitted_as_scipy_fits_it(count, sample):
    distances = np.array(sample(np.random.default_rng(count), count), float)
    ranking = rank_topologies(distances, names(count))
    ranked = [*map(ranking.at, range(min(1000, ranking.count)))]
    assert (
        len({frozenset(splits(each.tree).values()) for each in ranked})
        == count_unrooted(count)
        == ranking.count
    )
    sums = np.array([best_fit_by_scipy(each.tree, distances) for each in ranked])
    for each, expected in zip(ranked, sums, strict=True):
        assert min(each.tree.lengths) >= 0
        assert each.sum_of_squares == pytest.approx(expected)
        assert fit(each.tree, distances).sum_of_squares == pytest.approx(expected)
        assert each.rank == 1 + (sums < expected - 1e-14).sum()
        assert each.tie_count == (abs(sums - expected) <= 1e-14).sum() - 1
    assert [each.rank for each in ranked] == sorted(each.rank for each in ranked)
    assert all(ranking.of(each.tree) == each for each in ranked[::10])


@pytest.mark.parametrize("block_turns", [0, least_squares.BLOCK_TURNS])
def test_both_ways_of_pivoting_agree_with_scipy(monkeypatch, block_turns):
    monkeypatch.setattr(least_squares, "BLOCK_TURNS", block_turns)
    rng = np.random.default_rng(7)
    a, b = rng.normal(size=(300, 10, 8)), rng.normal(size=10)
    ours = least_squares.solve_nonnegative(a.swapaxes(1, 2) @ a, b @ a)
    np.testing.assert_allclose(ours, [nnls(each, b)[0] for each in a], atol=1e-9)


@pytest.mark.parametrize(("method", "clock"), [("nj", False), ("upgma", True)])
def test_the_true_tree_comes_first_and_alone(method, clock):
    distances, _ = tree_like(np.random.default_rng(8), 8, clock)
    tree = build_trace(distances[::-1, ::-1], names(8)[::-1], method).tree
    found = rank_topologies(distances, names(8)).of(tree)
    assert (found.rank, found.tie_count, found.sum_of_squares) == (1, 0, 0)
    assert robinson_foulds(found.tree, tree) == 0


@pytest.mark.parametrize("distance", [0, 0.3])
def test_equal_distances_fit_every_tree(distance):
    assert set(rank_topologies(distance * (1 - np.eye(8)), names(8)).ranks) == {1}


def test_refusals():
    with pytest.raises(TooLargeError, match="up to 8 taxa"):
        rank_topologies(1 - np.eye(9), names(9))
    with pytest.raises(InputError, match="same taxa"):
        rank_topologies(*square("AB=1")).of(build_trace(*square("AC=1")).tree)
