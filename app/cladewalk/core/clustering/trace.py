"""The record of how a tree was built."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import numpy as np

from cladewalk.core.clustering.methods import Criterion, Method
from cladewalk.core.formulas import Divergence, share_of
from cladewalk.core.numbers import Floats, Indices, Rounding
from cladewalk.core.trees.tree import Tree

Pair: TypeAlias = tuple[int, int]


@dataclass(frozen=True, eq=False)
class NodeDistances:
    """What the rounds of one trace share.

    The distance between two clusters never changes once it is computed. So one table over all nodes
    holds the matrix of every round, in O(n²) memory.
    """

    between: Floats  # by node; meaningful for two nodes that stood in one matrix
    first_tip: Indices  # by node; rows stand in this order, since a cluster takes its first member's row
    paper: Rounding
    criterion: Criterion | None  # None for linkage methods

    def matrix(self, nodes: Sequence[int]) -> Floats:
        return self.between[np.ix_(nodes, nodes)]

    def divergence(self, r: Floats) -> Divergence:
        return Divergence(r, self.paper(share_of(r, len(r))))

    def scores(self, criterion: Criterion, matrix: Floats, by_column: Divergence) -> Floats:
        """The criterion in every cell of a matrix."""
        by_row = Divergence(by_column.r[:, None], by_column.share[:, None])
        scores: Floats = self.paper(criterion(matrix, by_row, by_column, len(matrix)))
        return scores


@dataclass(eq=False)
class Round:
    """One join. Clusters are given as the node numbers of `Tree`."""

    number: int  # from 1
    node: int  # the node that this round makes
    joined: tuple[int, ...]  # two clusters in row order; three in the last round of neighbor-joining
    branch_lengths: tuple[float, ...]
    height: float | None  # linkage methods only
    ties: tuple[Pair, ...]  # the other pairs that were as good, in row order; the first 50 at most
    tie_count: int
    _nodes: Indices = field(repr=False)
    _node_distances: NodeDistances = field(repr=False)

    @cached_property
    def rows(self) -> list[int]:
        """The clusters of the matrix before the join, in row order."""
        return list(self._nodes[np.argsort(self._node_distances.first_tip[self._nodes])].tolist())

    @property
    def others(self) -> list[int]:
        return [node for node in self.rows if node not in self.joined]

    @property
    def rows_after(self) -> list[int]:
        first, *gone = self.joined
        return [self.node if node == first else node for node in self.rows if node not in gone]

    @property
    def matrix(self) -> Floats:
        return self._node_distances.matrix(self.rows)

    @property
    def reduced(self) -> Floats:
        return self._node_distances.matrix(self.rows_after)

    @property
    def averaged(self) -> Floats:
        """The distances from the new cluster to each of `others`."""
        return self._node_distances.between[self.node, self.others]

    @property
    def divergence(self) -> Divergence | None:
        """The row totals, in a round of neighbor-joining with three rows or more. Otherwise None."""
        return self.totals if self._node_distances.criterion and len(self._nodes) >= 3 else None

    @property
    def transformed(self) -> Floats | None:
        """The matrix that neighbor-joining picked from, where it had a choice."""
        criterion = self._node_distances.criterion
        return self.scored_by(criterion) if criterion and len(self._nodes) > 3 else None

    @cached_property
    def totals(self) -> Divergence:
        """r and r/(N−2) of each row."""
        return self._node_distances.divergence(self.matrix.sum(axis=1))

    def scored_by(self, criterion: Criterion, diagonal: float = 0) -> Floats:
        scores = self._node_distances.scores(criterion, self.matrix, self.totals)
        np.fill_diagonal(scores, diagonal)
        return scores


@dataclass(frozen=True, eq=False)
class Trace:
    method: Method
    taxa: tuple[str, ...]
    rounds: tuple[Round, ...] = field(repr=False)
    node_distances: NodeDistances = field(repr=False)

    @property
    def distances(self) -> Floats:
        """The starting matrix."""
        return self.node_distances.between[: len(self.taxa), : len(self.taxa)]

    @cached_property
    def tree(self) -> Tree:
        lengths = [0.0] * (len(self.taxa) + len(self.rounds))
        for round_ in self.rounds:
            for child, length in zip(round_.joined, round_.branch_lengths, strict=True):
                lengths[child] = length
        children = ((),) * len(self.taxa) + tuple(round_.joined for round_ in self.rounds)
        return Tree(self.taxa, children, tuple(lengths), self.method.rooted)

    def round_making(self, node: int) -> Round:
        return self.rounds[node - len(self.taxa)]

    def choice_of(self, pair: Sequence[int]) -> Pair:
        """Name a pair of clusters by their first taxa, as the `choices` of `build_trace` do."""
        first, second = sorted(self.node_distances.first_tip[list(pair)].tolist())
        return first, second

    def newick(self) -> str:
        return self.tree.newick()
