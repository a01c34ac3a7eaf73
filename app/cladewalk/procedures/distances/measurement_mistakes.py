"""Mistakes on the way from measurements to the distances."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cladewalk.core.data.measurements import Measurements
from cladewalk.core.distances.metrics import BRAY_CURTIS, EUCLIDEAN, Metric
from cladewalk.core.numbers import Floats
from cladewalk.procedures.distances import kinds
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.mistakes import Catalog, WrongAnswer


class AtMeasurements(NamedTuple):
    table: Measurements
    rows: Floats  # the measurements, or their scores
    metric: Metric
    key: Key
    value_of: Callable[[Key], float]

    @property
    def right(self) -> float:
        return self.value_of(self.key)

    @property
    def differences(self) -> Floats:
        first, second = self.key.at
        differences: Floats = self.rows[first] - self.rows[second]
        return differences


CATALOG: Catalog[AtMeasurements] = Catalog()


@CATALOG.add(
    "root-forgotten",
    "Square root left out",
    "The last step is to take the root.",
    at=[ENTRY, kinds.DEVIATION],
)
def root_forgotten(at: AtMeasurements) -> Iterator[WrongAnswer]:
    if at.key.kind == kinds.DEVIATION or at.metric is EUCLIDEAN:
        yield WrongAnswer(at.right**2, "$answer is the number under the root.")


@CATALOG.add(
    "other-metric",
    "Euclidean and Manhattan mixed up",
    "A Euclidean distance adds squares and takes the root. The others add the differences themselves.",
    at=[ENTRY],
)
def other_metric(at: AtMeasurements) -> Iterator[WrongAnswer]:
    if at.metric is EUCLIDEAN:
        yield WrongAnswer(float(abs(at.differences).sum()), "$answer is the Manhattan distance.")
    else:
        yield WrongAnswer(math.hypot(*at.differences), "$answer is the Euclidean distance.")


@CATALOG.add(
    "signs-kept",
    "Signs of differences kept",
    "Every difference counts as positive, or they cancel.",
    at=[ENTRY],
)
def signs_kept(at: AtMeasurements) -> Iterator[WrongAnswer]:
    if at.metric is not EUCLIDEAN:
        both = at.rows[list(at.key.at)].sum()
        cancelled = float(at.metric.finish(abs(at.differences.sum()), both))
        yield WrongAnswer(cancelled, "$answer lets differences with opposite signs cancel.")


@CATALOG.add(
    "total-forgotten",
    "Not divided by the total count",
    "Bray–Curtis is a share of all that was counted in the two taxa.",
    at=[ENTRY],
)
def total_forgotten(at: AtMeasurements) -> Iterator[WrongAnswer]:
    if at.metric is BRAY_CURTIS:
        yield WrongAnswer(float(abs(at.differences).sum()), "$answer is only the sum of the differences.")


@CATALOG.add(
    "not-standardised", "Measurements used for scores", "The distances are between the scores z.", at=[ENTRY]
)
def not_standardised(at: AtMeasurements) -> Iterator[WrongAnswer]:
    if at.rows is not at.table.values:
        unscaled = at.table.distances(at.metric.name).item(at.key.at)
        yield WrongAnswer(unscaled, "$answer comes from the values as they were measured.")


@CATALOG.add(
    "divided-by-n",
    "Divided by n, not n − 1",
    "The standard deviation of a sample divides by one less than the number of taxa.",
    at=[kinds.DEVIATION],
)
def divided_by_n(at: AtMeasurements) -> Iterator[WrongAnswer]:
    count = len(at.rows)
    yield WrongAnswer(at.right * math.sqrt((count - 1) / count), "$answer divides by all the taxa.")


@CATALOG.add(
    "only-centred",
    "Not divided by the standard deviation",
    "Subtract the mean, and then divide by s.",
    at=[kinds.SCORE],
)
def only_centred(at: AtMeasurements) -> Iterator[WrongAnswer]:
    centred = at.table.values.item(at.key.at) - at.value_of(kinds.MEAN(at.key.at[1]))
    yield WrongAnswer(centred, "$answer is only the difference from the mean.")
