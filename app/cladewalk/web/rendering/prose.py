"""Estimates the height of what stands over and under a step's tables, in em of the page's type."""

import math
from collections.abc import Sequence

from cladewalk.steps.equations import Equation, Fraction, Line, Working
from cladewalk.steps.step import Step
from cladewalk.web.rendering.mathml import LETTER, width_of

LONG_EQUATION = 100  # letters; the formula of a longer one is folded away with the notes
_BOLD_LETTER = 0.6
_NUMBER = 7  # the width of a result, with its sign
_HEADLINES = 1.6, 1.3  # the size of their type, usually and when folded
_AMONG_TABLES = ("above", "below", "working")


def prose_heights(step: Step, workings: Sequence[Working], width: float) -> tuple[float, float]:
    """With all of it on show, and with the rule, the second readings and the notes folded away."""

    def lines(letters: int, letter: float = LETTER) -> int:
        return math.ceil(letters * letter / width)

    def height(equation: Equation, *, brief: bool) -> float:
        """Once it is too long for one line, each part between two signs may start a new one."""
        parts = [line for _, line in equation.middle(brief=brief)]
        widths = [width_of(equation.subject), *map(width_of, parts), _NUMBER]
        count = 1 if sum(widths) <= width else 0.5 + sum(math.ceil(width_of(part) / width) for part in parts)
        return (0.8 + 1.2 * _storeys(equation.formula)) * count

    equations = [equation for working in workings for equation in working.equations]
    notes = [sum(len(part if isinstance(part, str) else part.text) for part in note) for note in step.notes]
    fixed = 4.2 + sum(panel.height for panel in step.panels if panel.area in _AMONG_TABLES)
    whole, folded = (
        fixed + 1.2 * size * lines(len(step.headline), _BOLD_LETTER * size) for size in _HEADLINES
    )
    rule, remarks = 1.45 * lines(len(step.rule) + len(step.finding)), 1.6 * (sum(map(lines, notes)) or 1)
    if not equations:  # the notes are then all that there is to read, and stay
        return whole + remarks + rule, folded + remarks
    first, *others = equations
    readings = height(first, brief=False) + sum(height(other, brief=True) for other in others)
    least = height(first, brief=len(str(first)) > LONG_EQUATION)
    return whole + 0.8 + readings + remarks + rule, folded + 0.8 + least


def _storeys(line: Line) -> int:
    fractions = (piece for piece in line if isinstance(piece, Fraction))
    return max((sum(map(_storeys, fraction)) for fraction in fractions), default=1)
