"""What a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cladewalk.core.fields import SEEDS, whole_number
from cladewalk.generator.dice import Dice
from cladewalk.lessons.question import Quiz


class Knob(NamedTuple):
    """A whole number in the address."""

    name: str
    values: range
    default: int
    label: str = ""  # of its slider; without one, links set it

    def read(self, query: Mapping[str, str]) -> int:
        return whole_number(self.values).get(query, self.name, self.default)


SEED = Knob("seed", SEEDS, 1)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    lead: str  # the whole lesson in one plain sentence
    knobs: Sequence[Knob]
    figure: Callable[..., object]  # takes each knob's value by name
    ask: Callable[[Dice], Quiz]

    def settings(self, query: Mapping[str, str]) -> dict[str, int]:
        return {knob.name: knob.read(query) for knob in self.knobs}

    def question(self, seed: int) -> Quiz:
        return self.ask(Dice(f"{self.name}/{seed}"))
