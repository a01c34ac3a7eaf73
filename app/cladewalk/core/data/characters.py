"""A table of traits: one row a taxon, one column a character."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.data.presences import presence_codes
from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.models import check_gaps, proportion
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxa
from cladewalk.core.numbers import Floats, Indices
from cladewalk.core.wording import quoted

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
    noun: ClassVar[str] = "character"
    models: ClassVar[tuple[str, ...]] = ("p", "differences", "jaccard")
    missing_states: ClassVar[tuple[str, ...]] = MISSING_STATES
    nothing_to_compare: ClassVar[str] = "no character is known in both"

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
        return np.array(
            [_numbered(column, self.missing_states) for column in zip(*self.states, strict=True)]
        ).T.copy()

    @cached_property
    def compared(self) -> Indices:
        """For each pair, the characters that are known in both."""
        return _in_both(self.codes >= 0)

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

    def counted_for(self, model: str | None, gaps: str = "pairwise") -> "Characters":
        """The table with the codes, matches and characters compared that these options mean."""
        check_gaps(gaps)
        if model not in (None, *self.models):
            raise InputError(
                f"The model {quoted(str(model))} cannot apply to a table of characters. "
                f"Choose from {', '.join(self.models)}."
            )
        if gaps == "complete" and self.codes.min() < 0:
            raise InputError("Missing characters are always left out pair by pair. Choose pairwise deletion.")
        if model == "jaccard":
            return self._presences
        return self._with_gaps if gaps == "state" else self

    def distances_or_nan(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        table = self.counted_for(model, gaps)
        differences = table.compared - table.matches
        # This is 1 − similarity, without the noise that subtracting would leave in a small distance.
        with np.errstate(invalid="ignore"):
            distances: Floats = proportion(differences, table.compared)
        if model == "differences":
            distances = np.where(table.compared > 0, differences, np.nan)
        np.fill_diagonal(distances, 0)
        return distances

    def distances(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        distances = self.distances_or_nan(model, gaps)
        if (undefined := np.isnan(distances)).any():
            raise UndefinedDistanceError(
                self.taxa, undefined, self.counted_for(model, gaps).nothing_to_compare
            )
        return distances

    @cached_property
    def _presences(self) -> "Characters":
        return _Presences(self.taxa, self.names, self.states, self.reading)

    @cached_property
    def _with_gaps(self) -> "Characters":
        return _WithGaps(self.taxa, self.names, self.states, self.reading)


class _WithGaps(Characters):
    missing_states = ("", "?")


class _Presences(Characters):
    """Only what is present in one of a pair, or in both, is compared (Jaccard 1901)."""

    nothing_to_compare = "nothing is present in either"

    @cached_property
    def codes(self) -> Indices:
        code_of = presence_codes(self.taxa, self.names, self.states)
        return np.array([[code_of[state] for state in row] for row in self.states])

    @cached_property
    def compared(self) -> Indices:
        return _in_both(self.codes >= 0) - _in_both(self.codes == 0)

    @cached_property
    def matches(self) -> Indices:
        return _in_both(self.codes == 1)


def _in_both(cells: NDArray[np.bool_]) -> Indices:
    marks = cells.astype(np.float32)
    return (marks @ marks.T).astype(np.intp)


def spelling(state: str) -> str:
    """What two ways of writing one state have in common."""
    return " ".join(state.casefold().split())


def _numbered(column: tuple[str, ...], missing: tuple[str, ...]) -> list[int]:
    numbers: dict[str, int] = {}
    code_of = {}
    for written in dict.fromkeys(column):
        state = spelling(written)
        code_of[written] = -1 if state in missing else numbers.setdefault(state, len(numbers))
    return [code_of[written] for written in column]
