"""Which numbers count as a right answer.

An answer is right if it follows, by the right formula, from exact values, from those on screen, or from the
student’s own accepted answers, however many steps back. Anything worked out on the way may be rounded to the
decimals that the page calls enough.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from cladewalk.core.numbers import round_half_up
from cladewalk.practice.arithmetic import read_number
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.terms import Quantity, Term, evaluate, quantities_in, signs_in
from cladewalk.steps.walkthrough import Walkthrough

Enough: TypeAlias = Callable[[str], int]  # the decimals that the step of this name calls enough
Workings: TypeAlias = Callable[[Key], Working | None]

# Rounding may take a logarithm’s argument or a divisor to 0.
_UNDEFINED = ValueError, ZeroDivisionError
# A student may round quotients alone, or roots and logarithms too.
_ROUNDED_ON_THE_WAY = ("/",), ("/", "√", "ln")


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

    def holds_rounded(self, value: float) -> bool:
        """Whether a value would pass, in full or written to the decimals that are asked for."""
        is_near = self.low - 2 * 10.0**-self.places <= value <= self.high + 2 * 10.0**-self.places
        return is_near and (self.holds(value) or self.holds(round_half_up(value, self.places)))


def span_of(
    value: float,
    terms: Iterable[Term],
    places: int,
    usable: Callable[[Quantity], set[float]] = lambda quantity: {quantity.value},
    *,
    rounds_quotients: bool = True,
) -> Span:
    """What any of these readings of a formula gives, on any mix of the values usable for its quantities."""
    reached = [value]
    for term in terms:
        signs_used = set(signs_in(term)) if rounds_quotients else set()
        roundings = {tuple(sign for sign in signs if sign in signs_used) for signs in _ROUNDED_ON_THE_WAY}
        with suppress(*_UNDEFINED):
            # Every formula moves one way with each of its numbers, so the extremes can be found one by one.
            ranked = {
                quantity: sorted((evaluate(term, {quantity: each}), each) for each in values)
                for quantity in quantities_in(term)
                if len(values := usable(quantity)) > 1
            }
            for end in (0, -1) if ranked else (0,):
                extremes: dict[Term, float] = {quantity: pairs[end][1] for quantity, pairs in ranked.items()}
                reached.append(evaluate(term, extremes))
                reached += [evaluate(term, extremes, places, signs) for signs in roundings if signs]
    return Span(min(reached), max(reached), places)


class Habit:
    """One way in which a student gets the numbers that they have not been asked for."""

    def __init__(
        self, walk: Walkthrough, working: Workings, accepted: Mapping[str, str], enough: Enough | None = None
    ) -> None:
        """This one works them out from their own answers, and with `enough` rounds each."""
        self._walk, self._working, self._accepted, self._enough = walk, working, accepted, enough
        self._reworked: dict[Key, float] = {}

    def value(self, key: Key, exact: float) -> float:
        """The student’s own answer, if there is one."""
        working = self._working(key) if self._accepted else None
        for same in (key, *(working.also if working else ())):
            if text := self._accepted.get(str(same)):
                owner = self._walk.owner(working.step) if working else self._walk.procedure
                return read_number(text, owner.hundred_percent) or 0.0
        return self._unasked(key, exact)

    def reworked(self, key: Key, exact: float) -> float:
        """A number worked out afresh from those that it comes from."""
        if key not in self._reworked:
            self._reworked[key] = exact
            if working := self._working(key):
                term = working.equations[0].term
                with suppress(*_UNDEFINED):
                    found = evaluate(term, {each: self.of(each) for each in quantities_in(term)})
                    self._reworked[key] = (
                        round_half_up(found, self._enough(working.step)) if self._enough else found
                    )
        return self._reworked[key]

    def of(self, quantity: Quantity) -> float:
        if len(quantity.cells) > 1:  # a long sum, given as its total
            return sum(self.value(cell, self._walk.procedure.value(cell)) for cell in quantity.cells)
        return self.value(quantity.cells[0], quantity.value) if quantity.cells else quantity.value

    def _unasked(self, key: Key, exact: float) -> float:
        return self.reworked(key, exact)


class Copying(Habit):
    """The habit of copying from the screen the numbers that were not asked for."""

    def _unasked(self, key: Key, exact: float) -> float:
        return self._walk.show.rounded(exact)[0]


class Exact(Habit):
    def _unasked(self, key: Key, exact: float) -> float:
        return exact


class Tolerance:
    """The spans of a walkthrough’s numbers, for a student with these accepted answers."""

    def __init__(
        self,
        walk: Walkthrough,
        working: Workings,
        accepted: Mapping[str, str],
        places: int,
        enough: Enough | None = None,
    ) -> None:
        """`working` should remember its results, as every habit asks about the same numbers."""
        self._walk, self._working, self._accepted, self._places = walk, working, accepted, places
        self._found: dict[Hashable, set[float]] = {}
        # Rounding as on paper is part of the method, and leaves the student no other.
        self._may_round = walk.options.paper is None
        self._habits: list[Habit] = [Copying(walk, working, accepted)]
        if self._may_round:
            self._habits += [Habit(walk, working, accepted, lambda _: places)]
            self._habits += [Habit(walk, working, accepted)] if accepted else []  # else it is just exact
            self._habits += [Habit(walk, working, accepted, enough)] if enough else []

    def span(self, value: float, terms: Iterable[Term]) -> Span:
        return span_of(value, terms, self._places, self._usable, rounds_quotients=self._may_round)

    def _usable(self, quantity: Quantity) -> set[float]:
        if (same := (quantity.value, *quantity.cells)) not in self._found:
            self._found[same] = self._values_for(quantity)
        return self._found[same]

    def _values_for(self, quantity: Quantity) -> set[float]:
        values = {quantity.value, self._walk.show.rounded(quantity.value)[0]}
        if len(quantity.cells) == 1 and not (self._accepted or self._working(quantity.cells[0])):
            return values  # it is data, which every habit takes as it stands
        values.update(habit.of(quantity) for habit in self._habits)
        if len(quantity.cells) == 1 and self._working(key := quantity.cells[0]):
            values.update(habit.reworked(key, quantity.value) for habit in self._habits)
            if self._may_round:
                values.update([float(round_half_up(each, self._places)) for each in values])
        return values
