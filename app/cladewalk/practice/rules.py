"""How much help an attempt gets."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.core.errors import InputError
from cladewalk.core.wording import quoted

Level: TypeAlias = Literal["pairs", "guided", "unaided", "tree"]
MOST_TAXA = 15
TRIES = range(1, 10)


class Described(NamedTuple):
    title: str
    detail: str


LEVELS: dict[Level, Described] = {
    "pairs": Described(
        "Choices only", "You make the choices, such as the pair to join. The arithmetic is done for you."
    ),
    "guided": Described("Guided", "One value of each step is worked for you, and you do up to three more."),
    "unaided": Described("Unaided", "You work out every number of every round."),
    "tree": Described("Tree only", "You work on paper, as in an exam, and then build the finished tree."),
}


def level_named(name: str) -> Level:
    for level in LEVELS:
        if level == name:
            return level
    raise InputError(f"There is no level {quoted(name)}. Choose from {', '.join(LEVELS)}.")


@dataclass(frozen=True)
class Rules:
    level: Level = "guided"
    hints: bool = True
    tries: int = 3  # for each question
    solution: bool = True  # whether workings are shown, and the walkthrough opens at the end

    def __post_init__(self) -> None:
        level_named(self.level)
        if self.tries not in TRIES:
            raise InputError(f"A question can have {TRIES[0]} to {TRIES[-1]} tries, not {self.tries}.")

    @property
    def is_strict(self) -> bool:
        """Whether an answer by a rule that other notes teach costs a try, as being told so is a hint."""
        return not self.hints or self.tries == 1

    @property
    def show_me(self) -> bool:
        """Whether “Show me” is offered. It is both the last hint and a piece of the solution."""
        return self.hints and self.solution
