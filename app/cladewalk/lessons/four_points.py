"""The four-point condition: change one distance, and watch the tree stop fitting."""

from dataclasses import dataclass
from functools import cached_property

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.distances.conditions import pairings
from cladewalk.core.numbers import Floats
from cladewalk.core.trees.fit import tree_distances
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, letters
from cladewalk.lessons.question import SHOW, Choice, given, worked
from cladewalk.steps.equations import Equation
from cladewalk.steps.terms import Name, Quantity

_TAXA = letters(4)
_NO_TREE = "No tree fits"


def _paths(*lengths: int) -> Floats:
    """Of the tree that pairs the first two tips and the last two. The last length is the inner branch."""
    return tree_distances(Tree(_TAXA, ((), (), (), (), (0, 1), (4, 2, 3)), (*lengths, 0), rooted=False))


def _pairing(pairs: tuple[tuple[int, int], ...]) -> str:
    return " and ".join(f"{_TAXA[i]} with {_TAXA[j]}" for i, j in pairs)


@dataclass(frozen=True)
class Figure:
    distance: int  # from A to D

    @cached_property
    def distances(self) -> Floats:
        distances = _paths(2, 4, 3, 5, 3)
        distances[0, 3] = distances[3, 0] = self.distance
        return distances

    @property
    def sums(self) -> list[Equation]:
        def d(i: int, j: int) -> Quantity:
            return given("d", self.distances.item(i, j), _TAXA[i], _TAXA[j])

        return [worked(Name("sum"), d(*first) + d(*second)) for first, second in pairings(range(4))]

    @property
    def gap(self) -> int:
        _, second, largest = sorted(each.quantity.value for each in self.sums)
        return round(largest - second)

    @property
    def picture(self) -> Picture:
        tree = build_trace(self.distances, _TAXA, "nj").tree
        return Picture("The nearest tree" if self.gap else "The tree", Scene(tree, "unrooted", number=SHOW))


def ask(dice: Dice) -> Choice:
    order = dice.shuffled(range(4))
    distances = _paths(*(dice.between(1, 6) for _ in range(4)), dice.between(2, 4))
    distances[0, 3] += dice.one_of((0, 0, 0, 1, 2))
    distances = distances.clip(min=distances.T)[order][:, order]
    sums = {pairs: round(sum(map(distances.item, pairs))) for pairs in pairings(range(4))}
    least, second, largest = sorted(sums.values())
    fits = second == largest
    facts = (
        f"d({_TAXA[i]}, {_TAXA[j]}) = {distances[i, j]:g}"
        for i, j in sorted(pair for each in sums for pair in each)
    )
    wrong = "That pairing does not have the smallest sum." if fits else "First compare the two largest sums."
    answer = _pairing(min(sums, key=sums.__getitem__)) if fits else _NO_TREE
    choices = dict.fromkeys(map(_pairing, sums), wrong) | {
        _NO_TREE: "Only the two largest sums need be equal."
    }
    return Choice(
        prompt=f"Four taxa have {', '.join(facts)}. Which pairs are neighbors in a tree that fits exactly?",
        answer=answer,
        choices=choices | {answer: ""},
        why=f"The three sums are {least}, {second} and {largest}. "
        + (
            "The two largest are equal, so a tree fits, and the smallest pairs its neighbors."
            if fits
            else "The two largest differ, which no tree allows."
        ),
    )


LESSON = Lesson(
    "four-points",
    "When distances fit a tree",
    "Four taxa can be paired in three ways, and on a tree the two largest of those sums are equal.",
    [Knob("distance", range(6, 15), 10, "The distance from A to D")],
    Figure,
    ask,
)
