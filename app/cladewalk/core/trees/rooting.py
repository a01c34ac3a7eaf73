"""Rotating and rooting a tree. Neither changes the distance between any two tips."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import NOISE
from cladewalk.core.trees.fit import path_between, tree_distances
from cladewalk.core.trees.tree import Tree


def rotate(tree: Tree, nodes: Collection[int]) -> Tree:
    """Reverse the children of these nodes. Every node keeps its number."""
    if unknown := set(nodes) - set(tree.forks):
        raise InputError(f"This tree has no inner node numbered {min(unknown)} to rotate.")
    turned = (children[::-1] if node in nodes else children for node, children in enumerate(tree.children))
    return replace(tree, children=tuple(turned))


@dataclass(frozen=True)
class Rooting:
    tree: Tree
    branch: int  # that holds the root, named by the original node below it
    original: tuple[int, ...]  # each node's number before; the new root takes the first that was unused


def branches(tree: Tree) -> list[int]:
    """List the 2N−3 branches by the node below each. The two at a two-way root count as one."""
    top = tree.children[tree.root]
    return [node for node in range(tree.root) if len(top) > 2 or node != max(top)]


def root_on_branch(tree: Tree, branch: int, above: float | None = None) -> Rooting:
    """Put the root on the branch above a node: that far above it, or else halfway along."""
    if not 0 <= branch < tree.root:
        raise InputError(f"This tree has no branch numbered {branch} to put the root on.")
    neighbors = _neighbors(tree)
    beyond, length = list(neighbors[branch].items())[-1]
    above = length / 2 if above is None else above

    root = len(tree.children)
    below = {root: [branch, beyond]}
    lengths = {root: 0.0, branch: above, beyond: length - above}
    downward = [(branch, beyond), (beyond, branch)]
    for node, parent in downward:
        # Going round from the parent keeps the tips in the same circular order.
        around = list(neighbors[node])
        start = around.index(parent)
        below[node] = around[start + 1 :] + around[:start]
        lengths |= {child: neighbors[node][child] for child in below[node]}
        downward += [(child, node) for child in below[node]]

    original = (*range(len(tree.taxa)), *(node for node in reversed(below) if below[node]))
    numbers = {old: new for new, old in enumerate(original)}
    children = tuple(tuple(numbers[child] for child in below[old]) for old in original)
    return Rooting(Tree(tree.taxa, children, tuple(lengths[old] for old in original), True), branch, original)


def root_on_outgroup(tree: Tree, outgroup: Collection[int]) -> Rooting:
    """Put the root halfway along the branch that parts these tips from the rest."""
    chosen, everyone = set(outgroup), set(range(len(tree.taxa)))
    if not chosen or not chosen < everyone:
        raise InputError("An outgroup is some of the taxa of the tree. Choose at least one, but not all.")
    sides = (chosen, everyone - chosen)
    for branch in branches(tree):
        if set(tree.tips[branch]) in sides:
            return root_on_branch(tree, branch)
    names = ", ".join(tree.taxa[tip] for tip in sorted(chosen))
    raise InputError(
        f"No branch parts {names} from the other taxa. Choose one taxon, or a group of this tree."
    )


def farthest_tips(tree: Tree) -> tuple[int, int]:
    """The ends of the longest path; the first in row order if several are as long."""
    rows, columns = np.triu_indices(len(tree.taxa), 1)
    lengths = tree_distances(tree)[rows, columns]
    first = np.argmax(lengths >= lengths.max() - NOISE * abs(lengths.max()))
    return int(rows[first]), int(columns[first])


def root_at_midpoint(tree: Tree) -> Rooting:
    """Put the root halfway between the two tips that are farthest apart."""
    neighbors = _neighbors(tree)
    path = [node for node in path_between(tree, *farthest_tips(tree)) if neighbors[node]]
    steps = [(near, far, neighbors[near][far]) for near, far in pairwise(path)]
    left = sum(length for _, _, length in steps) / 2
    noise = NOISE * abs(left)
    while len(steps) > 1 and left > steps[0][2] + noise:
        left -= steps.pop(0)[2]
    near, far, length = steps[0]
    if abs(length - left) <= noise:
        left = length
    return root_on_branch(tree, min(near, far), left if near < far else length - left)


def _neighbors(tree: Tree) -> list[dict[int, float]]:
    """Each node's branch lengths to its children and, last, to its parent. A two-way root is left out."""
    neighbors = [{child: tree.lengths[child] for child in children} for children in tree.children]
    for child, parent in tree.parents.items():
        neighbors[child][parent] = tree.lengths[child]
    if len(top := tree.children[tree.root]) == 2:
        for one, other in (top, top[::-1]):
            neighbors[one][other] = neighbors[one].pop(tree.root) + tree.lengths[other]
        neighbors[tree.root] = {}
    return neighbors
