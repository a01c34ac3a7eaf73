"""PHYLIP alignments.

Nothing in a file says how its names end or how its rows are laid out, so each way is tried against the
counts on the first line.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxon_count
from cladewalk.formats.matrices.phylip import NAME_WIDTH, up_to_gap
from cladewalk.formats.numerals import is_value
from cladewalk.formats.sequences.assembly import sequence_data, squeezed


def is_phylip_alignment(head: str) -> bool:
    match = re.match(r"\s*([2-9]|[1-9][0-9]{1,8})[ \t]+[0-9]{1,9}([ \t]+[A-Za-z]+)*[ \t]*\n\s*(\S.*)", head)
    return match is not None and not all(map(is_value, match[3].split()))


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
    for name_of in _first_word, _first_ten, up_to_gap:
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
    return " ".join(line[:NAME_WIDTH].split())
