"""The data as the user wants it read, and the matrix that the first round starts from."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.conversions import as_characters, as_sequences, numbers_as_states, states_as_numbers
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.distances.models import Model, model_named, proportion
from cladewalk.core.distances.undefined import UndefinedDistanceError, saturated_under
from cladewalk.core.errors import InputError
from cladewalk.core.formulas import distance_from
from cladewalk.core.numbers import TRUSTED_DIGITS, Floats, Indices, Rounding, Value, round_half_up
from cladewalk.procedures.distances import kinds
from cladewalk.steps.keys import NumberKind
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import MOST_DECIMALS, Options
from cladewalk.steps.step import Spreadsheet

_SHARES = {
    "PQ": (kinds.TRANSITIONS, kinds.TRANSVERSIONS),
    "PPQ": (kinds.PURINE_TRANSITIONS, kinds.PYRIMIDINE_TRANSITIONS, kinds.TRANSVERSIONS),
}


class RoundedToLimitError(UndefinedDistanceError):
    """The distances exist, but not for the proportions as they are rounded on paper."""

    last_resort = "round to more decimals, or not at all"


class StartingMatrix:
    """The distances that a procedure starts from, and the scale that it shows them on."""

    def __init__(self, dataset: Dataset, options: Options, takes_similarities: bool) -> None:
        self.dataset = dataset = as_read(dataset, options)
        self.options = options = options if takes_similarities else in_view(dataset, options, "distance")
        # The top of the scale if the work can be done in similarities, and again if it is.
        self.similarity_scale = (
            top_of_scale(dataset) if takes_similarities and options.model != "differences" else None
        )
        self.similarity = self.similarity_scale if options.view == "similarity" else None
        self.measure = "similarity" if self.similarity else "distance"
        self.measures = "similarities" if self.similarity else "distances"
        self.symbol = "s" if self.similarity else "d"
        self.model = model_of(dataset, options)
        self.paper = Rounding(options.paper, self.similarity)
        is_matrix = isinstance(dataset, Matrix) and (
            self.similarity is not None or dataset.kind == "distance"
        )
        self.is_as_given = is_matrix and self.model.name == "p"  # these are the very numbers that were read
        self.distances = self._distances()
        self.show = NumberFormat.suiting(self.shown(self.distances), options.decimals).keeping(options.paper)

    def shown(self, distance: Value) -> Value:
        if self.similarity is None:
            return distance
        return self.similarity * round_half_up(1 - distance, TRUSTED_DIGITS + 3)

    def spreadsheet(self) -> Spreadsheet:
        return Spreadsheet(self.dataset.taxa, self.dataset.taxa, self.shown(self.distances))

    def raw_proportions(self, alignment: Alignment) -> dict[NumberKind, Floats]:
        compared = alignment.counts(self.options.gaps).compared
        return {
            kind: self.paper(proportion(count, compared)) for kind, count in self.changes(alignment).items()
        }

    def changes(self, alignment: Alignment) -> dict[NumberKind, Indices]:
        """The counts behind the shares that the model takes, or else behind p."""
        shares = _SHARES.get(self.model.takes, (kinds.PROPORTION,))
        return dict(zip(shares, alignment.changes(self.model, self.options.gaps), strict=True))

    def _distances(self) -> Floats:
        """On paper, whatever was computed on the way is rounded. Numbers that were given never are."""
        dataset, model, paper = self.dataset, self.model, self.paper
        distances = distances_of(dataset, self.options)
        if paper.decimals is None or self.is_as_given or model.takes == "count":
            return distances
        if isinstance(dataset, Alignment):
            if model.takes != "table":
                distances = model(
                    *self.raw_proportions(dataset).values(), frequencies=dataset.base_frequencies
                )
            if (undefined := np.isnan(distances)).any():
                cause = (
                    f"rounding as on paper takes the proportions to the limit, and {saturated_under(model)}"
                )
                raise RoundedToLimitError(dataset.taxa, undefined, cause)
        elif not (
            isinstance(dataset, Measurements | Phylogeny) or dataset.kind == "distance" or paper.similarity
        ):
            are_given = isinstance(dataset, Matrix) and dataset.self_similarity == 1
            table = (
                dataset if isinstance(dataset, Matrix) else dataset.counted_for(model.name, self.options.gaps)
            )
            distances = distance_from(table.similarities() if are_given else paper(table.similarities()))
        rounded: Floats = paper(distances)
        return rounded


def distances_of(dataset: Dataset, options: Options) -> Floats:
    if isinstance(dataset, Measurements) and options.standardise:
        return dataset.distances(options.model, standardise=True, paper=Rounding(options.paper))
    return dataset.distances(options.model, options.gaps)


def as_read(dataset: Dataset, options: Options) -> Dataset:
    """Overrule what the reader took the data for."""
    if isinstance(dataset, Matrix):
        kind = options.kind if options.kind in ("distance", "similarity") else dataset.kind
        return dataset.read_as(kind, options.scale) if options.kind or options.scale else dataset
    if isinstance(dataset, Phylogeny):
        return dataset
    if isinstance(dataset, Measurements):
        return numbers_as_states(dataset) if options.kind == "characters" else dataset
    if isinstance(dataset, Characters):
        if options.kind == "measurements":
            return states_as_numbers(dataset)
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


def model_of(dataset: Dataset, options: Options) -> Model:
    """The model that corrects the proportions; `p` if none does."""
    if isinstance(dataset, Alignment):
        return dataset.chosen_model(options.model, options.gaps)
    return model_named("p" if isinstance(dataset, Measurements) else options.model or "p")
