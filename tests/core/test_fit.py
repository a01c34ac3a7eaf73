from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.distances.conditions import worst_quartet, worst_triangle, worst_triple
from cladewalk.core.trees.fit import fit, path_between, tree_distances
from tests.core.samples import names, path_lengths, random_matrix, square, tie_rich, tree_like


@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("count", [2, 3, 4, 9, 25])
def test_paths_agree_with_dendropy(count, method):
    tree = build_trace(random_matrix(np.random.default_rng(count), count), names(count), method).tree
    expected = path_lengths(tree)
    np.testing.assert_allclose(tree_distances(tree), expected, atol=1e-10)
    for start, end in permutations(range(count), 2):
        path = path_between(tree, start, end)
        assert (path[0], path[-1]) == (start, end)
        assert sum(tree.lengths[node] for node in path if node != max(path)) == pytest.approx(
            expected[start, end]
        )


@pytest.mark.parametrize("count", [3, 8, 40])
def test_statistics_agree_with_scipy(count):
    distances = random_matrix(np.random.default_rng(count), count)
    measured = squareform(distances)
    correlation, in_tree = hierarchy.cophenet(hierarchy.average(measured), measured)
    ours = fit(build_trace(distances, names(count)).tree, distances)
    assert ours.cophenetic_correlation == pytest.approx(correlation)
    assert ours.sum_of_squares == pytest.approx(((in_tree - measured) ** 2).sum())


def test_an_exact_fit_shows_no_noise():
    distances, _ = tree_like(np.random.default_rng(0), 50, clock=False)
    exact = fit(build_trace(distances, names(50), "nj").tree, distances)
    assert (exact.sum_of_squares, exact.cophenetic_correlation) == (0, 1)


@pytest.mark.parametrize("cells", ["AB=1", "AB=0 AC=0 BC=0", "AB=0.1 AC=0.1 BC=0.1", "AB=0.1 AC=0.1 BC=0.7"])
def test_no_correlation_where_a_side_is_constant(cells):
    distances, taxa = square(cells)
    assert fit(build_trace(distances, taxa, "single").tree, distances).cophenetic_correlation is None


def sides(d, taxa):
    return sorted((d[i][j] for i, j in combinations(taxa, 2)), reverse=True)


def pair_sums(d, taxa):
    w, x, y, z = taxa
    return sorted([d[w][x] + d[y][z], d[w][y] + d[x][z], d[w][z] + d[x][y]], reverse=True)


@pytest.mark.parametrize(
    ("search", "size", "values", "gap"),
    [
        (worst_triple, 3, sides, lambda a, b, c: a - b),
        (worst_triangle, 3, sides, lambda a, b, c: a - b - c),
        (worst_quartet, 4, pair_sums, lambda a, b, c: a - b),
    ],
)
def test_the_worst_equals_brute_force_in_fractions(search, size, values, gap):
    rng = np.random.default_rng(4)
    for turn in range(160):
        matrix = tie_rich(rng, 2 + turn % 8)
        gaps = [gap(*values(matrix, taxa)) for taxa in combinations(range(len(matrix)), size)]
        worst = search(np.array(matrix, float))
        assert (worst is None) == (max(gaps, default=0) <= 0)
        if worst:
            assert gap(*values(matrix, worst.taxa)) == max(gaps) == pytest.approx(worst.gap)


def test_a_quartet_lists_its_sums_from_the_largest():
    worst = worst_quartet(square("AB=1 CD=2 AC=5 BD=4 AD=3 BC=3")[0])
    assert worst.pairings == (((0, 2), (1, 3)), ((0, 3), (1, 2)), ((0, 1), (2, 3)))
    assert (worst.gap, worst.exhaustive) == (3, True)


@pytest.mark.parametrize(("search", "clock"), [(worst_triple, True), (worst_quartet, False)])
def test_one_slightly_wrong_distance_is_found_among_500_taxa(search, clock):
    distances, _ = tree_like(np.random.default_rng(5), 500, clock)
    assert search(distances) is None
    distances[321, 456] = distances[456, 321] = distances[321, 456] + 1e-6
    worst = search(distances)
    assert {321, 456} < set(worst.taxa)
    assert worst.gap == pytest.approx(1e-6)


def test_a_bounded_search_says_so():
    assert not worst_quartet(random_matrix(np.random.default_rng(6), 101)).exhaustive
