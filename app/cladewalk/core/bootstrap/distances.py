"""The distances of many replicates at once.

A replicate only weighs each site by how often it was drawn. So a count for every replicate and pair is one
matrix product: the weights, times a table of the sites that count for each pair.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.bootstrap.draws import Columns
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.distances.models import Model, proportion
from cladewalk.core.distances.sites import A, G
from cladewalk.core.numbers import Floats, Value

_GAP = np.int8(100)  # as a state, unlike any letter
_BLOCK_CELLS = 2**20  # sites are taken a block at a time, to bound memory


def replicate_distances(data: Columns, weights: NDArray[np.float32], model: str | None, gaps: str) -> Floats:
    """Replicates × pairs, in the order of `np.triu_indices`; NaN where undefined."""
    with np.errstate(divide="ignore", invalid="ignore"):
        if isinstance(data, Characters):
            counts = _Counts(
                data.counted_for(model, gaps).codes, weights, absent=0 if model == "jaccard" else None
            )
            return counts.where_compared if model == "differences" else counts.share(counts.differences)
        return _corrected(data, weights, data.chosen_model(model, gaps), gaps)


def _corrected(data: Alignment, weights: NDArray[np.float32], model: Model, gaps: str) -> Floats:
    codes = np.where(data.gap_cells, _GAP, data.codes) if gaps == "state" else data.codes
    kept = data.complete_sites if gaps == "complete" else slice(None)
    counts = _Counts(codes[:, kept], weights[:, kept])
    if model.takes == "table":
        return np.asarray(model.formula(counts.tables))
    if model.takes == "count":
        return counts.where_compared
    if model.takes == "p":
        return model(counts.share(counts.differences))
    transitions, transversions = counts.differences - counts.transversions, counts.transversions
    if model.takes == "PQ":
        return model(*map(counts.share, (transitions, transversions)))
    among_purines = counts.having(A, G)
    bases = np.array([(codes == base).sum(axis=0) for base in range(4)], float) @ weights.T  # 4 × replicates
    shares = map(counts.share, (among_purines, transitions - among_purines, transversions))
    return model(*shares, frequencies=proportion(bases, bases.sum(axis=0))[..., None])


class _Counts:
    """Counts of sites, each replicates × pairs."""

    def __init__(
        self, codes: NDArray[np.signedinteger], weights: NDArray[np.float32], absent: int | None = None
    ) -> None:
        """A site at which both of a pair have the state `absent` is not compared."""
        self._codes, self._weights, self._absent = codes, weights, absent
        self._varies = ((codes != codes.max(axis=0)) & (codes >= 0)).any(axis=0)

    def share(self, count: Floats) -> Floats:
        shares: Floats = proportion(count, self.compared)
        return shares

    @cached_property
    def compared(self) -> Floats:
        missing = self._where(lambda a, b: (a | b) < 0, self._codes.min(axis=0) < 0)
        if self._absent is not None:
            missing += self.having(self._absent, self._absent)
        compared: Floats = self._weights.sum(axis=1, keepdims=True) - missing
        return compared

    @cached_property
    def differences(self) -> Floats:
        return self._where(lambda a, b: (a != b) & ((a | b) >= 0), self._varies)

    @property
    def where_compared(self) -> Floats:
        """The differences, or NaN for a pair that has nothing to compare."""
        return np.where(self.compared > 0, self.differences, np.nan)

    @cached_property
    def transversions(self) -> Floats:
        """The purines A and G have even codes."""
        return self._where(lambda a, b: ((a ^ b) & 1 == 1) & ((a | b) >= 0), self._varies)

    @property
    def tables(self) -> Floats:
        """The 4 × 4 table of each pair, averaged with its transpose."""
        tables = np.empty((*self.compared.shape, 4, 4))
        for x, y in combinations_with_replacement(range(4), 2):
            tables[..., x, y] = tables[..., y, x] = self.having(x, y) / (1 if x == y else 2)
        return tables

    def having(self, x: int, y: int) -> Floats:
        has_both = (self._codes == x).any(axis=0) & (self._codes == y).any(axis=0)
        return self._where(lambda a, b: (np.minimum(a, b) == x) & (np.maximum(a, b) == y), has_both)

    def _where(self, counts: Callable[[Value, Value], Value], possible: NDArray[np.bool_]) -> Floats:
        """The weight of the sites at which a pair’s two states count. Only the `possible` ones are read."""
        rows, columns = np.triu_indices(len(self._codes), 1)
        codes, weights = self._codes.compress(possible, axis=1), self._weights.compress(possible, axis=1)
        sums = np.zeros((len(weights), len(rows)), np.float32)  # exact for whole numbers up to 16 million
        width = max(64, _BLOCK_CELLS // len(rows))
        for start in range(0, codes.shape[1], width):
            block = slice(start, start + width)
            sums += weights[:, block] @ counts(codes[rows, block], codes[columns, block]).astype(np.float32).T
        return sums.astype(np.float64)
