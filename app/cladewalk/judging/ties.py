"""The trees that the ties lead to."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from cladewalk.core.clustering.tie_search import Outcome, TieOutcomes
from cladewalk.core.trees.splits import groups
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Scene
from cladewalk.judging.report import Report
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.steps.options import Options

PAGE = 24


class Candidate(NamedTuple):
    number: int  # from 1
    scene: Scene  # lit where not all trees agree
    own: list[str]  # those groups, in words
    options: Options  # under which the walkthrough ends in this tree
    is_current: bool


@dataclass(frozen=True)
class TiesReport(Report):
    found: TieOutcomes
    start: int = 0  # the first tree that is shown

    @property
    def count(self) -> int:
        return len(self.found.outcomes)

    @property
    def headline(self) -> str:
        if not self.found.complete:
            if self.count == 1:
                return "The choices that were tried all lead to the same groups"
            return f"The ties lead to at least {counted(self.count, 'different tree')}"
        if self.count > 1:
            return f"The ties lead to {counted(self.count, 'different tree')}"
        if not isinstance(self.walk, Calculation):
            return "There is only one tree"
        if any(round_.tie_count for round_ in self.walk.trace.rounds):
            return "Every choice at the ties leads to the same groups"
        return "No round has a tie, so there is only one tree"

    @property
    def lead(self) -> str:
        if not isinstance(self.walk, Calculation):
            return "No choice on the way can change it."
        rule = f"Where pairs tie, {self.walk.method.in_sentence} has no reason to prefer one."
        if not self.found.complete:
            return f"{rule} There are too many choices to try them all, so the search stopped early."
        if self.count > 1:
            return f"{rule} Select a tree to walk through it."
        return f"{rule} Here the groups do not depend on any such choice."

    @property
    def candidates(self) -> list[Candidate]:
        shown = self.found.outcomes[self.start : self.start + PAGE]
        return [self._candidate(number, outcome) for number, outcome in enumerate(shown, self.start + 1)]

    @property
    def pages(self) -> dict[str, int]:
        """Where the trees before and after these start."""
        starts = {"Earlier trees": max(0, self.start - PAGE), "More trees": self.start + PAGE}
        return {text: start for text, start in starts.items() if self.start != start < self.count}

    @property
    def about_shared(self) -> str:
        if not self.found.shared:
            return "None. No group is in every tree." if self.count > 1 else "So few taxa make no groups."
        if not self.found.complete:
            return "Every tree found so far has these. A tree that was not reached may lack some."
        return "No choice at a tie can break these up."

    @property
    def shared(self) -> list[str]:
        return self.groups(self.found.shared, most=30)

    @cached_property
    def _current(self) -> set[frozenset[str]]:
        return set(groups(self.walk.tree).values())

    def _candidate(self, number: int, outcome: Outcome) -> Candidate:
        made = groups(outcome.tree)
        own = {node: group for node, group in made.items() if group not in self.found.shared}
        return Candidate(
            number,
            Scene(outcome.tree, self.walk.shape, lit=frozenset(own), cladogram=True),
            self.groups(own.values(), most=3 if self.is_small else 1),
            replace(self.walk.options, ties=outcome.ties, seed=None),
            set(made.values()) == self._current,
        )
