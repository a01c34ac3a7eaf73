"""Picking the wrong pair."""

from collections.abc import Callable, Iterator

from cladewalk.core.clustering.trace import Pair
from cladewalk.practice.mistakes.catalog import Slip, mistake
from cladewalk.practice.mistakes.spot import Spot


def lowest(at: Spot, score: Callable[[int, int], float], among: list[Pair] | None = None) -> list[Pair]:
    scores = {pair: score(*pair) for pair in (at.pairs if among is None else among)}
    least = min(scores.values(), default=0)
    return [pair for pair, value in scores.items() if at.walk.show.same(value, least)]


@mistake(
    "farthest-pair",
    "Largest distance or smallest similarity picked",
    "The two that are most alike are joined first.",
    at="linkage.pair",
)
def farthest_pair(at: Spot) -> Iterator[Slip]:
    sign, worst = (1, "smallest similarity") if at.walk.similarity else (-1, "largest distance")
    for pair in lowest(at, lambda a, b: sign * at.d(a, b)):
        yield Slip(pair, f"has the {worst}, {at.show(at.d(*pair))}")


@mistake("zero-skipped", "Zero skipped", "Identical taxa are a pair like any other.", at="linkage.pair")
def zero_skipped(at: Spot) -> Iterator[Slip]:
    distance = at.walk.trace.node_distances.between.item
    apart = [pair for pair in at.pairs if distance(pair) > 0]
    if len(apart) < len(at.pairs):
        for pair in lowest(at, distance, apart):
            yield Slip(pair, f"is the closest pair only if {at.show(at.walk.similarity or 0)} is skipped")


@mistake(
    "raw-distance-picked",
    "Smallest raw distance picked",
    "Neighbor-joining picks from the transformed matrix, since the closest two need not be neighbors.",
    at="nj.pair",
)
def raw_distance_picked(at: Spot) -> Iterator[Slip]:
    for pair in lowest(at, at.d):
        yield Slip(pair, f"has the smallest distance, {at.show(at.d(*pair))}")


@mistake(
    "least-negative",
    "Least negative value picked",
    "Among negative numbers, the smallest is the one farthest below zero.",
    at="nj.pair",
)
def least_negative(at: Spot) -> Iterator[Slip]:
    for pair in lowest(at, lambda a, b: -at.transformed(a, b)):
        yield Slip(pair, f"has the largest transformed value, {at.show(at.transformed(*pair))}")
