"""A table of numbers: one row a taxon, one column a variable."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.metrics import BRAY_CURTIS, EUCLIDEAN, METRICS, Metric, metric_named, z_score
from cladewalk.core.distances.models import check_gaps
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.core.limits import LARGEST_VALUE, check_site_count, check_taxa
from cladewalk.core.numbers import Floats


@dataclass(frozen=True, eq=False)
class Measurements:
    """Every value is known.

    >>> points = Measurements(("P", "Q"), ("x", "y"), np.array([[1, 2], [4, 6]]))
    >>> points.distances().item(0, 1), points.distances("manhattan").item(0, 1)
    (5.0, 7.0)
    """

    taxa: tuple[str, ...]
    names: tuple[str, ...]  # of the variables
    values: Floats  # taxa × variables
    reading: Reading = field(default_factory=Reading)
    kind: ClassVar[Literal["measurements"]] = "measurements"
    models: ClassVar[tuple[str, ...]] = tuple(METRICS)
    default_model: ClassVar[str] = EUCLIDEAN.name

    def __post_init__(self) -> None:
        check_taxa(self.taxa)
        check_site_count(len(self.names), "variables")
        object.__setattr__(self, "values", np.asarray(self.values, np.float64) + 0.0)
        if self.values.shape != (len(self.taxa), len(self.names)):
            raise InputError("Each taxon needs one measurement of each variable.")
        self._refuse_any(
            ~(abs(self.values) <= LARGEST_VALUE),
            f"It must be a number from −{LARGEST_VALUE:g} to {LARGEST_VALUE:g}.",
        )

    @cached_property
    def means(self) -> Floats:
        means: Floats = self.values.mean(axis=0)
        return means

    @cached_property
    def deviations(self) -> Floats:
        """Each variable's sample standard deviation; exactly 0 where all taxa agree."""
        return np.where(np.ptp(self.values, axis=0) > 0, self.values.std(axis=0, ddof=1), 0.0)

    @cached_property
    def z_scores(self) -> Floats:
        """A variable that does not vary is 0 throughout, and adds to no distance."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(self.deviations > 0, z_score(self.values, self.means, self.deviations), 0.0)

    def distances_or_nan(
        self, model: str | None = None, gaps: str = "pairwise", *, standardise: bool = False
    ) -> Floats:
        check_gaps(gaps)
        if (metric := metric_named(model)) is BRAY_CURTIS:
            self._check_counts(standardise)
        if (metric, standardise) not in self._distances:
            rows = self.z_scores if standardise else self.values
            self._distances[metric, standardise] = pairwise(rows, metric)
        return self._distances[metric, standardise].copy()

    def distances(
        self, model: str | None = None, gaps: str = "pairwise", *, standardise: bool = False
    ) -> Floats:
        distances = self.distances_or_nan(model, gaps, standardise=standardise)
        if (undefined := np.isnan(distances)).any():
            raise UndefinedDistanceError(self.taxa, undefined, "nothing was counted in either")
        return distances

    @cached_property
    def _distances(self) -> dict[tuple[Metric, bool], Floats]:
        return {}

    def _check_counts(self, standardise: bool) -> None:
        if standardise:
            raise InputError(
                "Bray–Curtis needs counts, and standardising makes some of them negative. "
                "Do not standardise, or choose another model.",
                options=["standardise"],
            )
        self._refuse_any(self.values < 0, "Bray–Curtis needs counts of 0 or more. Choose another model.")

    def _refuse_any(self, faulty: np.typing.NDArray[np.bool_], advice: str) -> None:
        if faulty.any():
            i, j = np.argwhere(faulty)[0].tolist()
            raise InputError(
                f"Row {self.taxa[i]}, column {self.names[j]} holds {self.values[i, j]:.15g}. {advice}",
                cells=[(i, j)],
            )


def pairwise(rows: Floats, metric: Metric) -> Floats:
    """A row at a time, so that memory stays that of the table."""
    upper, totals = np.zeros((len(rows), len(rows))), rows.sum(axis=1)
    with np.errstate(invalid="ignore"):
        for i, row in enumerate(rows):
            parts = metric.part(row, rows[i + 1 :])
            upper[i, i + 1 :] = metric.finish(parts.sum(axis=1), totals[i] + totals[i + 1 :])
    return upper + upper.T
