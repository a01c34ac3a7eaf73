"""Mistakes on the way from the data to the distances."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.starting_matrix import StartingMatrix
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.mistakes import Catalog, Mistake, WrongAnswer

SIMILARITY_AS_DISTANCE = Mistake(
    "similarity-as-distance",
    "Similarity not turned into distance",
    "A distance grows as a similarity shrinks: subtract from 1 first.",
)


class AtPair(NamedTuple):
    """A question about a pair of taxa."""

    start: StartingMatrix
    key: Key
    value_of: Callable[[Key], float]

    def value(self, kind: str) -> float:
        """One of the pair’s numbers."""
        return self.value_of(Key(kind, self.key.at))


CATALOG: Catalog[AtPair] = Catalog()


@CATALOG.add(*SIMILARITY_AS_DISTANCE, at=[ENTRY])
def similarity_as_distance(at: AtPair) -> Iterator[WrongAnswer]:
    if at.start.dataset.kind in ("similarity", "characters") and not at.start.similarity:
        yield WrongAnswer(1 - at.value(ENTRY), "$answer is still the similarity.")


@CATALOG.add(
    "matches-for-differences",
    "Matches and differences mixed up",
    "A similarity counts what is the same, and a proportion p counts what differs.",
    at=[kinds.SIMILARITY, kinds.PROPORTION],
)
def matches_for_differences(at: AtPair) -> Iterator[WrongAnswer]:
    if not isinstance(at.start.dataset, Matrix):
        counted = "differ" if at.key.kind == kinds.SIMILARITY else "match"
        yield WrongAnswer(
            (at.start.similarity or 1) - at.value(at.key.kind), f"$answer is the share that {counted}."
        )


@CATALOG.add(
    "gaps-counted",
    "Gaps or missing states counted",
    "What is missing counts neither as a difference nor among those compared.",
    at=[kinds.SIMILARITY, kinds.PROPORTION, kinds.TRANSITIONS, kinds.TRANSVERSIONS],
)
def gaps_counted(at: AtPair) -> Iterator[WrongAnswer]:
    data, share = at.start.dataset, at.value(at.key.kind)
    if isinstance(data, Characters):
        length, compared = len(data.names), data.compared.item(at.key.at)
    elif isinstance(data, Alignment):
        length, compared = data.length, data.counts(at.start.options.gaps).compared.item(at.key.at)
    else:
        return
    yield WrongAnswer(share * compared / length, f"$answer divides by all {length:,} columns.")
    if at.key.kind == kinds.PROPORTION:
        first, second = data.codes[list(at.key.at)]
        for differing in (int((first != second).sum()), share * compared + length - compared):
            yield WrongAnswer(differing / length, "$answer counts gaps as differences.")


@CATALOG.add(
    "transitions-swapped",
    "Transitions and transversions swapped",
    "P counts transitions, A ↔ G and C ↔ T. Q counts all other differences.",
    at=[kinds.TRANSITIONS, kinds.TRANSVERSIONS, ENTRY],
)
def transitions_swapped(at: AtPair) -> Iterator[WrongAnswer]:
    if at.key.kind != ENTRY:
        other, words = (
            (kinds.TRANSVERSIONS, "transversions")
            if at.key.kind == kinds.TRANSITIONS
            else (kinds.TRANSITIONS, "transitions")
        )
        yield WrongAnswer(at.value(other), f"$answer is the share of {words}.")
    elif at.start.model.name == "k2p":
        swapped = float(at.start.model(at.value(kinds.TRANSVERSIONS), at.value(kinds.TRANSITIONS)))
        if math.isfinite(swapped):
            yield WrongAnswer(swapped, "$answer has P and Q the wrong way round.")


@CATALOG.add("log10", "log₁₀ used for ln", "The formula takes the natural logarithm: the ln key.", at=[ENTRY])
def log10(at: AtPair) -> Iterator[WrongAnswer]:
    if at.start.model.name != "p":
        yield WrongAnswer(at.value(ENTRY) / math.log(10), "$answer comes from the logarithm to base 10.")


@CATALOG.add(
    "not-corrected",
    "Raw proportion not corrected",
    "Some changes hide others, so put the proportion through the model’s formula.",
    at=[ENTRY],
)
def not_corrected(at: AtPair) -> Iterator[WrongAnswer]:
    if at.start.model.name != "p":
        data = at.start.dataset
        yield WrongAnswer(
            data.distances("p", at.start.options.gaps).item(at.key.at), "$answer is still the raw proportion."
        )
