"""PHYLIP distances and alignments.

Nothing in a file says how its names end or how its rows are laid out, so each way is tried against the
counts on the first line.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_TAXA, check_site_count, check_taxon_count
from cladewalk.core.wording import number_of
from cladewalk.formats.notes import left_out
from cladewalk.formats.numerals import is_number, is_value
from cladewalk.formats.rows import Rows
from cladewalk.formats.sequences import sequence_data, squeezed
from cladewalk.formats.spaced import named, words
from cladewalk.formats.square import SHAPES, Shape, matrix_of, spread
from cladewalk.formats.table import read_table

_NAME_WIDTH = 10
_SHAPES = [shape for key, shape in SHAPES.items() if key != ("both", False)]  # a square has its diagonal


def is_phylip_distances(head: str) -> bool:
    return bool(re.match(r"\s*0*([2-9]|[1-9][0-9]{1,5})[ \t]*\n\s*\S", head))


def is_phylip_alignment(head: str) -> bool:
    match = re.match(r"\s*([2-9]|[1-9][0-9]{1,8})[ \t]+[0-9]{1,9}([ \t]+[A-Za-z]+)*[ \t]*\n\s*(\S.*)", head)
    return match is not None and not all(map(is_value, match[3].split()))


def read_phylip_distances(text: str, kind: Kind | None) -> Dataset:
    first, *lines = [line for line in text.split("\n") if line.strip()]
    count = int(first)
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
            taxa, notes = [row[0] for row in rows], left_out("after the matrix", lines[used:])
            cells = spread(taxa, [row[1:] for row in rows], shape)
            try:
                return matrix_of(taxa, cells, Reading("PHYLIP", notes=tuple(notes)), kind, "distance")
            except InputError:
                if not is_value(taxa[0]):
                    raise
    if dataset := _other_table(first, lines, split, kind):
        return dataset
    _, rows, shape = max(attempts, key=lambda attempt: attempt[0])
    raise _miscounted(count, rows, shape)


def _other_table(first: str, lines: list[str], split: Rows, kind: Kind | None) -> Dataset | None:
    """The number on the first line may head some other table, or be the first cell of a triangle."""
    with suppress(InputError):
        if len((dataset := read_table(lines, kind)).taxa) == int(first):
            return dataset
    if not is_value(split[0][0]):
        return None
    try:
        return read_table([first, *lines], kind)
    except InputError:
        if [len(row) for row in split[:2]] in ([2], [2, 3]):  # it widens as a triangle does
            raise
    return None


def _miscounted(count: int, rows: Rows, shape: Shape) -> InputError:
    for i, (name, *values) in enumerate(rows):
        if len(values) != len(shape(i, count)):
            return InputError(
                f"Row {name} has {number_of(len(values), 'value')}, but with {count} taxa, as the first line "
                f"says, it needs {len(shape(i, count))}. Correct the row or the first line."
            )
    return InputError(
        f"The first line says {count:,} taxa, but {len(rows) if len(rows) < count else 'more'} rows follow. "
        "Correct that number or the rows."
    )


def _relaxed_start(line: str, split: list[str]) -> list[str]:
    return named(split)


def _strict_start(line: str, split: list[str]) -> list[str]:
    return [line[:_NAME_WIDTH].strip(), *line[_NAME_WIDTH:].split()]


def _gapped_start(line: str, split: list[str]) -> list[str]:
    name = _up_to_gap(line)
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


def read_phylip_alignment(text: str, kind: Kind | None) -> Dataset:
    first, *lines = [line for line in text.split("\n") if line.strip()]
    count, length = map(int, first.split()[:2])
    check_taxon_count(count)
    check_site_count(length, "sites")
    attempts = list(_alignments(lines, count, length))
    if fitting := [each for each in attempts if list(map(len, each.sequences)) == [length] * count]:
        layout, taxa, sequences = min(fitting, key=_kinds_of_letter)
        reading = Reading("PHYLIP", layout if len(lines) > count else "sequential")
        return sequence_data(taxa, sequences, reading)
    _, taxa, sequences = max(attempts, key=lambda each: sum(len(s) == length for s in each.sequences))
    found = next(
        (f"{name} has {len(s):,}" for name, s in zip(taxa, sequences, strict=True) if len(s) != length),
        f"there are {len(taxa)}",
    )
    raise InputError(
        f"The first line promises {count} sequences of {length:,} letters, but {found}. "
        "Correct that line, or align the sequences first."
    )


class _Attempt(NamedTuple):
    layout: str
    taxa: list[str]
    sequences: list[str]


def _kinds_of_letter(attempt: _Attempt) -> int:
    """A wrong reading takes names for sequence, and so has more."""
    return len(set("".join(sequence[:200] for sequence in attempt.sequences)))


def _alignments(lines: list[str], count: int, length: int) -> Iterator[_Attempt]:
    bare = [squeezed(line) for line in lines]
    for name_of in _first_word, _first_ten, _up_to_gap:
        taxa = [name_of(line) for line in lines[:count]]
        sequences = ["".join(bare[i::count])[len(squeezed(name)) :] for i, name in enumerate(taxa)]
        yield _Attempt("interleaved", taxa, sequences)
        taxa, sequences, used = [], [], 0
        while used < len(lines) and len(taxa) <= count:
            taxa.append(name_of(lines[used]))
            start, letters = used, -len(squeezed(taxa[-1]))
            while used == start or (letters < length and used < len(lines)):
                letters += len(bare[used])
                used += 1
            sequences.append("".join(bare[start:used])[len(squeezed(taxa[-1])) :])
        yield _Attempt("sequential", taxa, sequences)


def _first_word(line: str) -> str:
    return line.split(maxsplit=1)[0]


def _first_ten(line: str) -> str:
    return " ".join(line[:_NAME_WIDTH].split())


def _up_to_gap(line: str) -> str:
    return re.split(r"\s\s|\t", line.strip(), maxsplit=1)[0]
