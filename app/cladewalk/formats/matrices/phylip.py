"""PHYLIP matrices.

Nothing in a file says how its names end or how its rows are laid out, so each way is tried against the
count on the first line.
"""

import re
from collections.abc import Callable
from itertools import product

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_TAXA, check_taxon_count
from cladewalk.core.wording import number_of
from cladewalk.formats.leftovers import data_among
from cladewalk.formats.matrices.direction import looks_like_identities
from cladewalk.formats.matrices.shapes import SHAPES, Rows, Shape, spread
from cladewalk.formats.matrices.values import matrix_of
from cladewalk.formats.notes import left_out, two_tables
from cladewalk.formats.numerals import is_number, is_value
from cladewalk.formats.words import has_shape_of_numbers, named, words

NAME_WIDTH = 10
_SHAPES = [shape for key, shape in SHAPES.items() if key != ("both", False)]  # a square has its diagonal
_COUNT = re.compile(r"\s*0*([2-9]|[1-9][0-9]{1,5})([ \t]+\1)?[ \t]*\n\s*(\S.*)\s*(.*)")


class MiscountError(InputError):
    """The rows do not fit the count in any of PHYLIP's ways. They may still be some other table."""

    count: int
    rest: str  # the text after the count
    may_be_triangle: bool  # of which the count is the first cell


def is_phylip_matrix(head: str) -> bool:
    """With its count given twice, it starts like an alignment, but has numbers that are no 0/1 states."""
    if not (match := _COUNT.match(head)):
        return False
    first, second = (named(words(line)) for line in match.group(3, 4))
    values = {*first[1:], *second[1:]}
    is_numeric = all(map(is_value, values)) and all(len(value) < int(match[1]) + 9 for value in values)
    starts_with_diagonal = len(first) == 1 or first[1] in ("0", "1", "100") or "." in first[1]
    return not match[2] or (is_numeric and starts_with_diagonal and bool(values - set("01?-")))


def read_phylip_matrix(text: str, kind: Kind | None) -> Matrix:
    first, *lines = [line for line in text.split("\n") if line.strip()]
    count = int(first.split()[0])
    if len(lines) >= count:
        check_taxon_count(count)
    attempts = []
    split = [words(line) for line in lines]
    starts = [_relaxed_start, _strict_start]
    if named(split[0])[0] in (named(row)[0] for row in split[1:count] if not is_value(row[0])):
        starts.insert(0, _gapped_start)  # “Sp 1” and “Sp 2” are two names, not one name and its distances
    for start, shape in product(starts, _SHAPES):
        rows, used = _wrapped_rows(lines, split, count, start, shape)
        right = sum(len(row) - 1 == len(shape(i, count)) for i, row in enumerate(rows))
        attempts.append((right, rows, shape))
        if right == count and not (used < len(lines) and is_number(split[used][-1]) and len(split[used]) > 1):
            try:
                return _matrix(rows, shape, lines[used:], kind)
            except InputError:
                if not is_value(rows[0][0]):
                    raise
    _, rows, shape = max(attempts, key=lambda attempt: attempt[0])
    error = MiscountError(_miscount(count, rows, shape))
    error.count, error.rest = count, "\n".join(lines)
    error.may_be_triangle = is_value(split[0][0]) and len(re.split(r"[\s,;]+", lines[0].strip())) in (2, 3)
    raise error


def _matrix(rows: Rows, shape: Shape, after: list[str], kind: Kind | None) -> Matrix:
    """PHYLIP's own programs write distances, but others borrow the layout for identities."""
    if more := next(filter(has_shape_of_numbers, after), None):
        raise InputError(two_tables(more))
    if (other := data_among(after)) is not None:
        raise InputError(two_tables(after[other]))
    taxa = [row[0] for row in rows]
    reading = Reading("PHYLIP", notes=tuple(left_out("after the matrix", after)))
    matrix = matrix_of(taxa, spread(taxa, [row[1:] for row in rows], shape), reading, kind)
    is_settled = not matrix.reading.assumed or looks_like_identities(matrix)
    return matrix if is_settled else matrix.read_as("distance")


def _miscount(count: int, rows: Rows, shape: Shape) -> str:
    for i, (name, *values) in enumerate(rows):
        if len(values) != len(shape(i, count)):
            return (
                f"Row {name} has {number_of(len(values), 'value')}, but with {count} taxa, as the first line "
                f"says, it needs {len(shape(i, count))}. Correct the row or the first line."
            )
    return (
        f"The first line says {count:,} taxa, but {len(rows) if len(rows) < count else 'more'} rows follow. "
        "Correct that number or the rows."
    )


def _relaxed_start(line: str, split: list[str]) -> list[str]:
    return named(split)


def _strict_start(line: str, split: list[str]) -> list[str]:
    return [line[:NAME_WIDTH].strip(), *line[NAME_WIDTH:].split()]


def _gapped_start(line: str, split: list[str]) -> list[str]:
    name = up_to_gap(line)
    return [name, *line.strip().removeprefix(name).split()]


def _wrapped_rows(
    lines: list[str], split: Rows, count: int, start: Callable[[str, list[str]], list[str]], shape: Shape
) -> tuple[Rows, int]:
    """The rows and the count of lines used. A row runs on over lines of numbers until it is full."""
    rows: Rows = []
    used = 0
    while len(rows) < min(count, MAX_TAXA) and used < len(lines):
        row, needed = list(start(lines[used], split[used])), 1 + len(shape(len(rows), count))
        used += 1
        while len(row) < needed and used < len(lines) and is_value(split[used][0]):
            row += split[used]
            used += 1
        rows.append(row)
    return rows, used


def up_to_gap(line: str) -> str:
    return re.split(r"\s\s|\t", line.strip(), maxsplit=1)[0]
