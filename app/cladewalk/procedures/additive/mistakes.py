"""Mistakes in the limbs, bald matrices and attachment points of additive phylogeny."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from cladewalk.core.trees.additive import Limb
from cladewalk.practice.questions.pair import PAIR
from cladewalk.procedures.additive.kinds import BALD, FAR, NEAR, TRIAL, X
from cladewalk.procedures.additive.working import AdditiveNumbers
from cladewalk.procedures.three_point import add_three_point_mistakes
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import Catalog, WrongAnswer


class At(NamedTuple):
    """A question about the taxon that its key names first."""

    numbers: AdditiveNumbers
    key: Key

    @property
    def limb(self) -> Limb:
        return self.numbers.limbs[self.key.at[0]]


CATALOG: Catalog[At] = Catalog()

add_three_point_mistakes(
    CATALOG, [TRIAL], lambda at: [*map(at.numbers.value, at.numbers.three_distances(*at.key.at))]
)


@CATALOG.add(
    "longest-limb",
    "Largest trial limb picked",
    "A path that passes far from the limb adds inner branches to it, so only the least is the limb alone.",
    at=[PAIR],
)
def longest_limb(at: At) -> Iterator[WrongAnswer]:
    j = at.limb.taxon
    trials = {pair: at.numbers.value(TRIAL(j, *pair)) for pair in combinations(range(j), 2)}
    longest = max(trials.values())
    for pair, length in trials.items():
        if at.numbers.show.same(length, longest):
            yield WrongAnswer(pair, f"$answer gives the largest value, {at.numbers.show(length)}.")


@CATALOG.add(
    "limb-not-once",
    "Limb not subtracted once",
    "A path from the last taxon runs along its limb exactly once.",
    at=[BALD, X],
)
def limb_not_once(at: At) -> Iterator[WrongAnswer]:
    right, limb = at.numbers.value(at.key), at.limb.length
    yield WrongAnswer(right + limb, "$answer still holds the limb.")
    yield WrongAnswer(right - limb, "$answer has the limb taken off twice.")


@CATALOG.add(
    "from-the-other-end",
    "Measured from the other end",
    "Distances along the path are measured from the first taxon of the pair.",
    at=[X, NEAR],
)
def from_the_other_end(at: At) -> Iterator[WrongAnswer]:
    j, (_, k) = at.limb.taxon, at.limb.pair
    other = BALD(j, k) if at.key.kind == X else FAR(j)
    yield WrongAnswer(at.numbers.value(other), f"$answer is measured from the side of {at.numbers.names[k]}.")


@CATALOG.add(
    "path-as-branch",
    "Whole path given for one branch",
    "A part of the cut branch reaches only to the next node on the path.",
    at=[NEAR, FAR],
)
def path_as_branch(at: At) -> Iterator[WrongAnswer]:
    j, end = at.limb.taxon, at.limb.pair[at.key.kind == FAR]
    yield WrongAnswer(at.numbers.value(BALD(j, end)), f"$answer is the whole way to {at.numbers.names[end]}.")
