"""The working matrix that every method reduces, and the record of its joins.

A method knows a cluster only by its slot: its row and column in the working matrix. Slots are in no
particular order, so that a join costs O(n). The recorder turns them into the nodes that a trace speaks of.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.clustering.methods import Criterion
from cladewalk.core.clustering.trace import NodeDistances, Pair, Round
from cladewalk.core.numbers import Floats, Indices, Rounding, Value

LISTED_TIES = 50
T = TypeVar("T", np.float64, np.intp)


class TieBreaker(Protocol):
    def winner(self, recorder: "Recorder", firsts: Indices, seconds: Indices) -> int:
        """The place of the pair to join, among tied pairs given in row order by their first taxa."""


@dataclass(frozen=True)
class TieRule:
    """Which of several tied pairs wins: the one chosen for the round, else a seeded draw, else the first."""

    choices: Mapping[int, Pair] = field(default_factory=dict)
    seed: int | None = None

    def winner(self, recorder: "Recorder", firsts: Indices, seconds: Indices) -> int:
        return self.in_round(len(recorder.rounds) + 1, firsts, seconds)

    def in_round(self, round_number: int, firsts: Indices, seconds: Indices) -> int:
        if round_number in self.choices:
            first, second = sorted(self.choices[round_number])
            if (is_chosen := (firsts == first) & (seconds == second)).any():
                return int(is_chosen.argmax())
        return 0 if self.seed is None else drawn_at_tie(self.seed, round_number, len(firsts))


def drawn_at_tie(seed: int, round_number: int, pairs: int) -> int:
    # Python keeps random() the same in every version, so a link with a seed keeps its tree.
    return int(random.Random(f"{seed}/{round_number}").random() * pairs)


class Pick(NamedTuple):
    slots: tuple[int, ...]  # in row order
    ties: tuple[Pair, ...] = ()
    tie_count: int = 0


def merged(by_slot: NDArray[T], a: int, b: int, new: Value) -> NDArray[T]:
    """Update a vector or a symmetric matrix in place: `new` takes slot a, and the last slot moves to b."""
    if by_slot.ndim == 1:
        by_slot[a] = new
        by_slot[b] = by_slot[-1]
        return by_slot[:-1]
    by_slot[a] = by_slot[:, a] = new
    by_slot[b] = by_slot[-1]
    by_slot[:, b] = by_slot[:, -1]
    return by_slot[:-1, :-1]


class Recorder:
    def __init__(
        self, distances: Floats, rule: TieBreaker, paper: Rounding, criterion: Criterion | None
    ) -> None:
        count = len(distances)
        between = np.zeros((2 * count - 1, 2 * count - 1))
        between[:count, :count] = distances
        self.node_distances = NodeDistances(between, np.arange(2 * count - 1), paper, criterion)
        self.rounds: list[Round] = []
        self.largest = float(distances.max())  # of the starting distances
        self.matrix = distances.copy()
        self._diagonal = self.matrix.reshape(-1)[:: count + 1]
        self._diagonal.fill(np.inf)  # so that no cluster is its own nearest
        self._nodes = np.arange(count)  # the cluster in each slot
        self._next_node = count
        self._rule = rule

    def in_row_order(self, slots: Iterable[int]) -> list[int]:
        """Sort slots as the reader sees their rows: by each cluster's first taxon."""
        first_tip, node = self.node_distances.first_tip.item, self._nodes.item
        return sorted(slots, key=lambda slot: first_tip(node(slot)))

    def row_totals(self) -> Floats:
        self._diagonal.fill(0)
        totals: Floats = np.einsum("ij->i", self.matrix)  # quicker than `sum` on many short rows
        self._diagonal.fill(np.inf)
        return totals

    def pick(self, scores: Floats, tied_slots: list[int], limit: float) -> Pick:
        """Choose among the pairs that score `limit` or less, given the slots that are in any of them."""
        if len(slots := self.in_row_order(tied_slots)) == 2:
            return Pick(tuple(slots))
        rows, columns = np.triu((scores <= limit)[slots][:, slots], 1).nonzero()
        nodes = self._nodes[slots]
        first_tips = self.node_distances.first_tip[nodes]
        winner = self._rule.winner(self, first_tips[rows], first_tips[columns])
        listed = [tie for tie in range(min(len(rows), LISTED_TIES + 1)) if tie != winner][:LISTED_TIES]
        ties = zip(nodes[rows[listed]].tolist(), nodes[columns[listed]].tolist(), strict=True)
        return Pick((slots[rows[winner]], slots[columns[winner]]), tuple(ties), len(rows) - 1)

    def join(self, pick: Pick, lengths: Sequence[float], row: Floats, height: float | None = None) -> None:
        """Record a round, and replace the pair by one cluster whose distances by slot are `row`."""
        (a, b), node, between = pick.slots, self.record(pick, lengths, height), self.node_distances.between
        row[a] = row[b] = 0
        between[node][self._nodes] = between[:, node][self._nodes] = row
        row[a] = np.inf
        self.matrix = merged(self.matrix, a, b, row)
        self._nodes = merged(self._nodes, a, b, node)

    def record(self, pick: Pick, lengths: Sequence[float], height: float | None = None) -> int:
        """Record a round without reducing the matrix, and give the number of its new node."""
        node, joined = self._next_node, tuple(map(self._nodes.item, pick.slots))
        self._next_node += 1
        self.node_distances.first_tip[node] = self.node_distances.first_tip[joined[0]]
        record = (len(self.rounds) + 1, node, joined, tuple(lengths), height, pick.ties, pick.tie_count)
        self.rounds.append(Round(*record, self._nodes.copy(), self.node_distances))
        return node
