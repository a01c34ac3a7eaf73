"""What the user says about the rows and columns of a table. It overrules whatever is found."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from cladewalk.core.errors import InputError
from cladewalk.core.fields import YES_OR_NO, Field, as_typed
from cladewalk.formats.tables.cells import MAX_ROWS, Table, trimmed
from cladewalk.formats.tables.roles import Roles

Places = tuple[int, ...]
CHOICES = ("header", "names", "skip-rows", "skip-columns", "swap")
_RUN = re.compile(r" *([1-9][0-9]{0,5})(?:-([1-9][0-9]{0,5}))? *")


@dataclass(frozen=True)
class Choices:
    """Rows and columns count from 0 here, and from 1 as options. None leaves the matter to the reader."""

    header: Places | None = None  # one row, or none
    names: Places | None = None
    skip_rows: Places | None = None
    skip_columns: Places | None = None
    swap: bool | None = None

    @staticmethod
    def from_query(query: Mapping[str, str]) -> "Choices":
        """
        >>> Choices.from_query({"header": "none", "skip-rows": "1,4-5"}).query
        {'header': 'none', 'skip-rows': '1,4-5'}
        """
        return Choices(
            _places("one row’s number", most=1).get(query, "header", None),
            _places("one column’s number, two for a list of pairs,", most=2).get(query, "names", None),
            _places("numbers such as 1,4-6").get(query, "skip-rows", None),
            _places("numbers such as 1,4-6").get(query, "skip-columns", None),
            YES_OR_NO.get(query, "swap", None),
        )

    @staticmethod
    def from_keywords(keywords: Mapping[str, object]) -> "Choices":
        query = {name.replace("_", "-"): str(value) for name, value in keywords.items() if value is not None}
        if unknown := sorted(query.keys() - CHOICES):
            raise InputError(f"There is no option {unknown[0]}. Choose from {', '.join(CHOICES)}.")
        return Choices.from_query(query)

    @property
    def query(self) -> dict[str, str]:
        lists = zip(CHOICES, (self.header, self.names, self.skip_rows, self.skip_columns), strict=False)
        query = {name: spelled(places) for name, places in lists if places is not None}
        return query if self.swap is None else query | {"swap": as_typed(self.swap)}

    def __bool__(self) -> bool:
        return self != NO_CHOICES

    def check_within(self, table: Table) -> None:
        height, width = len(table.rows), table.width
        chosen = self.header, self.names, self.skip_rows, self.skip_columns
        for name, places, count in zip(CHOICES, chosen, (height, width, height, width), strict=False):
            if places and max(places) >= count:
                raise InputError(
                    f"The option {name} names number {max(places) + 1:,}, but the table has {height:,} rows "
                    f"and {width:,} columns, not counting empty ones. Correct it."
                )

    def over(self, found: Roles, table: Table) -> Roles:
        """The roles that were found, with these choices in their place."""
        roles = found if self.names is None else replace(found, names=self.names)
        if self.header is not None and (header := next(iter(self.header), None)) != found.header:
            widest = max(len(trimmed(row)) for row in table.rows)
            has_corner = header is None or len(table.rows[header]) >= widest or not table.rows[header][0]
            skipped = roles.skipped_rows.union(range(header or 0))
            roles = replace(
                roles, header=header, has_corner=has_corner or not roles.names, skipped_rows=skipped
            )
        rows = roles.skipped_rows if self.skip_rows is None else frozenset(self.skip_rows)
        columns = roles.skipped_columns if self.skip_columns is None else frozenset(self.skip_columns)
        return replace(
            roles,
            skipped_rows=rows - {roles.header},
            skipped_columns=columns.difference(roles.names),
            swapped=roles.swapped if self.swap is None else self.swap,
        )


NO_CHOICES = Choices()


def spelled(places: Iterable[int]) -> str:
    """As an option's value."""
    runs: list[list[int]] = []
    for place in sorted(places):
        if runs and runs[-1][-1] == place:
            runs[-1][1:] = [place + 1]
        else:
            runs.append([place + 1])
    return ",".join("-".join(map(str, run)) for run in runs) or "none"


def _places(expected: str, most: int = MAX_ROWS) -> Field[Places]:
    def parse(text: str) -> Places:
        if text.lower() == "none":
            return ()
        parts = [_RUN.fullmatch(part) for part in text.split(",")]
        runs = [range(int(part[1]) - 1, int(part[2] or part[1])) for part in parts if part]
        if len(runs) < len(parts) or not all(runs) or sum(map(len, runs)) > most:
            raise ValueError
        return tuple(sorted(set().union(*runs)))

    return Field(parse, f"{expected} or none")
