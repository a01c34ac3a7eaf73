"""Mistakes on the way from the data to the distances."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cladewalk.core.bootstrap.draws import Columns
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.trees.fit import legs_between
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


def _is_count(at: AtPair) -> bool:
    return at.start.model.takes == "count"


def _compared(at: AtPair) -> int:
    """How many sites or characters the pair is compared in."""
    data, options = at.start.dataset, at.start.options
    if isinstance(data, Characters):
        return data.counted_for(options.model, options.gaps).compared.item(at.key.at)
    assert isinstance(data, Alignment)
    return data.counts(options.gaps).compared.item(at.key.at)


@CATALOG.add(*SIMILARITY_AS_DISTANCE, at=[ENTRY])
def similarity_as_distance(at: AtPair) -> Iterator[WrongAnswer]:
    if at.start.dataset.kind in ("similarity", "characters") and not (at.start.similarity or _is_count(at)):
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
    if not isinstance(data, Columns) or at.start.options.gaps == "state" or at.start.model.name == "jaccard":
        return
    length, compared = data.codes.shape[1], _compared(at)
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
    if at.start.model.name != "k2p":
        return
    if at.key.kind != ENTRY:
        other, words = (
            (kinds.TRANSVERSIONS, "transversions")
            if at.key.kind == kinds.TRANSITIONS
            else (kinds.TRANSITIONS, "transitions")
        )
        yield WrongAnswer(at.value(other), f"$answer is the share of {words}.")
    else:
        swapped = float(at.start.model(at.value(kinds.TRANSVERSIONS), at.value(kinds.TRANSITIONS)))
        if math.isfinite(swapped):
            yield WrongAnswer(swapped, "$answer has P and Q the wrong way round.")


@CATALOG.add("log10", "log₁₀ used for ln", "The formula takes the natural logarithm: the ln key.", at=[ENTRY])
def log10(at: AtPair) -> Iterator[WrongAnswer]:
    if at.start.model.corrects:
        yield WrongAnswer(at.value(ENTRY) / math.log(10), "$answer comes from the logarithm to base 10.")


@CATALOG.add(
    "not-corrected",
    "Raw proportion not corrected",
    "Some changes hide others, so put the proportion through the model’s formula.",
    at=[ENTRY],
)
def not_corrected(at: AtPair) -> Iterator[WrongAnswer]:
    if at.start.model.corrects:
        data = at.start.dataset
        yield WrongAnswer(
            data.distances("p", at.start.options.gaps).item(at.key.at), "$answer is still the raw proportion."
        )


@CATALOG.add(
    "not-the-plain-count",
    "Share or matches given for a count",
    "Here the distance is the number of differences itself.",
    at=[ENTRY],
)
def not_the_plain_count(at: AtPair) -> Iterator[WrongAnswer]:
    if _is_count(at):
        yield WrongAnswer(at.value(ENTRY) / _compared(at), "$answer is the share that differ.")
        yield WrongAnswer(_compared(at) - at.value(ENTRY), "$answer is the number that match.")


@CATALOG.add(
    "other-gap-rule",
    "Gaps handled in the other way",
    "A gap is either dropped or a state of its own. Check which holds here.",
    at=[ENTRY, kinds.PROPORTION],
)
def other_gap_rule(at: AtPair) -> Iterator[WrongAnswer]:
    data, is_state = at.start.dataset, at.start.options.gaps == "state"
    if isinstance(data, Alignment) and (is_state or _is_count(at)):
        other = data.distances_or_nan(at.start.model.name, "pairwise" if is_state else "state").item(
            at.key.at
        )
        if math.isfinite(other):
            says = "$answer leaves the gaps out." if is_state else "$answer counts gaps as differences."
            yield WrongAnswer(other, says, "Handouts differ on this.")


@CATALOG.add(
    "shared-absences",
    "Shared absences counted",
    "Under Jaccard, a character that both lack counts neither above the line nor below it.",
    at=[kinds.SIMILARITY],
)
def shared_absences(at: AtPair) -> Iterator[WrongAnswer]:
    if isinstance(data := at.start.dataset, Characters) and at.start.model.name == "jaccard":
        first, second = data.counted_for("jaccard").codes[list(at.key.at)]
        known, top = (first >= 0) & (second >= 0), at.start.similarity or 1
        yield WrongAnswer(
            top * float((first == second)[known].mean()), "$answer counts absent with absent as a match."
        )
        yield WrongAnswer(
            top * float((first + second == 2)[known].mean()), "$answer divides by all the characters."
        )


@CATALOG.add(
    "transitions-pooled",
    "The two kinds of transition mixed up",
    "P₁ counts only A with G, and P₂ only C with T.",
    at=[kinds.PURINE_TRANSITIONS, kinds.PYRIMIDINE_TRANSITIONS],
)
def transitions_pooled(at: AtPair) -> Iterator[WrongAnswer]:
    both = at.value(kinds.PURINE_TRANSITIONS) + at.value(kinds.PYRIMIDINE_TRANSITIONS)
    yield WrongAnswer(both, "$answer is the share of all transitions.")
    yield WrongAnswer(both - at.value(at.key.kind), "$answer is the share of the other kind.")


@CATALOG.add(
    "path-not-followed",
    "Path not followed",
    "A path goes from one tip to the node where the two meet, and on to the other, branch by branch.",
    at=[ENTRY],
)
def path_not_followed(at: AtPair) -> Iterator[WrongAnswer]:
    if isinstance(given := at.start.dataset, Phylogeny):
        up, down = legs_between(given.tree, *at.key.at)
        yield WrongAnswer(up[0] + down[-1], "$answer leaves out the inner branches.")
        yield from (
            WrongAnswer(sum(leg), "$answer reaches only to the node where they meet.") for leg in (up, down)
        )
        yield WrongAnswer(len(up + down), "$answer counts the branches, and not their lengths.")
