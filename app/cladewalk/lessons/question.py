"""A lesson's closing question, and its marking."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.core.numbers import round_half_up
from cladewalk.lessons.pictures import Picture
from cladewalk.practice.arithmetic import read_number
from cladewalk.practice.tolerance import Span
from cladewalk.steps.equations import Equation, equation
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.terms import Name, Quantity, Term, evaluate

SHOW = NumberFormat(decimals=2, spare=1)
_THOUSANDS = re.compile(r"(?<=\d)[,.\s](?!000)(?=\d{3}\b)")
_WHOLE_PLACES = 6  # to which a whole number must be right
_UNREADABLE = "That could not be read. Type a number, or arithmetic such as (4 + 6) / 2."


class Verdict(NamedTuple):
    outcome: Literal["right", "wrong", "again"]  # "again" asks for another try, and gives nothing away
    remark: str = ""  # on this very answer


@dataclass(frozen=True, kw_only=True)
class _Asked:
    prompt: str
    why: str  # gives the answer, with the reason
    working: Equation | None = None
    pictures: Sequence[Picture] = ()
    code: str = ""


@dataclass(frozen=True, kw_only=True)
class Choice(_Asked):
    answer: str
    choices: Mapping[str, str]  # each with what to say to one who picks it

    def mark(self, typed: str) -> Verdict:
        if typed not in self.choices:
            return Verdict("again", "Choose one of the answers above.")
        return Verdict("right" if typed == self.answer else "wrong", self.choices[typed])


@dataclass(frozen=True, kw_only=True)
class Number(_Asked):
    answer: float
    decimals: int = 0  # that are asked for; with none the answer must be exact
    slips: Mapping[float, str] = field(default_factory=dict)  # where known mistakes lead

    def mark(self, typed: str) -> Verdict:
        # Where a whole number is asked for, 10,395 is no decimal.
        value = read_number(typed if self.decimals else _THOUSANDS.sub("", typed))
        if value is None:
            return Verdict("again", _UNREADABLE)
        if self._matches(value, self.answer):
            return Verdict("right")
        if self.decimals and any(self._is_rounded(value, places) for places in range(1, self.decimals)):
            return Verdict("again", f"Close. Give it to {self.decimals} decimals.")
        remarks = (remark for wrong, remark in self.slips.items() if self._matches(value, wrong))
        return Verdict("wrong", next(remarks, ""))

    def _matches(self, value: float, target: float) -> bool:
        return Span(target, target, self.decimals or _WHOLE_PLACES).holds(value)

    def _is_rounded(self, value: float, places: int) -> bool:
        is_slip = any(self._matches(value, wrong) for wrong in self.slips)
        return not is_slip and SHOW.same(value, round_half_up(self.answer, places))


Question: TypeAlias = Choice | Number


def given(symbol: str, value: float, *of: str) -> Quantity:
    """A number to put into a formula, such as d(A, B)."""
    return Quantity(Name(symbol, of), value)


def worked(subject: Name, term: Term, show: NumberFormat = SHOW) -> Equation:
    return equation(Quantity(subject, evaluate(term)), term, show, None)
