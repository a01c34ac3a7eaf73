"""Choose how to split a text, and keep it within the limits."""

import re
from itertools import compress, count

from cladewalk.core.data.reading import MAY_BE_MATRIX, Kind
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES, MAX_SITES, MAX_TAXA
from cladewalk.formats.notes import no_data, two_tables
from cladewalk.formats.numerals import is_number
from cladewalk.formats.tables import verbatim
from cladewalk.formats.tables.cells import (
    MAX_COLUMNS,
    MAX_ROWS,
    SPARE,
    Rows,
    Table,
    as_line,
    filled_count,
    too_many_rows,
)
from cladewalk.formats.tables.finding.matrix.evidence import holds_matrix
from cladewalk.formats.tables.finding.pairs import pair_columns
from cladewalk.formats.tables.splitting import delimited, spaced, typed
from cladewalk.formats.tables.splitting.sequences import sequence_rows
from cladewalk.formats.words import has_shape_of_numbers, is_rule, words

_PYTHON_LIST = re.compile(r"\A\s*(?:\w+ *= *)?(?:[\w.]*array\()?\[\s*(\[.*?\])[\s,]*\]", re.S)


def table_in(text: str, kind: Kind | None) -> Table:
    if text.count("\n") > MAX_BYTES // 10:
        raise too_many_rows()
    if verbatim.is_verbatim(text):
        return verbatim.table_in(_within_limits(text.split("\n")))
    lines = _within_limits(_unwrapped(text))
    if pairs := typed.pairs("\n".join(lines)):
        return Table(pairs, "pair list")
    if points := typed.points("\n".join(lines)):
        return Table(points, "list of points", kind="measurements")
    if mark := delimited.delimiter_of(lines):
        table = Table(_compact(delimited.split(lines, mark)), delimited.FORMATS[mark], text)
    else:
        above, body, below = spaced.margins([line for line in lines if not is_rule(line)])
        rows = [*above, *_spaced_rows(body, kind), *below]
        table = Table(rows, "space-separated table", text, is_spaced=True)
    if not table.rows:
        raise no_data()
    return table


def _spaced_rows(lines: list[str], kind: Kind | None) -> Rows:
    """Names and states may have spaces too, so where a line parts depends on what it seems to hold."""
    may_be_matrix = kind in MAY_BE_MATRIX
    if may_be_matrix and pair_columns([words(line) for line in lines[: 3 * MAX_TAXA]]):
        return [words(line) for line in lines]
    if kind in (None, "alignment", "characters") and (rows := sequence_rows(lines)):
        return rows
    rows = spaced.matrix_rows(lines) if may_be_matrix and lines else []
    if len(rows or lines) > MAX_TAXA + SPARE:
        raise too_many_rows()
    return rows if rows and (kind or holds_matrix(rows)) else spaced.record_rows(lines)


def _unwrapped(text: str) -> list[str]:
    """Take off the marks that knitr puts before output, and the brackets round a Python list of rows."""
    if match := _PYTHON_LIST.match(text):
        if more := next(filter(has_shape_of_numbers, text[match.end() :].split("\n")), None):
            raise InputError(two_tables(more))
        return [" ".join(row.replace(",", " ").split()) for row in re.findall(r"\[([^][]*)\]", match[1])]
    lines = [line for line in text.split("\n") if line.strip()]
    return [line[3:] for line in lines] if all(line.startswith(("##", "#>")) for line in lines) else lines


def _within_limits(lines: list[str]) -> list[str]:
    """The lines that hold something. A table that is too large is refused before it is split into cells."""
    lines = [line for line in lines if line.strip()]
    if not lines:
        raise no_data()
    if len(lines) > MAX_ROWS:
        raise too_many_rows()
    for line in lines:
        if (
            len(line) > MAX_COLUMNS
            and max(*map(line.count, "\t|;,"), len(line.split(None, MAX_COLUMNS))) > MAX_COLUMNS
        ):
            raise TooLargeError(
                f"The table has too many columns: Cladewalk takes up to {MAX_TAXA} taxa and {MAX_SITES:,} "
                "characters. Use fewer."
            )
    return lines


def _compact(rows: Rows) -> Rows:
    """Drop empty rows and columns."""
    rows = [row for row in rows if any(row)]
    used: set[int] = set()
    for row in rows:
        used.update(compress(count(), row if filled_count(row) > 1 else map(is_number, row)))
    if not used:
        return [[as_line(row)] for row in rows]
    kept = [j in used for j in range(max(map(len, rows)))]
    if all(kept):
        return rows
    # A title may stand in a column that holds nothing else.
    return [cells if any(cells := list(compress(row, kept))) else [as_line(row)] for row in rows]
