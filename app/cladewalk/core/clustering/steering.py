"""Runs of a method that break each tie in favour of a given tree, to see whether the ties allow that tree."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from cladewalk.core.clustering.build import run_method
from cladewalk.core.clustering.methods import Method
from cladewalk.core.clustering.recorder import Recorder, TieRule
from cladewalk.core.clustering.trace import Pair, Round, Trace
from cladewalk.core.numbers import Floats, Indices, Rounding, plain_decimal
from cladewalk.core.trees.tree import Tree

Tips: TypeAlias = frozenset[int]


@dataclass(frozen=True)
class Target:
    """The groups of a tree: its clades if `rooted`, and otherwise its splits, wherever it has its root."""

    tree: Tree
    rooted: bool

    @cached_property
    def everyone(self) -> Tips:
        return frozenset(range(len(self.tree.taxa)))

    def side(self, tips: Tips) -> Tips:
        """A split goes by the side that lacks the first taxon."""
        return self.everyone - tips if 0 in tips and not self.rooted else tips

    def branch_above(self, node: int) -> Tips:
        return self.side(frozenset(self.tree.tips[node]))

    @cached_property
    def lengths(self) -> dict[Tips, float]:
        """Of all branches. Without a root, the two at a two-way top are one."""
        found: dict[Tips, float] = {}
        for node in range(self.tree.root):
            branch = self.branch_above(node)
            found[branch] = found.get(branch, 0) + self.tree.lengths[node]
        return found

    @cached_property
    def groups(self) -> frozenset[Tips]:
        largest = len(self.everyone) - (1 if self.rooted else 2)
        return frozenset(branch for branch in self.lengths if 1 < len(branch) <= largest)

    def admits(self, tips: Tips) -> bool:
        """Whether the tree has this group, or could gain it without losing another."""
        side = self.side(tips)
        return all(side <= group or group <= side or not side & group for group in self.groups)


def runs_towards(target: Target, method: Method, distances: Floats, paper: Rounding) -> Iterator[Trace]:
    """Each run that follows the target as far as its ties allow, and differs in a group or a length.

    >>> from cladewalk.core.clustering.build import build_trace
    >>> trace = build_trace([[0, 2, 6], [2, 0, 2], [6, 2, 0]], "ABC")
    >>> other = Target(Tree(trace.taxa, ((), (), (), (1, 2), (0, 3)), (1,) * 5, True), rooted=True)
    >>> [run.newick() for run in runs_towards(other, trace.method, trace.distances, Rounding())]
    ['(A:2,(B:1,C:1):1);']
    """
    waiting: list[dict[int, Pair]] = [{}]
    claimed: set[Hashable] = set()
    while waiting:
        steering = _Steering(target, waiting.pop(), waiting, claimed)
        yield run_method(method, target.tree.taxa, distances, steering, paper, "m")


def first_stray_round(target: Target, trace: Trace) -> Round | None:
    """The first that makes a group which the target rules out."""
    made = ((round_, frozenset(trace.tree.tips[round_.node])) for round_ in trace.rounds[:-1])
    return next((round_ for round_, tips in made if not target.admits(tips)), None)


@dataclass
class _Steering:
    """Repeats its choices, then takes the first pair that suits and leaves the rest to other runs."""

    target: Target
    choices: dict[int, Pair]
    waiting: list[dict[int, Pair]]
    claimed: set[Hashable]

    def winner(self, recorder: Recorder, firsts: Indices, seconds: Indices) -> int:
        number = len(recorder.rounds) + 1
        if number not in self.choices:
            members, state = self._so_far(recorder)
            pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
            if not (suitable := [(a, b) for a, b in pairs if self.target.admits(members[a] | members[b])]):
                return 0
            if state not in self.claimed:
                self.claimed.add(state)
                self.waiting += [self.choices | {number: pair} for pair in suitable[1:]]
            self.choices[number] = suitable[0]
        return TieRule(self.choices).winner(recorder, firsts, seconds)

    def _so_far(self, recorder: Recorder) -> tuple[dict[int, Tips], Hashable]:
        """The clusters by their first taxa, and the branches made, whatever their order."""
        tips = [frozenset({tip}) for tip in range(len(self.target.everyone))]
        branches: set[tuple[Tips, str]] = set()
        for round_ in recorder.rounds:
            joined = [tips[node] for node in round_.joined]
            branches.update(zip(joined, map(plain_decimal, round_.branch_lengths), strict=True))
            tips.append(frozenset().union(*joined))
        return {min(cluster): cluster for cluster in tips}, frozenset(branches)
