"""The data as the user wants it read, and the matrix that the first round starts from."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.models import Model, model_named, proportion
from cladewalk.core.distances.undefined import UndefinedDistanceError, saturated_under
from cladewalk.core.errors import InputError
from cladewalk.core.formulas import distance_from
from cladewalk.core.numbers import Floats, Rounding
from cladewalk.formats.sequences import as_characters, as_sequences
from cladewalk.steps.options import MOST_DECIMALS, Options


class RoundedToLimitError(UndefinedDistanceError):
    """The distances exist, but not for the proportions as they are rounded on paper."""

    last_resort = "round to more decimals, or not at all"


def as_read(dataset: Dataset, options: Options) -> Dataset:
    """Overrule what the reader took the data for."""
    if isinstance(dataset, Matrix):
        kind = options.kind if options.kind in ("distance", "similarity") else dataset.kind
        return dataset.read_as(kind, options.scale) if options.kind or options.scale else dataset
    if isinstance(dataset, Characters):
        return _as_alignment(dataset, options) if options.kind == "alignment" else dataset
    if options.kind == "characters":
        return as_characters(dataset.taxa, dataset.sequences, dataset.reading)
    if options.molecule in (None, dataset.molecule):
        return dataset
    return Alignment(dataset.taxa, dataset.sequences, options.molecule, dataset.reading)


def _as_alignment(table: Characters, options: Options) -> Alignment:
    if (sequences := as_sequences(table)) is None:
        raise InputError(
            "Sequences have one letter at each site, and this table has words. Read it as characters."
        )
    return Alignment(table.taxa, sequences, options.molecule, table.reading)


def top_of_scale(dataset: Dataset) -> float | None:
    """A taxon's similarity to itself, if the data gives similarities."""
    if isinstance(dataset, Matrix) and dataset.kind == "similarity":
        return dataset.self_similarity
    return 100.0 if isinstance(dataset, Characters) else None


def in_view(dataset: Dataset, options: Options, view: Literal["distance", "similarity"]) -> Options:
    """Rounding on paper follows the scale: whole percents are distances with two decimals."""
    if options.paper is None or view == options.view:
        return replace(options, view=view)
    shift = round(math.log10(top_of_scale(dataset) or 1)) * (1 if view == "distance" else -1)
    return replace(options, view=view, paper=min(max(options.paper + shift, 0), MOST_DECIMALS))


def starts_as_given(dataset: Dataset, options: Options, paper: Rounding) -> bool:
    """Whether the first round works on the very numbers that were read."""
    is_matrix = isinstance(dataset, Matrix) and (paper.similarity is not None or dataset.kind == "distance")
    return is_matrix and options.model in (None, "p")


def model_of(alignment: Alignment, options: Options) -> Model:
    return model_named(options.model or alignment.default_model)


def raw_proportions(alignment: Alignment, options: Options, paper: Rounding) -> dict[str, Floats]:
    """By the kind of their keys: P and Q if the model takes those, or else p."""
    counts = alignment.counts(options.gaps)
    changes = {"p": counts.differences}
    if model_of(alignment, options).takes == "PQ":
        changes = {"ts": counts.transitions, "tv": counts.transversions}
    return {kind: paper(proportion(count, counts.compared)) for kind, count in changes.items()}


def starting_distances(dataset: Dataset, options: Options, paper: Rounding) -> Floats:
    """On paper, whatever was computed on the way is rounded. Numbers that were given never are."""
    distances = dataset.distances(options.model, options.gaps)
    if paper.decimals is None or starts_as_given(dataset, options, paper):
        return distances
    if isinstance(dataset, Alignment):
        if (model := model_of(dataset, options)).takes != "table":
            distances = model(*raw_proportions(dataset, options, paper).values())
        if (undefined := np.isnan(distances)).any():
            cause = f"rounding as on paper takes the proportions to the limit, and {saturated_under(model)}"
            raise RoundedToLimitError(dataset.taxa, undefined, cause)
    elif not (dataset.kind == "distance" or paper.similarity):
        are_given = isinstance(dataset, Matrix) and dataset.self_similarity == 1
        distances = distance_from(dataset.similarities() if are_given else paper(dataset.similarities()))
    rounded: Floats = paper(distances)
    return rounded
