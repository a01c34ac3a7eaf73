"""Sentences that several readers share: what was left out, and why nothing could be read."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError

_Data = TypeVar("_Data", bound=Dataset)

_MOST_QUOTED = 3
_LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    text = "".join(filter(str.isprintable, " ".join(text[: 4 * _LONGEST_QUOTE].split())))
    return f"“{text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rstrip() + '…'}”"


def left_out(what: str, texts: Iterable[str]) -> list[str]:
    """One sentence, or none if nothing was left out.

    >>> left_out("above the table", ["Table 1", ""])
    ['Left out above the table: “Table 1”.']
    """
    texts = [text for text in texts if text.strip()]
    more = f" and {len(texts) - _MOST_QUOTED:,} more" if len(texts) > _MOST_QUOTED else ""
    return [f"Left out {what}: {', '.join(map(quoted, texts[:_MOST_QUOTED]))}{more}."] if texts else []


def with_notes(dataset: _Data, notes: Iterable[str]) -> _Data:
    return replace(dataset, reading=replace(dataset.reading, notes=(*dataset.reading.notes, *notes)))


def unnamed(fault: str) -> InputError:
    return InputError(f"The first column should name the taxa, but it {fault}. Start each row with a name.")


def unrecognised() -> InputError:
    return InputError(
        "No table or alignment was found. Give a row of taxon names and then a row of numbers for each "
        "taxon, a table of characters, or aligned sequences in FASTA, Clustal, PHYLIP, NEXUS or MEGA format."
    )
