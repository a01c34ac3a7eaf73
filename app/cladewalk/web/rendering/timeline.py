"""The stages of a walkthrough, as the timeline shows them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from werkzeug.utils import cached_property

from cladewalk.steps.outline import StepEntry

# In px, as in timeline.css: a dot, a letter of a title, and what is around a stage.
_DOT, _LETTER, _EDGES = 24, 8.2, 20
_ROOM, _ROOM_WITHOUT_DOTS = 880, 690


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
        current = bisect_left(rounds, self.position, key=lambda stage: stage.positions[-1])

        def around(count: int) -> list[StageSteps]:
            start = max(0, min(current - count // 2, len(rounds) - count))
            return [first, *rounds[start : start + count], last]

        counts = range(2, min(len(rounds), _ROOM // (_DOT + _EDGES)) + 1)
        return around(1 + bisect_left(counts, True, key=lambda count: not self._fits(around(count))))

    def _fits(self, stages: list[StageSteps]) -> bool:
        def width(stage: StageSteps, has_dots: bool) -> float:
            return _EDGES + max(_LETTER * len(stage.title), _DOT * (len(stage.positions) if has_dots else 1))

        return (
            sum(width(stage, True) for stage in stages) <= _ROOM
            and sum(width(stage, self.position in stage.positions) for stage in stages) <= _ROOM_WITHOUT_DOTS
        )
