"""Tables of distances or similarities: square or either triangle, with names on two sides, one or none."""

import re
from dataclasses import replace
from string import ascii_uppercase

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa, check_taxon_count
from cladewalk.core.wording import number_of
from cladewalk.formats.frame import Frame, name_key, shows_diagonal
from cladewalk.formats.notes import left_out, quoted
from cladewalk.formats.numerals import counts_up, is_number, is_ordinal, is_value
from cladewalk.formats.rows import Rows, as_line, filled_count, trimmed
from cladewalk.formats.square import MatrixKind, likeliest_shape, matrix_of, spread

_TELLING_WORDS: dict[MatrixKind, str] = {
    "distance": r"dis-?similar|dist[aâá]n|dists?\b|differen|diverg|substitution|mismatch|mutation",
    "similarity": r"(?<!dis)(?<!dis-)similar|identit|identical|\bANI\b",
}
_STANDARD_ERRORS = re.compile(r"standard error[^.]* (above|below) the diagonal", re.I)
_SAMPLE = 40  # columns


def kind_named_in(*texts: str) -> MatrixKind | None:
    """What the first of the texts to mention a kind says that the numbers are."""
    for text in texts:
        if kinds := [kind for kind, words in _TELLING_WORDS.items() if re.search(words, text, re.I)]:
            return kinds[0] if len(kinds) == 1 else None
    return None


def holds_matrix(frame: Frame) -> bool:
    """Tell a matrix from a table of characters, which may be coded as numbers and may be square."""
    names, columns = frame.names or [], frame.columns or []
    shared = len({*map(name_key, names)} & {*map(name_key, columns)})
    both_numbered = counts_up(names) and abs(len(names) - len(columns)) > 1
    rows = [trimmed(row)[:_SAMPLE] for row in frame.cells[:_SAMPLE]]
    cells = [cell for row in rows for cell in row if cell]
    numbers = list(filter(is_number, cells))
    if names and 2 * shared >= len(names) and not both_numbered:
        is_named = bool(numbers) and len(set(names)) == len(names)  # and not by states that recur
        return is_named or all(map(is_value, cells))
    if len(rows) == 1 and len(columns) > 2:  # a row of totals under a table of words
        return False
    is_checklist = set(numbers) == {"1"} and names and columns and not counts_up(columns)
    if 4 * sum(map(is_value, cells)) < 3 * len(cells) or not numbers or is_checklist:
        return False
    counts = [sum(map(is_number, row)) for row in rows]
    lengths_needed = len(rows) - 1 if len(rows) > 2 else len(rows)  # allows for one slip
    tapers = sorted(counts) in (counts, counts[::-1]) and len(set(counts)) >= lengths_needed
    is_triangle = tapers and min(counts) <= 1
    # pandas writes 1.0 for 1 in a column that has a blank.
    codes = [cell.removesuffix(".0") for cell in numbers] if columns else numbers
    is_coded = 5 * sum(len(code) == 1 for code in codes) >= 3 * len(codes)
    if is_triangle or not is_coded or frame.names is None:
        return True
    width = max(len(trimmed(row)) for row in frame.cells)
    side = min(len(rows), width)
    block = [(row + [""] * side)[:side] for row in rows[:side]]
    even = len({row[i] for i, row in enumerate(block)}) == 1
    symmetric = block == [list(column) for column in zip(*block, strict=True)]
    if set(codes) <= {"0", "1"}:
        return width == len(frame.cells) and even and symmetric
    if width == len(frame.cells):
        return even or symmetric
    return (even and symmetric and side > 2) or (width == len(frame.cells) - 1 and _mirrors_unaligned(rows))


def _mirrors_unaligned(rows: Rows) -> bool:
    """Whether the rows are those of a symmetric square whose blank diagonal left no trace."""
    return all(row[i : i + 1] == rows[i][j - 1 : j] for j, row in enumerate(rows) for i in range(j))


def read_matrix_table(frame: Frame, format: str, kind: Kind | None) -> Matrix:
    check_taxon_count(len(frame.cells))
    above, below = (" ".join(map(as_line, rows)) for rows in (frame.above, frame.below))
    notes = [
        *left_out("above the table", map(as_line, frame.above)),
        *left_out("inside the table", map(as_line, frame.between)),
        *left_out("below the table", map(as_line, frame.below)),
    ]
    numbered = counts_up(frame.columns or []) and not any(map(is_ordinal, frame.names or []))
    if frame.names and frame.columns and not numbered:
        taxa, cells = _by_names(_without_remarks(frame, notes), notes)
    else:
        taxa, cells = _by_position(frame, notes)
        taxa = _unnumbered(taxa)
    if errors := _STANDARD_ERRORS.search(f"{above} {below}"):
        side = errors[1].lower()
        cells = [
            [cell if i == j or (j < i) == (side == "above") else "" for j, cell in enumerate(row)]
            for i, row in enumerate(cells)
        ]
        notes.append(f"The caption puts standard errors {side} the diagonal, so that half was left out.")
    declared = kind_named_in(frame.corner, above, below)
    return matrix_of(taxa, cells, Reading(format, notes=tuple(notes)), kind, declared)


def _unnumbered(names: list[str]) -> list[str]:
    """Journals write “1. dog” beside a row, so that “1” will do above its column."""
    parts = [name.partition(" ") for name in names]
    bare = [name for *_, name in parts]
    is_numbered = counts_up([number for number, *_ in parts]) and len(set(bare) - {""}) == len(bare)
    return bare if is_numbered else names


def _without_remarks(frame: Frame, notes: list[str]) -> Frame:
    """Drop the columns that name no row and hold only text."""
    columns, known = frame.columns or [], set(map(name_key, frame.names or []))
    check_taxon_count(len(columns) - 1)
    remarks = {
        j
        for j, column in enumerate(columns)
        if name_key(column) not in known
        and (cells := [row[j] for row in frame.cells if j < len(row) and row[j]])
        and not any(map(is_value, cells))
    }
    if not remarks:
        return frame
    notes += left_out("columns of text", (columns[j] or "(no name)" for j in sorted(remarks)))
    header, *kept = (
        [cell for j, cell in enumerate(row) if j not in remarks] for row in (columns, *frame.cells)
    )
    return replace(frame, columns=header, cells=kept)


def _by_names(frame: Frame, notes: list[str]) -> tuple[list[str], Rows]:
    names, written = frame.names or [], frame.columns or []
    if len(names) > 1:
        check_taxa(names)
    row_named = {name_key(name): name for name in names} | {name: name for name in names}
    columns = [row_named.get(column) or row_named.get(name_key(column), column) for column in written]
    in_step = len(columns) == len(names) > 1 and all(
        column == name or column not in row_named for column, name in zip(columns, names, strict=True)
    )
    if in_step and columns != names:
        if counts_up(names) and not counts_up(columns):
            names = columns
        elif not counts_up(columns):
            column, name = next(pair for pair in zip(columns, names, strict=True) if pair[0] != pair[1])
            notes.append(
                f"Columns were matched to rows by their order: column {quoted(column)} is row {quoted(name)}."
            )
        columns = names
    taxa = _all_taxa(names, columns, frame.cells)
    row_of = dict(zip(names, frame.cells, strict=True))
    rows = [row_of.get(taxon, []) for taxon in taxa]
    if columns != [taxon for taxon in taxa if taxon in set(columns)]:
        notes.append("The columns were put into the order of the rows.")
        return taxa, placed(taxa, columns, rows)
    return taxa, _arranged(taxa, columns, rows)


def _all_taxa(names: list[str], columns: list[str], cells: Rows) -> list[str]:
    """Only a triangle with no diagonal can do without its first or last row and column: they are empty."""
    rowless = [column for column in columns if column not in set(names)]
    columnless = [name for name in names if name not in set(columns)]
    taxa = [*rowless, *names] if rowless == columns[:1] and not _narrows(cells) else [*names, *rowless]
    if len(columns) > len(set(columns)):
        twice = max(columns, key=columns.count)
        raise InputError(f"{columns.count(twice)} columns are named {quoted(twice)}. Give each its own name.")
    filled = sum(is_number(cell) for row in cells for cell in row) if rowless or columnless else 0
    left_off = len(rowless) <= 1 and len(columnless) <= 1 and 2 * filled <= len(taxa) * (len(taxa) - 1)
    if not left_off:
        faults = [f"column {quoted(name)} has no row" for name in rowless[:1]]
        faults += [f"row {quoted(name)} has no column" for name in columnless[:1]]
        raise InputError(
            f"The {' and the '.join(faults)} of the same name. "
            "Give every taxon a row and a column, spelled alike, and delete anything else."
        )
    return taxa


def _by_position(frame: Frame, notes: list[str]) -> tuple[list[str], Rows]:
    rows, taxa = frame.cells, frame.names or frame.columns
    counts = [filled_count(row) for row in rows]
    if taxa is None:
        is_triangle = min(counts) == 1 and max(counts) == len(rows)
        size = len(rows) + (is_triangle and not shows_diagonal(rows))
        taxa = list(ascii_uppercase[:size]) if size <= 26 else [str(i + 1) for i in range(size)]
        notes.append(f"The table has no names, so the taxa were named {taxa[0]} to {taxa[-1]}.")
    check_taxa(taxa)
    if len(rows) == len(taxa) - 1 and min(counts) == 1 and not shows_diagonal(rows):
        rows = [*rows, []] if _narrows(rows) else [[], *rows]
    if len(rows) != len(taxa):
        raise InputError(
            f"The header names {len(taxa)} taxa, but the table has {number_of(len(rows), 'row')}. "
            "Give each taxon one row and one column."
        )
    width = max(len(trimmed(row)) for row in rows)
    if width > len(taxa) and len(set(counts)) == 1:
        raise InputError(
            f"The table has {len(taxa)} rows but {width} columns of numbers, and a matrix needs as many of "
            "each. Correct it, or read it as characters."
        )
    return taxa, _arranged(taxa, taxa[1:] if width < len(taxa) and _narrows(rows) else taxa, rows)


def _narrows(rows: Rows) -> bool:
    """Whether the rows lose values going down, as in an upper triangle."""
    return filled_count(rows[0]) > filled_count(rows[-1])


def _arranged(taxa: list[str], columns: list[str], rows: Rows) -> Rows:
    """Blanks show which column a cell is in. Where they were not written, the lengths of the rows do."""
    packed = [trimmed(row) for row in rows]
    if all(map(all, packed)):
        shape = likeliest_shape(packed)
        fits = all(len(row) == len(shape(i, len(taxa))) for i, row in enumerate(packed))
        if fits or packed == rows:
            return spread(taxa, packed, shape)
    return placed(taxa, columns, packed)


def placed(taxa: list[str], columns: list[str], rows: Rows) -> Rows:
    """Put each cell under the taxon that heads its column."""
    square = []
    for taxon, row in zip(taxa, rows, strict=True):
        if extra := as_line(row[len(columns) :]):
            raise InputError(
                f"Row {taxon} has {quoted(extra)} after the last column. Remove it, or name its column."
            )
        cell_under = dict(zip(columns, row, strict=False))
        square.append([cell_under.get(column, "") for column in taxa])
    return square
