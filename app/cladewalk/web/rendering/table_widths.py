"""Estimates the room that a table needs, in em of its own type and in a wide system font."""

import math
from typing import NamedTuple

from cladewalk.drawing.labels.text import ems
from cladewalk.steps.panels import Cell, Heading, Row, Table

LONGEST_LINE = 32  # letters; longer words wrap
_STEP, _LEAST, _MOST = 2, 24, 84  # the em-N classes of tables.css
_DIGIT, _MINUS, _SMALL_LETTER = 0.62, 0.82, 0.45
_BOLD, _BLANK = 1.09, 2.8  # how much wider bold digits are, and the width of a cell to write in
_ROW, _FRAME = 1.43, 2.17  # the height of a row, and of a card's caption and edges
_SLANT = math.radians(30)
_UNDER_A_SLANT = 1.6  # the names of narrower columns would touch
_LONGEST_LEVEL_ON_PAPER = 9  # letters of a column's name


class _Style(NamedTuple):
    """How a stylesheet sets a table."""

    heading_size: float
    cell_margins: float
    outer_margins: float


_ON_SCREEN = _Style(0.82, 0.68, 1.3)  # tables.css
_ON_PAPER = _Style(1, 1, 0.5)  # worksheets.css


class Size(NamedTuple):
    width: float
    height: float
    slant: int = 0  # the height of its slanted column names; 0 if they are level


def sizes_of(table: Table) -> tuple[Size, Size]:
    """With the names of its columns level, and slanted if that makes it narrower."""
    body = _FRAME + _ROW * sum(map(_lines, table.rows))
    labels, numbers = _labels_width(table, _ON_SCREEN), _number_widths(table)
    level_width = labels + _columns_width(table, numbers, _ON_SCREEN, has_names=True)
    level = Size(level_width, body + _ROW * (2 if table.wraps else 1))
    longest = max((ems(text) for text, _, node in table.columns if node is not None), default=0)
    longest *= _ON_SCREEN.heading_size
    slant = min(math.ceil(longest * math.sin(_SLANT) + 0.9), 9)
    # Names rise to the left, where the first needs room over the names of the rows.
    spaced = [max(number, _UNDER_A_SLANT) for number in numbers]
    width = max(labels, slant * 1.7 - 2) + _columns_width(table, spaced, _ON_SCREEN, has_names=False)
    return level, Size(width, body + slant, slant) if longest and width < level_width else level


def stands_upright(table: Table) -> bool:
    """Whether, on a worksheet, the names of its columns are turned to read upwards."""
    return any(node is not None and len(text) > _LONGEST_LEVEL_ON_PAPER for text, _, node in table.columns)


def printed_width(table: Table) -> int:
    columns = _columns_width(table, _number_widths(table), _ON_PAPER, has_names=not stands_upright(table))
    return width_class(_labels_width(table, _ON_PAPER) + columns)


def width_class(width: float) -> int:
    return min(max(math.ceil(width / _STEP) * _STEP, _LEAST), _MOST)


def _lines(row: Row) -> int:
    words = [cell.text for cell in row.cells if cell.mark == "words"]
    return math.ceil(max(map(len, (row.heading.text, *words))) / LONGEST_LINE) or 1


def _labels_width(table: Table, style: _Style) -> float:
    widest = max((ems(row.heading.text[:LONGEST_LINE]) for row in table.rows), default=0)
    return widest * style.heading_size + style.cell_margins + style.outer_margins


def _number_widths(table: Table) -> list[float]:
    def width(cell: Cell) -> float:
        text = cell.text[:LONGEST_LINE] if cell.mark == "words" else cell.text
        regular = (len(text) - text.count(".") / 2) * _DIGIT + text.count("−") * (_MINUS - _DIGIT)
        if cell.mark == "new" and not text:
            return _BLANK
        return regular * _BOLD if cell.mark == "new" or cell.is_best else regular

    return [max(1.3, *map(width, cells)) for cells in zip(*(row.cells for row in table.rows), strict=False)]


def _columns_width(table: Table, numbers: list[float], style: _Style, *, has_names: bool) -> float:
    """Without `has_names`, the names of taxa and clusters take no width."""

    def width(heading: Heading) -> float:
        if table.wraps:  # in smaller type, with half the margins
            return max(map(len, heading.text.split()), default=0) * _SMALL_LETTER - style.cell_margins / 2
        return ems(heading.text) * style.heading_size if has_names or heading.node is None else 0

    columns = zip(table.columns, numbers, strict=False)
    return sum(max(width(heading), number) + style.cell_margins for heading, number in columns)
