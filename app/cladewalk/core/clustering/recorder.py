"""The working matrix that every method reduces, and the record of its joins."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from cladewalk.core.clustering.methods import Criterion
from cladewalk.core.clustering.trace import NodeDistances, Pair, Round
from cladewalk.core.numbers import Floats, Indices, Rounding

LISTED_TIES = 50


class TieBreaker(Protocol):
    def winner(self, recorder: "Recorder", firsts: Indices, seconds: Indices) -> int:
        """The place of the pair to join, among tied pairs given in row order by their first taxa."""


@dataclass(frozen=True)
class TieRule:
    """Which of several tied pairs wins: the one chosen for the round, else a seeded draw, else the first."""

    choices: Mapping[int, Pair] = field(default_factory=dict)
    seed: int | None = None

    def winner(self, recorder: "Recorder", firsts: Indices, seconds: Indices) -> int:
        round_number = len(recorder.rounds) + 1
        if round_number in self.choices:
            first, second = sorted(self.choices[round_number])
            if (is_chosen := (firsts == first) & (seconds == second)).any():
                return int(is_chosen.argmax())
        if self.seed is None:
            return 0
        # Python keeps random() the same in every version, so a link with a seed keeps its tree.
        return int(random.Random(f"{self.seed}/{round_number}").random() * len(firsts))


class Pick(NamedTuple):
    slots: tuple[int, ...]  # in row order
    ties: tuple[Pair, ...] = ()
    tie_count: int = 0


class Recorder:
    """Clusters sit in the slots of `matrix` in no particular order, so that dropping one costs O(n).

    The diagonal is infinite, so no cluster is ever its own nearest.
    """

    def __init__(
        self, distances: Floats, rule: TieBreaker, paper: Rounding, criterion: Criterion | None
    ) -> None:
        count = len(distances)
        between = np.zeros((2 * count - 1, 2 * count - 1))
        between[:count, :count] = distances
        self.node_distances = NodeDistances(between, np.arange(2 * count - 1), paper, criterion)
        self.matrix = distances.copy()
        self._diagonal = self.matrix.reshape(-1)[:: count + 1]
        self._diagonal.fill(np.inf)
        self.nodes = np.arange(count)  # the cluster in each slot
        self.largest = float(distances.max())  # of the starting distances
        self.rounds: list[Round] = []
        self._count = count
        self._rule = rule

    def in_row_order(self) -> list[int]:
        return list(np.argsort(self.node_distances.first_tip[self.nodes]).tolist())

    def row_totals(self) -> Floats:
        self._diagonal.fill(0)
        totals: Floats = np.einsum("ij->i", self.matrix)  # quicker than `sum` on many short rows
        self._diagonal.fill(np.inf)
        return totals

    def pick(self, scores: Floats, tied_slots: list[int], limit: float) -> Pick:
        """Choose among the pairs that score `limit` or less, given the slots that are in any of them."""
        first_tip, node = self.node_distances.first_tip.item, self.nodes.item
        if len(tied_slots) == 2:
            a, b = tied_slots
            return Pick((a, b) if first_tip(node(a)) < first_tip(node(b)) else (b, a))
        first_tips = self.node_distances.first_tip[self.nodes[tied_slots]]
        order = np.argsort(first_tips)
        slots, first_tips = np.take(tied_slots, order), first_tips[order]
        rows, columns = np.triu((scores <= limit)[slots][:, slots], 1).nonzero()
        winner = self._rule.winner(self, first_tips[rows], first_tips[columns])
        listed = [tie for tie in range(min(len(rows), LISTED_TIES + 1)) if tie != winner][:LISTED_TIES]
        nodes = self.nodes[slots]
        ties = zip(nodes[rows[listed]].tolist(), nodes[columns[listed]].tolist(), strict=True)
        return Pick((int(slots[rows[winner]]), int(slots[columns[winner]])), tuple(ties), len(rows) - 1)

    def record(self, pick: Pick, lengths: Sequence[float], height: float | None = None) -> int:
        """Note a join, and give the number of its new node."""
        number = len(self.rounds) + 1
        node = self._count + number - 1
        joined = tuple(map(self.nodes.item, pick.slots))
        self.node_distances.first_tip[node] = self.node_distances.first_tip[joined[0]]
        record = (number, node, joined, tuple(lengths), height, pick.ties, pick.tie_count)
        self.rounds.append(Round(*record, self.nodes.copy(), self.node_distances))
        return node

    def reduce(self, a: int, b: int, node: int, row: Floats) -> None:
        """Replace the clusters in slots a and b by `node`, whose distances by slot are `row`."""
        matrix, nodes, between = self.matrix, self.nodes, self.node_distances.between
        row[a] = row[b] = 0
        between[node][nodes] = between[:, node][nodes] = row
        row[a] = np.inf
        matrix[a] = matrix[:, a] = row
        nodes[a] = node
        # The last cluster moves into the freed slot.
        matrix[b] = matrix[-1]
        matrix[:, b] = matrix[:, -1]
        nodes[b] = nodes[-1]
        self.matrix, self.nodes = matrix[:-1, :-1], nodes[:-1]
