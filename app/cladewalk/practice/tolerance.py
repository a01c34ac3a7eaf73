"""Which numbers count as a right answer."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from cladewalk.core.numbers import round_half_up
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.terms import Quantity, Term, evaluate, quantities_in
from cladewalk.steps.walkthrough import Walkthrough


class Span(NamedTuple):
    """The results that sound working can reach, and the decimals that they are asked to."""

    low: float
    high: float
    places: int

    def holds(self, value: float) -> bool:
        """
        >>> [Span(0.625, 0.625, 2).holds(value) for value in (0.61, 0.62, 0.625, 0.63, 0.634, 0.64)]
        [False, True, True, True, True, False]
        """
        half = 0.500001 * 10.0**-self.places
        if not self.low - 2 * half <= value <= self.high + 2 * half:
            return False
        low, given, high = (round_half_up(number, self.places) for number in (self.low, value, self.high))
        return self.low - half <= value <= self.high + half or bool(low <= given <= high)


def span_of(walk: Walkthrough, working: Working, asked: Collection[Key], places: int) -> Span:
    """Allow for any reading of the formula, on any mix of exact and rounded numbers.

    A student may also carry on from their own rounded answer to another of the values `asked`.
    """

    def usable(quantity: Quantity) -> set[float]:
        values = {quantity.value, walk.show.rounded(quantity.value)[0]}
        match quantity.cells:
            case [key] if (key in asked or key.kind == "share") and (earlier := walk.working(key)):
                ends = span_of(walk, earlier, asked, places)[:2]
                values.update(ends, (float(round_half_up(end, places)) for end in ends if key in asked))
            case [Key("d"), _, *_] as cells:  # a long sum, given as its total
                values.add(sum(walk.show.rounded(walk.value(cell))[0] for cell in cells))
        return values

    reached = [working.value]
    for equation in working.equations:
        term = equation.term
        choices = {quantity: usable(quantity) for quantity in quantities_in(term)}
        # Rounding may take a logarithm's argument or a divisor to 0.
        with suppress(ValueError, ZeroDivisionError):
            # Every formula moves one way with each of its numbers, so the extremes can be found one by one.
            ranked = {
                quantity: sorted((evaluate(term, {quantity: value}), value) for value in values)
                for quantity, values in choices.items()
                if len(values) > 1
            }
            for end in (0, -1):
                extremes: dict[Term, float] = {quantity: pairs[end][1] for quantity, pairs in ranked.items()}
                reached.append(evaluate(term, extremes))
    return Span(min(reached), max(reached), places)
