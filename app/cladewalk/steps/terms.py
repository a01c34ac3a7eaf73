"""Numbers that remember how they were made. Run a formula on them, and it can be written out."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from cladewalk.core.formulas import total
from cladewalk.core.numbers import round_half_up
from cladewalk.steps.keys import Key


class Name(NamedTuple):
    """A symbol such as d(A, B). A single letter is set in italics, a word upright."""

    symbol: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.symbol}({', '.join(self.arguments)})" if self.arguments else self.symbol


OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
    "²": lambda value: value * value,
    "min": min,
    "max": max,
    "ln": math.log,
    "√": math.sqrt,
    "||": abs,
}
MOST_TERMS = 10  # a longer sum is given as its total
_UFUNCS = {np.minimum: "min", np.maximum: "max", np.log: "ln", np.sqrt: "√"}


def _operator(sign: str, *, reflected: bool = False) -> Callable[["Term", Any], "Term"]:
    return lambda term, other: _operation(sign, *((other, term) if reflected else (term, other)))


class Term:
    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("−"), _operator("−", reflected=True)
    __mul__, __rmul__ = _operator("×"), _operator("×", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)

    def __neg__(self) -> "Term":
        return _operation("negative", self)

    def __abs__(self) -> "Term":
        return _operation("||", self)

    def __pow__(self, exponent: Literal[2]) -> "Term":
        return _operation("²", self)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any) -> "Term":
        return _operation(_UFUNCS[ufunc], *operands)


@dataclass(frozen=True, eq=False)
class Constant(Term):
    value: float


@dataclass(frozen=True, eq=False)
class Quantity(Term):
    """Written as its name in a formula, and as its value once the numbers are put in."""

    name: "Name | Term"
    value: float
    cells: Sequence[Key] = ()  # where it stands; several for a subtotal
    owner: int | None = None  # the cluster whose colour it takes


@dataclass(frozen=True, eq=False)
class Operation(Term):
    sign: str
    operands: tuple[Term, ...]
    name: Name | None = None  # stands for the whole operation in a formula


def _operation(sign: str, *operands: Term | float) -> Term:
    return Operation(sign, tuple(term if isinstance(term, Term) else Constant(term) for term in operands))


def symbol(letter: str, *arguments: str) -> Quantity:
    """A number that a formula only names, such as d(a, k) in a rule."""
    return Quantity(Name(letter, arguments), 1)


def quantities_in(term: Term) -> Iterator[Quantity]:
    if isinstance(term, Quantity):
        yield term
    elif isinstance(term, Operation):
        for operand in term.operands:
            yield from quantities_in(operand)


def signs_in(term: Term) -> Iterator[str]:
    if isinstance(term, Operation):
        yield term.sign
        for operand in term.operands:
            yield from signs_in(operand)


def evaluate(
    term: Term, stand_ins: Mapping[Term, float] | None = None, places: int = 0, rounded: Sequence[str] = ()
) -> float:
    """Work a term out, with other values for some of its quantities if `stand_ins` gives them.

    What the operations in `rounded` give on the way goes to `places` decimals, as it would on paper.
    """
    if isinstance(term, Operation):
        operands = [evaluate(operand, stand_ins, places, rounded) for operand in term.operands]
        value = OPERATIONS[term.sign](*operands)
        return float(round_half_up(value, places)) if term.sign in rounded else value
    assert isinstance(term, (Constant, Quantity))
    return stand_ins.get(term, term.value) if stand_ins else term.value


def named_sum(name: Name, quantities: Sequence[Term]) -> Term:
    """A sum that is one name in the formula, and all its terms once the numbers are put in."""
    summed: Term = total(quantities)
    return replace(summed, name=name) if isinstance(summed, Operation) else summed
