"""A table as rows of cells, before anything is known of what they mean."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

from cladewalk.core.data.reading import Kind
from cladewalk.core.errors import TooLargeError
from cladewalk.core.limits import MAX_SITES, MAX_TAXA
from cladewalk.formats.matrices.shapes import Rows as Rows
from cladewalk.formats.words import is_rule

SPARE = 100  # rows and columns, for titles, names and notes
MAX_ROWS = MAX_TAXA * MAX_TAXA + SPARE  # a list of every pair in both orders
MAX_COLUMNS = MAX_SITES + SPARE


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Table:
    rows: Rows  # none is empty, and their lengths may differ
    format: str
    text: str = ""  # that the rows were split from
    kind: Kind | None = None  # if the notation says what it holds
    is_spaced: bool = False  # only spaces part the cells, so blank cells leave no trace
    is_verbatim: bool = False  # Cladewalk wrote it, with a title that says what it holds

    @cached_property
    def width(self) -> int:
        return max(map(len, self.rows))

    @cached_property
    def lines(self) -> list[Line]:
        """Each row as it was written. Where rows and lines are not one to one, its cells must do."""
        lines = [Line(*line) for line in enumerate(self.text.split("\n"))]
        filled = [line for line in lines if line.text.strip(' \t,;|"') and not is_rule(line.text)]
        if len(filled) == len(self.rows):
            return filled
        return [Line(i, "\t".join(row)) for i, row in enumerate(self.rows)]


def trimmed(row: list[str]) -> list[str]:
    """The row up to its last filled cell."""
    return row[: next(compress(count(len(row), -1), reversed(row)), 0)]


def padded(row: list[str], width: int) -> list[str]:
    return row + [""] * (width - len(row))


def as_line(row: list[str]) -> str:
    return " ".join(filter(None, row))


def filled_count(row: list[str]) -> int:
    return len(row) - row.count("")


def too_many_rows() -> TooLargeError:
    return TooLargeError(f"The table has too many rows: Cladewalk takes up to {MAX_TAXA} taxa. Use fewer.")
