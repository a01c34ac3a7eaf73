"""Scores every unrooted tree of a few taxa, all trees in one batch."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cladewalk.core.errors import TooLargeError
from cladewalk.core.numbers import NOISE, Floats, Indices
from cladewalk.core.parsimony.fitch import tip_sets
from cladewalk.core.parsimony.sankoff import Costs
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.progress import report_progress
from cladewalk.core.trees.topologies import (
    MAX_RANKED_TAXA,
    all_topologies,
    count_unrooted,
    place_among,
    ranks_of,
    tree_of,
)
from cladewalk.core.trees.tree import Tree

MAX_COSTED_WORK = 10**10  # trees × distinct columns × states²
_BLOCK_CELLS = 2**21  # sites are taken a block at a time, to bound memory


@dataclass(frozen=True, eq=False)
class ParsimonyRanking:
    """Every unrooted topology, the lowest score first."""

    taxa: tuple[str, ...]
    scores: Floats
    ranks: Indices  # from 1; trees with the same score share one
    _branches: Indices

    @property
    def best_count(self) -> int:
        return int((self.ranks == 1).sum())

    def tree(self, place: int) -> Tree:
        """Its branch lengths are all 1, and mean nothing."""
        return tree_of(self.taxa, dict.fromkeys(self._branches[place].tolist(), 1.0))

    def place_of(self, tree: Tree) -> int | None:
        """None for a tree that is not fully resolved."""
        return place_among(self._branches, self.taxa, tree)


def rank_by_parsimony(table: StateTable, costs: Costs | None = None) -> ParsimonyRanking:
    if (count := len(table.taxa)) > MAX_RANKED_TAXA:
        raise TooLargeError(
            f"Cladewalk tries every tree for up to {MAX_RANKED_TAXA} taxa, and there are {count}. "
            "Use fewer, or give a tree to score."
        )
    if costs and not can_rank(table, costs):
        raise TooLargeError(
            "These sequences are too long to try every tree with a cost table. "
            "Use fewer sites or taxa, give a tree to score, or count every change as 1."
        )
    branches = all_topologies(count)
    subtrees = _Subtrees(branches, count)
    scores = subtrees.least_costs(costs) if costs else subtrees.fewest_changes(table)
    ranks = ranks_of(scores, NOISE * scores.max())
    order = np.argsort(ranks, kind="stable")
    return ParsimonyRanking(table.taxa, scores[order], ranks[order], branches[order])


def can_rank(table: StateTable, costs: Costs | None = None) -> bool:
    count = len(table.taxa)
    work = costs.patterns[0].shape[1] * costs.matrix.size if costs else 0
    return count <= MAX_RANKED_TAXA and count_unrooted(count) * work <= MAX_COSTED_WORK


class _Subtrees:
    """The distinct subtrees of all the trees, each hung from taxon 0. Each is worked out only once.

    They are numbered: the tips first, then by size. `levels` holds the two children of those of each size.
    """

    def __init__(self, branches: Indices, count: int) -> None:
        masks, trees = np.sort(branches, axis=1), np.arange(len(branches))[:, None]
        # A part sorts before its whole, so a node’s larger child is the last of its parts.
        is_part = (masks[:, :, None] & masks[:, None] == masks[:, None]) & np.tri(
            masks.shape[1], k=-1, dtype=bool
        )
        larger = (is_part * masks[:, None]).max(axis=2)
        number_of = np.zeros((len(branches), 2**count), np.int32)  # by tree, then by mask
        number_of[:, 1 << np.arange(count)] = np.arange(count)
        self.levels: list[tuple[Indices, Indices]] = []
        self.count = count
        for size in range(2, count):
            at = np.bitwise_count(masks) == size
            rows = np.broadcast_to(trees, at.shape)[at]
            pairs = number_of[rows, larger[at]] * self.count + number_of[rows, masks[at] ^ larger[at]]
            distinct, which = np.unique(pairs, return_inverse=True)
            self.levels.append(np.divmod(distinct, self.count))
            number_of[rows, masks[at]] = self.count + which
            self.count += len(distinct)
        self.wholes = number_of[:, 2**count - 2]  # each tree, but for taxon 0

    def fewest_changes(self, table: StateTable) -> Floats:
        """Fitch’s rule for two children, on sets packed 64 sites to a word."""
        sets = tip_sets(table.codes[:, table.informative], table.most_states)
        sets = np.pad(sets, [(0, 0), (0, 0), (0, -sets.shape[2] % 64)], constant_values=True)
        words = np.ascontiguousarray(np.packbits(sets, axis=2)).view(np.uint64)
        scores = np.full(len(self.wholes), table.fewest_changes[~table.informative].sum(), float)
        for block in self._blocks(words.shape):
            below, changes = words[..., block], np.zeros(len(words), np.intp)
            for left, right in [*self.levels, (self.wholes, np.zeros_like(self.wholes))]:
                a, b = below[left], below[right]
                shared = a & b
                apart = ~np.bitwise_or.reduce(shared, axis=1, keepdims=True)
                added = np.bitwise_count(apart).sum(axis=(1, 2), dtype=np.intp)
                below = np.concatenate([below, shared | (apart & (a | b))])
                changes = np.concatenate([changes, changes[left] + changes[right] + added])
            scores += changes[self.count :]
        return scores

    def least_costs(self, costs: Costs) -> Floats:
        patterns, pattern_of = costs.patterns
        weights, scores = np.bincount(pattern_of), np.zeros(len(self.wholes))
        for block in self._blocks((len(patterns), len(costs.alphabet), len(weights))):
            tips, start = costs.tips(patterns[:, block])
            added, top = costs.through_branch(tips), tips[1:]
            for left, right in self.levels:
                top = start + added[left] + added[right]
                if len(added) + len(top) < self.count:
                    added = np.concatenate([added, costs.through_branch(top)])
            whole = top[self.wholes - (self.count - len(top))] + added[0]
            scores += whole.min(axis=1) @ weights[block]
        return scores

    def _blocks(self, shape: tuple[int, ...]) -> Iterator[slice]:
        _, states, sites = shape
        width = max(1, _BLOCK_CELLS // (self.count * states))
        for start in range(0, sites, width):
            report_progress(start / sites)
            yield slice(start, start + width)
