"""Estimates the room that tables need, so that the stylesheet can size their type to fit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cladewalk.drawing.labels.text import ems
from cladewalk.steps.panels import Row, Table

_STEP, _LEAST, _MOST = 2, 24, 84  # the em-N classes of tables.css
_DIGIT = 0.65  # in em, for a wide system font
_SMALL_LETTER = 0.45
_SHORT, _ROOMY, _READABLE = 14, 50, 66
_ROWS_IN_SIGHT = 10  # on a laptop, under a headline of two lines
_MOST_ROWS = 26  # its rows-N classes
LONGEST_LINE = 32  # letters; a longer name wraps


class _Style(NamedTuple):
    """How a stylesheet sets a table, in em."""

    heading_size: float
    cell_margins: float
    outer_margins: float


_ON_SCREEN = _Style(0.82, 0.78, 1.8)  # tables.css
_ON_PAPER = _Style(1, 0.92, 0.5)  # worksheets.css


class Fitting(NamedTuple):
    """Widths are in em."""

    together: int
    widest: int
    rows: int  # from top to bottom, below the first headings
    beside: bool  # whether they can stand side by side and still be read


def fitting(tables: Sequence[Table], *, can_close_up: bool = True) -> Fitting:
    """Rows that can close up may stand above one another, where side by side their type would be small."""
    widths = [_width(table, _ON_SCREEN) for table in tables] or [0]
    together = sum(widths) + 2 * (len(widths) - 1)
    heights = [sum(map(_height, table.rows)) for table in tables] or [0]
    # A strip of one or two rows is better above its table, unless it is short or both are narrow.
    is_strip = heights[0] <= 2 < heights[-1] - 2 and widths[0] > _SHORT
    stacked = sum(heights) + len(heights) - 1
    can_stack = can_close_up and stacked <= _ROWS_IN_SIGHT
    beside = together <= (_ROOMY if is_strip else _READABLE if can_stack else _MOST)
    rows = max(heights) if beside else stacked
    return Fitting(_class(together), _class(max(widths)), min(max(rows, 2), _MOST_ROWS), beside)


def printed_width(table: Table) -> int:
    return _class(_width(table, _ON_PAPER))


def _height(row: Row) -> int:
    """In lines, since a long name wraps."""
    name = row.cells[0].text if row.cells and row.cells[0].mark == "words" else row.heading.text
    return math.ceil(len(name) / LONGEST_LINE) or 1


def _width(table: Table, style: _Style) -> float:
    labels = max((ems(row.heading.text[:LONGEST_LINE]) for row in table.rows), default=0)
    columns = zip(table.columns, *(row.cells for row in table.rows), strict=False)
    widths = [
        max(
            _heading_width(heading.text, style, wraps=table.wraps),
            *(
                _number_width(cell.text[:LONGEST_LINE] if cell.mark == "words" else cell.text)
                for cell in cells
            ),
            1.1,
        )
        for heading, *cells in columns
    ]
    margins = (len(widths) + 1) * style.cell_margins + style.outer_margins
    return labels * style.heading_size + sum(widths) + margins


def _heading_width(text: str, style: _Style, *, wraps: bool) -> float:
    """A heading that wraps has smaller type, and half the margins."""
    if wraps:
        return max(map(len, text.split()), default=0) * _SMALL_LETTER - style.cell_margins / 2
    return ems(text) * style.heading_size


def _number_width(text: str) -> float:
    return (len(text) - text.count(".") / 2) * _DIGIT


def _class(width: float) -> int:
    return min(max(math.ceil(width / _STEP) * _STEP, _LEAST), _MOST)
