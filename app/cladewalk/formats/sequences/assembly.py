"""From named sequences to an alignment. Every format that holds sequences ends here."""

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.conversions import as_characters
from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.models import Molecule
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_TAXA, check_taxa, check_taxon_count

DATATYPES: dict[str, Molecule] = {"dna": "dna", "rna": "dna", "nucleotide": "dna", "protein": "protein"}
DASHES = str.maketrans(dict.fromkeys("–—−", "-"))  # as word processors respell a gap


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
    check_taxa(taxa)
    sequences = [sequence if sequence.isascii() else sequence.translate(DASHES) for sequence in sequences]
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


def records_in(text: str, format: str, name: str) -> tuple[list[str], list[str]]:
    """The names and sequences of an alignment, in a format that Biopython reads. `name` is for messages."""
    from Bio import SeqIO

    try:
        with warnings.catch_warnings(action="error"):  # or it would pad sequences that are cut short
            records = list(islice(SeqIO.parse(io.StringIO(text), format), MAX_TAXA + 1))
    except Exception as error:  # Biopython has no error of its own for damaged input
        fault = " ".join(str(error).split())[:200].rstrip(".") or "a block is cut short"
        raise InputError(
            f"The {name} alignment is damaged: {fault}. Correct it, or export it again as FASTA."
        ) from None
    return [record.id for record in records], [str(record.seq) for record in records]


def _matched(sequence: str, first: str, match: str) -> str:
    if match not in sequence or len(sequence) != len(first):
        return sequence
    letters, reference = (np.frombuffer(text.encode("utf-32-le"), np.uint32) for text in (sequence, first))
    return np.where(letters == ord(match), reference, letters).tobytes().decode("utf-32-le")
