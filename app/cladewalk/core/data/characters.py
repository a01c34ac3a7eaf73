"""A table of traits: one row a taxon, one column a character."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.models import check_gaps, proportion
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxa
from cladewalk.core.numbers import Floats, Indices

MISSING_STATES = ("", "?", "-")


@dataclass(frozen=True, eq=False)
class Characters:
    """A table of taxa by characters. Any words or symbols are states, whatever their case.

    >>> table = Characters(("cat", "eel"), ("legs", "blood", "fur"), (("4", "red", "yes"), ("0", "Red", "?")))
    >>> table.codes.tolist(), table.similarities().item(0, 1)
    ([[0, 0, 0], [1, 0, -1]], 0.5)
    """

    taxa: tuple[str, ...]
    names: tuple[str, ...]  # of the characters
    states: tuple[tuple[str, ...], ...]  # by taxon, as written
    reading: Reading = field(default_factory=Reading)
    kind: ClassVar[Literal["characters"]] = "characters"

    def __post_init__(self) -> None:
        check_taxa(self.taxa)
        check_site_count(len(self.names), "characters")
        if len(self.states) != len(self.taxa):
            raise InputError(f"{len(self.taxa)} taxa need as many rows of states, not {len(self.states)}.")
        for taxon, row in zip(self.taxa, self.states, strict=True):
            if len(row) != len(self.names):
                raise InputError(
                    f"{taxon} has {len(row)} states, but there are {len(self.names)} characters. "
                    "Give one state for each, with ? where it is unknown."
                )

    @cached_property
    def codes(self) -> Indices:
        """Each character's states, numbered from 0 in order of first appearance; −1 where missing."""
        return np.array([_numbered(column) for column in zip(*self.states, strict=True)]).T.copy()

    @cached_property
    def compared(self) -> Indices:
        """For each pair, the characters that are known in both."""
        known = (self.codes >= 0).astype(np.float32)
        return (known @ known.T).astype(np.intp)

    @cached_property
    def matches(self) -> Indices:
        # A character may have as many states as there are taxa, so compare rows rather than each state.
        codes = self.codes.astype(np.int16)
        matching = (np.packbits(codes == row, axis=1) for row in np.where(codes < 0, -2, codes))
        return np.array([np.bitwise_count(bits).sum(axis=1, dtype=np.intp) for bits in matching])

    def similarities(self) -> Floats:
        """Give similarities from 0 to 1, and NaN for a pair with no character known in both."""
        with np.errstate(invalid="ignore"):
            shares: Floats = proportion(self.matches, self.compared)
        np.fill_diagonal(shares, 1)
        return shares

    def distances_or_nan(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        check_gaps(gaps)
        if model is not None:
            raise InputError(f"The model “{model}” cannot apply to a table of characters. Choose no model.")
        if gaps == "complete" and self.codes.min() < 0:
            raise InputError("Missing characters are always left out pair by pair. Choose pairwise deletion.")
        # This is 1 − similarity, without the noise that subtracting would leave in a small distance.
        with np.errstate(invalid="ignore"):
            distances: Floats = proportion(self.compared - self.matches, self.compared)
        np.fill_diagonal(distances, 0)
        return distances

    def distances(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        distances = self.distances_or_nan(model, gaps)
        if (undefined := np.isnan(distances)).any():
            raise UndefinedDistanceError(self.taxa, undefined, "no character is known in both")
        return distances


def _numbered(column: tuple[str, ...]) -> list[int]:
    numbers: dict[str, int] = {}
    code_of = {}
    for written in dict.fromkeys(column):
        state = " ".join(written.casefold().split())
        code_of[written] = -1 if state in MISSING_STATES else numbers.setdefault(state, len(numbers))
    return [code_of[written] for written in column]
