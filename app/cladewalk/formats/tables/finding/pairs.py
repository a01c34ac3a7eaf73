"""Find lists with one pair of taxa and their number on each line."""

from cladewalk.formats.matrices.direction import direction_in
from cladewalk.formats.numerals import counts_up, is_name, is_number, is_value
from cladewalk.formats.tables.cells import Rows, as_line
from cladewalk.formats.tables.roles import Roles
from cladewalk.formats.words import is_caption

_SAMPLE = 1200  # rows: enough for the names of 500 taxa to recur
_ORDERS = [(0, 1, 2), (1, 2, 3), (2, 1, 0)]


def pair_columns(rows: Rows) -> tuple[int, int, int] | None:
    """The columns of the two names and the number, if the rows list pairs.

    The names come first, or after a row's number, or last.
    """
    sample = rows[:_SAMPLE]
    for columns in _ORDERS:
        listed = [row for row in sample if _is_pair(_picked(row, columns))]
        if columns[0] == 1 and not counts_up([row[0] for row in listed]):
            continue
        if columns[0] == 2 and not all(len(row) == 3 and is_name(row[1]) for row in listed):
            continue
        if _lists_pairs([_picked(row, columns) + row[max(columns) + 1 :] for row in listed], sample):
            return columns
    return None


def pair_roles(rows: Rows) -> Roles | None:
    if not (columns := pair_columns(rows)):
        return None
    places = range(len(rows))
    top, end = (
        next(i for i in order if _is_pair(_picked(rows[i], columns))) for order in (places, places[::-1])
    )
    header = top - 1 if top and len(rows[top - 1]) >= len(rows[top]) and all(rows[top - 1][1:3]) else None
    skipped = frozenset([*range(top), *range(end + 1, len(rows))]) - {header}
    others = frozenset(range(max(map(len, rows[top : end + 1])))).difference(columns)
    return Roles("matrix", header, columns[:2], skipped, others)


def _picked(row: list[str], columns: tuple[int, ...]) -> list[str]:
    return [row[j] for j in columns if j < len(row)]


def _is_pair(row: list[str]) -> bool:
    return len(row) > 2 and all(row[:2]) and is_value(row[2]) and not is_caption(as_line(row[:2]))


def _lists_pairs(pairs: Rows, rows: Rows) -> bool:
    """The second column of a list repeats the names of the first, as that of no other table does."""
    firsts, seconds = ({row[side] for row in pairs} for side in (0, 1))
    if not any(is_number(row[2]) for row in pairs):
        return False
    if 2 * sum(map(is_value, seconds)) <= len(seconds):
        if len(rows) == 1:
            return len(rows[0]) == 3
        if len(rows) == 2 and pairs == rows[1:] and direction_in(rows[0][2:3]) is not None:
            return True  # the one pair of two taxa, under a header
        shared = sum(map(is_name, firsts & seconds))
        return 2 * shared >= min(len(firsts), len(seconds)) or (shared > 0 and len(firsts) < len(pairs))
    # The taxa have numbers for names, unless this is a matrix of three taxa or part of a triangle.
    return (
        len(firsts ^ seconds) <= 2 < len(firsts | seconds)
        and len(firsts) < len(pairs) >= len(rows) - 1
        and all(len(row) == 3 for row in pairs)
        and (len(pairs) > 3 or pairs[0][1] != pairs[1][0])
    )
