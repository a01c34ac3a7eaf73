"""The mistakes that students make with support values and consensus trees."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from cladewalk.core.trees.consensus import Tally, support
from cladewalk.core.trees.splits import Group
from cladewalk.procedures.consensus import kinds
from cladewalk.steps.mistakes import Catalog, WrongAnswer


class Share(NamedTuple):
    having: int
    trees: int
    replicates: int  # with those that failed


Choosing: TypeAlias = tuple[Tally, Sequence[Group]]  # a wrong choice is a set of places among these groups

SHARES: Catalog[Share] = Catalog()
CHOICES: Catalog[Choosing] = Catalog()


@SHARES.add(
    "count-for-support", "Count given for a percentage", "Divide by the number of trees.", at=[kinds.SUPPORT]
)
def count_for_support(at: Share) -> Iterator[WrongAnswer]:
    yield WrongAnswer(at.having, "$answer is the number of trees that have the group.")


@SHARES.add("share-for-percent", "Share given for a percentage", "Multiply by 100.", at=[kinds.SUPPORT])
def share_for_percent(at: Share) -> Iterator[WrongAnswer]:
    says = "$answer is the support as a share of 1."
    yield WrongAnswer(at.having / at.trees, says, "Some programs print support that way.")


@SHARES.add(
    "failed-counted",
    "Failed replicates counted",
    "A replicate that gave no tree says nothing about any group, so leave it out.",
    at=[kinds.SUPPORT],
)
def failed_counted(at: Share) -> Iterator[WrongAnswer]:
    yield WrongAnswer(support(at.having, at.replicates), "$answer divides by all the replicates.")


def _those(at: Choosing, is_kept: Callable[[int], bool]) -> frozenset[int]:
    tally, groups = at
    return frozenset(place for place, group in enumerate(groups) if is_kept(tally.counts[group]))


@CHOICES.add(
    "minority-kept",
    "Group kept without a majority",
    "Two groups with half of the trees or fewer can contradict each other.",
    at=[kinds.KEPT.kind],
)
def minority_kept(at: Choosing) -> Iterator[WrongAnswer]:
    tally, groups = at
    says = "$answer includes a group that half of the trees, or more, lack."
    for end in range(len(tally.majority) + 1, len(groups) + 1):
        yield WrongAnswer(frozenset(range(end)), says)


@CHOICES.add(
    "other-consensus",
    "Strict and majority rule confused",
    "A strict consensus needs every tree, and majority rule more than half of them.",
    at=[kinds.KEPT.kind],
)
def other_consensus(at: Choosing) -> Iterator[WrongAnswer]:
    total = at[0].total
    yield WrongAnswer(_those(at, lambda count: count == total), "$answer is what the strict consensus keeps.")
    yield WrongAnswer(_those(at, lambda count: 2 * count > total), "$answer is what majority rule keeps.")
