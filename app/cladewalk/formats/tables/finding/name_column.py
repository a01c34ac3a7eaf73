"""Find the column of names, where it is not the first."""

from cladewalk.formats.numerals import counts_up, is_name, is_number, is_ordinal, is_value, step_by_one
from cladewalk.formats.tables.cells import Rows, filled_count, trimmed
from cladewalk.formats.tables.headings import LONGEST_TITLE, heads_names
from cladewalk.formats.tables.letters import is_sequence
from cladewalk.formats.tables.states import is_plain_state


def name_column(rows: Rows) -> tuple[int, frozenset[int]]:
    """That column, and any column of row numbers before it."""
    if _has_row_numbers(rows):
        return 1, frozenset({0})
    return _headed_as_names(rows) or _after_numbers(rows) or 0, frozenset()


def _has_row_numbers(rows: Rows) -> bool:
    """The numbers may be the names instead, beside a character whose states all differ."""
    numbered = [row for row in rows if len(row) > 1 and is_ordinal(row[0]) and not is_value(row[1])]
    names = {row[1] for row in numbered}
    if not counts_up([row[0] for row in numbered]) or len(names) < len(numbered):
        return False
    if all(map(is_plain_state, names)) or all(len(row) == 2 and is_sequence(row[1]) for row in numbered):
        return False
    header = rows[max(rows.index(numbered[0]) - 1, 0)]
    headings = [heads_names(cell) for cell in header[:2]]
    if headings == [True, False]:
        return names <= set(header)
    return len(names) > 2 or any(headings) or names <= set(header[2:])


def _headed_as_names(rows: Rows) -> int | None:
    """A column such as “Species” with a different word in each row, where the first column repeats itself."""
    wide = [row for row in rows if filled_count(row) > 2]
    for i, header in enumerate(wide[:LONGEST_TITLE]):
        body = [row for row in wide[i + 1 :] if len(row) == len(header)]
        if len({row[0] for row in body}) == len(body) and any(is_name(row[0]) for row in body):
            return None
        for j, heading in enumerate(header):
            if (
                j
                and heads_names(heading)
                and len({row[j] for row in body if is_name(row[j])}) == len(body) > 1
            ):
                return j
    return None


def _after_numbers(rows: Rows) -> int | None:
    """The last column, if it has a different word after each row of numbers, and the first has none."""
    body = [trimmed(row) for row in rows if filled_count(row) > 1 and not is_name(row[0])]
    named = [row for row in body if is_name(row[-1]) and any(map(is_number, row))]
    first = [row[0] for row in named]
    if len(named) < max(2, len(body) - 1) or len(set(map(len, named))) > 1:
        return None
    if step_by_one(first) or len({row[-1] for row in named}) < len(named):
        return None
    return len(named[0]) - 1
