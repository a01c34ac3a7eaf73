"""Fitch–Margoliash, additive phylogeny and cuts: published values, exact arithmetic, DendroPy and SciPy."""

from fractions import Fraction
from itertools import combinations, product
from statistics import mean

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.cut import cut
from cladewalk.core.clustering.recorder import TieRule
from cladewalk.core.errors import InputError
from cladewalk.core.trees.additive import NotAdditiveError, additive_phylogeny
from tests.core.samples import branch_lengths, names, path_lengths, random_matrix, tie_rich, tree_like


def upper(*values):
    return squareform(np.array(values, float))


@pytest.mark.parametrize(
    ("values", "lengths"),
    [
        ((22, 39, 39, 41, 41, 41, 43, 18, 20, 10), [4, 6, 9, 5, 10, 12, 20]),
        (
            (0.31, 1.01, 0.75, 1.03, 1.00, 0.69, 0.90, 0.61, 0.42, 0.37),
            [0.188333, 0.121667, 0.135, 0.235, 0.51125, 0.33875, -0.00875],
        ),
    ],
)
def test_published_fitch_margoliash(values, lengths):
    rounds = build_trace(upper(*values), "ABCDE", "fitch-margoliash").rounds
    assert [length for each in rounds for length in each.branch_lengths] == pytest.approx(lengths, abs=5e-7)


def exact_fitch_margoliash(d):
    """In fractions, each mean taken afresh over the original taxa. A cluster holds its taxa's depths."""

    def between(one, other):
        return mean(d[i][j] for i, j in product(one, other))

    def branch(k, x, y):
        return (between(k, x) + between(k, y) - between(x, y)) / 2 - mean(k.values())

    clusters, lengths = [{tip: Fraction(0)} for tip in range(len(d))], []
    while len(clusters) > 3:
        a, b = min(combinations(clusters, 2), key=lambda pair: between(*pair))
        rest = [tip for cluster in clusters if cluster not in (a, b) for tip in cluster]
        lengths += [branch(a, b, rest), branch(b, a, rest)]
        both = {
            tip: depth + length
            for side, length in zip((a, b), lengths[-2:], strict=True)
            for tip, depth in side.items()
        }
        clusters = [both if cluster is a else cluster for cluster in clusters if cluster is not b]
    a, b, c = clusters
    return [*lengths, branch(a, b, c), branch(b, a, c), branch(c, a, b)]


@pytest.mark.parametrize("seed", range(25))
def test_fitch_margoliash_against_exact_arithmetic(seed):
    exact = tie_rich(np.random.default_rng(seed), 3 + seed % 7)
    rounds = build_trace(np.array(exact, float), names(len(exact)), "fitch-margoliash").rounds
    ours = [length for each in rounds for length in each.branch_lengths]
    assert ours == pytest.approx([*map(float, exact_fitch_margoliash(exact))], abs=1e-12)


def test_rosalind_additive_phylogeny():
    tree = additive_phylogeny(upper(13, 21, 22, 12, 13, 13), "0123").tree
    assert tree.newick() == "(0:11,1:2,(2:6,3:7):4);"


@pytest.mark.parametrize("seed", range(25))
def test_additive_phylogeny_finds_the_tree_whichever_pair_is_taken(seed):
    taxa = names(2 + seed)
    distances, _ = tree_like(np.random.default_rng(seed), len(taxa), clock=seed % 3 == 0)
    tree = additive_phylogeny(distances, taxa, TieRule(seed=seed)).tree
    assert path_lengths(tree) == pytest.approx(distances)
    theirs = branch_lengths(build_trace(distances, taxa, "nj").newick(), False)
    assert branch_lengths(tree.newick(), False) == pytest.approx(theirs)


@pytest.mark.parametrize("seed", range(40))
def test_additive_phylogeny_with_branches_of_no_length(seed):
    """Taxa are points anywhere on a tree: twins, ancestors of others, or many at one fork."""
    rng = np.random.default_rng(seed)
    distances = np.zeros((6, 6))
    for node in range(1, 6):
        distances[node, :node] = distances[:node, node] = distances[rng.integers(node), :node] + 0.1
    at, limbs = rng.integers(6, size=8), rng.integers(2, size=8) * 0.3
    distances = (distances[np.ix_(at, at)] + (limbs + limbs[:, None])) * (1 - np.eye(8))
    tree = additive_phylogeny(distances, names(8), TieRule(seed=seed)).tree
    assert path_lengths(tree) == pytest.approx(distances)
    assert min(tree.lengths) == 0
    assert all(length > 0.09 for length in tree.lengths[8:-1])


@pytest.mark.parametrize(
    ("values", "words"),
    [((4, 6, 3, 4, 6, 7), "A, B, C and D miss the four-point condition by 1"), ((1, 1, 5), "triangle")],
)
def test_additive_phylogeny_gives_no_tree_that_does_not_fit(values, words):
    with pytest.raises(NotAdditiveError, match=words):
        additive_phylogeny(distances := upper(*values), "ABCD"[: len(distances)])


@pytest.mark.parametrize(("method", "in_scipy"), [("single",) * 2, ("complete",) * 2, ("upgma", "average")])
@pytest.mark.parametrize("seed", range(4))
def test_cuts_against_scipy(seed, method, in_scipy):
    distances = random_matrix(np.random.default_rng(seed), 9)
    trace, theirs = build_trace(distances, names(9), method), linkage(squareform(distances), in_scipy)
    for count in range(2, 10):
        labels, ours = cut_tree(theirs, count).ravel(), cut(trace, count)
        clusters = {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}
        assert {frozenset(trace.tree.tips[node]) for node in ours.clusters} == clusters
        assert (theirs[:, 2] > 2 * ours.height).sum() == count - 1


def test_no_line_parts_tied_joins():
    trace = build_trace(upper(2, 6, 6, 6, 6, 2), "ABCD")
    assert (cut(trace, 2).height, cut(trace, 3).height) == (2, None)
    with pytest.raises(InputError, match="2 to 4 clusters"):
        cut(trace, 5)
