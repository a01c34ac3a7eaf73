"""A student’s tree beside all that a method can give, through ties and fair rounding."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from cladewalk.core.clustering.methods import Method
from cladewalk.core.clustering.steering import Target, Tips, first_stray_round, runs_towards
from cladewalk.core.clustering.trace import Round, Trace
from cladewalk.core.numbers import EXACT, Floats, Rounding, without_noise
from cladewalk.practice.tolerance import Span
from cladewalk.practice.tree_builder.answer import TreeAnswer, heights_in
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.tree_building import TreeBuilding

_MOST_EXTRA_PLACES = 2


class Habit(NamedTuple):
    """One sound way to work on paper."""

    distances: Floats
    paper: Rounding


@dataclass(frozen=True)
class Standard:
    """What counts as sound working on one problem."""

    building: TreeBuilding

    @cached_property
    def places(self) -> int:
        """The decimals that are enough: as for a single number, and so many that no branch passes for 0."""
        building = self.building
        if building.options.paper is not None:
            return building.options.paper
        shortest = min(filter(None, map(abs, building.tree.lengths)), default=1)
        least = building.show.decimals - 1
        enough = (places for places in range(least, least + _MOST_EXTRA_PLACES) if shortest >= 10**-places)
        return next(enough, least + _MOST_EXTRA_PLACES)

    @property
    def scale(self) -> float:
        """From the lengths of a trace to those that the reader sees."""
        return self.building.stretch if isinstance(self.building, Calculation) else 1

    @cached_property
    def habits(self) -> list[Habit]:
        """The exact one first. Rounding as on paper is part of the method, and leaves no other."""
        building, top = self.building, self.building.similarity
        if building.options.paper is not None:
            return [Habit(building.distances, building.paper)]
        on_screen = np.vectorize(lambda value: building.show.rounded(value)[0])
        copied = on_screen(building.start.shown(building.distances))
        copied = without_noise(1 - copied / top) if top else copied
        coarse, fine = (replace(building.paper, decimals=places) for places in (self.places, self.places + 1))
        habits = [Habit(building.distances, EXACT), *(Habit(copied, each) for each in (EXACT, fine, coarse))]
        return habits if building.start.is_as_given else [*habits, Habit(coarse(copied), coarse)]


@dataclass(frozen=True)
class Run:
    """One run of a method, as near to the student’s tree as its ties let it come."""

    trace: Trace
    theirs: Target
    is_exact: bool

    @cached_property
    def ours(self) -> Target:
        return Target(self.trace.tree, self.theirs.rooted)

    @cached_property
    def missing(self) -> list[Tips]:
        """Groups that the student lacks. One whose branch has no length may be left unresolved."""
        return [group for group in self.ours.groups - self.theirs.groups if self.ours.lengths[group]]

    @cached_property
    def shared(self) -> int:
        return len(self.ours.groups & self.theirs.groups)

    @property
    def due(self) -> int:
        """The groups that full marks take."""
        return max(len(self.theirs.groups), self.shared + len(self.missing))

    @cached_property
    def stray(self) -> Round | None:
        return first_stray_round(self.theirs, self.trace)

    @cached_property
    def heights(self) -> dict[Tips, float]:
        tree = self.trace.tree
        return dict(zip(map(frozenset, tree.tips), heights_in(tree), strict=True))


class Fitted(NamedTuple):
    """The spans that the numbers of one order of joins may lie in."""

    run: Run
    spans: Mapping[Tips, Span]

    def misses(self, numbers: Mapping[Tips, float]) -> list[Tips]:
        return [group for group, value in numbers.items() if not self.spans[group].holds(value)]


@dataclass(frozen=True)
class Comparison:
    standard: Standard
    answer: TreeAnswer
    method: Method
    rooted: bool  # whether the root counts
    most_runs: int = 100  # for each habit; only data in which nearly everything ties has more

    @cached_property
    def theirs(self) -> Target:
        return Target(self.answer.tree, self.rooted)

    @cached_property
    def runs(self) -> list[Run]:
        found = []
        # The order of joins changes only the lengths of an unrooted tree.
        order_matters = self.answer.has_lengths and not self.method.rooted
        for place, habit in enumerate(self.standard.habits):
            for trace in islice(runs_towards(self.theirs, self.method, *habit), self.most_runs):
                found.append(run := Run(trace, self.theirs, is_exact=not place))
                if run.shared == run.due and not order_matters:
                    break
        return found

    @cached_property
    def agreeing(self) -> list[Run]:
        """The runs that have the student’s groups."""
        return [run for run in self.runs if run.shared == run.due]

    @cached_property
    def nearest(self) -> Run:
        """The run that gives the most marks, and of those the one that goes the student’s way longest."""
        rounds = len(self.answer.tree.taxa)
        return max(
            self.agreeing or self.runs,
            key=lambda run: (run.shared / (run.due or 1), run.stray.number if run.stray else rounds),
        )

    # The numbers, where the groups agree

    @property
    def by_heights(self) -> bool:
        return self.answer.by_heights and self.rooted

    @cached_property
    def numbers(self) -> dict[Tips, float]:
        """What the student gave, by the group below the node or branch."""
        if not self.by_heights:
            return self.theirs.lengths
        tree = self.answer.tree
        return {frozenset(tree.tips[node]): self.answer.heights[node] for node in tree.forks}

    def fitted(self, numbers: Mapping[Tips, float]) -> Fitted:
        """The order of joins that these numbers suit best. Without a root, the order can change lengths."""
        return min(self._by_order, key=lambda each: len(each.misses(numbers)))

    def holds(self, numbers: Mapping[Tips, float]) -> bool:
        return bool(self.agreeing) and not self.fitted(numbers).misses(numbers)

    @cached_property
    def _by_order(self) -> list[Fitted]:
        orders = defaultdict(list)
        for run in self.agreeing:
            orders[run.trace.tree.children].append(run)
        return [
            Fitted(runs[0], {group: self._span(runs, group) for group in self.numbers})
            for runs in orders.values()
        ]

    def _span(self, runs: Sequence[Run], group: Tips) -> Span:
        scale, places = self.standard.scale, self.standard.places
        values = [scale * (run.heights if self.by_heights else run.ours.lengths)[group] for run in runs]
        # A branch is the difference of two numbers. If those were rounded, it may be half a unit further off.
        slack = 10.0**-places / 2 if not self.by_heights and self._follows_rounding(runs, group) else 0
        return Span(min(values) - slack, max(values) + slack, places)

    def _follows_rounding(self, runs: Sequence[Run], group: Tips) -> bool:
        """With a root, a branch follows from the heights of its ends; without, from all else."""
        if self.standard.building.options.paper is not None:
            return not self.rooted
        if self.rooted:
            sources = [value for run in runs for value in (run.heights[group], run.ours.lengths[group])]
        else:
            sources = [value for run in runs for value in run.trace.tree.lengths]
        shown, places = self.standard.scale * np.array(sources), self.standard.places
        return not np.allclose(shown, shown.round(places), rtol=0, atol=10.0**-places / 1000)
