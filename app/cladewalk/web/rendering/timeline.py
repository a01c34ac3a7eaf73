"""The stages of a walkthrough, as the timeline shows them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup
from werkzeug.utils import cached_property

from cladewalk.steps.step import Place

_MOST_DOTS = 36


class Stage(NamedTuple):
    title: str
    positions: range  # of its steps in the walkthrough


@dataclass(frozen=True)
class Timeline:
    places: Sequence[Place]
    position: int
    reached: int  # later steps are not links
    href: Callable[[str], str] = str  # gives a step's address, from its name

    @cached_property
    def stages(self) -> list[Stage]:
        stages, start = [], 0
        for title, steps in groupby([place.stage for place in self.places]):
            stages.append(Stage(title, range(start, start := start + len([*steps]))))
        return stages

    @cached_property
    def shown(self) -> list[Stage]:
        """The first, the last, and as many as fit around the current one."""
        first, *rounds, last = self.stages
        room = (_MOST_DOTS - len(first.positions)) // max(3, len(rounds[0].positions))
        current = sum(stage.positions[-1] < self.position for stage in rounds)
        start = max(0, min(current - room // 2, len(rounds) - room))
        return [first, *rounds[start : start + room], last]

    @property
    def dots(self) -> Markup:
        """A list item for each stage that is shown."""
        return Markup("".join(map(self._item, self.shown)))

    @property
    def stage_links(self) -> Markup:
        starts = [(title, steps[0]) for title, steps in self.stages if steps[0] <= self.reached]
        return Markup("".join([f"<a {self._leading_to(start)}>{title}</a>" for title, start in starts]))

    def _item(self, stage: Stage) -> str:
        now = ' class="now"' if self.position in stage.positions else ""
        return f"<li{now}><span>{stage.title}</span>{''.join(map(self._dot, stage.positions))}</li>"

    def _dot(self, position: int) -> str:
        if position > self.reached:
            return "<i></i>"
        name, stage, task, _ = self.places[position]
        state = (
            ' aria-current="step"'
            if position == self.position
            else ' class="done"' * (position < self.position)
        )
        return f'<a id="to-{name}" {self._leading_to(position)} title="{stage}: {escape(task)}"{state}></a>'

    def _leading_to(self, position: int) -> str:
        return f'href="{escape(self.href(self.places[position].name))}"'
