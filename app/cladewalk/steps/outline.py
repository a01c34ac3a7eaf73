"""How a walkthrough’s steps are named and grouped."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cladewalk.steps.step import Focus, Step


class Stage(NamedTuple):
    """A group of steps in the timeline. One that repeats is numbered."""

    name: str  # stored in links and answers
    title: str


DATA, ROUND, RESULT = Stage("data", "Data"), Stage("round", "Round"), Stage("result", "Result")


class StepKind(NamedTuple):
    name: str  # stored in links and answers
    task: str  # what is done at such a step
    stage: Stage
    skill: str = ""  # under which a score lists its questions, if not under its task
    on_paper: bool = True  # if not, a worksheet takes its answers in the table of a later step

    def named(self, number: int = 0) -> str:
        """The name of the step of this kind in a numbered stage, such as `round-3-reduce`."""
        return f"{self.stage.name}-{number}-{self.name}" if number else self.name


# Every walkthrough starts and ends with steps of these names, at which practice asks nothing.
FIRST = StepKind("data", "The data as read", DATA)
LAST = StepKind("result", "The result", RESULT)
# Only at the level “Tree only”, before the rounds.
TREE = StepKind("tree", "Build the tree", Stage("tree", "Your tree"), "The whole tree")


class StepEntry(NamedTuple):
    """A step as the outline lists it. The step itself is built only when it is shown."""

    kind: StepKind
    build: Callable[[Focus], Step]
    number: int = 0  # of its stage, if that repeats

    @property
    def name(self) -> str:
        return self.kind.named(self.number)

    @property
    def task(self) -> str:
        return self.kind.task

    @property
    def stage(self) -> tuple[Stage, int]:
        """The same for all the steps that the timeline groups with this one."""
        return self.kind.stage, self.number

    @property
    def stage_title(self) -> str:
        return f"{self.kind.stage.title} {self.number}" if self.number else self.kind.stage.title


def parse_step_name(name: str) -> tuple[int, str]:
    """The number of a step’s stage, or 0, and the name of its kind.

    >>> parse_step_name("round-3-reduce"), parse_step_name("base-pairs")
    ((3, 'reduce'), (0, 'base-pairs'))
    """
    numbered = re.fullmatch(r"[a-z]+-([0-9]{1,6})-(.+)", name)
    return (int(numbered[1]), numbered[2]) if numbered else (0, name)
