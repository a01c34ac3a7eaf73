"""Aligned DNA or protein sequences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.models import (
    MODELS,
    MOLECULES,
    Model,
    Molecule,
    check_gaps,
    model_named,
    proportion,
)
from cladewalk.core.distances.sites import (
    BASES,
    Codes,
    SiteCounts,
    count_amino_acids,
    count_bases,
    purine_transitions,
    symmetric_tables,
    with_gaps_as_state,
)
from cladewalk.core.distances.undefined import Remedy, UndefinedDistanceError, saturated_under
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxa
from cladewalk.core.numbers import Floats, Indices

STATES: dict[Molecule, str] = {"dna": BASES, "protein": "ACDEFGHIKLMNPQRSTVWYUO"}
MISSING: dict[Molecule, str] = {"dna": "-~?NXRYSWKMBDHV", "protein": "-~?*XBZJ"}
_STRAY = -2


@dataclass(frozen=True, eq=False, init=False)
class Alignment:
    """Aligned sequences. Gaps, ? and ambiguity codes are missing data. In DNA, U counts as T.

    >>> Alignment(("A", "B"), ("ACGTACGTAC", "acgu--guau")).distances("p").item(0, 1)
    0.125
    """

    taxa: tuple[str, ...]
    sequences: tuple[str, ...] = field(repr=False)  # in upper case
    molecule: Molecule
    reading: Reading
    kind: ClassVar[Literal["alignment"]] = "alignment"
    noun: ClassVar[str] = "site"

    def __init__(
        self,
        taxa: Sequence[str],
        sequences: Sequence[str],
        molecule: Molecule | None = None,
        reading: Reading = Reading(),  # noqa: B008 (it is frozen)
    ) -> None:
        _check_shape(taxa, sequences)
        # Only ASCII has its case changed, since "ß".upper() would pass for two residues.
        upper = tuple(sequence.upper() if sequence.isascii() else sequence for sequence in sequences)
        vars(self).update(
            taxa=tuple(taxa), sequences=upper, molecule=molecule or _molecule_of(upper), reading=reading
        )
        if self.codes.min() == _STRAY:
            row, site = divmod(int(self.codes.argmin()), self.length)
            raise InputError(
                f"{taxa[row]} has “{sequences[row][site]}” at site {site + 1:,}, which is not a "
                f"{MOLECULES[self.molecule]} symbol. Correct it, or write - for a gap and ? for an unknown."
            )

    @property
    def length(self) -> int:
        return len(self.sequences[0])

    @property
    def states(self) -> tuple[str, ...]:
        """By taxon and then by site, as a table of characters has them."""
        return self.sequences

    @property
    def models(self) -> tuple[str, ...]:
        """The names of the models that apply."""
        return tuple(name for name, model in MODELS.items() if self.molecule in model.molecules)

    @property
    def default_model(self) -> str:
        return "jc69" if self.molecule == "dna" else "poisson"

    def chosen_model(self, name: str | None, gaps: str = "pairwise") -> Model:
        """No correction knows gaps as a state, so with those the default is the raw proportion."""
        model = model_named(name or ("p" if gaps == "state" else self.default_model))
        if self.molecule not in model.molecules:
            meant = MOLECULES[model.molecules[0]] if model.molecules else "presence and absence"
            raise InputError(
                f"The model {model.name} is for {meant}, and these sequences are "
                f"{MOLECULES[self.molecule]}. Choose from {', '.join(self.models)}."
            )
        if gaps == "state" and model.corrects:
            raise InputError(
                f"The model {model.name} cannot count a gap as a state. Choose p or differences.",
                options=["model", "gaps"],
            )
        return model

    @cached_property
    def codes(self) -> Codes:
        """Taxa × sites: each letter's place in `STATES` (A, C, G, T are 0 to 3), or −1 where missing."""
        code_of = {letter: code for code, letter in enumerate(STATES[self.molecule])}
        code_of = {"U": BASES.index("T")} | code_of | dict.fromkeys(MISSING[self.molecule], -1)
        table = np.array([code_of.get(chr(byte).upper(), _STRAY) for byte in range(256)], np.int8)
        codes = np.frombuffer(_as_bytes(self.sequences).translate(table.tobytes()), np.int8)
        return codes.reshape(len(self.taxa), -1)

    @cached_property
    def complete_sites(self) -> NDArray[np.bool_]:
        """Which sites are known in every sequence, and so outlast complete deletion."""
        complete: NDArray[np.bool_] = self.codes.min(axis=0) >= 0
        return complete

    @cached_property
    def gap_cells(self) -> NDArray[np.bool_]:
        """Taxa × sites: where a gap stands, rather than a letter that is unknown."""
        symbols = np.frombuffer(_as_bytes(self.sequences), np.uint8).reshape(len(self.taxa), -1)
        return np.isin(symbols, list(b"-~"))

    @cached_property
    def base_counts(self) -> Indices:
        """Of A, C, G and T in all sequences together, whatever sites are dropped."""
        return np.array([np.count_nonzero(self.codes == base) for base in range(len(BASES))])

    @property
    def base_frequencies(self) -> Floats:
        frequencies: Floats = proportion(self.base_counts, max(1, self.base_counts.sum()))
        return frequencies

    def changes(self, model: Model, gaps: str = "pairwise") -> list[Indices]:
        """The counts whose shares a model takes."""
        counts = self.counts(gaps)
        if model.takes == "PPQ":
            among_purines = purine_transitions(self._codes_kept(gaps))
            return [among_purines, counts.transitions - among_purines, counts.transversions]
        return [counts.transitions, counts.transversions] if model.takes == "PQ" else [counts.differences]

    def counts(self, gaps: str = "pairwise") -> SiteCounts:
        if gaps not in self._counts:
            count = count_bases if self.molecule == "dna" else count_amino_acids
            found = count(self._codes_kept(gaps))
            self._counts[gaps] = (
                with_gaps_as_state(found, self.codes, self.gap_cells) if gaps == "state" else found
            )
        return self._counts[gaps]

    def sites_compared(self, i: int, j: int, gaps: str = "pairwise") -> NDArray[np.bool_]:
        """Which sites count for one pair."""
        check_gaps(gaps)
        if gaps == "complete":
            return self.complete_sites
        known = self.codes[[i, j]] >= 0
        if gaps == "state":
            known |= self.gap_cells[[i, j]]
        both: NDArray[np.bool_] = known[0] & known[1]
        return both

    def table(self, i: int, j: int, gaps: str = "pairwise") -> Indices:
        """How many sites have each state in i (rows) and in j (columns): 4 × 4 for DNA, in the order ACGT."""
        size = len(STATES[self.molecule])
        first, second = self.codes[[i, j]][:, self.sites_compared(i, j, gaps)].astype(np.intp)
        return np.bincount(first * size + second, minlength=size * size).reshape(size, size)

    def distances_or_nan(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        chosen = self.chosen_model(model, gaps)
        if (chosen.name, gaps) not in self._distances:
            self._distances[chosen.name, gaps] = self._corrected(chosen, gaps)
        return self._distances[chosen.name, gaps].copy()

    def distances(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        chosen, distances = self.chosen_model(model, gaps), self.distances_or_nan(model, gaps)
        if not (undefined := np.isnan(distances)).any():
            return distances
        unshared = self.counts(gaps).compared[undefined] == 0
        causes = []
        if unshared.any():
            where = "every sequence" if gaps == "complete" else "both sequences"
            causes.append(f"no site is known in {where}")
        if not unshared.all():
            causes.append(saturated_under(chosen))
        remedies = self._remedies(chosen, gaps)
        raise UndefinedDistanceError(self.taxa, undefined, ", or ".join(causes), remedies, gaps)

    @cached_property
    def _counts(self) -> dict[str, SiteCounts]:
        return {}

    @cached_property
    def _distances(self) -> dict[tuple[str, str], Floats]:
        return {}

    def _codes_kept(self, gaps: str) -> Codes:
        check_gaps(gaps)
        return self.codes.compress(self.complete_sites, axis=1) if gaps == "complete" else self.codes

    def _corrected(self, model: Model, gaps: str) -> Floats:
        if model.takes == "table":
            upper = np.zeros((len(self.taxa), len(self.taxa)))
            upper[np.triu_indices(len(upper), 1)] = model.formula(symmetric_tables(self._codes_kept(gaps)))
            return upper + upper.T
        compared, changes = self.counts(gaps).compared, self.changes(model, gaps)
        if model.takes == "count":
            distances = np.where(compared > 0, changes[0], np.nan)
        else:
            with np.errstate(invalid="ignore"):
                shares = [proportion(count, compared) for count in changes]
            distances = model(*shares, frequencies=self.base_frequencies if model.takes == "PPQ" else None)
        np.fill_diagonal(distances, 0)
        return distances

    def _remedies(self, failed: Model, gaps: str) -> list[Remedy]:
        """Other models, or else the other way with gaps, that define every distance."""
        if gaps == "state":  # under which the most sites count, and nothing saturates
            return []
        # A count is defined wherever the raw proportion is, and is on another scale than what was asked for.
        models = [name for name in self.models if name != "differences" or name == failed.name]
        candidates = [Remedy(model, gaps) for model in models]
        if not self.complete_sites.all():
            other = "complete" if gaps == "pairwise" else "pairwise"
            unshared = np.isnan(self.distances_or_nan("p", gaps)).any()
            candidates += [Remedy(model, other) for model in (models if unshared else [failed.name])]
        return [remedy for remedy in candidates if not np.isnan(self.distances_or_nan(*remedy)).any()]


def _check_shape(taxa: Sequence[str], sequences: Sequence[str]) -> None:
    check_taxa(taxa)
    if len(sequences) != len(taxa):
        raise InputError(f"{len(taxa)} taxa need as many sequences, not {len(sequences)}.")
    for taxon, sequence in zip(taxa, sequences, strict=True):
        if len(sequence) != len(sequences[0]):
            raise InputError(
                f"{taxa[0]} has {len(sequences[0]):,} letters, but {taxon} has {len(sequence):,}. "
                "Align the sequences first, with a program such as MAFFT or Clustal Omega."
            )
    check_site_count(len(sequences[0]), "sites")


def _as_bytes(sequences: Sequence[str]) -> bytes:
    """One byte a letter. What is not ASCII turns into a mark that no alphabet has."""
    text = "".join(sequences)
    return (text if text.isascii() else re.sub(r"[^\x00-\x7f]", "!", text)).encode()


def _molecule_of(sequences: Sequence[str]) -> Molecule:
    """Tell DNA from protein by the share of plain bases, since most ambiguity codes are amino acids too."""
    symbols = _as_bytes(sequences)
    others = symbols.translate(None, b"ACGTU")
    bases = len(symbols) - len(others)

    def tally(letters: set[str]) -> int:
        return len(others) - len(others.translate(None, "".join(letters).encode()))

    telling = set(ascii_uppercase) - set("NX")  # these two pad sequences of either kind
    # A few letters that DNA cannot have, among many bases, are slips to report rather than a protein.
    needed = 0.9 if tally(telling - set(MISSING["dna"])) else 0.5
    return "dna" if bases >= needed * (bases + tally(telling)) else "protein"
