import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.errors import InputError
from cladewalk.core.trees.fit import tree_distances
from cladewalk.core.trees.rooting import branches, root_at_midpoint, root_on_branch, root_on_outgroup, rotate
from cladewalk.core.trees.splits import clades, robinson_foulds
from cladewalk.core.trees.tree import Tree
from tests.core.samples import branch_lengths, names, parsed, path_lengths, random_matrix, square, tree_like

FIVE = Tree(tuple("ABCDE"), ((),) * 5 + ((0, 1), (5, 2), (6, 3, 4)), (1, 2, 3, 2, 3, 1, 5, 0), rooted=False)


@pytest.mark.parametrize("method", ["nj", "upgma"])
@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 13])
def test_rooting_and_rotating_keep_every_distance(count, method):
    rng = np.random.default_rng(count)
    tree = build_trace(random_matrix(rng, count), names(count), method).tree
    rootings = [root_on_branch(tree, branch) for branch in branches(tree)]
    assert len({frozenset(clades(rooting.tree).values()) for rooting in rootings}) == 2 * count - 3
    for rooting in [*rootings, root_at_midpoint(tree)]:
        turned = rotate(rooting.tree, [node for node in range(count, 2 * count - 1) if rng.random() < 0.5])
        assert robinson_foulds(turned, rooting.tree) == 0
        np.testing.assert_allclose(path_lengths(turned), tree_distances(tree), atol=1e-10)
        np.testing.assert_allclose(tree_distances(turned), tree_distances(tree), atol=1e-10)


def test_rotating_reverses_an_inner_node():
    assert FIVE.newick() == "(((A:1,B:2):1,C:3):5,D:2,E:3);"
    assert rotate(FIVE, [5, 7]).newick() == "(E:3,D:2,((B:2,A:1):1,C:3):5);"


def test_nodes_keep_their_original_numbers():
    def three_ways(tree, node):
        parts = {frozenset(tree.tips[child]) for child in tree.children[node]}
        return (parts | {frozenset(range(5)) - set(tree.tips[node])}) - {frozenset()}

    for branch in branches(FIVE):
        rooting = root_on_branch(FIVE, branch)
        assert rooting.original[:5] + rooting.original[-1:] == (0, 1, 2, 3, 4, 8)
        for node in range(5, 8):
            assert three_ways(rooting.tree, node) == three_ways(FIVE, rooting.original[node])
    assert root_on_branch(FIVE, 0).tree.newick() == "(A:0.5,(B:2,(C:3,(D:2,E:3):5):1):0.5);"


@pytest.mark.parametrize("outgroup", [[3, 4], [0, 1, 2]])
def test_an_outgroup_may_lie_on_either_side(outgroup):
    assert root_on_outgroup(FIVE, outgroup).tree.newick() == "(((A:1,B:2):1,C:3):2.5,(D:2,E:3):2.5);"


@pytest.mark.parametrize("count", range(3, 16))
def test_the_midpoint_agrees_with_dendropy(count):
    rng = np.random.default_rng(count)
    tip_lengths = rng.random(count)
    distances = tree_like(rng, count, clock=False)[0] + (tip_lengths[:, None] + tip_lengths) * (
        1 - np.eye(count)
    )
    tree = build_trace(distances, names(count), "nj").tree
    theirs = parsed(tree.newick(), rooted=False)
    theirs.reroot_at_midpoint()
    expected = branch_lengths(theirs.as_string("newick"), rooted=True)
    assert branch_lengths(root_at_midpoint(tree).tree.newick(), rooted=True) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("cells", "newick"),
    [
        ("AB=0 AC=0 BC=0", "(A:0,(B:0,C:0):0);"),
        ("AB=0.6 AC=0.4 BC=0.4", "(A:0.3,(B:0.3,C:0.1):0);"),
        ("AB=2 AC=3 BC=7 AD=3 BD=7 CD=2", "((A:-1,B:3):0.5,(C:1,D:1):2.5);"),
    ],
)
def test_the_midpoint_with_zero_and_negative_branches(cells, newick):
    assert root_at_midpoint(build_trace(*square(cells), "nj").tree).tree.newick() == newick


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: rotate(FIVE, [0]), "no inner node numbered 0"),
        (lambda: rotate(FIVE, [9]), "no inner node numbered 9"),
        (lambda: root_on_branch(FIVE, 7), "no branch numbered 7"),
        (lambda: root_on_branch(FIVE, -1), "no branch"),
        (lambda: root_on_outgroup(FIVE, [0, 3]), "No branch parts A, D"),
        (lambda: root_on_outgroup(FIVE, []), "at least one"),
        (lambda: root_on_outgroup(FIVE, range(5)), "not all"),
    ],
)
def test_what_the_tree_does_not_have_is_refused(action, message):
    with pytest.raises(InputError, match=message):
        action()
