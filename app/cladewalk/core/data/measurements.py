"""A table of numbers: one row a taxon, one column a variable."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

import numpy as np

from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.metrics import (
    BRAY_CURTIS,
    METRICS,
    Metric,
    metric_named,
    sample_deviation,
    z_score,
)
from cladewalk.core.distances.models import check_gaps
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.core.limits import LARGEST_VALUE, check_site_count, check_taxa
from cladewalk.core.numbers import EXACT, Floats, Rounding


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

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(name for name in METRICS if name != BRAY_CURTIS.name or self.values.min() >= 0)

    def standardised(self, paper: Rounding = EXACT) -> tuple[Floats, Floats, Floats]:
        """Each variable's mean and sample standard deviation, and the scores: all 0 where the taxa agree."""
        varies = np.ptp(self.values, axis=0) > 0
        means = np.where(varies, paper(self.values.mean(axis=0)), self.values[0])
        deviations = paper(sample_deviation(np.square(self.values - means).sum(axis=0), len(self.taxa)))
        if (lost := varies & (deviations == 0)).any():
            raise InputError(
                f"The standard deviation of {self.names[lost.argmax()]} rounds to 0. Keep more decimals.",
                options=["paper"],
            )
        return means, deviations, paper(z_score(self.values, means, np.where(varies, deviations, 1)))

    def distances(
        self,
        model: str | None = None,
        gaps: str = "pairwise",
        *,
        standardise: bool = False,
        paper: Rounding = EXACT,
    ) -> Floats:
        """`paper` rounds the numbers on the way to the scores."""
        check_gaps(gaps)
        if (metric := metric_named(model)) is BRAY_CURTIS:
            self._check_counts(standardise)
        distances = pairwise(self.standardised(paper)[2] if standardise else self.values, metric)
        if (undefined := np.isnan(distances)).any():
            raise UndefinedDistanceError(self.taxa, undefined, "nothing was counted in either")
        return distances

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
    """A row at a time, so that memory stays that of the table.

    Decimals are subtracted as whole numbers. The noise in 52.5201 − 52.52 would hide a tie.
    """
    shifts = (10.0**decimals for decimals in range(10))
    shift = next((shift for shift in shifts if (np.rint(rows * shift) / shift == rows).all()), None)
    shifted = np.rint(rows * shift) if shift else rows
    upper, totals = np.zeros((len(rows), len(rows))), rows.sum(axis=1)
    with np.errstate(invalid="ignore"):
        for i, row in enumerate(shifted):
            summed = metric.part(row - shifted[i + 1 :]).sum(axis=1) / metric.part(shift or 1)
            upper[i, i + 1 :] = metric.finish(summed, totals[i] + totals[i + 1 :])
    return upper + upper.T
