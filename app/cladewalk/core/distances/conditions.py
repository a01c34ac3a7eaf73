"""Whether distances can fit a clock, or any tree at all, and the taxa that show it best when they cannot."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cladewalk.core.clustering.trace import Pair
from cladewalk.core.numbers import NOISE, Floats, Value

EXHAUSTIVE_TAXA = 100  # 3.9 million quartets
PIVOTS = 3


@dataclass(frozen=True)
class Triple:
    taxa: tuple[int, ...]
    pairs: tuple[Pair, ...]  # the farthest first
    gap: float  # by how much the condition is missed


@dataclass(frozen=True)
class Quartet:
    taxa: tuple[int, ...]
    pairings: tuple[tuple[Pair, Pair], ...]  # the three ways to make two pairs, the largest sum first
    gap: float  # between the two largest sums
    exhaustive: bool  # if not, another quartet may be worse, though by no more than twice


class Breaches(NamedTuple):
    """The worst breach of each condition, or None where it holds."""

    triple: Triple | None
    quartet: Quartet | None
    triangle: Triple | None


def excess(largest: Value, allowed: Value) -> Value:
    return largest - allowed


def pairings(quartet: Sequence[int]) -> list[tuple[Pair, Pair]]:
    a, b, c, d = quartet
    return [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))]


def breaches(distances: Floats) -> Breaches:
    if (triple := worst_triple(distances)) is None:  # a clock tree is a tree
        return Breaches(None, None, None)
    quartet = worst_quartet(distances)
    return Breaches(triple, quartet, None if quartet else worst_triangle(distances))


def worst_triple(distances: Floats) -> Triple | None:
    """Under a clock the two largest distances of every triple are equal. None if they are.

    >>> worst_triple(np.array([[0.0, 2, 6], [2, 0, 5], [6, 5, 0]]))
    Triple(taxa=(0, 1, 2), pairs=((0, 2), (1, 2), (0, 1)), gap=1.0)
    """
    return _triple(distances, np.maximum)


def worst_triangle(distances: Floats) -> Triple | None:
    """Without negative branches, no way through a third taxon is shorter than the direct one. None if so."""
    return _triple(distances, np.add)


def worst_quartet(distances: Floats) -> Quartet | None:
    """On a tree the two largest of the three pair sums of every quartet are equal. None if they are.

    If every quartet with one given taxon passes, all do (Gromov 1987), so None is certain at any size.
    """
    count, noise = len(distances), NOISE * distances.max()
    if count < 4:
        return None
    exhaustive = count <= EXHAUSTIVE_TAXA
    gap, worst = 0.0, [0]
    tried: list[int] = []
    for turn in range(count - 3 if exhaustive else PIVOTS):
        # A bounded search moves on to another member of the worst quartet so far.
        pivot = turn if exhaustive else next(taxon for taxon in worst if taxon not in tried)
        tried.append(pivot)
        others = np.delete(np.arange(count), tried)
        # Less their distances to the pivot, three taxa's distances differ as the quartet's sums do.
        to_pivot = distances[pivot, others]
        seen_from = distances[np.ix_(others, others)] - to_pivot - to_pivot[:, None]
        found, triple = _largest_excess(seen_from, np.maximum, noise)
        if found > gap + noise:
            gap, worst = found, sorted([pivot, *others[triple].tolist()])
        if not gap:
            return None
    ranked = sorted(pairings(worst), key=lambda pairs: sum(map(distances.item, pairs)), reverse=True)
    return Quartet(tuple(worst), tuple(ranked), gap, exhaustive)


def _triple(distances: Floats, allowed: np.ufunc) -> Triple | None:
    gap, taxa = _largest_excess(distances, allowed, NOISE * distances.max())
    if not taxa:
        return None
    pairs = tuple(sorted(combinations(taxa, 2), key=distances.item, reverse=True))
    return Triple(tuple(taxa), pairs, gap)


def _largest_excess(values: Floats, allowed: np.ufunc, noise: float) -> tuple[float, list[int]]:
    """Find the i, j and k for which v(i,j) most exceeds allowed(v(i,k), v(j,k)), and by how much."""
    apart = values.copy()
    np.fill_diagonal(apart, np.inf)  # so that k is neither i nor j
    gap, triple = 0.0, []
    for i in range(len(values) - 1):
        bounds = allowed(apart[i], apart[i + 1 :])
        gaps = excess(values[i, i + 1 :], bounds.min(axis=1))
        j = int(gaps.argmax())
        if gaps[j] > gap + noise:
            gap, triple = float(gaps[j]), sorted([i, i + 1 + j, int(bounds[j].argmin())])
    return gap, triple
