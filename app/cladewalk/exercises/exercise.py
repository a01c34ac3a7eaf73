"""An exercise: its parts, their data, and the terms on which a class works on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias, get_args

from cladewalk.core.errors import InputError
from cladewalk.core.fields import one_of, whole_number
from cladewalk.core.wording import quoted
from cladewalk.exercises.fields import Description, Fields, within, without_blanks
from cladewalk.exercises.parts import KINDS, Part, Steps
from cladewalk.exercises.parts.part import LONGEST_PROMPT, LONGEST_TITLE
from cladewalk.exercises.schedule import Schedule
from cladewalk.exercises.sources import Source

Counts: TypeAlias = Literal["best", "first", "last"]
Solution: TypeAlias = Literal["at-the-end", "after-the-deadline", "withheld"]
MOST_PARTS = 20
ATTEMPTS = range(1, 21)


@dataclass(frozen=True)
class Exercise:
    title: str
    parts: tuple[Part, ...]
    data: Mapping[str, Source] = field(default_factory=dict)
    instructions: str = ""
    schedule: Schedule = field(default_factory=Schedule)
    attempts: int | None = None  # the most that a student may start
    counts: Counts = "best"  # the attempt that gives a student's mark
    solution: Solution = "at-the-end"

    def __post_init__(self) -> None:
        if not 1 <= len(self.parts) <= MOST_PARTS:
            raise InputError(f"An exercise has 1 to {MOST_PARTS} parts, and this has {len(self.parts)}.")
        if not self.points:
            raise InputError("No part is worth any points. Give some to at least one.")

    @classmethod
    def read(cls, description: object) -> "Exercise":
        fields = Fields(description)
        parts, data = fields.raw("parts") or [], fields.raw("data") or {}
        if not isinstance(parts, list) or not isinstance(data, dict):
            raise InputError("Start each part with [[parts]], and each set of data with [data.its-name].")
        if len(data) > MOST_PARTS:
            raise InputError(f"An exercise has up to {MOST_PARTS} sets of data, and this has {len(data)}.")
        exercise = cls(
            "",
            tuple(_part(number, each) for number, each in enumerate(parts, 1)),
            {name: _source(name, each) for name, each in data.items()},
        )._on_terms(fields)
        fields.refuse_others()
        return exercise

    def described(self) -> Description:
        """The reverse of `read`."""
        return without_blanks(
            {"title": self.title, "instructions": self.instructions}
            | self.schedule.described()
            | {"attempts": self.attempts, "counts": self.counts, "solution": self.solution}
            | {"parts": [part.described() for part in self.parts]}
            | {"data": {name: source.described() for name, source in self.data.items()}}
        )

    def edited(self, description: Description) -> "Exercise":
        """With new words, points and terms. What is asked stays, so that all marks mean the same."""
        parts = []
        for number, (part, values) in enumerate(zip(self.parts, description["parts"], strict=True), 1):
            with within(f"Part {number}"):
                parts.append(part.reworded(Fields(values)))
        return replace(self, parts=tuple(parts))._on_terms(Fields(description))

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    @property
    def sole_steps(self) -> Steps | None:
        """Its part, if it is just one whole procedure. Students then go straight to the first question."""
        first, *others = self.parts
        return first if isinstance(first, Steps) and first.shows_all and not others else None

    def title_of(self, part: int) -> str:
        return self.title if len(self.parts) == 1 else f"Part {part + 1}: {self.parts[part].heading}"

    def _on_terms(self, fields: Fields) -> "Exercise":
        return replace(
            self,
            title=fields.text("title", LONGEST_TITLE) or "Homework",
            instructions=fields.text("instructions", LONGEST_PROMPT),
            schedule=Schedule.read(fields),
            attempts=fields.get("attempts", whole_number(ATTEMPTS), None),
            counts=fields.get("counts", one_of(*get_args(Counts)), Exercise.counts),
            solution=fields.get("solution", one_of(*get_args(Solution)), Exercise.solution),
        )


def _part(number: int, description: object) -> Part:
    with within(f"Part {number}"):
        fields = Fields(description)
        part = KINDS[fields.get("kind", one_of(*KINDS), Steps.kind)].read(fields)
        fields.refuse_others()
    return part


def _source(name: str, description: object) -> Source:
    with within(f"Data {quoted(name)}"):
        fields = Fields(description)
        source = Source.read(fields)
        fields.refuse_others()
    return source
