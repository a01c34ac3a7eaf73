"""The three-point formula: any three distances are three branches from one node."""

from dataclasses import dataclass

from cladewalk.core.formulas import distance_to_fork, node_height
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, letters
from cladewalk.lessons.question import SHOW, Number, given, worked
from cladewalk.procedures.three_point import three_point_scene
from cladewalk.steps.equations import Equation
from cladewalk.steps.terms import Name

_AB, _BC = 8, 10


def _branch(a: str, b: str, c: str, ab: int, ac: int, bc: int) -> Equation:
    term = distance_to_fork(given("d", ab, a, b), given("d", ac, a, c), given("d", bc, b, c))
    return worked(Name("branch", (a,)), term)


@dataclass(frozen=True)
class Figure:
    distance: int  # from A to C

    @property
    def workings(self) -> list[Equation]:
        return [
            _branch("A", "B", "C", _AB, self.distance, _BC),
            _branch("B", "A", "C", _AB, _BC, self.distance),
            _branch("C", "A", "B", self.distance, _BC, _AB),
        ]

    @property
    def lengths(self) -> list[float]:
        return [working.quantity.value for working in self.workings]

    @property
    def picture(self) -> Picture:
        caption = f"d(A, B) = {_AB}, d(B, C) = {_BC}, d(A, C) = {self.distance}"
        return Picture(caption, three_point_scene(letters(3), self.lengths, ("a", "b", "c"), SHOW))


def ask(dice: Dice) -> Number:
    names, (a, b, c) = dice.shuffled(letters(3)), dice.shuffled(range(2, 14))[:3]
    facts = {(0, 1): a + b, (0, 2): a + c, (1, 2): b + c}
    said = dice.shuffled(f"d({names[i]}, {names[j]}) = {distance}" for (i, j), distance in facts.items())
    return Number(
        prompt=f"Three taxa meet at one node, with {', '.join(said)}. How long is the branch to {names[0]}?",
        answer=a,
        slips={
            2 * a: "That covers the branch twice: halve it.",
            node_height(a + b): f"Sharing the distance to {names[1]} equally would take a clock.",
            b: f"That is the branch to {names[1]}.",
            c: f"That is the branch to {names[2]}.",
        },
        why=f"Both paths from {names[0]} run along its branch. "
        "What else they cover is the path between the other two.",
        working=_branch(names[0], names[1], names[2], *facts.values()),
    )


LESSON = Lesson(
    "three-points",
    "Three distances, three branches",
    "Any three distances fit three branches from one node, and that gives branch lengths with no clock.",
    [Knob("distance", range(2, 21), 12, "The distance from A to C")],
    Figure,
    ask,
)
