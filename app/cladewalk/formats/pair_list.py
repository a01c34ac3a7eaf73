"""Lists with one pair of taxa and their number on each line."""

import re

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa
from cladewalk.formats.matrix_table import kind_named_in
from cladewalk.formats.notes import left_out, quoted
from cladewalk.formats.numerals import counts_up, is_caption, is_name, is_number, is_value, number
from cladewalk.formats.rows import Rows, as_line
from cladewalk.formats.square import matrix_of

_SAMPLE = 1200  # rows: enough for the names of 500 taxa to recur
_EQUATION = re.compile(
    r"(?:d?\(([^,()]+),([^,()]+)\)|([^-–,=:\t\n]+)[-–,]([^-–,=:\t\n]+)|([A-Z])([A-Z]))"  # d(A,B), A-B or AB
    r" ?[=:] ?(\d[\d./%]*(?:,\d+)?)[,;\s]*"
)


def typed_pairs(text: str) -> Rows:
    """The pairs of a text that holds nothing but equations.

    >>> typed_pairs("AB=2, d(A,C) = 4; B-C: 5")
    [['A', 'B', '2'], ['A', 'C', '4'], ['B', 'C', '5']]
    """
    text = text.strip()
    pairs, position = [], 0
    while match := _EQUATION.match(text, position):
        pairs.append([cell.strip() for cell in match.groups() if cell])
        position = match.end()
    return pairs if position == len(text) and all(map(all, pairs)) else []


def pair_columns(rows: Rows) -> int | None:
    """The column at which the pairs start, if the rows list pairs: 1 when they are numbered."""
    for start in 0, 1:
        wide = [row for row in rows[:_SAMPLE] if _is_pair(row[start:])]
        numbered = not start or counts_up([row[0] for row in wide])
        if numbered and _lists_pairs([row[start:] for row in wide], rows[:_SAMPLE]):
            return start
    return None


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
        if len(rows) == 2 and pairs == rows[1:] and kind_named_in(*rows[0][2:3]):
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


def read_pair_list(rows: Rows, start: int, kind: Kind | None) -> Matrix:
    places = range(len(rows))
    top, bottom = (next(i for i in order if _is_pair(rows[i][start:])) for order in (places, places[::-1]))
    above, body, below = rows[:top], rows[top : bottom + 1], rows[bottom + 1 :]
    body = [row[start:] for row in body if any(row)]
    for row in body:
        if len(row) < 3:
            raise InputError(f"The line {quoted(as_line(row))} needs two names and a number. Correct it.")
    taxa = _in_order(body)
    check_taxa(taxa)
    position = {taxon: i for i, taxon in enumerate(taxa)}
    cells = [[""] * len(taxa) for _ in taxa]
    for first, second, cell, *_ in body:
        row, j = cells[position[first]], position[second]
        if row[j] and row[j] != cell and number(row[j]) != number(cell):
            raise InputError(f"{first} and {second} are listed with both {row[j]} and {cell}. Keep one.")
        row[j] = cell
    notes = [
        *left_out("above the list", map(as_line, above)),
        *left_out("below the list", map(as_line, below)),
    ]
    if any(any(row[3:]) for row in body):
        notes.append("The first number of each line was read, and the columns after it were left out.")
    declared = kind_named_in(" ".join(map(as_line, above)), " ".join(map(as_line, below)))
    return matrix_of(taxa, cells, Reading("pair list", "one pair a line", tuple(notes)), kind, declared)


def _in_order(pairs: Rows) -> list[str]:
    """In order of appearance. A list of the lower triangle names the first taxon only in second place."""
    sides = (1, 0) if len(pairs) > 1 and pairs[0][1] == pairs[1][1] else (0, 1)
    return list(dict.fromkeys(row[side] for row in pairs for side in sides))
