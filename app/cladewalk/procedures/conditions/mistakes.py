"""Mistakes in checking triples and quartets."""

from collections.abc import Iterator
from typing import NamedTuple

from cladewalk.procedures.conditions.kinds import GAP, SUM
from cladewalk.procedures.conditions.working import ConditionNumbers, compared
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import Catalog, WrongAnswer

VERDICT = "verdict"  # the key of the question whether a condition holds


class At(NamedTuple):
    numbers: ConditionNumbers
    key: Key  # for a verdict, it holds the group that decides it

    @property
    def ranked(self) -> list[float]:
        return [*map(self.numbers.value, self.numbers.ranked(self.key.at))]


CATALOG: Catalog[At] = Catalog()


@CATALOG.add(
    "smallest-compared",
    "Smallest of the three compared",
    "The smallest of the three is free to differ. Only the two largest must be equal.",
    at=[GAP, VERDICT],
)
def smallest_compared(at: At) -> Iterator[WrongAnswer]:
    largest, second, least = at.ranked
    if at.key.kind == GAP:
        yield WrongAnswer(largest - least, "$answer is the largest less the smallest.")
        yield WrongAnswer(second - least, "$answer is the gap between the two smallest.")
    elif not at.numbers.show.same(second, least):
        yield WrongAnswer("no", "$answer would be right if all three had to be equal.")


@CATALOG.add(
    "one-group-is-enough",
    "A group that fails overlooked",
    "The condition must hold in every row. One gap above 0 is enough to break it.",
    at=[VERDICT],
)
def one_group_is_enough(at: At) -> Iterator[WrongAnswer]:
    yield WrongAnswer("yes", "$answer overlooks a row.")


@CATALOG.add(
    "other-pairing",
    "Another pairing added up",
    "Each sum takes two distances that share no taxon, as its column says.",
    at=[SUM],
)
def other_pairing(at: At) -> Iterator[WrongAnswer]:
    for other in compared(tuple(sorted(at.key.at))):
        yield WrongAnswer(at.numbers.value(other), "$answer pairs these four taxa in another way.")
