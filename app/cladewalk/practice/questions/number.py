"""A question that is answered with a number, or with the arithmetic that gives it."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from cladewalk.core.numbers import plain_decimal, round_half_up
from cladewalk.core.wording import counted, quoted
from cladewalk.practice.arithmetic import read_number
from cladewalk.practice.tolerance import Span
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer, one_each
from cladewalk.steps.number_format import written
from cladewalk.steps.question import Hint, Judgement, Question

COUNT_PLACES = 6  # to which a count must be right
_THOUSANDS = re.compile(r"(?<=\d)[,.\s](?!000)(?=\d{3}\b)")
_NEAR_MISS = "That is close, so it may be rounding: keep {decimals} or more as you work."


@dataclass(frozen=True)
class NumberQuestion(Question):
    widget = "number.html"

    key: str
    name: str
    value: float
    span: Span  # for a student who has no answers of their own to go on from
    wrong_answers: Sequence[WrongAnswer] = ()
    working: Working | None = None
    needs: Sequence[str] = ()
    own_span: Callable[[Mapping[str, str]], Span] | None = None  # for one with these accepted answers
    hundred_percent: float = 1
    is_count: bool = False  # then 10,395 is no decimal

    @property
    def equation(self) -> Equation | None:
        return self.working.equations[0] if self.working else None

    @property
    def cells(self) -> list[Key]:
        return [self.working.key] if self.working else []

    @property
    def solution(self) -> str:
        result = f"{self.equation.result_sign} {self.equation.result}" if self.equation else f"= {self.value}"
        return f"Go on from {self.name} {result}."

    @property
    def hint(self) -> Hint:
        return Hint(self.working.hint, self.working.sources) if self.working else Hint("", {})

    @property
    def decimals(self) -> str:
        return counted(self.span.places, "decimal")

    def read(self, text: str) -> float | None:
        return read_number(_THOUSANDS.sub("", text) if self.is_count else text, self.hundred_percent)

    def judge(self, text: str, accepted: Mapping[str, str]) -> Judgement:
        if (given := self.read(text)) is None:
            return Judgement("unreadable", _unreadable(text))
        span = self.span
        if not span.holds(given) and self.own_span:
            own = self.own_span(accepted)
            span = Span(min(span.low, own.low), max(span.high, own.high), span.places)
        if span.holds(given):
            return Judgement("right")
        slack = span.high - span.low  # rounded numbers shift a mistake about as much as the right value
        matches = one_each(
            wrong
            for wrong in self.wrong_answers
            if isinstance(value := wrong.value, float | int)
            and Span(value - slack, value + slack, span.places).holds(given)
        )
        if not matches and is_rough(text, given, span):
            return Judgement("rough", f"{text} is rounded too far. Give {self.decimals}.")
        remark = _NEAR_MISS.format(decimals=self.decimals) if self._is_near(given, span) else ""
        return Judgement("wrong", remark, matches, bool(remark) or _is_slip(given, self.value, span.places))

    def tempting(self) -> Iterable[str]:
        return (f"{wrong.value:f}" for wrong in self.wrong_answers)

    def quoted(self, text: str) -> str:
        """Arithmetic is followed by what it comes to."""
        value, text = self.read(text), text.replace("-", "−")
        if value is None or not text.strip("−0123456789.,"):
            return text
        places = self.span.places + 1
        sign = "=" if math.isclose(value, round(value, places)) else "≈"
        return f"{text} {sign} {written(value, places)}"

    def about(self, sentence: str) -> str:
        return f"{self.name}: {sentence}"

    def are_same(self, text: str, other: str) -> bool:
        return self.read(text) == self.read(other)

    def _is_near(self, given: float, span: Span) -> bool:
        """Within a few units of the last decimal, or what rounding to one decimal fewer could do."""
        miss, unit = max(span.low - given, given - span.high), 10.0**-span.places
        return not self.is_count and (miss < 2.5 * unit or miss < min(9.5 * unit, abs(self.value) / 20))


def _unreadable(text: str) -> str:
    if "log" in text.lower():
        return f"{quoted(text)} cannot be read as a number. Write a logarithm like ln(0.8)."
    return f"{quoted(text)} cannot be read as a number. Write it like 0.25, 1/4 or (2 + 3) / 2."


def is_rough(text: str, given: float, span: Span) -> bool:
    """Right, but written one decimal short. With a single digit it could as well be a guess."""
    places = span.places - 1
    is_short = places >= 0 and not re.search(rf"[.,]\d{{{span.places}}}", text)
    if not is_short or given != round_half_up(given, places) or abs(given) * 10**places < 10:
        return False
    return bool(round_half_up(span.low, places) <= given <= round_half_up(span.high, places))


def _is_slip(given: float, right: float, places: int) -> bool:
    """Whether a slip in one digit or one carry, or two digits swapped, could give this answer.

    >>> [_is_slip(given, 128, 1) for given in (127, 138, 131, 182, 64, 113)]
    [True, True, True, True, False, False]
    """
    ours, theirs = (plain_decimal(float(round_half_up(value, places))) for value in (right, given))
    swaps = (ours[:at] + ours[at + 1] + ours[at] + ours[at + 2 :] for at in range(len(ours) - 1))
    miss = round(abs(float(theirs) - float(ours)), places)
    is_one_digit = len(plain_decimal(miss).replace(".", "").strip("0")) == 1
    return theirs in swaps or (is_one_digit and miss <= abs(right) / 5)
