"""Check the roles against the table: nothing like data is left out, and nothing unlike data is kept."""

from collections import Counter

from cladewalk.core.wording import quoted
from cladewalk.formats.doubts import Answer, Doubt
from cladewalk.formats.matrices.direction import direction_in
from cladewalk.formats.numerals import is_number, number
from cladewalk.formats.tables.cells import Rows, Table, as_line, filled_count
from cladewalk.formats.tables.choices import spelled
from cladewalk.formats.tables.finding.second_table import left_out_table
from cladewalk.formats.tables.headings import heads_remarks, heads_summary
from cladewalk.formats.tables.letters import is_sequence
from cladewalk.formats.tables.roles import Block, Roles
from cladewalk.formats.tables.states import MISSING, columns_of, is_checklist, is_plain_state
from cladewalk.formats.words import has_shape_of_numbers, is_note


def doubts_about_rows(table: Table, roles: Roles, block: Block) -> list[Doubt]:
    rows, skipped = table.rows, roles.skipped_rows
    dropped = [i for i in sorted(skipped) if _is_like_data(table, i, roles, block)]
    if len(dropped) > 1:
        return [left_out_table(table, dropped[0], skipped)]
    if dropped:
        reason = "It has the shape of data, but does not fit the rest of the table."
        return [_row_doubt(rows, dropped[0], reason, skipped)]
    if (bare := _bare_name(table, roles, block)) is not None:
        reason = "It could be a title, or name the taxon whose row of the triangle is empty."
        return [_row_doubt(rows, bare, reason, skipped)]
    if (odd := _odd_record(table, roles, block)) is not None:
        return [_row_doubt(rows, odd, "It is unlike the other rows, and could be a note.", skipped)]
    return []


def _is_like_data(table: Table, place: int, roles: Roles, block: Block) -> bool:
    row = table.rows[place]
    line = as_line(row)
    if (ends_in_sequence := is_sequence(line.split()[-1], alone=False)) or roles.holds == "alignment":
        return ends_in_sequence
    if roles.holds == "matrix":
        return has_shape_of_numbers(line) and not (len(roles.names) == 2 and is_note(line))
    if heads_summary(row[0]) or heads_remarks(row[0]) or is_note(line) or not row[0]:
        return False
    is_inside = roles.header is not None and place > roles.header
    if filled_count(row) == 1 and is_inside and is_checklist(block.cells):
        return True  # a taxon with no trait, or the title of a group
    cells = line.split()[1:] if filled_count(row) == 1 else list(filter(None, row[1:]))
    if filled_count(row) == 1 and 2 * len(cells) <= block.width and not is_inside:
        return False  # a title such as “Lab 4”
    states = set().union(*columns_of(block.cells))
    known = sum(cell.casefold() in states or is_plain_state(cell) for cell in cells)
    is_full = not table.is_spaced and filled_count(row) > block.width > 1
    return is_full or 2 * known > len(cells)


def _bare_name(table: Table, roles: Roles, block: Block) -> int | None:
    """The line at the tip of a triangle whose rows all end in one number, which may be no diagonal."""
    if roles.holds != "matrix" or roles.header is not None or len(roles.names) != 1:
        return None
    for end, place in (0, block.rows[0] - 1), (-1, block.rows[-1] + 1):
        tip = list(filter(None, block.cells[end]))
        if place in roles.skipped_rows and len(tip) == 1 and is_number(tip[0]):
            line = as_line(table.rows[place])
            if number(tip[0]) not in (0, 1, 100) and not (is_note(line) or direction_in([line])):
                return place
    return None


def _odd_record(table: Table, roles: Roles, block: Block) -> int | None:
    """A row that shares no state with the others, where that is not to be expected of a taxon."""
    if roles.holds != "characters" or len(block.cells) < 3:
        return None
    states = [{cell.casefold() for cell in row[:200] if cell not in MISSING} for row in block.cells]
    spread = Counter(state for row in states for state in row)
    are_plain = sum(count for state, count in spread.items() if is_plain_state(state)) > spread.total() / 2
    for place, own, cells in zip(block.rows, states, block.cells, strict=True):
        is_alone = bool(own) and all(spread[state] == 1 for state in own)
        is_sparse = 2 * filled_count(cells) <= block.width
        is_mostly_alone = 2 * sum(spread[state] == 1 for state in own) > len(own)
        if is_mostly_alone and is_note(as_line(table.rows[place][:9])):
            return place
        if is_alone and (is_sparse or (not any(map(is_plain_state, own)) and (are_plain or table.is_spaced))):
            return place
    return None


def _row_doubt(rows: Rows, place: int, reason: str, skipped: frozenset[int]) -> Doubt:
    answers = [
        Answer("It is data", {"skip-rows": spelled(skipped - {place})}),
        Answer("Leave it out", {"skip-rows": spelled(skipped | {place})}),
    ]
    return Doubt(f"Is the row {quoted(as_line(rows[place]))} data?", reason, answers, cells=[(place, 0)])
