"""The kinds of part that an exercise can have."""

from cladewalk.exercises.parts.generated import Generated
from cladewalk.exercises.parts.own import Choice, Number, Text
from cladewalk.exercises.parts.part import Part
from cladewalk.exercises.parts.steps import Steps

__all__ = ["KINDS", "Choice", "Generated", "Number", "Part", "Steps", "Text"]

KINDS: dict[str, type[Part]] = {kind.kind: kind for kind in (Steps, Generated, Choice, Number, Text)}
