"""The user's own cells, marked with the role of each, and what each button beside them would choose."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from urllib.parse import urlencode

from cladewalk.formats.matrices.shapes import Rows
from cladewalk.formats.tables.cells import Table
from cladewalk.formats.tables.choices import spelled
from cladewalk.formats.tables.roles import Roles

_FIRST_ROWS, _FIRST_COLUMNS = 30, 14
_MOST_NOTABLE = 8  # rows or columns past those that are shown all the same


@dataclass(frozen=True)
class Preview:
    """Rows and columns count from 0."""

    table: Table
    roles: Roles
    faulty: list[tuple[int, int]]  # the cells that an error or a question is about

    @cached_property
    def rows(self) -> list[int]:
        notable = [*(i for i, _ in self.faulty), *sorted(self.roles.skipped_rows)]
        return _shown(len(self._cells), _FIRST_ROWS, [self.roles.header or 0, *notable])

    @cached_property
    def columns(self) -> list[int]:
        notable = [*(j for _, j in self.faulty), *self.roles.names, *sorted(self.roles.skipped_columns)]
        return _shown(max(map(len, self._cells)), _FIRST_COLUMNS, notable)

    @cached_property
    def _cells(self) -> Rows:
        return self.roles.aligned(self.table)

    def cell(self, i: int, j: int) -> str:
        return self._cells[i][j] if j < len(self._cells[i]) else ""

    def is_remark(self, i: int) -> bool:
        """Whether the row is one cell that is left out, and so may run across the table."""
        return i in self.roles.skipped_rows and not any(self._cells[i][1:])

    def role(self, i: int, j: int) -> Literal["left-out", "name", "data"]:
        if i in self.roles.skipped_rows or j in self.roles.skipped_columns:
            return "left-out"
        return "name" if i == self.roles.header or j in self.roles.names else "data"

    def toggling_header(self, i: int) -> str:
        """Like the others here, as a query string."""
        header = [] if i == self.roles.header else [i]
        above = range(i) if header else ()
        return _query({"header": header, "skip-rows": self.roles.skipped_rows.union(above) - {i}})

    def toggling_row(self, i: int) -> str:
        header = {"header": ()} if i == self.roles.header else {}
        return _query({"skip-rows": self.roles.skipped_rows ^ {i}, **header})

    def toggling_names(self, j: int) -> str:
        """A list of pairs has two columns of names. Any other column that held them is left out."""
        names, skipped = self.roles.names, self.roles.skipped_columns - {j}
        if j in names:
            return _query({"names": set(names) - {j}})
        kept = names[:-1]
        return _query({"names": (*kept, j), "skip-columns": skipped.union(names[len(kept) :])})

    def toggling_column(self, j: int) -> str:
        names = {"names": set(self.roles.names) - {j}} if j in self.roles.names else {}
        return _query({"skip-columns": self.roles.skipped_columns ^ {j}, **names})


def _shown(count: int, first: int, notable: list[int]) -> list[int]:
    later = [place for place in notable if first <= place < count]
    return sorted({*range(min(count, first)), *later[:_MOST_NOTABLE], count - 1})


def _query(choices: Mapping[str, Iterable[int]]) -> str:
    return urlencode({name: spelled(places) for name, places in choices.items()})
