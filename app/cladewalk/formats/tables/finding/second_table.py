"""Signs of a second table: among the rows that are kept, or among those that are left out."""

from itertools import groupby, pairwise

from cladewalk.core.wording import quoted
from cladewalk.formats.doubts import Answer, Doubt
from cladewalk.formats.leftovers import data_among
from cladewalk.formats.numerals import is_number
from cladewalk.formats.tables.cells import Table, as_line, filled_count
from cladewalk.formats.tables.choices import spelled
from cladewalk.formats.tables.finding.matrix.roles import is_matrix_row
from cladewalk.formats.tables.finding.records.roles import is_header
from cladewalk.formats.tables.headings import heads_characters, heads_names, heads_summary, name_key
from cladewalk.formats.tables.letters import are_mostly_bases, letters_in
from cladewalk.formats.tables.roles import Block, Roles
from cladewalk.formats.tables.states import MISSING, is_plain_state
from cladewalk.formats.words import is_note

_SAMPLE = 40  # columns


def doubts_about_tables(table: Table, roles: Roles, block: Block) -> list[Doubt]:
    skipped = roles.skipped_rows

    def first_only(end: int) -> Answer:
        rest = skipped.union(range(end, len(table.rows)))
        return Answer("Read only the first", {"skip-rows": spelled(rest)})

    if (start := _fresh_start(table, roles, block)) is not None:
        return [_two_tables(table, start, first_only(start))]
    # The header of sequences or pairs names nothing, so it could be the last line of anything.
    has_headings = roles.holds != "alignment" and len(roles.names) < 2
    unread = skipped | {roles.header} if roles.header and not has_headings else skipped
    places = [i for i in sorted(unread) if not heads_summary(table.rows[i][0])]
    if (other := data_among([table.lines[i].text for i in places])) is not None:
        return [left_out_table(table, places[other], skipped)]
    if (start := _after_break(table, roles, block)) is not None:
        whole = Answer("It is all one table", {"skip-rows": spelled(skipped)})
        return [_two_tables(table, start, first_only(start), whole)]
    return []


def left_out_table(table: Table, place: int, skipped: frozenset[int]) -> Doubt:
    return _two_tables(table, place, Answer("Leave those rows out", {"skip-rows": spelled(skipped)}))


def _fresh_start(table: Table, roles: Roles, block: Block) -> int | None:
    """The row at which a header or the names come again."""
    rows, names = table.rows, block.names or []
    if len(roles.names) == 2 or roles.holds == "alignment":
        return next(
            (i for i in block.rows if roles.header is not None and rows[i] == rows[roles.header]), None
        )
    first = next((name for name in range(2, len(names) - 1) if names[name : name + 2] == names[:2]), None)
    headers = (i for i in range(block.rows[0] + 2, len(rows) - 2) if _heads_another(table, i, roles))
    header = next(headers, None)
    if header is not None or first is None or len(set(names[:2])) < 2:
        return header
    return block.rows[first]


def _heads_another(table: Table, place: int, roles: Roles) -> bool:
    row, below = table.rows[place], table.rows[place + 1 :]
    if roles.header is not None and row == table.rows[roles.header]:
        return True
    if filled_count(row) < 2 or is_note(as_line(row)) or any(map(is_plain_state, filter(None, row[1:3]))):
        return False
    if roles.holds == "matrix":
        names = {name_key(other[0]) for other in below}
        return not is_matrix_row(row) and sum(name_key(cell) in names for cell in filter(None, row)) > 1
    headings = [] if roles.header is None else table.rows[roles.header]
    has_corner = not row[0] or heads_names(row[0]) or heads_characters(row[0])
    return all(row[1:]) and (has_corner or row[1] in headings) and bool(is_header(row, below))


def _after_break(table: Table, roles: Roles, block: Block) -> int | None:
    """The row at which a note, an empty line or a change of alphabet parts the taxa, two or more a side.

    A matrix needs no such check, as two do not add up to one. Nor do blocks of sequences, whose names recur.
    """
    if roles.holds == "matrix" or (block.names and len(set(block.names)) < len(block.names)):
        return None
    steps = {b: (b - a, table.lines[b].number - table.lines[a].number) for a, b in pairwise(block.rows)}
    closest = min(steps.values(), default=None)
    breaks = {i for i, step in steps.items() if step != closest}
    runs = [len(list(run)) for _, run in groupby(_alphabet(cells, roles) for cells in block.cells)]
    if len(runs) == 2 and not roles.swapped:
        breaks.add(block.rows[runs[0]])
    return min(breaks.intersection(block.rows[2:-1]), default=None)


def _alphabet(cells: list[str], roles: Roles) -> str:
    if roles.holds == "alignment":
        return "bases" if are_mostly_bases(letters_in("".join(cells)).replace("-", "")) else "residues"
    known = [cell for cell in cells[:_SAMPLE] if cell not in MISSING]
    return "numbers" if 2 * sum(map(is_number, known)) > len(known) else "words"


def _two_tables(table: Table, place: int, *answers: Answer) -> Doubt:
    line = quoted(as_line(table.rows[place]))
    reason = f"The text seems to hold two tables, one of them with the line {line}."
    return Doubt("Which table is meant?", reason, answers, cells=[(place, 0)])
