"""Counting sites for all pairs of sequences at once.

Mark each site of each sequence with a weight for its state. The product of that table with its own transpose
then sums over the sites of every pair, at the speed of a matrix product.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.numbers import Floats, Indices

Codes: TypeAlias = NDArray[np.int8]  # taxa × sites; −1 where missing
BASES = "ACGT"
A, C, G, T = range(4)
BLOCK_CELLS = 2**19  # sites are taken a block at a time, to bound memory


class SiteCounts(NamedTuple):
    """Counts of sites, each taxa × taxa. For proteins, transitions and transversions are zero."""

    compared: Indices
    differences: Indices
    transitions: Indices
    transversions: Indices


def count_bases(codes: Codes) -> SiteCounts:
    compared = _compared(codes)
    transversions = (compared - _pair_sums(codes, plus=(A, G), minus=(C, T))) // 2
    matches_less_transitions = _pair_sums(codes, (A,), (G,)) + _pair_sums(codes, (C,), (T,))
    transitions = (compared - transversions - matches_less_transitions) // 2
    return SiteCounts(compared, transitions + transversions, transitions, transversions)


def count_amino_acids(codes: Codes) -> SiteCounts:
    compared = _compared(codes)
    matches = sum(_pair_sums(codes, (state,)) for state in range(codes.max(initial=0) + 1))
    return SiteCounts(compared, compared - matches, np.zeros_like(compared), np.zeros_like(compared))


def with_gaps_as_state(counts: SiteCounts, codes: Codes, is_gap: NDArray[np.bool_]) -> SiteCounts:
    """A gap differs from every letter, and matches a gap. It is neither a transition nor a transversion."""
    compared = _compared(np.where(is_gap, np.int8(0), codes))
    against_letters = compared - counts.compared - _pair_sums(is_gap.view(np.int8), (1,))
    return counts._replace(compared=compared, differences=counts.differences + against_letters)


def purine_transitions(codes: Codes) -> Indices:
    """The sites with A in one sequence and G in the other."""
    return (_pair_sums(codes, (A, G)) - _pair_sums(codes, (A,), (G,))) // 2


def symmetric_tables(codes: Codes) -> Floats:
    """The 4 × 4 table of each pair, in the order of `np.triu_indices`, averaged with its transpose."""
    pairs = np.triu_indices(len(codes), 1)
    tables = np.empty((len(pairs[0]), 4, 4))
    for base in range(4):
        tables[:, base, base] = _pair_sums(codes, (base,))[pairs]
    for x, y in combinations(range(4), 2):
        either = _pair_sums(codes, (x, y))[pairs]
        tables[:, x, y] = tables[:, y, x] = (either - tables[:, x, x] - tables[:, y, y]) / 2
    return tables


def _compared(codes: Codes) -> Indices:
    """All sites, less those missing in either sequence. Only sites with a gap need a product."""
    missing_in_both = _pair_sums(codes.compress(codes.min(axis=0) < 0, axis=1), (-1,))
    missing = missing_in_both.diagonal()
    compared: Indices = codes.shape[1] - missing[:, None] - missing + missing_in_both
    return compared


def _pair_sums(codes: Codes, plus: Sequence[int], minus: Sequence[int] = ()) -> Indices:
    """For each pair, Σ over sites of weight × weight, where states weigh +1, −1 or otherwise 0."""
    count, sites = codes.shape
    sums = np.zeros((count, count), np.float32)  # exact for whole numbers up to 16 million
    width = BLOCK_CELLS // count
    for start in range(0, sites, width):
        block = codes[:, start : start + width]
        marks = np.zeros_like(block)
        for state in plus:
            marks += (block == state).view(np.int8)
        for state in minus:
            marks -= (block == state).view(np.int8)
        weights = marks.astype(np.float32)
        sums += weights @ weights.T
    return sums.astype(np.intp)
