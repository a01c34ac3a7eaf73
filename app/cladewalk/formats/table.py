"""Whatever is in no named format: a matrix, a list of pairs, characters or a list of sequences."""

import re
from collections.abc import Callable

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import TooLargeError
from cladewalk.core.limits import MAX_SITES, MAX_TAXA
from cladewalk.formats import delimited, spaced
from cladewalk.formats.character_table import characters_of, read_character_table
from cladewalk.formats.frame import frame_of
from cladewalk.formats.matrix_table import holds_matrix, read_matrix_table
from cladewalk.formats.notes import unnamed, unrecognised, with_notes
from cladewalk.formats.pair_list import pair_columns, read_pair_list, typed_pairs
from cladewalk.formats.rows import Rows, compact, lacks_names, names_first
from cladewalk.formats.sequences import read_sequence_list

# Under this first line, a tab-separated table of characters is taken just as it stands.
CHARACTERS_TITLE = "Table of characters"
SPARE = 100  # rows and columns, for titles, names and notes
MAX_ROWS = MAX_TAXA * MAX_TAXA + SPARE  # a list of every pair in both orders
MAX_COLUMNS = MAX_SITES + SPARE


def read_table(lines: list[str], kind: Kind | None) -> Dataset:
    lines = _unwrapped(_within_limits(lines))
    if not lines:
        raise unrecognised()
    if pairs := typed_pairs("\n".join(lines)):
        return read_pair_list(pairs, 0, kind)
    if kind in (None, "alignment", "characters") and (sequences := read_sequence_list(lines)):
        return sequences
    mark = delimited.delimiter_of(lines)
    if mark:
        return read_cells(delimited.split(lines, mark), delimited.FORMATS[mark], kind)
    lines = [line for line in lines if not delimited.is_rule(line)]
    start = pair_columns([spaced.words(line) for line in lines[: 3 * MAX_TAXA]])
    if kind != "characters" and start is not None:
        return read_pair_list([spaced.words(line) for line in lines], start, kind)
    rows = spaced.matrix_rows(lines)
    return _matrix_or_characters(rows, lambda: spaced.character_rows(lines), "space-separated table", kind)


def is_plain_characters(head: str) -> bool:
    return bool(re.match(f"{CHARACTERS_TITLE}\ntaxon *\t", head))


def read_plain_characters(text: str, kind: Kind | None) -> Dataset:
    lines = _within_limits(text.split("\n")[1:])
    return characters_of(delimited.split(lines, "\t"), Reading(delimited.FORMATS["\t"]))


def read_cells(rows: Rows, format: str, kind: Kind | None) -> Dataset:
    rows = compact(rows)
    if lacks_names(rows):
        raise unnamed("is empty")
    if kind != "characters" and (start := pair_columns(rows)) is not None:
        return read_pair_list(rows, start, kind)
    if moved := names_first(rows):
        return with_notes(read_cells(moved, format, kind), ["The names were taken from the right-hand side."])
    return _matrix_or_characters(rows, lambda: rows, format, kind)


def too_many_rows() -> TooLargeError:
    return TooLargeError(f"The table has too many rows: Cladewalk takes up to {MAX_TAXA} taxa. Use fewer.")


def _within_limits(lines: list[str]) -> list[str]:
    """The lines that hold something. A table that is too large is refused before it is split into cells."""
    lines = [line for line in lines if line.strip()]
    if len(lines) > MAX_ROWS:
        raise too_many_rows()
    for line in lines:
        if (
            len(line) > MAX_COLUMNS
            and max(*map(line.count, "\t|;,"), len(line.split(None, MAX_COLUMNS))) > MAX_COLUMNS
        ):
            raise TooLargeError(
                f"The table has too many columns: Cladewalk takes up to {MAX_TAXA} taxa and {MAX_SITES:,} "
                "characters. Use fewer."
            )
    return lines


def _unwrapped(lines: list[str]) -> list[str]:
    """Take off the marks that knitr puts before output, and the brackets round a Python list of rows."""
    if all(line.startswith(("##", "#>")) for line in lines):
        return [line[3:] for line in lines if line[3:].strip()]
    if re.match(r"\s*([\w.]*array\()?\[\s*\[", "".join(lines[:2])):
        rows = re.findall(r"\[([^][]*)\]", " ".join(lines))
        return [row.replace(",", " ") for row in rows if row.strip(", ")]
    return lines


def _matrix_or_characters(
    rows: Rows, as_states: Callable[[], Rows], format: str, kind: Kind | None
) -> Dataset:
    if len(rows) > MAX_TAXA + SPARE:
        raise too_many_rows()
    if kind not in ("characters", "alignment"):
        frame = frame_of(rows)
        if frame and (kind or holds_matrix(frame)):
            return read_matrix_table(frame, format, kind)
    return read_character_table(as_states(), format)
