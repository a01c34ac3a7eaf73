"""Every tree that some choice at the ties leads to.

The method is run again and again. Each run repeats the choices of an earlier one up to some tie, takes
another pair there, and notes the pairs that it passes over from then on for later runs. So no matrix is kept,
and a search that has to stop has tried the earliest ties first.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from cladewalk.core.clustering.build import run_method
from cladewalk.core.clustering.methods import Method, Notation, method_named
from cladewalk.core.clustering.recorder import Recorder, TieRule
from cladewalk.core.clustering.trace import Pair
from cladewalk.core.data.matrix import checked_distances
from cladewalk.core.numbers import EXACT, Indices, Rounding
from cladewalk.core.trees.splits import Group, groups
from cladewalk.core.trees.tree import Tree

# Work is counted rather than timed, so that the same data always gets the same answer.
MAX_WORK = 16_000  # in rounds on a small matrix
CELLS_PER_ROUND = 10_000  # a round costs one more for so many cells


@dataclass(frozen=True)
class Outcome:
    tree: Tree
    choices: Mapping[int, Pair]  # with these and no seed, `build_trace` gives this tree

    @property
    def ties(self) -> tuple[tuple[int, int, int], ...]:
        """The choices as the option `ties` has them."""
        return tuple((number, *pair) for number, pair in sorted(self.choices.items()))


@dataclass(frozen=True)
class TieOutcomes:
    outcomes: tuple[Outcome, ...]  # no two with the same groups; the first takes every default
    shared: frozenset[Group]  # the groups that all of these have
    complete: bool  # if not, there may be more trees, and they may lack some of `shared`


def search_ties(
    distances: ArrayLike,
    taxa: Sequence[str],
    method: str = "upgma",
    *,
    paper: Rounding = EXACT,
    notation: Notation = "m",
    max_work: int = MAX_WORK,
) -> TieOutcomes:
    """Find the trees that differ in their groups, and not merely in the order of their joins.

    >>> found = search_ties([[0, 2, 6], [2, 0, 2], [6, 2, 0]], "ABC")
    >>> [(outcome.tree.newick(), outcome.choices) for outcome in found.outcomes]
    [('((A:1,B:1):1,C:2);', {}), ('(A:2,(B:1,C:1):1);', {1: (1, 2)})]
    """
    chosen, names = method_named(method), tuple(map(str, taxa))
    matrix = checked_distances(distances, names)
    work_of_run = sum(1 + size**2 / CELLS_PER_ROUND for size in range(1, len(names) + 1))
    agenda = _Agenda(runs=max(1, int(max_work / work_of_run)))
    outcomes: dict[frozenset[Group], Outcome] = {}
    while agenda.waiting:
        run = _Run(agenda, agenda.waiting.popleft(), chosen, len(names), paper)
        try:
            tree = run_method(chosen, names, matrix, run, paper, notation).tree
        except _AlreadyExploredError:
            continue
        outcomes.setdefault(frozenset(groups(tree).values()), Outcome(tree, run.choices))
    return TieOutcomes(tuple(outcomes.values()), frozenset.intersection(*outcomes), agenda.complete)


class _AlreadyExploredError(Exception):
    """Other runs cover every way on from here."""


class _Agenda:
    """The choices that runs have yet to start from, and the states that some run has reached or will."""

    def __init__(self, runs: int) -> None:
        self.waiting: deque[dict[int, Pair]] = deque([{}])
        self.claimed: set[Hashable] = set()
        self.room = runs - 1
        self.complete = True

    def add(self, starts: Iterator[dict[int, Pair]]) -> None:
        for choices in islice(starts, self.room):
            self.waiting.append(choices)
            self.room -= 1
        if self.complete and not self.room:
            self.complete = next(starts, None) is None


class _Run:
    """Breaks the ties of one run."""

    def __init__(
        self, agenda: _Agenda, choices: dict[int, Pair], method: Method, count: int, paper: Rounding
    ) -> None:
        self.choices = choices
        self._agenda = agenda
        self._repeats_until = max(choices, default=0)
        self._rooted = method.rooted
        self._rounded = paper.decimals is not None
        self._members = [1 << tip for tip in range(count)]  # by first taxon, as bit masks
        self._made: list[int] = []  # likewise, by round

    def winner(self, recorder: Recorder, firsts: Indices, seconds: Indices) -> int:
        number = len(recorder.rounds) + 1
        if number <= self._repeats_until:
            return TieRule(self.choices).winner(recorder, firsts, seconds)
        moves = self._claim_moves(recorder, firsts, seconds)
        if (taken := next(moves, None)) is None:
            raise _AlreadyExploredError
        position, pair = taken
        self._agenda.add(self.choices | {number: other} for _, other in moves)
        if position:
            self.choices[number] = pair
        return position

    def _claim_moves(
        self, recorder: Recorder, firsts: Indices, seconds: Indices
    ) -> Iterator[tuple[int, Pair]]:
        """Each tied pair that leads to a state new to the search, with its place among the ties."""
        for round_ in recorder.rounds[len(self._made) :]:
            first, second = recorder.node_distances.first_tip[list(round_.joined)].tolist()
            self._members[first] |= self._members[second]
            self._made.append(self._members[first])
        # The groups made so far fix the matrix, whatever their order, unless entries were rounded on the way.
        made = frozenset(self._made)
        entries = None
        if self._rounded:
            slots = recorder.in_row_order(range(len(recorder.matrix)))
            entries = (made, hash(recorder.matrix[slots][:, slots].tobytes()))
        for position in self._worth_trying(firsts, seconds):
            first, second = firsts.item(position), seconds.item(position)
            group = self._members[first] | self._members[second]
            if not self._rooted and len(recorder.matrix) == 4 and first:
                group ^= 2 ** len(self._members) - 1  # joining the other two rows gives the same tree
            if (state := (made | {group}, entries)) not in self._agenda.claimed:
                self._agenda.claimed.add(state)
                yield position, (first, second)

    def _worth_trying(self, firsts: Indices, seconds: Indices) -> Iterator[int]:
        """In exact linkage, ties that no chain of clusters connects cannot affect each other.

        So it is enough to try those connected to the first pair. The others will still be tied afterwards.
        """
        yield 0
        connected = np.ones(len(firsts), bool)
        if self._rooted and not self._rounded:
            reached = np.arange(len(self._members)) == firsts[0]
            while (reached[firsts] != reached[seconds]).any():
                touching = reached[firsts] | reached[seconds]
                reached[firsts[touching]] = reached[seconds[touching]] = True
            connected = reached[firsts]
        yield from np.flatnonzero(connected)[1:]
