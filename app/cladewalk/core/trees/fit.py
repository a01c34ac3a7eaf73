"""How well a tree's branch lengths account for the measured distances."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cladewalk.core.numbers import NOISE, Floats, Value
from cladewalk.core.trees.tree import Tree


def residual(in_tree: Value, measured: Value) -> Value:
    return in_tree - measured


def tree_distances(tree: Tree) -> Floats:
    """Taxa × taxa: the branch lengths summed along the path between two tips."""
    count = len(tree.taxa)
    # In drawing order the tips below any node are one run, so each node fills whole blocks.
    place = np.argsort(tree.tips[tree.root])
    runs = [slice(place[tips[0]], place[tips[0]] + len(tips)) for tips in tree.tips]
    upper, climbed = np.zeros((count, count)), np.zeros(count)
    for node in tree.forks:
        for child in tree.children[node]:
            run, before = runs[child], slice(runs[node].start, runs[child].start)
            climbed[run] += tree.lengths[child]
            upper[before, run] = climbed[before, None] + climbed[run]
    return (upper + upper.T)[np.ix_(place, place)]


def path_between(tree: Tree, start: int, end: int) -> list[int]:
    """The nodes from one tip to another, both included.

    The highest number is where the path turns. It runs along the branch above each of the others.
    """
    up, down = [start], [end]
    while up[-1] != down[-1]:
        lower = up if up[-1] < down[-1] else down
        lower.append(tree.parents[lower[-1]])
    return up + down[-2::-1]


def branches_between(tree: Tree, start: int, end: int) -> frozenset[int]:
    """Those of a path, each by the node below it."""
    return frozenset(sorted(path_between(tree, start, end))[:-1])


def legs_between(tree: Tree, start: int, end: int) -> tuple[list[float], list[float]]:
    """The branch lengths of a path: up to where it turns, and down from there."""
    path = path_between(tree, start, end)
    lengths, turn = [tree.lengths[node] for node in path], path.index(max(path))
    return lengths[:turn], lengths[turn + 1 :]


@dataclass(frozen=True, eq=False)
class Fit:
    """The matrices are taxa × taxa. The statistics count each pair once."""

    measured: Floats
    in_tree: Floats

    @cached_property
    def residuals(self) -> Floats:
        """Tree distance less measured distance; exactly 0 where they differ by noise alone."""
        residuals = residual(self.in_tree, self.measured)
        return np.where(abs(residuals) > NOISE * self.measured.max(), residuals, 0.0)

    @property
    def sum_of_squares(self) -> float:
        return float((self.residuals**2).sum() / 2)

    @property
    def cophenetic_correlation(self) -> float | None:
        """Pearson's r, or None where either side is constant."""
        pairs = np.triu_indices(len(self.measured), 1)
        sides = np.array([self.measured[pairs], self.in_tree[pairs]])
        if (np.ptp(sides, axis=1) <= NOISE * abs(sides).max(axis=1)).any():
            return None
        return float(np.corrcoef(sides)[0, 1]) if self.residuals.any() else 1.0


def fit(tree: Tree, distances: Floats) -> Fit:
    """Set a tree beside the distances, which are in the order of its taxa.

    >>> from cladewalk.core.clustering.build import build_trace
    >>> trace = build_trace([[0, 2, 6], [2, 0, 2], [6, 2, 0]], "ABC")
    >>> fit(trace.tree, trace.distances).sum_of_squares
    8.0
    """
    return Fit(np.asarray(distances, dtype=np.float64), tree_distances(tree))
