"""Estimates the room that a table needs, in em of its own type and in a wide system font."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from cladewalk.drawing.labels.text import ems
from cladewalk.steps.panels import Heading, Mark, Row, Table
from cladewalk.steps.panels.table import LONGEST_LINE

_STEP, _LEAST, _MOST = 2, 24, 84  # the em-N classes of tables.css
_DIGIT, _MINUS, _SMALL_LETTER = 0.62, 0.82, 0.45
_REGULAR = 0.82  # the width of words in a cell, as a share of their estimate in bold
_BLANK = 2.8  # the width of a cell to write in
_ROW, _FRAME = 1.43, 2.17  # the height of a row, and of a card's caption and edges
_FURTHER_LINE, _BROKEN_LINE = 1.1, 0.6  # what one more line adds to a row, and to the names of the columns
_SLANT = math.radians(30)
_UNDER_A_SLANT = 1.67  # the names of narrower columns would touch
_LONGEST_LEVEL_ON_PAPER = 9  # letters of a column's name


class _Style(NamedTuple):
    """How a stylesheet sets a table."""

    heading_size: float
    cell_margins: float
    outer_margins: float


_ON_SCREEN = _Style(0.76, 0.68, 1.5)  # tables.css, whose font-size-adjust evens out the fonts
_ON_PAPER = _Style(1, 1, 0.5)  # worksheets.css
_ems = lru_cache(4096)(ems)  # one step has much the same names as the next


class Size(NamedTuple):
    width: float
    height: float
    slant: int = 0  # the height of its slanted column names; 0 if they are level
    is_broken: bool = False  # its level column names have a line for each word


def sizes_of(table: Table) -> list[Size]:
    """With the names of its columns level; then broken, and slanted, where that makes it narrower."""
    body = _FRAME + sum(_ROW + _FURTHER_LINE * (_lines(row) - 1) for row in table.rows)
    labels, numbers = _labels_width(table, _ON_SCREEN), _number_widths(table)

    def columns(name_width: Callable[[str], float], numbers: list[float] = numbers) -> float:
        return _columns_width(table, numbers, _ON_SCREEN, name_width)

    level = Size(labels + columns(_ems), body + _ROW * (2 if table.wraps else 1))
    names = [text for text, _, node in table.columns if node is not None]
    if not names or table.wraps:
        return [level]
    further_lines = max(len(name.split()) for name in names) - 1
    broken = Size(labels + columns(_longest_word), level.height + _BROKEN_LINE * further_lines, 0, True)
    slant = min(math.ceil(max(map(_ems, names)) * _ON_SCREEN.heading_size * math.sin(_SLANT) + 0.9), 9)
    # Names rise to the left, where the first needs room over the names of the rows.
    spaced = [max(number, _UNDER_A_SLANT) for number in numbers]
    slanted = Size(max(labels, slant * 1.7 - 2) + columns(_no_width, spaced), body + slant, slant)
    return [level, *(size for size in (broken, slanted) if size.width < level.width)]


def stands_upright(table: Table) -> bool:
    """Whether, on a worksheet, the names of its columns are turned to read upwards."""
    return any(node is not None and len(text) > _LONGEST_LEVEL_ON_PAPER for text, _, node in table.columns)


def printed_width(table: Table) -> int:
    name_width = _no_width if stands_upright(table) else _ems
    columns = _columns_width(table, _number_widths(table), _ON_PAPER, name_width)
    return width_class(_labels_width(table, _ON_PAPER) + columns)


def width_class(width: float) -> int:
    return min(max(math.ceil(width / _STEP) * _STEP, _LEAST), _MOST)


def _lines(row: Row) -> int:
    words = [cell.text for cell in row.cells if cell.mark == "words"]
    return math.ceil(max(map(len, (row.heading.text, *words))) / LONGEST_LINE) or 1


def _labels_width(table: Table, style: _Style) -> float:
    widest = max((_ems(row.heading.text[:LONGEST_LINE]) for row in table.rows), default=0)
    return widest * style.heading_size + style.cell_margins + style.outer_margins


def _number_widths(table: Table) -> list[float]:
    columns = zip(*(row.cells for row in table.rows), strict=False)
    return [max(1.3, *[_cell_width(text, mark) for text, _, _, mark in cells]) for cells in columns]


@lru_cache(4096)
def _cell_width(text: str, mark: Mark) -> float:
    if mark in ("words", "state"):
        return _ems(text[:LONGEST_LINE]) * _REGULAR
    if mark == "new" and not text:
        return _BLANK
    return (len(text) - text.count(".") / 2) * _DIGIT + text.count("−") * (_MINUS - _DIGIT)


def _columns_width(
    table: Table, numbers: list[float], style: _Style, name_width: Callable[[str], float]
) -> float:
    """`name_width` is that of the name of a taxon or cluster, over its column."""

    def width(heading: Heading) -> float:
        if table.wraps:  # in smaller type, with half the margins
            return max(map(len, heading.text.split()), default=0) * _SMALL_LETTER - style.cell_margins / 2
        return (_ems if heading.node is None else name_width)(heading.text) * style.heading_size

    columns = zip(table.columns, numbers, strict=False)
    return sum(max(width(heading), number) + style.cell_margins for heading, number in columns)


def _longest_word(name: str) -> float:
    return max(map(_ems, name.split()), default=0)


def _no_width(name: str) -> float:
    return 0
