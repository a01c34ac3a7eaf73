"""How many trees there are and, for a few taxa, how well each of them can fit.

A topology is held as its branches, and a branch as a bit mask of the taxa on the side away from taxon 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from cladewalk.core.data.matrix import checked_distances
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.numbers import NOISE, Floats, Indices
from cladewalk.core.trees.least_squares import solve_nonnegative
from cladewalk.core.trees.tree import Tree

MAX_RANKED_TAXA = 8


def count_unrooted(tips: int) -> int:
    """(2N−5)!!: each added tip can go on any branch of the tree so far.

    >>> count_unrooted(5), count_rooted(5)
    (15, 105)
    """
    return prod(range(2 * tips - 5, 0, -2))


def count_rooted(tips: int) -> int:
    """A root can go wherever one more tip could."""
    return count_unrooted(tips + 1)


@dataclass(frozen=True)
class RankedTree:
    rank: int  # from 1; trees that fit equally well share it
    tie_count: int  # the other trees of that rank
    sum_of_squares: float
    tree: Tree  # unrooted, with the branch lengths that fit best


@dataclass(frozen=True, eq=False)
class Ranking:
    """Every unrooted topology, the best fit first."""

    taxa: tuple[str, ...]
    ranks: Indices
    sums_of_squares: Floats
    _branches: Indices
    _lengths: Floats

    @property
    def count(self) -> int:
        return len(self.ranks)

    def of(self, tree: Tree) -> RankedTree:
        """Where the topology of a tree comes. Its root and its own branch lengths are ignored."""
        return self.at(self.place_of(tree))

    def place_of(self, tree: Tree) -> int:
        if (place := place_among(self._branches, self.taxa, tree)) is None:
            raise InputError("Only a fully resolved tree of the same taxa has a rank.")
        return place

    def at(self, place: int) -> RankedTree:
        lengths = dict(zip(self._branches[place].tolist(), self._lengths[place].tolist(), strict=True))
        rank = self.ranks.item(place)
        ties = int((self.ranks == rank).sum()) - 1
        return RankedTree(rank, ties, self.sums_of_squares.item(place), tree_of(self.taxa, lengths))


def rank_topologies(distances: ArrayLike, taxa: Sequence[str]) -> Ranking:
    """Fit every unrooted topology by least squares, with no branch length below 0."""
    matrix, count = checked_distances(distances, taxa), len(taxa)
    if count > MAX_RANKED_TAXA:
        raise TooLargeError(
            f"Cladewalk tries every tree for up to {MAX_RANKED_TAXA} taxa, and there are {count}. Use fewer."
        )
    rows, columns = np.triu_indices(count, 1)
    measured, branches = matrix[rows, columns], all_topologies(count)
    masks = np.arange(2**count)[:, None]
    on_path = (((masks >> rows) ^ (masks >> columns)) & 1).astype(np.float64)  # by mask, then by pair
    paths = on_path[branches]
    lengths = solve_nonnegative(paths @ paths.swapaxes(1, 2), paths @ measured)
    residuals = np.einsum("tb,tbp->tp", lengths, paths) - measured
    sums = (np.where(abs(residuals) > NOISE * measured.max(), residuals, 0) ** 2).sum(axis=1)

    ranks = ranks_of(np.sqrt(sums), NOISE * measured.max())
    order = np.argsort(ranks, kind="stable")
    return Ranking(tuple(taxa), ranks[order], sums[order], branches[order], lengths[order])


def place_among(topologies: Indices, taxa: Sequence[str], tree: Tree) -> int | None:
    """Which of some topologies a tree has, whatever its root."""
    if set(tree.taxa) != set(taxa):
        return None
    everyone = 2 ** len(taxa) - 1
    bit_of = {name: 1 << tip for tip, name in enumerate(taxa)}
    sides = (sum(bit_of[name] for name in tree.taxa_below(node)) for node in range(tree.root))
    branches = [everyone - side if side & 1 else side for side in sides]
    is_same = np.isin(topologies, branches).all(axis=1)
    return int(is_same.argmax()) if is_same.any() else None


def ranks_of(values: Floats, noise: float) -> Indices:
    """One more than the number of values that are truly smaller."""
    ordered = np.sort(values)
    (starts,) = (np.diff(ordered, prepend=-np.inf) > noise).nonzero()
    return starts[np.searchsorted(ordered[starts], values, side="right") - 1] + 1


def all_topologies(count: int) -> Indices:
    """Topologies × branches, made by adding each taxon in turn to every branch of every tree so far."""
    trees = np.array([[0b10]])
    for taxon in range(2, count):
        bit, target, others = 1 << taxon, trees[:, :, None], trees[:, None, :]
        above = (others & target == target) & (others != target)
        grown = np.concatenate([others | bit * above, target | bit, np.full_like(target, bit)], axis=2)
        trees = grown.reshape(-1, grown.shape[2])
    return trees


def tree_of(taxa: tuple[str, ...], lengths: dict[int, float]) -> Tree:
    """Hang the tree from the inner node next to taxon 0."""
    if len(taxa) == 2:
        return Tree(taxa, ((), (), (0, 1)), (lengths[0b10] / 2, lengths[0b10] / 2, 0.0), False)
    inner = sorted(mask for mask in lengths if mask.bit_count() > 1)  # a part comes before its whole
    masks = [1 << tip for tip in range(len(taxa))] + inner
    tops = list(range(len(taxa)))  # the highest node so far above each tip
    children: list[tuple[int, ...]] = [()] * len(taxa)
    for node, below in enumerate(inner, len(taxa)):
        tips = [tip for tip in range(len(taxa)) if below >> tip & 1 or below == inner[-1]]
        children.append(tuple(dict.fromkeys(tops[tip] for tip in tips)))
        tops = [node if tip in tips else top for tip, top in enumerate(tops)]
    # Taxon 0's own branch has all the others beyond it, so it is the one with the largest mask.
    above = (lengths[inner[-1]], *(lengths[mask] for mask in masks[1:-1]), 0.0)
    return Tree(taxa, tuple(children), above, rooted=False)
