"""Find the header of a matrix, which repeats the names of its rows or numbers them."""

from itertools import compress

from cladewalk.formats.matrices.shapes import shows_diagonal
from cladewalk.formats.numerals import counts_up, is_name, is_number, step_by_one
from cladewalk.formats.tables.cells import Rows, filled_count, trimmed
from cladewalk.formats.tables.headings import LONGEST_TITLE, name_key


def matching_header(rows: Rows, data: list[bool]) -> int | None:
    """`data` says which rows hold numbers. A header may be one of them, if the taxa are numbered."""
    keys = [name_key(row[0]) for row in rows]
    for i, row in enumerate(rows[:LONGEST_TITLE]):
        cells = list(filter(None, row))
        below = set(keys[i + 1 :])
        matches = sum(name_key(cell) in below for cell in cells)
        if not data[i]:
            enough = max((len(cells) - 1) / 2, 1 if sum(data) < 3 else 2)
            if len(trimmed(row)) > 1 and matches >= enough:
                return i
        elif _is_numeric_header(trimmed(row), matches, list(compress(rows[i + 1 :], data[i + 1 :]))):
            headed = i > 0 and filled_count(rows[i - 1]) > 1
            return None if _is_bare_square(rows[i:], data[i:], headed=headed) else i
        elif _numbers_columns(trimmed(row), list(compress(rows[i + 1 :], data[i + 1 :]))):
            return i
        elif len(cells) > 2 or not is_name(row[0]):
            break
    return None


def _is_numeric_header(row: list[str], matches: int, below: Rows) -> bool:
    if not below or len(row) < 2 or len(set(row)) < len(row) or not all(row[1:]):
        return False
    names = [other[0] for other in below]
    if 2 * sum(map(is_name, names)) >= len(names) and matches < max(len(row) - 2, 1):
        if not is_name(row[0]):
            return counts_up(list(filter(None, row)))
        return counts_up(row[1:]) and len(below) == len(row) - 1 and filled_count(below[0]) != len(row) - 1
    if is_number(row[0]):  # a header with no corner, or the first row of a table with no names
        is_short = len(row) < max(len(trimmed(other)) for other in below)
        return matches >= len(row) - 1 and (is_short or (step_by_one(row) and step_by_one(names)))
    return (
        matches >= max(len(row) - 2, 1)
        and all(names)
        and len(set(names)) == len(names)
        and row[0] not in names
    )


def _numbers_columns(row: list[str], below: Rows) -> bool:
    """Whether 1, 2, 3 heads rows that have no names."""
    if len(row) < 2 or not step_by_one(row) or any(len(trimmed(other)) > len(row) for other in below):
        return False
    return len(below) == len(row) and shows_diagonal([other[: i + 1] for i, other in enumerate(below)])


def _is_bare_square(rows: Rows, data: list[bool], *, headed: bool) -> bool:
    """With a blank diagonal, the first row and column of a square mirror each other just as names do."""
    first, *rest = compress(rows, data)
    edge = trimmed(first)[1:]
    if len(rest) < 2 or edge != [row[0] for row in rest] or rest[0][1:2] != first[:1]:
        return False
    if not (any(rest[0][2:]) and any(rest[1][1:2])):  # only names run along both sides of a triangle
        return False
    return headed or bool(first[0]) or not step_by_one(edge)
