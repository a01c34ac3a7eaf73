"""Checks a printed equation as a student would: by typing its numbers into a calculator."""

import ast
import math
import operator
import re
from fractions import Fraction

from cladewalk.steps.equations import plain

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def square_root(value):
    """Exact where the root is rational, and otherwise good to 40 decimals."""
    top, bottom = value.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom * 10**80), bottom * 10**40)


_FUNCTIONS = {
    "abs": abs,
    "sqrt": square_root,
    "min": min,
    "max": max,
    "ln": lambda value: Fraction(math.log(value)),
}


def calculate(text):
    """In exact fractions."""
    source = text.replace("−", "-").replace("×", "*").replace("²", "**2").replace("√", "sqrt")
    source = re.sub(r"\|([^|]*)\|", r"abs(\1)", source)

    def value(node):
        match node:
            case ast.Constant():
                return Fraction(ast.get_source_segment(source, node))
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, sign, right):
                return _OPERATORS[type(sign)](value(left), value(right))
            case ast.Call(ast.Name(name), arguments):
                return _FUNCTIONS[name](*map(value, arguments))
        raise ValueError(text)

    return value(ast.parse(source, mode="eval").body)


def half_up(value, decimals):
    rounded = Fraction(math.floor(abs(value) * 10**decimals + Fraction(1, 2)), 10**decimals)
    return rounded if value >= 0 else -rounded


def numbers_of(equation):
    """The formula with its numbers put in, as printed. That is left out where it is just the result."""
    printed = [plain(line) for _, line in equation.middle(brief=True)]
    return printed[-1] if printed else equation.result


def assert_checks_out(equation, least_decimals=0):
    """The numbers give the result: exactly after "=", and rounded halves up after "≈"."""
    __tracebackhide__ = True
    reached, result = calculate(numbers_of(equation)), calculate(equation.result)
    if equation.result_sign == "=":
        assert reached == result, str(equation)
    else:
        decimals = max(least_decimals, len(equation.result.partition(".")[2]))
        assert half_up(reached, decimals) == result, str(equation)
