"""A table of distances or similarities between taxa."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.models import MODELS, check_gaps, model_named
from cladewalk.core.distances.undefined import Remedy, UndefinedDistanceError, saturated_under
from cladewalk.core.errors import InputError
from cladewalk.core.formulas import distance_from, normalised
from cladewalk.core.limits import LARGEST_VALUE, SMALLEST_SCALE, SMALLEST_VALUE, check_taxa, check_taxon_count
from cladewalk.core.numbers import Floats, plain_decimal, without_noise


@dataclass(frozen=True, eq=False)
class Matrix:
    taxa: tuple[str, ...]
    values: Floats  # symmetric, with zeros on the diagonal whatever the kind
    kind: Literal["distance", "similarity"] = "distance"
    scale: float | None = None  # a taxon's similarity to itself, if the diagonal or the user gave it
    fractions: Mapping[tuple[int, int], str] = field(default_factory=dict)  # {(0, 1): "2/6"}, row < column
    reading: Reading = field(default_factory=Reading)

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", checked_distances(self.values, self.taxa))
        if self.kind == "similarity" and not SMALLEST_SCALE <= self.self_similarity <= LARGEST_VALUE:
            raise InputError(
                f"A taxon’s similarity to itself is {self.self_similarity:g}. "
                f"It must be a number from {SMALLEST_SCALE:g} to {LARGEST_VALUE:g}."
            )
        if self.kind == "similarity" and self.values.max() > self.self_similarity:
            i, j = np.argwhere(self.values > self.self_similarity)[0].tolist()
            raise InputError(
                f"Row {self.taxa[i]}, column {self.taxa[j]} holds {plain_decimal(self.values[i, j])}, but no "
                f"similarity can exceed {plain_decimal(self.self_similarity)}, that of a taxon to itself. "
                "Correct it, or put the top of the scale on the diagonal.",
                cells=[(i, j)],
            )

    @property
    def self_similarity(self) -> float:
        return self.scale or (1.0 if self.values.max() <= 1 else 100.0)

    def read_as(self, kind: Literal["distance", "similarity"], scale: float | None = None) -> "Matrix":
        """The same numbers, understood as the user says."""
        return replace(
            self, kind=kind, scale=scale or self.scale, reading=replace(self.reading, assumed=False)
        )

    def similarities(self) -> Floats:
        """Give the similarities on a scale from 0 to 1."""
        shares: Floats = normalised(self.values, self.self_similarity)
        np.fill_diagonal(shares, 1)
        return shares

    @property
    def models(self) -> tuple[str, ...]:
        """The names of the models that apply, if the values can be raw proportions of differing sites."""
        if self.kind == "similarity" or self.values.max() > 1:
            return ()
        return tuple(name for name, model in MODELS.items() if model.takes == "p" and model.molecules)

    def distances(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        """With a model, the values are taken as raw proportions of differing sites, and corrected."""
        check_gaps(gaps)
        if model is None or model == "p":
            if self.kind == "distance":
                return self.values
            distances: Floats = without_noise(distance_from(self.similarities()))
            return distances
        chosen = model_named(model)
        if self.kind == "similarity":
            raise InputError(
                f"The model {model} corrects distances, and these are similarities. Choose no model."
            )
        if chosen.takes != "p" or not chosen.molecules:
            raise InputError(
                f"The model {model} needs the sequences or characters. "
                "Give those, or choose jc69 or no model."
            )
        if self.values.max() > 1:
            i, j = np.argwhere(self.values > 1)[0].tolist()
            raise InputError(
                f"The model {model} needs proportions from 0 to 1, but row {self.taxa[i]}, "
                f"column {self.taxa[j]} holds {plain_decimal(self.values[i, j])}. "
                "Divide by the number of sites, or choose no model.",
                cells=[(i, j)],
            )
        distances = chosen(self.values)
        if (undefined := np.isnan(distances)).any():
            raise UndefinedDistanceError(
                self.taxa, undefined, saturated_under(chosen), [Remedy("p", gaps)], gaps
            )
        return distances


def checked_distances(distances: ArrayLike, taxa: Sequence[str]) -> Floats:
    """Give an exactly symmetric copy, or name the first cell that no distance matrix can hold."""
    check_taxon_count(len(taxa))
    try:
        matrix = np.asarray(distances, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError("The matrix must hold only numbers, in rows of equal length.") from None
    if matrix.shape != (len(taxa), len(taxa)):
        raise InputError(
            f"{len(taxa)} taxa need a {len(taxa)} × {len(taxa)} matrix, not shape {matrix.shape}."
        )
    check_taxa(taxa)

    def cell(i: int, j: int) -> str:
        return f"{taxa[i]}, column {taxa[j]} holds {matrix[i, j]:.15g}"

    usable = (matrix <= LARGEST_VALUE) & ((matrix >= SMALLEST_VALUE) | (matrix == 0))
    if not usable.all():
        i, j = np.argwhere(~usable)[0].tolist()
        bounds = f"0 or a number from {SMALLEST_VALUE:g} to {LARGEST_VALUE:g}"
        raise InputError(
            f"Row {cell(i, j)}. It must be {'0 or more' if matrix[i, j] < 0 else bounds}.", cells=[(i, j)]
        )
    if matrix.diagonal().any():
        i = np.flatnonzero(matrix.diagonal()).item(0)
        raise InputError(f"Row {cell(i, i)}, but a taxon’s distance to itself must be 0.", cells=[(i, i)])
    if (matrix == matrix.T).all():
        return matrix + 0.0  # a copy, with no negative zero
    if (unequal := ~np.isclose(matrix, matrix.T, rtol=1e-9, atol=0)).any():
        i, j = np.argwhere(unequal)[0].tolist()
        raise InputError(
            f"Row {cell(i, j)}, but row {cell(j, i)}. "
            "Make the two equal, or keep only one half of the table.",
            cells=[(i, j), (j, i)],
        )
    upper = np.triu(matrix)
    return upper + upper.T
