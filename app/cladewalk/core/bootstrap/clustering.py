"""Clusters a stack of matrices in step, by the formulas that `core.clustering` runs on one.

Only the groups are kept, each as a bit mask of its taxa.
"""

from collections.abc import Sequence

import numpy as np

from cladewalk.core.clustering.build import run_method
from cladewalk.core.clustering.methods import (
    Average,
    Criterion,
    FitchMargoliash,
    Linkage,
    Method,
    NeighborJoining,
)
from cladewalk.core.clustering.recorder import TieRule, drawn_at_tie
from cladewalk.core.formulas import Divergence, distance_to_fork, share_of, weighted_mean
from cladewalk.core.numbers import EXACT, NOISE, Floats, Indices


def groups_of(method: Method, matrices: Floats, tie_seeds: Sequence[int]) -> list[list[int]]:
    """The clusters that each matrix makes on the way to its tree. The matrices are used up."""
    if isinstance(method, NeighborJoining):
        return _join_neighbors(_Stack(matrices, tie_seeds), method.criterion)
    if isinstance(method, Linkage) and method.average:
        return _link(_Stack(matrices, tie_seeds), method.average, 2)
    if isinstance(method, FitchMargoliash):  # UPGMA’s joins, and then the last three meet
        return _link(_Stack(matrices, tie_seeds), weighted_mean, 3)
    return [_one_by_one(method, matrix, seed) for matrix, seed in zip(matrices, tie_seeds, strict=True)]


def _link(stack: "_Stack", average: Average, left: int) -> list[list[int]]:
    floor, each = 1e-15 * np.minimum(1.0, stack.largest), stack.each
    stack.fill_diagonal(stack.matrices, np.inf)
    while (matrices := stack.matrices).shape[1] > left:
        a, b = stack.pick(matrices, matrices.min(axis=(1, 2)) * (1 + NOISE) + floor)
        n_a, n_b = stack.sizes[each, a, None], stack.sizes[each, b, None]
        n_k, d_ab = stack.sizes[:, : matrices.shape[1]], matrices[each, a, b, None]
        stack.join(a, b, average(matrices[each, a], matrices[each, b], n_a, n_b, n_k, d_ab), np.inf)
    return stack.groups


def _join_neighbors(stack: "_Stack", criterion: Criterion) -> list[list[int]]:
    noise, each = NOISE * stack.largest, stack.each
    while (size := (matrices := stack.matrices).shape[1]) > 3:
        r = np.einsum("kij->ki", matrices)
        share = share_of(r, size)
        by_row, by_column = (
            Divergence(r[:, :, None], share[:, :, None]),
            Divergence(r[:, None], share[:, None]),
        )
        scores = criterion(matrices, by_row, by_column, size)
        stack.fill_diagonal(scores, np.inf)
        a, b = stack.pick(scores, scores.min(axis=(1, 2)) + noise)
        stack.join(
            a, b, distance_to_fork(matrices[each, a], matrices[each, b], matrices[each, a, b, None]), 0
        )
    return stack.groups


def _one_by_one(method: Method, matrix: Floats, tie_seed: int) -> list[int]:
    """For a method whose new row does not follow from the two old ones."""
    names = tuple(map(str, range(len(matrix))))
    tree = run_method(method, names, matrix, TieRule(seed=tie_seed), EXACT, "m").tree
    return [sum(1 << tip for tip in tips) for tips in tree.tips[len(matrix) : -1]]


class _Stack:
    """The working matrices. As in a `Recorder`, a join frees a slot, and the last slot moves into it."""

    def __init__(self, matrices: Floats, tie_seeds: Sequence[int]) -> None:
        height, count, _ = matrices.shape
        self.matrices, self.each, self.largest = matrices, np.arange(height), matrices.max(axis=(1, 2))
        self.sizes = np.ones((height, count))
        self._first_tips = np.tile(np.arange(count), (height, 1))
        self._members = np.tile(np.array([1 << tip for tip in range(count)], object), (height, 1))
        self._tie_seeds = tie_seeds
        self._made: list[list[int]] = []  # by round

    @property
    def groups(self) -> list[list[int]]:
        return [*map(list, zip(*self._made, strict=True))] or [[] for _ in self.each]

    @staticmethod
    def fill_diagonal(matrices: Floats, value: float) -> None:
        np.einsum("kii->ki", matrices)[:] = value

    def pick(self, scores: Floats, limits: Floats) -> tuple[Indices, Indices]:
        """For each matrix, the slots of a pair that scores its limit or less, in row order."""
        which, i, j = np.unravel_index(np.flatnonzero(scores <= limits[:, None, None]), scores.shape)
        first, second = self._first_tips[which, i], self._first_tips[which, j]
        tied = np.flatnonzero(first < second)
        if len(tied) > len(scores):
            tied = tied[np.lexsort((second[tied], first[tied], which[tied]))]
            counts = np.bincount(which[tied])
            winners = counts.cumsum() - counts
            for place in np.flatnonzero(counts > 1).tolist():
                winners[place] += drawn_at_tie(
                    self._tie_seeds[place], len(self._made) + 1, counts.item(place)
                )
            tied = tied[winners]
        return i[tied], j[tied]

    def join(self, a: Indices, b: Indices, rows: Floats, diagonal: float) -> None:
        each, matrices, last = self.each, self.matrices, self.matrices.shape[1] - 1
        rows[each, a] = diagonal
        matrices[each, a] = matrices[each, :, a] = rows
        matrices[each, b] = matrices[:, last]
        matrices[each, :, b] = matrices[:, :, last]
        self.matrices = matrices[:, :last, :last]
        self.sizes[each, a] += self.sizes[each, b]
        self._members[each, a] |= self._members[each, b]
        self._made.append(self._members[each, a].tolist())
        for by_slot in (self.sizes, self._first_tips, self._members):
            by_slot[each, b] = by_slot[:, last]
