"""The working behind each variable's mean and standard deviation, and behind the scores."""

from typing import ClassVar

from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.short_names import leading_words
from cladewalk.core.distances.metrics import sample_deviation, z_score
from cladewalk.core.numbers import Floats, Rounding
from cladewalk.procedures.distances import kinds
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import Key
from cladewalk.steps.names import Names
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Options
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, evaluate, named_sum

_MOST_SPELLED_OUT = 3  # taxa whose subtractions are written under a root


class Standardising:
    SYMBOLS: ClassVar[dict[str, str]] = {kinds.MEASUREMENT: "v", kinds.MEAN: "mean", kinds.DEVIATION: "s"}

    def __init__(self, table: Measurements, names: Names, options: Options) -> None:
        self.table, self.names, self.options = table, names, options
        means, deviations, self.z = table.standardised(Rounding(options.paper))
        self.values: dict[str, Floats] = {
            kinds.MEASUREMENT: table.values,
            kinds.MEAN: means,
            kinds.DEVIATION: deviations,
            kinds.SCORE: self.z,
        }

    def format_of(self, key: Key) -> NumberFormat:
        """Each variable has its own units, which its scores have lost."""
        column = self.values[kinds.SCORE if key.kind == kinds.SCORE else kinds.MEASUREMENT][:, key.at[-1]]
        return NumberFormat.suiting(column, self.options.decimals).keeping(self.options.paper)

    def is_exact(self, key: Key) -> bool:
        return self.format_of(key).is_exact(self.values[key.kind].item(key.at))

    def working(self, key: Key) -> Working | None:
        shape = self.values[key.kind].shape if key.kind in self.values else ()
        is_within = len(key.at) == len(shape) and all(i < size for i, size in zip(key.at, shape, strict=True))
        if not is_within or key.kind == kinds.MEASUREMENT:
            return None
        *tips, column = key.at
        of = (*self.names.of(tips), leading_words(self.table.names[column], 16))
        subject = Quantity(
            Name(self.SYMBOLS.get(key.kind, "z"), of), self.values[key.kind].item(key.at), [key]
        )
        equation = Equation(subject, self._term(key), self.format_of(key), self.options.paper)
        step = kinds.STANDARDISE if key.kind == kinds.SCORE else kinds.SUMMARISE
        return Working(key, subject.value, (equation,), step.name)

    def _term(self, key: Key) -> Term:
        column, count = key.at[-1], Quantity(Name("n"), len(self.table.taxa))
        mean, deviation = self._quantity(kinds.MEAN(column)), self._quantity(kinds.DEVIATION(column))
        term: Term
        if key.kind == kinds.SCORE:
            value = self._quantity(kinds.MEASUREMENT(*key.at))
            term = z_score(value, mean, deviation) if deviation.value else value - mean
            return term
        values = [self._quantity(kinds.MEASUREMENT(tip, column)) for tip in range(len(self.table.taxa))]
        cells = [cell for value in values for cell in value.cells]
        if key.kind == kinds.MEAN:
            summed = Quantity(Name("Σv"), sum(value.value for value in values), cells)
            term = (named_sum(Name("Σv"), values) if len(values) <= MOST_TERMS else summed) / count
            return term
        name, squares = Name("Σ(v − mean)²"), [(value - mean) ** 2 for value in values]
        summed = Quantity(name, sum(map(evaluate, squares)), [*cells, *mean.cells])
        is_short = len(values) <= _MOST_SPELLED_OUT
        root: Term = sample_deviation(named_sum(name, squares) if is_short else summed, count)
        return root

    def _quantity(self, key: Key) -> Quantity:
        return Quantity(Name(self.SYMBOLS[key.kind]), self.values[key.kind].item(key.at), [key])
