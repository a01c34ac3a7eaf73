"""The shapes in which a matrix is written: a square or either triangle, with or without its diagonal."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeAlias

from cladewalk.core.errors import InputError
from cladewalk.core.wording import number_of
from cladewalk.formats.numerals import is_number, number

Rows: TypeAlias = list[list[str]]
# The columns that row i of n fills.
Shape: TypeAlias = Callable[[int, int], Sequence[int]]

SHAPES: dict[tuple[str, bool], Shape] = {  # by the part filled, and whether the diagonal is written
    ("both", True): lambda i, n: range(n),
    ("lower", True): lambda i, n: range(i + 1),
    ("lower", False): lambda i, n: range(i),
    ("upper", True): lambda i, n: range(i, n),
    ("upper", False): lambda i, n: range(i + 1, n),
    ("both", False): lambda i, n: [*range(i), *range(i + 1, n)],
}
NAME = -1  # in place of a column, for a fault of a whole row


def likeliest_shape(rows: Rows) -> Shape:
    """The shape that the most rows have the right length for."""
    n = len(rows)
    return max(SHAPES.values(), key=lambda shape: sum(len(r) == len(shape(i, n)) for i, r in enumerate(rows)))


def spread(taxa: Sequence[str], rows: Rows, shape: Shape) -> Rows:
    """Put the cells of rows that were written without blanks into their columns."""
    square = [[""] * len(taxa) for _ in taxa]
    for i, (taxon, row) in enumerate(zip(taxa, rows, strict=True)):
        columns = shape(i, len(taxa))
        if len(row) != len(columns):
            span = f", for columns {taxa[columns[0]]} to {taxa[columns[-1]]}" if len(columns) > 1 else ""
            raise InputError(
                f"Row {taxon} has {number_of(len(row), 'value')}, but needs {len(columns)}{span}. "
                f"{'Add what is missing' if len(row) < len(columns) else 'Remove what is extra'}.",
                cells=[(i, NAME)],
            )
        for j, cell in zip(columns, row, strict=True):
            square[i][j] = cell
    return square


def dealt_out(taxa: Sequence[str], cells: Iterable[str], shape: Shape) -> Rows:
    """Likewise, for cells that were written in one run, with no regard for rows."""
    remaining = iter(cells)
    rows = [list(islice(remaining, len(shape(i, len(taxa))))) for i in range(len(taxa))]
    return spread(taxa, rows, shape)


def shows_diagonal(cells: Rows) -> bool:
    """Whether the short end of each row of a triangle lies on the diagonal. One slip is allowed for."""
    rows = [filled for row in cells if (filled := list(filter(None, row)))]
    if rows and len(rows[0]) > len(rows[-1]):
        rows = [row[::-1] for row in rows]
    ends = [number(row[-1]) if is_number(row[-1]) else 0 for row in rows]
    usual = max(ends, key=ends.count, default=0) or 0
    if ends.count(usual) < max(2, len(ends) - 1):
        return False
    if usual == 0:
        return True
    others = [number(cell) or 0 for row in rows for cell in row[:-1] if is_number(cell)] or [0]
    if usual in (1, 100):
        return min(others) < usual >= max(others)
    return usual > max(others) and ends.count(usual) == len(ends) > 2  # a rarer scale needs more evidence
