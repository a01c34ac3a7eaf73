"""Sentences that several readers share: what was left out, and why nothing could be read."""

from collections.abc import Iterable
from dataclasses import replace
from string import ascii_uppercase
from typing import TypeVar

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.wording import quoted

_Data = TypeVar("_Data", bound=Dataset)

_MOST_QUOTED = 3


def left_out(what: str, texts: Iterable[str]) -> list[str]:
    """One sentence, or none if nothing was left out.

    >>> left_out("above the table", ["Table 1", ""])
    ['Left out above the table: “Table 1”.']
    """
    texts = [text for text in texts if text.strip()]
    more = f" and {len(texts) - _MOST_QUOTED:,} more" if len(texts) > _MOST_QUOTED else ""
    return [f"Left out {what}: {', '.join(map(quoted, texts[:_MOST_QUOTED]))}{more}."] if texts else []


def faulty_cell(row: str, column: str, cell: str, reason: str, place: tuple[int, int]) -> InputError:
    if not cell:
        return InputError(f"Row {row}, column {column} is empty. {reason}", cells=[place])
    return InputError(f"Row {row}, column {column} holds {quoted(cell)}. {reason}", cells=[place])


def with_notes(dataset: _Data, notes: Iterable[str]) -> _Data:
    return replace(dataset, reading=dataset.reading.noting(*notes))


def default_names(count: int) -> tuple[list[str], str]:
    """Names for taxa that have none, and the note that says so."""
    if count > len(ascii_uppercase):
        return [str(i + 1) for i in range(count)], "The data has no names, so the taxa were numbered."
    return list(ascii_uppercase[:count]), "The data has no names, so the taxa were named A, B and so on."


class NoDataError(InputError):
    """The text holds nothing that has the shape of data."""


def no_data() -> NoDataError:
    return NoDataError(
        "No table or alignment was found. Give a row of taxon names and then a row of numbers for each "
        "taxon, a table of characters or measurements, or aligned sequences."
    )


def two_tables(line: str) -> str:
    return f"The text holds two tables, one of them with the line {quoted(line)}. Give one at a time."
