"""Writes a term out as an equation: the formula, then the numbers, then the result."""

import fractions
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

from cladewalk.core.numbers import plain_decimal, round_half_up
from cladewalk.steps.keys import Key
from cladewalk.steps.number_format import MOST_EXTRA_DECIMALS, NumberFormat, is_vouched_for, written
from cladewalk.steps.terms import Constant, Name, Operation, Quantity, Term, evaluate, quantities_in


class Numeral(NamedTuple):
    text: str
    source: Quantity | None = None


class Fraction(NamedTuple):
    top: "Line"
    bottom: "Line"


class Root(NamedTuple):
    radicand: "Line"


Piece: TypeAlias = str | Name | Numeral | Fraction | Root  # a plain string is an operator or a bracket
Line: TypeAlias = tuple[Piece, ...]


class _Substituted(NamedTuple):
    numbers: Line
    numbers_sign: str  # "≈" if a number that was put in is rounded, else "="
    result: str
    result_sign: str  # "≈" if the result is


@dataclass(frozen=True)
class Equation:
    """`quantity = term`, written so that it checks out on a calculator. It is laid out only if it is read."""

    quantity: Quantity
    term: Term
    show: NumberFormat
    paper: int | None = None  # the decimals that the result is rounded to before it is used
    remark: str = ""  # introduces a second reading

    @cached_property
    def subject(self) -> Line:
        return _line(self.quantity, None)

    @cached_property
    def formula(self) -> Line:
        return _line(self.term, None)

    @property
    def result(self) -> str:
        return self._substituted.result

    @property
    def result_sign(self) -> str:
        return self._substituted.result_sign

    @cached_property
    def _substituted(self) -> _Substituted:
        return _substitute(self.quantity, self.term, self.show, self.paper)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        middle = "".join(f" {sign} {plain(line)}" for sign, line in self.middle())
        return f"{plain(self.subject)}{middle} {self.result_sign} {self.result}"

    def middle(self, *, brief: bool = False) -> Iterator[tuple[str, Line]]:
        """What stands between subject and result, each part after its sign, leaving out mere repeats."""
        if not brief and self.formula != self.subject:
            yield "=", self.formula
        numbers, sign, result, _ = self._substituted
        if plain(numbers) != result:
            yield sign, numbers


@dataclass(frozen=True)
class Working:
    """How one number was worked out."""

    key: Key
    value: float
    equations: tuple[Equation, ...]  # the first is the one that was run; others are other readings of it
    step: str  # the name of the step at which that happened
    hint: str = "Use the outlined cells."  # where to look
    also: Sequence[Key] = ()  # the keys of the same number in other tables

    @property
    def sources(self) -> dict[Key, int | None]:
        """The cells that it came from, each with the cluster whose colour it takes."""
        used = quantities_in(self.equations[0].term)
        return {cell: quantity.owner for quantity in used for cell in quantity.cells}


def _substitute(subject: Quantity, term: Term, show: NumberFormat, paper: int | None) -> _Substituted:
    """The numbers put in get as many decimals as it takes to reach the printed result."""
    result, places = show.rounded(subject.value)
    if paper is not None and not show.same(evaluate(term), subject.value):
        result, places = subject.value, paper
    for shown in _ways_to_write(term, show, max(0, places - show.decimals)):
        values = {quantity: value for quantity, (value, _) in shown.items()}
        try:
            reached = evaluate(term, values)
        except (ValueError, ZeroDivisionError):  # rounding took a logarithm's argument or a divisor to 0
            continue
        if show.same(round_half_up(reached, places), result):
            break
    are_trusted = all(is_vouched_for(value) for value, piece in shown.values() if isinstance(piece, Numeral))
    are_exact = all(show.same(evaluate(quantity), value) for quantity, value in values.items())
    # With rounded numbers put in, reaching the result exactly does not make the result exact.
    is_exact = show.same(reached, result) and show.same(evaluate(term), result)
    return _Substituted(
        numbers=_line(term, {quantity: piece for quantity, (_, piece) in shown.items()}),
        result=written(result, places),
        numbers_sign="=" if are_exact and are_trusted else "≈",
        result_sign="=" if is_exact and are_trusted and is_vouched_for(result) else "≈",
    )


def _ways_to_write(term: Term, show: NumberFormat, needed: int) -> Iterator[dict[Term, tuple[float, Piece]]]:
    """The term's numbers, each as a value and as it is written: shortest first, and last in full."""
    quantities = list(quantities_in(term))
    for extra in range(MOST_EXTRA_DECIMALS):
        finer = show.finer(extra)
        yield {quantity: _as_decimal(quantity, finer) for quantity in quantities}
        if extra == needed + 2:  # rounded thirds may never add up to the half that decides the last digit
            yield {quantity: _as_fraction(quantity, finer) for quantity in quantities}


def _as_decimal(quantity: Quantity, show: NumberFormat) -> tuple[float, Piece]:
    is_count = isinstance(quantity.value, int)  # which beside huge distances would pass for noise
    value, places = (quantity.value, 0) if is_count else show.rounded(quantity.value)
    return value, Numeral(written(value, places), quantity)


def _as_fraction(quantity: Quantity, show: NumberFormat) -> tuple[float, Piece]:
    top, bottom = fractions.Fraction(quantity.value).limit_denominator(100_000).as_integer_ratio()
    if bottom == 1 or show.is_exact(quantity.value) or not show.same(quantity.value, top / bottom):
        return _as_decimal(quantity, show)
    return quantity.value, Fraction((Numeral(written(top, 0)),), (Numeral(str(bottom)),))


def _line(term: Term, numbers: Mapping[Term, Piece] | None) -> Line:
    return tuple(_pieces(term, numbers))


def _pieces(term: Term, numbers: Mapping[Term, Piece] | None) -> Iterator[Piece]:
    """Lay a term out in names, or in `numbers` where they are given."""

    def enclosed(operand: Term, *, sums: bool, signed: bool = True) -> Line:
        line = _line(operand, numbers)
        is_signed = line[0] == "−" or (isinstance(line[0], Numeral) and line[0].text.startswith("−"))
        return ("(", *line, ")") if (sums and outer_signs(line)) or (signed and is_signed) else line

    match term:
        case Quantity() if numbers is not None:
            yield numbers[term]
        case Quantity(name=Term() as spelled):
            yield from _pieces(spelled, None)
        case Quantity(name=Name() as name) | Operation(name=Name() as name) if numbers is None:
            yield name
        case Constant(value):
            yield _constant(value)
        case Operation("+") if numbers is not None and not any(quantities_in(term)):  # sizes of clusters
            yield _constant(evaluate(term))
        case Operation("/", (top, bottom)):
            yield Fraction(_line(top, numbers), _line(bottom, numbers))
        case Operation("√", (operand,)):
            yield Root(_line(operand, numbers))
        case Operation("||", (operand,)):
            yield from ("|", *_line(operand, numbers), "|")
        case Operation("negative", (operand,)):
            yield from ("−", *enclosed(operand, sums=True))
        case Operation("²", (operand,)):
            base = enclosed(operand, sums=True)
            yield from (*(("(", *base, ")") if isinstance(base[-1], Fraction) else base), "²")
        case Operation("+" | "−" | "×" as sign, (left, right)):
            # (a − x) + (b − y) keeps both pairs of brackets, since each is one idea.
            is_twin = sign == "+" and all(
                isinstance(side, Operation) and side.sign == "−" for side in (left, right)
            )
            yield from enclosed(left, sums=sign == "×" or is_twin, signed=False)
            yield sign
            yield from enclosed(right, sums=True)
        case Operation(function, (first, *rest)):
            yield from (Name(function), "(", *_line(first, numbers))
            for operand in rest:
                yield from (",", *_line(operand, numbers))
            yield ")"


def _constant(value: float) -> Numeral:
    return Numeral(plain_decimal(value).replace("-", "−"))


def outer_signs(line: Line) -> list[int]:
    """The positions of the plus and minus signs that part its outermost terms."""
    found, depth = [], 0
    for position, piece in enumerate(line):
        depth += (piece == "(") - (piece == ")")
        if position and not depth and line[:position].count("|") % 2 == 0 and piece in ("+", "−"):
            found.append(position)
    return found


def plain(line: Line) -> str:
    """A line as running text, with the brackets that a calculator needs."""

    def text(position: int, piece: Piece) -> str:
        match piece:
            case Fraction(top, bottom):
                above = f"({plain(top)})" if outer_signs(top) else plain(top)
                is_single = len(bottom) == 1 and not isinstance(bottom[0], Fraction)
                return f"{above} / {plain(bottom) if is_single else f'({plain(bottom)})'}"
            case Root(radicand):
                return f"√({plain(radicand)})"
            case Numeral():
                return piece.text
            case "+" | "−" | "×" if not is_prefix(line, position):
                return f" {piece} "
            case ",":
                return ", "
        return str(piece)

    return "".join(text(position, piece) for position, piece in enumerate(line))


def is_prefix(line: Line, position: int) -> bool:
    """Whether the sign at this position negates, rather than subtracts."""
    return position == 0 or line[position - 1] in ("(", ",")
