"""Presence and absence: add species that neither pond has, and watch only one of two distances shrink."""

from dataclasses import dataclass

from cladewalk.core.data.characters import Characters
from cladewalk.core.data.conversions import numbered
from cladewalk.core.distances.models import proportion
from cladewalk.core.formulas import distance_from
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.question import SHOW, Number, given, worked
from cladewalk.steps.terms import Name


def _ponds(both: int, first: int, second: int, neither: int) -> Characters:
    """From how many species live in both, in each alone, and in neither."""
    columns = ["11"] * both + ["10"] * first + ["01"] * second + ["00"] * neither
    return Characters(("Pond A", "Pond B"), numbered(len(columns)), tuple(zip(*columns, strict=True)))


@dataclass(frozen=True)
class Figure:
    absent: int

    @property
    def table(self) -> Characters:
        return _ponds(1, 2, 1, self.absent)

    def distance(self, model: str) -> str:
        return SHOW.about(self.table.distances(model).item(0, 1))


def ask(dice: Dice) -> Number:
    both, first, second, neither = (
        dice.between(1, 3),
        dice.between(2, 4),
        dice.between(2, 4),
        dice.between(4, 9),
    )
    ponds, in_either = _ponds(both, first, second, neither), both + first + second
    answer = ponds.distances("jaccard").item(0, 1)
    return Number(
        prompt=f"Species found in both of two ponds: {both}. In the first alone: {first}. "
        f"In the second alone: {second}. In neither: {neither}. What is the Jaccard distance?",
        answer=answer,
        decimals=2,
        slips={
            ponds.distances("p").item(0, 1): "That counts the species that neither pond has.",
            1 - answer: "That is the similarity. Subtract it from 1.",
        },
        why=f"Only the {in_either} species that live in at least one pond count.",
        working=worked(
            Name("d"), distance_from(proportion(given("shared", both), given("in either", in_either)))
        ),
    )


LESSON = Lesson(
    "absences",
    "Does lacking the same thing count?",
    "Matching counts a shared absence as likeness. Jaccard’s distance looks only at what is present.",
    [Knob("absent", range(9), 0, "Species that live in neither pond")],
    Figure,
    ask,
)
