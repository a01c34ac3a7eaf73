"""The sites that each replicate draws.

A seed gives the same replicates in every release. NumPy promises that of the raw output of a bit generator,
and not of `Generator`’s methods, so only raw output is used.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.numbers import Indices

Columns: TypeAlias = Alignment | Characters
_TIE_SEEDS = 10**9


class Draws(NamedTuple):
    """Those of some replicates in a row."""

    sites: Indices  # replicates × sites, each counted from 0, in the order drawn
    tie_seeds: list[int]  # with which `build_trace` breaks each replicate’s ties

    @property
    def weights(self) -> NDArray[np.float32]:
        """How often each replicate drew each site."""
        return np.array([np.bincount(row, minlength=len(row)) for row in self.sites], np.float32)


def draw(seed: int, numbers: range, length: int) -> Draws:
    """Replicates are numbered from 1. Each has its own stretch of one stream, so any can be had alone.

    >>> draw(1, range(1, 3), 6).sites.tolist(), draw(1, range(2, 3), 6).sites.tolist()
    ([[3, 5, 0, 5, 1, 2], [2, 3, 0, 4, 3, 1]], [[2, 3, 0, 4, 3, 1]])
    """
    stream = np.random.PCG64(seed).advance((numbers.start - 1) * (length + 1))
    raw = stream.random_raw((len(numbers), length + 1))
    # The top 40 bits are a fraction of the length.
    sites = ((raw[:, :-1] >> 24) * length) >> 40
    return Draws(sites.view(np.int64), (raw[:, -1] % _TIE_SEEDS).tolist())


def with_columns(data: Dataset) -> Columns:
    if not isinstance(data, Columns):
        raise InputError(
            "The bootstrap draws sites or characters, and this data has none. "
            "Give aligned sequences or a table of traits."
        )
    return data


def resampled(data: Columns, sites: Indices) -> Columns:
    """The data with just these columns, in this order."""
    if isinstance(data, Characters):
        chosen = sites.tolist()
        names, *states = (tuple(row[site] for site in chosen) for row in (data.names, *data.states))
        return Characters(data.taxa, names, tuple(states))
    letters = (np.frombuffer(sequence.encode(), np.uint8)[sites] for sequence in data.sequences)
    return Alignment(data.taxa, [row.tobytes().decode() for row in letters], data.molecule)
