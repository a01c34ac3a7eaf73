"""The stages of a walkthrough, as the timeline shows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from werkzeug.utils import cached_property

from cladewalk.steps.outline import StepEntry

_MOST_DOTS = 36


class StageSteps(NamedTuple):
    title: str
    positions: range  # in the walkthrough


@dataclass(frozen=True)
class Timeline:
    outline: Sequence[StepEntry]
    position: int
    reached: int  # later steps are not links
    href: Callable[[str], str] = str  # gives a step's address, from its name

    @cached_property
    def stages(self) -> list[StageSteps]:
        stages, start = [], 0
        for _, (first, *rest) in groupby(self.outline, lambda entry: entry.stage):
            stages.append(StageSteps(first.stage_title, range(start, start := start + 1 + len(rest))))
        return stages

    @cached_property
    def shown(self) -> list[StageSteps]:
        """The first, the last, and as many as fit around the current one."""
        if len(self.stages) < 3:
            return self.stages
        first, *rounds, last = self.stages
        room = max(1, (_MOST_DOTS - len(first.positions)) // max(3, len(rounds[0].positions)))
        current = sum(stage.positions[-1] < self.position for stage in rounds)
        start = max(0, min(current - room // 2, len(rounds) - room))
        return [first, *rounds[start : start + room], last]
