"""Find the roles in a table of records: a taxon in each row, and its characters or measurements."""

from collections import Counter
from dataclasses import replace

from cladewalk.core.wording import quoted
from cladewalk.formats.doubts import Answer, Doubt
from cladewalk.formats.notes import no_data
from cladewalk.formats.numerals import counts_up, is_number, number, step_by_one
from cladewalk.formats.tables.cells import Rows, Table, as_line, filled_count, trimmed
from cladewalk.formats.tables.choices import Choices
from cladewalk.formats.tables.headings import (
    LONGEST_TITLE,
    heads_characters,
    heads_names,
    heads_remarks,
    heads_summary,
)
from cladewalk.formats.tables.roles import Roles
from cladewalk.formats.tables.states import MISSING, columns_of, is_checklist, is_plain_state
from cladewalk.formats.words import is_note

_SAMPLE = 200  # columns


def record_roles(table: Table, choices: Choices) -> tuple[Roles, list[Doubt]]:
    """Whether the records are characters or measurements is decided later, from the cells that are kept."""
    rows, doubts = table.rows, []
    lengths = Counter(len(trimmed(row)) for row in rows if filled_count(row) > 1 and not _is_remark(row))
    if lengths.total() < 2:
        raise no_data()
    width = max(lengths, key=lambda length: (lengths[length], length))
    top = choices.header[0] if choices.header else _first_row(rows, width)
    verdict = bool(choices.header) if choices.header is not None else is_header(rows[top], rows[top + 1 :])
    header = None if verdict is False else top
    if not verdict and choices.header is None and top and _lacks_corner(rows[top - 1], width):
        header = top - 1
    elif verdict is None:
        doubts.append(_header_doubt(rows[top], top))
    start = top if header is None else header + 1
    states = _states_in(rows[start:])
    is_list = is_checklist([row[1:] for row in rows[start:] if not _is_remark(row)])
    body = [i for i in range(start, len(rows)) if _is_record(rows[i], width, states, is_list)]
    while len(body) > 2 and heads_summary(rows[body[-1]][0]):
        body.pop()
    if len(body) > 2 and header is not None and _gives_units(rows[body[0]], rows[body[1]]):
        del body[0]
    if not body or (table.is_spaced and 2 * sum(len(rows[i]) == width for i in body) < len(body)):
        raise no_data()
    has_corner = header is None or not _lacks_corner(rows[header], width)
    roles = Roles(
        "characters", header, (0,), frozenset(range(len(rows))) - {header, *body}, has_corner=has_corner
    )
    if choices.names is None and not _has_names(roles.aligned(table), header, body):
        roles = replace(roles, names=())
        doubts.append(_names_doubt(rows[body[0]][0], body[0]))
    return (roles if header is None else _by_headings(roles, roles.aligned(table), header)), doubts


def _first_row(rows: Rows, width: int) -> int:
    """The header or the first record: past titles, and past a row that groups the columns."""
    wide = [i for i, row in enumerate(rows) if len(trimmed(row)) >= width and not _is_remark(row)]
    for i in wide[:LONGEST_TITLE]:
        corner = rows[i][0]
        if (heads_names(corner) or heads_characters(corner) or not corner) and all(rows[i][1:width]):
            is_under_header = i - 1 in wide and all(rows[i - 1][:width]) and not _holds_states(rows[i - 1])
            return i - (is_under_header and any(_gives_units(rows[i], row) for row in rows[i + 1 : i + 2]))
        if _holds_states(rows[i]):
            break
    first = next((i for i in wide if not is_note(as_line(rows[i])) or _holds_states(rows[i])), wide[0])
    below = rows[first + 1 :]
    is_grouping = below and not all(rows[first][1:width]) and is_header(below[0], below[1:])
    return first + bool(is_grouping)


def is_header(row: list[str], below: Rows) -> bool | None:
    """Headings differ from one another and from the states under them. None if it could be a taxon too."""
    cells = [cell for cell in row[1:_SAMPLE] if cell]
    columns = columns_of([other[1:] for other in below if not _is_remark(other)])
    states = set().union(*columns)
    folded = [cell.casefold() for cell in cells]
    if not row[0]:
        return True
    is_labelled = heads_names(row[0]) or heads_characters(row[0])
    if len(cells) > 1 and all(map(str.isdecimal, cells)) and step_by_one(cells):  # numbered columns, or years
        if is_labelled or (counts_up(cells) and len(cells) > 2 and folded[-1] not in states):
            return True
        return None if len(cells) > 2 or len(cells[0]) > 1 else False
    repeats = len(set(folded)) < len(folded) and states.issuperset(folded)
    if repeats or (_holds_states(row) and not (is_labelled and _ascend(cells))):
        return False
    if is_labelled:
        return True
    written = {cell for other in below[:LONGEST_TITLE] for cell in other[1:_SAMPLE] if cell not in MISSING}
    stands_out = all(cell[0].isupper() for cell in cells) and not any(cell[0].isupper() for cell in written)
    are_plain = 2 * sum(map(is_plain_state, states)) > len(states) or len(states) <= 2 < len(columns)
    is_above_plain = any(
        column and all(map(is_plain_state, column)) and not is_plain_state(cell)
        for cell, column in zip(row[1:], columns, strict=False)
    )
    return True if stands_out or is_above_plain or (are_plain and states.isdisjoint(folded)) else None


def _ascend(cells: list[str]) -> bool:
    """As years or depths do along a header."""
    values = [number(cell) or 0 for cell in cells]
    return len(values) > 1 and values == sorted(set(values)) and values[-1] > 9


def _holds_states(row: list[str]) -> bool:
    cells = [cell for cell in row[1:_SAMPLE] if cell]
    return 2 * sum(map(is_plain_state, cells)) >= len(cells) > 0


def _lacks_corner(row: list[str], width: int) -> bool:
    is_one_short = len(row) == len(trimmed(row)) == width - 1 > 1 and all(row)
    return is_one_short and not (_holds_states(["", *row]) or heads_names(row[0]) or is_note(as_line(row)))


def _is_remark(row: list[str]) -> bool:
    return filled_count(row) <= 2 and is_note(as_line(row)) and not (row[1:] and _holds_states(row))


def _states_in(rows: Rows) -> Counter[str]:
    """In how many rows each state occurs."""
    return Counter(state for row in rows for state in set(map(str.casefold, row[1:_SAMPLE])))


def _is_record(row: list[str], width: int, states: Counter[str], in_checklist: bool) -> bool:
    """Only what reads as a note is left out. Whatever else does not fit is refused, or asked about."""
    cells = [cell.casefold() for cell in row[1:_SAMPLE] if cell]
    if not cells:  # in a checklist, a taxon that has no trait
        return in_checklist and len(row) > 1 and not is_note(row[0])
    shares_states = _holds_states(row) or 2 * sum(states[cell] > 1 for cell in cells) > len(cells)
    is_full = len(trimmed(row)) == filled_count(row) == width
    return (
        is_full
        or not is_note(as_line(row))
        or (shares_states and len(cells) > 1 and not is_note(f"{row[0]} "))
    )


def _gives_units(row: list[str], below: list[str]) -> bool:
    return not row[0] and not any(map(is_number, row)) and all(map(is_number, trimmed(below)[1:]))


def _has_names(rows: Rows, header: int | None, body: list[int]) -> bool:
    """Numbers are names if they count, or if the header says so."""
    first, corner = [rows[i][0] for i in body], None if header is None else rows[header][0]
    if corner is not None and (not corner or heads_names(corner) or heads_characters(corner)):
        return True
    return not all(map(is_plain_state, first)) or (step_by_one(first) and len(first) > 2)


def _by_headings(roles: Roles, rows: Rows, header: int) -> Roles:
    """A corner such as “Trait” heads a column of characters, unless the columns are numbered."""
    corner, *headings = trimmed(rows[header])
    if heads_characters(corner) and not counts_up(headings):
        remarks = {i for i, row in enumerate(rows) if i > header and heads_remarks(row[0])}
        roles = replace(roles, swapped=True, skipped_rows=roles.skipped_rows | remarks)
    columns = {j for j, heading in enumerate(headings, 1) if heads_remarks(heading)}
    if len(headings) > 2 and heads_summary(headings[-1]):
        columns.add(len(headings))
    return replace(roles, skipped_columns=frozenset(columns))


def _header_doubt(row: list[str], place: int) -> Doubt:
    return Doubt(
        f"Is {quoted(row[0])} a heading or a taxon?",
        "Its row could name the columns, or be the first row of data.",
        [Answer("A heading", {"header": str(place + 1)}), Answer("A taxon", {"header": "none"})],
        cells=[(place, 0)],
    )


def _names_doubt(cell: str, place: int) -> Doubt:
    return Doubt(
        "Does the first column name the taxa?",
        f"It holds values such as {quoted(cell)}, as the other columns do.",
        [Answer("No, it is data", {"names": "none"}), Answer("Yes", {"names": "1"})],
        cells=[(place, 0)],
    )
