"""What a reader cannot tell from the input, as a question with its answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cladewalk.core.errors import InputError


class Answer(NamedTuple):
    label: str
    options: Mapping[str, str]  # which settle the doubt


@dataclass(frozen=True)
class Doubt:
    question: str
    reason: str  # why the input does not say
    answers: Sequence[Answer]
    suggested: Answer | None = None  # the one that a title or the values point to
    has_default: bool = False  # where nobody can be asked, the docs promise the likeliest reading
    cells: Sequence[tuple[int, int]] = ()  # of the table


class AmbiguousError(InputError):
    """The input could mean two things, and nobody can be asked."""

    def __init__(self, doubt: Doubt) -> None:
        self.doubt = doubt
        super().__init__(self.worded("{}={}"))

    def __reduce__(self) -> tuple[type["AmbiguousError"], tuple[Doubt]]:
        return AmbiguousError, (self.doubt,)  # to come back from the background process

    def worded(self, spelling: str) -> str:
        """The message, with each option spelled as an interface takes it."""
        ways = (
            f"{label}: {' '.join(spelling.format(*option) for option in options.items())}"
            for label, options in self.doubt.answers
        )
        return f"{self.doubt.question} {self.doubt.reason} Answer with an option. {'. '.join(ways)}."


def kind_answer(kind: str, label: str) -> Answer:
    return Answer(label, {"kind": kind})
