"""Distances between rows of measurements, by name.

Each is a sum over the columns and then a last operation. As in `formulas`, the functions compute on arrays
and give the equation that is shown on terms.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import Value


def z_score(value: Value, mean: Value, deviation: Value) -> Value:
    return (value - mean) / deviation


def sample_deviation(summed_squares: Value, count: Value) -> Value:
    return np.sqrt(summed_squares / (count - 1))


@dataclass(frozen=True)
class Metric:
    name: str
    title: str
    arithmetic: str  # stands beside the title wherever a model is chosen
    part: Callable[[Value], Value]  # what the difference in one column adds to the sum
    finish: Callable[[Value, Value], Value]  # from that sum, and the sum of both rows


EUCLIDEAN = Metric(
    "euclidean",
    "Euclidean",
    "the straight line: the root of the summed squared differences",
    lambda difference: difference**2,
    lambda total, both: np.sqrt(total),
)
MANHATTAN = Metric("manhattan", "Manhattan", "the sum of the differences", abs, lambda total, both: total)
BRAY_CURTIS = Metric(
    "bray-curtis",
    "Bray–Curtis",
    "for counts: the summed differences as a share of all that was counted",
    abs,
    lambda total, both: total / both,
)
METRICS = {metric.name: metric for metric in (EUCLIDEAN, MANHATTAN, BRAY_CURTIS)}


def metric_named(name: str | None) -> Metric:
    if name is not None and name not in METRICS:
        raise InputError(
            f"The model {name} cannot apply to measurements. Choose from {', '.join(METRICS)}.",
            options=["model"],
        )
    return METRICS[name or EUCLIDEAN.name]
