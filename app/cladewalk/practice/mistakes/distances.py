"""Mistakes on the way from the data to the distances."""

import math
from collections.abc import Iterator

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.models import model_named
from cladewalk.practice.mistakes.catalog import Slip, mistake
from cladewalk.practice.mistakes.spot import Spot
from cladewalk.procedures.distances.starting_matrix import model_of
from cladewalk.steps.keys import Key
from cladewalk.steps.walkthrough import Walkthrough


def _before(at: Spot, kind: str) -> float:
    return at.walk.opening.value(Key(kind, at.nodes))


def model_in_use(walk: Walkthrough) -> str:
    """The name of the model that corrects the proportions; "p" if none does."""
    data, options = walk.dataset, walk.options
    return model_of(data, options).name if isinstance(data, Alignment) else options.model or "p"


@mistake(
    "similarity-as-distance",
    "Similarity not turned into distance",
    "A distance grows as a similarity shrinks: subtract from 1 first.",
    at="data.d linkage.h",
)
def similarity_as_distance(at: Spot) -> Iterator[Slip]:
    if at.walk.dataset.kind in ("similarity", "characters") and not at.walk.similarity:
        if at.kind == "d":
            yield Slip(1 - at.d(*at.nodes), "is still the similarity")
        else:
            similarity = 1 - at.d(*at.round.joined)
            yield Slip(similarity / 2, f"is half of the similarity, {at.show(similarity)}")


@mistake(
    "matches-for-differences",
    "Matches and differences mixed up",
    "A similarity counts what is the same, and a proportion p counts what differs.",
    at="data.s data.p",
)
def matches_for_differences(at: Spot) -> Iterator[Slip]:
    if not isinstance(at.walk.dataset, Matrix):
        counted = "differ" if at.kind == "s" else "match"
        yield Slip((at.walk.similarity or 1) - _before(at, at.kind), f"is the share that {counted}")


@mistake(
    "gaps-counted",
    "Gaps or missing states counted",
    "What is missing counts neither as a difference nor among those compared.",
    at="data.s data.p data.ts data.tv",
)
def gaps_counted(at: Spot) -> Iterator[Slip]:
    data, share = at.walk.dataset, _before(at, at.kind)
    if isinstance(data, Characters):
        length, compared = len(data.names), data.compared.item(at.nodes)
    elif isinstance(data, Alignment):
        length, compared = data.length, data.counts(at.walk.options.gaps).compared.item(at.nodes)
    else:
        return
    yield Slip(share * compared / length, f"divides by all {length:,} columns")
    if at.kind == "p":
        first, second = data.codes[list(at.nodes)]
        for differing in (int((first != second).sum()), share * compared + length - compared):
            yield Slip(differing / length, "counts gaps as differences")


@mistake(
    "transitions-swapped",
    "Transitions and transversions swapped",
    "P counts transitions, A ↔ G and C ↔ T. Q counts all other differences.",
    at="data.ts data.tv data.d",
)
def transitions_swapped(at: Spot) -> Iterator[Slip]:
    if at.kind != "d":
        other, words = ("tv", "transversions") if at.kind == "ts" else ("ts", "transitions")
        yield Slip(_before(at, other), f"is the share of {words}")
    elif model_in_use(at.walk) == "k2p":
        swapped = float(model_named("k2p")(_before(at, "tv"), _before(at, "ts")))
        if math.isfinite(swapped):
            yield Slip(swapped, "has P and Q the wrong way round")


@mistake("log10", "log₁₀ used for ln", "The formula takes the natural logarithm: the ln key.", at="data.d")
def log10(at: Spot) -> Iterator[Slip]:
    if model_in_use(at.walk) != "p":
        yield Slip(at.d(*at.nodes) / math.log(10), "comes from the logarithm to base 10")


@mistake(
    "not-corrected",
    "Raw proportion not corrected",
    "Some changes hide others, so put the proportion through the model’s formula.",
    at="data.d",
)
def not_corrected(at: Spot) -> Iterator[Slip]:
    if model_in_use(at.walk) != "p":
        data = at.walk.dataset
        yield Slip(data.distances("p", at.walk.options.gaps).item(at.nodes), "is still the raw proportion")
