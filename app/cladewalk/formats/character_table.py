"""Tables of characters: a name and then a state for each character."""

import re
from collections import Counter

from cladewalk.core.data.characters import Characters
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxon_count
from cladewalk.core.wording import number_of
from cladewalk.formats.notes import left_out, quoted, unnamed, unrecognised
from cladewalk.formats.numerals import counts_up
from cladewalk.formats.rows import Rows, as_line, trimmed
from cladewalk.formats.states import respelled, states_in, with_absences

# A corner that says this heads a column of characters, so the taxa are the columns.
_CHARACTERS_CORNER = re.compile(r"(character(istic)?|trait|feature)s?", re.I)
_REMARKS = re.compile(r"(note|comment|remark)s?", re.I)
_TOTAL = re.compile(r"(totals?|sum):?", re.I)
_WHICH_WAY = (
    "Each row was read as a taxon. If the taxa are the columns, write “Character” in the top left cell."
)
_SAMPLE = 200  # columns


def read_character_table(rows: Rows, format: str) -> Characters:
    rows, absences = with_absences(rows)
    lengths = [len(trimmed(row)) for row in rows]
    widths = Counter(length for length in lengths if length > 1)
    if widths.total() < 2:
        raise unrecognised()
    width = max(widths, key=lambda length: (widths[length], length))
    start = next(i for i, length in enumerate(lengths) if length >= width)
    if (
        start + 1 < len(rows)
        and not all(rows[start][1:width])
        and _is_header(rows[start + 1], rows[start + 2 :])
    ):
        start += 1  # past a row that groups the columns
    header = None
    if _is_header(rows[start], rows[start + 1 :]):
        header, above, body = trimmed(rows[start]), rows[:start], rows[start + 1 :]
    elif start and lengths[start - 1] == width - 1 > 1:  # R writes no corner
        header, above, body = ["", *trimmed(rows[start - 1])], rows[: start - 1], rows[start:]
    else:
        above, body = rows[:start], rows[start:]
    end = len(body) - (len(body) > 2 and bool(_TOTAL.fullmatch(body[-1][0])))
    while (
        end > 1
        and len(trimmed(body[end - 1])) < width
        and not _shares_states(body[end - 1], body[:1] + body[1 : end - 1][:50])
    ):
        end -= 1
    body, below = body[:end], body[end:]
    notes = [
        *left_out("above the table", map(as_line, above)),
        *left_out("inside the table", (as_line(row) for row in body if not any(row[1:]))),
        *left_out("below the table", map(as_line, below)),
        *absences,
    ]
    body = [row for row in body if any(row[1:])]
    header = header or ["", *map(str, range(1, max(len(trimmed(row)) for row in body)))]
    check_site_count(len(header) - 1, "characters")
    table = [header, *(_fitted(row, header) for row in body)]
    layout = ""
    is_numbered = counts_up(header[1:])  # then the columns are characters, whatever the corner says
    if _CHARACTERS_CORNER.fullmatch(header[0]) and not is_numbered:
        check_taxon_count(len(header) - 1)
        table, layout = [list(column) for column in zip(*table, strict=True)], "taxa in columns"
    elif not header[0] and not is_numbered:
        notes.append(_WHICH_WAY)
    remarks = {i for i, name in enumerate(table[0]) if i and _REMARKS.fullmatch(name)}
    notes += left_out("as remarks, not characters", (table[0][i] for i in sorted(remarks)))
    table = [[cell for i, cell in enumerate(row) if i not in remarks] for row in table] if remarks else table
    _check_named(table[1:])
    body, changes = respelled(table[1:])
    return characters_of([table[0], *body], Reading(format, layout, (*notes, *changes)))


def characters_of(table: Rows, reading: Reading) -> Characters:
    """From a header with a corner, and a named row for each taxon."""
    header, *body = table
    names = tuple(name or str(position) for position, name in enumerate(header[1:], 1))
    return Characters(tuple(row[0] for row in body), names, tuple(tuple(row[1:]) for row in body), reading)


def _check_named(body: Rows) -> None:
    """Names differ from one another, unlike states."""
    names = [row[0].casefold() for row in body]
    if len(set(names)) < len(names) and (shared := set(names) & states_in(body)):
        raise unnamed(f"holds states such as {quoted(min(shared))}")


def _shares_states(row: list[str], others: Rows) -> bool:
    return not states_in([row]).isdisjoint(states_in(others))


def _is_header(row: list[str], below: Rows) -> bool:
    """Names of characters differ from one another and from the states under them."""
    cells = [cell.casefold() for cell in row[1:_SAMPLE] if cell]
    if not row[0] or (counts_up(cells) and len(cells) > 2 and cells[0] != "0"):
        return True
    states = states_in(below)
    return 2 * sum(cell in states or cell.isdigit() for cell in cells) < len(cells) < 2 * len(set(cells))


def _fitted(row: list[str], header: list[str]) -> list[str]:
    if not len(trimmed(row)) <= len(header) <= len(row):
        raise InputError(
            f"Row {row[0]} has {number_of(len(trimmed(row)) - 1, 'state')}, but there are {len(header) - 1} "
            "characters. Give one state for each, with ? where it is unknown, and put quotation marks round "
            "a name or state that has spaces or commas."
        )
    return row[: len(header)]
