"""The reading of a table, as plain data: what it holds, and the role of each row and column."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, zip_longest
from typing import Literal, TypeAlias

from cladewalk.formats.notes import left_out
from cladewalk.formats.tables.cells import Rows, Table, as_line, padded, trimmed

# Whether a matrix is of distances or similarities is a matter of its values, not of its rows and columns.
Content: TypeAlias = Literal["matrix", "characters", "measurements", "alignment"]


@dataclass(frozen=True)
class Roles:
    """Rows and columns count from 0. Those that are not named here hold data."""

    holds: Content
    header: int | None = None
    names: tuple[int, ...] = (0,)  # columns: two in a list of pairs, and none if the rows have no names
    skipped_rows: frozenset[int] = frozenset()
    skipped_columns: frozenset[int] = frozenset()
    swapped: bool = False  # the taxa are the columns
    has_corner: bool = True  # R writes no cell above the names

    def aligned(self, table: Table) -> Rows:
        """The rows, with each heading above its column."""
        if self.has_corner or self.header is None:
            return table.rows
        return [["", *row] if i == self.header else row for i, row in enumerate(table.rows)]

    def data_rows(self, table: Table) -> list[int]:
        return [i for i in range(len(table.rows)) if i != self.header and i not in self.skipped_rows]

    def titles(self, table: Table) -> list[str]:
        """Whatever stands above the data and names no taxon."""
        rows, top = self.aligned(table), next(iter(self.data_rows(table)), 0)
        titles = [as_line(rows[i]) for i in sorted(self.skipped_rows) if i < top]
        if self.header is not None and self.names:
            titles += rows[self.header] if len(self.names) == 2 else rows[self.header][self.names[0] :][:1]
        return titles

    def notes(self, table: Table) -> list[str]:
        """What is left out, in sentences."""
        rows, data = self.aligned(table), self.data_rows(table) or [0]
        header = padded([] if self.header is None else rows[self.header], table.width + 1)
        lines = {i: as_line(rows[i]) for i in sorted(self.skipped_rows)}
        return [
            *left_out("above the table", (line for i, line in lines.items() if i < data[0])),
            *left_out("inside the table", (line for i, line in lines.items() if data[0] < i < data[-1])),
            *left_out("below the table", (line for i, line in lines.items() if i > data[-1])),
            *left_out("columns", (header[j] or f"column {j + 1}" for j in sorted(self.skipped_columns))),
        ]


@dataclass(frozen=True)
class Block:
    """The part of a table that its roles keep."""

    corner: str
    headings: list[str] | None
    names: list[str] | None
    cells: Rows
    rows: list[int]  # the places of the cells in the table
    columns: list[int]

    @cached_property
    def width(self) -> int:
        return max((len(trimmed(row)) for row in self.cells), default=0)

    def transposed(self) -> "Block":
        width = max(self.width, len(self.headings or []))
        cells = [list(column) for column in zip_longest(*self.cells, [""] * width, fillvalue="")]
        return replace(
            self,
            headings=self.names,
            names=self.headings and padded(self.headings, width),
            cells=[column[:-1] for column in cells[:width]],
            rows=self.columns,
            columns=self.rows,
        )


def block_of(table: Table, roles: Roles) -> Block:
    """As it stands in the table, whether or not it is to be swapped."""
    rows, places = roles.aligned(table), roles.data_rows(table)
    kept = [j not in roles.names and j not in roles.skipped_columns for j in range(table.width + 1)]

    def name(row: list[str]) -> str:
        return "".join(row[roles.names[0] :][:1]) if roles.names else ""

    header = [] if roles.header is None else rows[roles.header]
    return Block(
        name(header),
        trimmed(list(compress(header, kept))) or None,
        [name(rows[i]) for i in places] if roles.names else None,
        [list(compress(rows[i], kept)) for i in places],
        places,
        list(compress(range(len(kept)), kept)),
    )
