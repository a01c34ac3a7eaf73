"""From named sequences to an alignment. Every format that holds sequences ends here."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.models import Molecule
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxon_count
from cladewalk.formats.notes import left_out

DATATYPES: dict[str, Molecule] = {"dna": "dna", "rna": "dna", "nucleotide": "dna", "protein": "protein"}
_SEQUENCE = re.compile(r"[A-Z?.-]+|[acgtun?.-]+")
_STRAND = re.compile(r"5['’′][- ]*+([A-Za-z ?.-]+?)-? ?3['’′]")  # 5′-ACGT-3′
_SHORTEST = 4  # letters; fewer could be a state
_BLOCK = re.compile(r"[ACGTUN?.-]{3,}|[acgtun?.-]{10}|[A-Z?.-]{10}")


def squeezed(text: str) -> str:
    return "".join(text.split())


def gathered(pieces: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Join the pieces of interleaved sequences by name."""
    found: dict[str, list[str]] = {}
    for name, piece in pieces:
        found.setdefault(name, []).append(piece)
    check_taxon_count(len(found))
    for name, parts in found.items():
        if len(parts) > 1 and len(parts) == 2 * min(map(len, found.values())):
            raise InputError(f"Two sequences are named “{name}”. Give each its own name.")
    return {name: squeezed("".join(parts)) for name, parts in found.items()}


def sequence_data(
    taxa: Sequence[str],
    sequences: Sequence[str],
    reading: Reading,
    molecule: Molecule | None = None,
    *,
    match: str = ".",
    missing: str = "",
    gap: str = "",
) -> Alignment | Characters:
    """Resolve the file's own symbols. Strings of digits are coded characters rather than molecules."""
    check_taxon_count(len(taxa))
    sequences = resolved(sequences, match, missing, gap)
    is_coded = all(re.fullmatch(r"[0-9?-]*", sequence) for sequence in sequences)
    if molecule is None and is_coded and any(sequence.strip("?-") for sequence in sequences):
        return as_characters(taxa, sequences, reading)
    return Alignment(taxa, sequences, molecule, reading)


def resolved(sequences: Sequence[str], match: str, missing: str, gap: str) -> list[str]:
    """Write ? for missing, - for a gap, and the first sequence's letter for the match symbol."""
    if sequences and match and match in sequences[0]:
        match, gap = "", gap + match  # with nothing to match, a dot can only be a gap
    standard = dict.fromkeys(missing + missing.swapcase(), "?") | dict.fromkeys(gap, "-")
    table = str.maketrans({old: new for old, new in standard.items() if old != new})
    sequences = [sequence.translate(table) if table else sequence for sequence in sequences]
    return [
        _matched(sequence, sequences[0], match) if len(match) == 1 else sequence for sequence in sequences
    ]


def as_characters(taxa: Sequence[str], sequences: Sequence[str], reading: Reading) -> Characters:
    """Each site as a character."""
    length = len(sequences[0])
    check_site_count(length, "characters")
    return Characters(
        tuple(taxa), tuple(map(str, range(1, length + 1))), tuple(map(tuple, sequences)), reading
    )


def as_sequences(table: Characters) -> list[str] | None:
    """Each character as a site. Gives None unless every state is one letter."""
    sequences = ["".join(state or "?" for state in row) for row in table.states]
    return sequences if all(len(sequence) == len(table.names) for sequence in sequences) else None


def read_sequence_list(lines: list[str]) -> Alignment | Characters | None:
    """Lines such as `Human ACGTTA`, with at most a title above them. Gives None for anything else."""
    title = [] if _cut(lines[0]) else lines[:1]
    pieces = []
    for line in lines[len(title) :]:
        if not (piece := _cut(line)):
            return None
        pieces.append(piece)
    if len(pieces) < 2 or min(len(sequence) for _, sequence in pieces[:2]) < _SHORTEST:
        return None
    found = gathered(pieces)
    reading = Reading("list of sequences", notes=tuple(left_out("above the sequences", title)))
    return sequence_data(list(found), list(found.values()), reading)


def _cut(line: str) -> tuple[str, str] | None:
    """Part the name from the sequence, which is the last word or a run of blocks of letters."""
    if sum(map(line.strip().count, "\t,;")) > 1:
        return None
    if "'" in line or "’" in line or "′" in line:
        line = _STRAND.sub(r"\1", line)
    parts = line.replace(",", " ").replace(";", " ").split()
    start = len(parts) - 1
    while start > 1 and _BLOCK.fullmatch(parts[start - 1]):
        start -= 1
    name, sequence = parts[:start], "".join(parts[start:])
    # In a table, the cell before the last would be like it: another number, or another word in capitals.
    if re.fullmatch(r"[0-9?-]+", sequence):
        fits = len(name) == 1 and not name[0].isdigit()
    else:
        has_capitals = any(len(word) > 1 and word.isalpha() and word.isupper() for word in name[1:])
        fits = bool(name and _SEQUENCE.fullmatch(sequence)) and not has_capitals
    return (" ".join(name).removesuffix(":"), sequence) if fits else None


def _matched(sequence: str, first: str, match: str) -> str:
    if match not in sequence or len(sequence) != len(first):
        return sequence
    letters, reference = (np.frombuffer(text.encode("utf-32-le"), np.uint32) for text in (sequence, first))
    return np.where(letters == ord(match), reference, letters).tobytes().decode("utf-32-le")
