"""What a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cladewalk.core.errors import InputError
from cladewalk.generator.dice import Dice
from cladewalk.lessons.question import Question


class Knob(NamedTuple):
    """A whole number in the address."""

    name: str
    values: range
    default: int
    label: str = ""  # of its slider; without one, links set it

    def read(self, query: Mapping[str, str]) -> int:
        text = query.get(self.name, str(self.default))
        try:
            return self.values[self.values.index(int(text))]
        except ValueError:
            raise InputError(
                f"In this lesson {self.name} cannot be “{text[:40]}”. "
                f"Use a whole number from {self.values[0]} to {self.values[-1]:,}."
            ) from None


SEED = Knob("seed", range(10**9), 1)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    lead: str  # the whole lesson in one plain sentence
    knobs: Sequence[Knob]
    figure: Callable[..., object]  # takes each knob's value by name
    ask: Callable[[Dice], Question]

    def settings(self, query: Mapping[str, str]) -> dict[str, int]:
        return {knob.name: knob.read(query) for knob in self.knobs}

    def question(self, seed: int) -> Question:
        return self.ask(Dice(f"{self.name}/{seed}"))
