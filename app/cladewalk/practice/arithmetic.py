"""Reads what a student types: a decimal, a fraction or simple arithmetic."""

import ast
import math
import operator
import re
from collections.abc import Callable

LONGEST_ANSWER = 200  # characters: enough for a row total written out

_RESPELLED = str.maketrans("−–—×x·⋅÷⁄:,[]", "---****///.()")
_NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?")
_UNWRITTEN_TIMES = re.compile(r"(?<=[0-9)])\s*(?=\(|ln|√)|(?<=\))\s*(?=[0-9])")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def read_number(text: str, whole: float = 1) -> float | None:
    """None if the text is unreadable. `whole` is the value that 100% stands for.

    >>> [read_number(text) for text in ("0,5", "−3/4", "(2×0.5 + 2) / 3", "25%", "1 1/2", "1/0")]
    [0.5, -0.75, 1.0, 0.25, None, None]
    """
    spelled = " ".join(text.lower().split()).lstrip("=≈ ").translate(_RESPELLED)
    spelled = re.sub(r"\^ ?2(?![0-9.])", "²", spelled.replace("sqrt", "√"))
    if len(text) > LONGEST_ANSWER or not re.fullmatch(r"[-+*/(). %0-9eln√²]+", spelled) or "**" in spelled:
        return None
    # Python would refuse 05, and read 1.2.3 as two numbers only with a space between them.
    spelled = _NUMBER.sub(lambda number: f" {float(number[0])} ", spelled).replace("%", f"*{whole / 100}")
    spelled = re.sub(r"√\s+([0-9]\S*)", r"√(\1)", spelled)
    spelled = _UNWRITTEN_TIMES.sub("*", spelled).replace("√", "sqrt").replace("²", "**2")
    try:
        value = _value(ast.parse(spelled.strip(), mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) and abs(value) < 1e100 else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(float(number)):
            return number
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.BinOp(base, ast.Pow(), ast.Constant(int())):  # any number that was typed is a float
            return math.prod([_value(base)] * 2)
        case ast.Call(ast.Name("ln" | "sqrt" as name), [argument], []):
            return (math.log if name == "ln" else math.sqrt)(_value(argument))
    raise ValueError
