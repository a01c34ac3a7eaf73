"""Recognise an input by its content, and read it."""

import re
import unicodedata
from collections.abc import Sequence
from math import inf
from os import PathLike
from pathlib import Path

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES, check_taxa
from cladewalk.formats import clustal, fasta, mafft, mega, nexus, phylip
from cladewalk.formats.delimited import tidied
from cladewalk.formats.matrix_table import placed
from cladewalk.formats.notes import with_notes
from cladewalk.formats.rows import trimmed
from cladewalk.formats.sequences import as_characters, as_sequences, sequence_data
from cladewalk.formats.square import matrix_of
from cladewalk.formats.table import is_plain_characters, read_plain_characters, read_table, too_many_rows
from cladewalk.formats.workbook import read_workbook

GRID = "grid"  # the format of what `read_rows` reads
_FORMATS = (
    (is_plain_characters, read_plain_characters),
    (nexus.is_nexus, nexus.read_nexus),
    (mega.is_mega, mega.read_mega),
    (clustal.is_clustal, clustal.read_clustal),
    (fasta.is_fasta, fasta.read_fasta),
    (mafft.is_mafft, mafft.read_mafft),
    (phylip.is_phylip_distances, phylip.read_phylip_distances),
    (phylip.is_phylip_alignment, phylip.read_phylip_alignment),
)
_HEAD = 4000  # letters in which a format must show itself
_MAX_LINES = MAX_BYTES // 10
# What copying from web pages, terminals and chats leaves in a text without showing it.
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00\x1a\u00ad\u200b\ufeff]|^```\w*$", re.M)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_UNICODE = "The file was read as Western European text. If names look wrong, save it as UTF-8."
_KINDS = {
    "distance": "distances",
    "similarity": "similarities",
    "characters": "characters",
    "alignment": "sequences",
}


def read(path: str | PathLike[str], kind: Kind | None = None) -> Dataset:
    """Read a file of distances, similarities, characters or aligned sequences."""
    with Path(path).open("rb") as file:
        return read_bytes(file.read(MAX_BYTES + 1), kind)


def read_bytes(data: bytes, kind: Kind | None = None) -> Dataset:
    _check_size(len(data))
    _check_kind(kind)
    if data.startswith(b"PK\x03\x04"):
        return _as_kind(read_workbook(data, kind), kind)
    from charset_normalizer import from_bytes

    # A table has too few words to judge by how natural it looks, so the smallest sample leaves the choice
    # to validity alone. No bytes are valid UTF-8 by chance.
    text = from_bytes(
        data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None or re.search(r"[\x01-\x08]|\A%PDF", str(text)[:_HEAD]):
        raise InputError(
            "The file is neither text nor an .xlsx workbook, or its text is not UTF-8, UTF-16 or Western "
            "European. Save it as .xlsx or as CSV UTF-8, or paste its cells."
        )
    dataset = read_text(str(text), kind)
    return with_notes(dataset, [_NOT_UNICODE]) if text.encoding == "cp1252" else dataset


def read_text(text: str, kind: Kind | None = None) -> Dataset:
    """Read pasted or typed text. `kind` says what it holds, where its content leaves that open.

    >>> matrix = read_text("cat\\ndog 3\\nsea lion 5 4")
    >>> matrix.taxa, matrix.reading.layout
    (('cat', 'dog', 'sea lion'), 'lower triangle')
    """
    _check_size(len(text))
    _check_kind(kind)
    text = _plain(text)
    if not text.strip():
        raise InputError("There is no data. Paste or type a table, or choose a file.")
    if text.count("\n") > _MAX_LINES:
        raise too_many_rows()
    reader = next((reader for recognises, reader in _FORMATS if recognises(text[:_HEAD])), None)
    return _as_kind(reader(text, kind) if reader else read_table(text.split("\n"), kind), kind)


def read_rows(rows: Sequence[Sequence[str]], kind: Kind | None = None) -> Dataset:
    """Read a grid: a header, then a name and its cells for each taxon. Unused rows are ignored."""
    _check_kind(kind)
    header, *body = tidied(map(_plain, row) for row in rows) or [[]]
    padded = [row + [""] * (len(body) + 1 - len(row)) for row in (header, *body)]
    used = [i for i in range(1, len(padded)) if any(padded[i]) or any(row[i] for row in padded)]
    taxa = [padded[i][0] or padded[0][i] for i in used]
    check_taxa(taxa)
    cells = [[padded[i][j] for j in used] + trimmed(padded[i][len(padded) :]) for i in used]
    try:
        return matrix_of(taxa, placed(taxa, taxa, cells), Reading(GRID), kind)
    except InputError as error:
        error.cells = [(used[i] - 1, used[j] - 1) for i, j in error.cells]  # the grid has unused rows too
        raise


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLargeError(
            f"The data is over {MAX_BYTES >> 20} MB, the most that Cladewalk takes. Use less."
        )


def _check_kind(kind: Kind | None) -> None:
    if kind is not None and kind not in _KINDS:
        raise InputError(f"There is no kind of data called “{kind}”. Choose from {', '.join(_KINDS)}.")


def _plain(text: str) -> str:
    """One line ending, one spelling of each accent, and no invisible marks."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.encode(errors="replace").decode()).replace("\xa0", " ")
    if not text.isascii() or any(mark in text for mark in "\x00\x1a\x1b`"):
        text = _UNSEEN.sub("", text)
    return text


def _as_kind(dataset: Dataset, kind: Kind | None) -> Dataset:
    """Sites can be compared as characters, and a table with a base in each cell is an alignment."""
    if kind is None or dataset.kind == kind:
        return dataset
    if kind == "characters" and isinstance(dataset, Alignment):
        return as_characters(dataset.taxa, dataset.sequences, dataset.reading)
    if kind == "alignment" and isinstance(dataset, Characters) and (sequences := as_sequences(dataset)):
        dataset = sequence_data(dataset.taxa, sequences, dataset.reading)
    if dataset.kind != kind:
        raise InputError(
            f"The data holds {_KINDS[dataset.kind]}, not {_KINDS[kind]}. Read it as {_KINDS[dataset.kind]}."
        )
    return dataset
