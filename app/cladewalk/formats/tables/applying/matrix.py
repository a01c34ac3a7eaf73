"""Read a matrix from a table: square or either triangle, with names on two sides, one or none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa, check_taxon_count
from cladewalk.core.wording import number_of, quoted
from cladewalk.formats.matrices.shapes import NAME, likeliest_shape, shows_diagonal, spread
from cladewalk.formats.matrices.values import matrix_of
from cladewalk.formats.notes import default_names
from cladewalk.formats.numerals import counts_up, is_number, is_ordinal
from cladewalk.formats.tables.cells import Rows, as_line, filled_count, padded, trimmed
from cladewalk.formats.tables.headings import name_key
from cladewalk.formats.tables.roles import Block

_STANDARD_ERRORS = re.compile(r"standard error[^.]* (above|below) the diagonal", re.I)


@dataclass(frozen=True)
class _Edges:
    """Which taxon each row and column of a block belongs to."""

    taxa: list[str]
    rows: list[int | None]  # of the block, by taxon; a triangle may lack its empty one
    columns: list[int]  # the taxon of each
    notes: Sequence[str] = ()


def read_matrix(block: Block, reading: Reading, kind: Kind | None, caption: str) -> Matrix:
    """An error names its cells by their places in the block."""
    check_taxon_count(len(block.cells))
    is_numbered = counts_up(block.headings or []) and not any(map(is_ordinal, block.names or []))
    edges = _by_names(block) if block.names and block.headings and not is_numbered else _by_position(block)
    rows = [[] if i is None else block.cells[i] for i in edges.rows]
    columns = _columns_by_row(edges, rows)
    notes = [*reading.notes, *edges.notes]
    try:
        cells = spread(edges.taxa, _fitted(edges, rows, columns), lambda i, n: columns[i])
        if errors := _STANDARD_ERRORS.search(caption):
            cells = _without_half(cells, side := errors[1].lower())
            notes.append(f"The caption puts standard errors {side} the diagonal, so that half was left out.")
        return matrix_of(edges.taxa, cells, Reading(reading.format, notes=tuple(notes)), kind)
    except InputError as error:
        error.cells = [
            (row, NAME if j == NAME else columns[i].index(j))
            for i, j in error.cells
            if (row := edges.rows[i]) is not None and j in (NAME, *columns[i])
        ]
        raise


def _without_half(cells: Rows, side: str) -> Rows:
    return [
        [cell if i == j or (j < i) == (side == "above") else "" for j, cell in enumerate(row)]
        for i, row in enumerate(cells)
    ]


def _by_names(block: Block) -> _Edges:
    names, written, notes = block.names or [], block.headings or [], []
    check_taxon_count(len(written))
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
    taxa = _all_taxa(names, columns, block.cells)
    row_of, place_of = ({name: i for i, name in enumerate(edge)} for edge in (names, taxa))
    places = [place_of[column] for column in columns]
    if places != sorted(places):
        notes.append("The columns were put into the order of the rows.")
    return _Edges(taxa, [row_of.get(taxon) for taxon in taxa], places, notes)


def _all_taxa(names: list[str], columns: list[str], cells: Rows) -> list[str]:
    """Only a triangle with no diagonal can do without its first or last row and column: they are empty."""
    rowless = [column for column in columns if column not in set(names)]
    columnless = [name for name in names if name not in set(columns)]
    taxa = [*rowless, *names] if rowless == columns[:1] and not _narrows(cells) else [*names, *rowless]
    if len(columns) > len(set(columns)):
        twice = max(columns, key=columns.count)
        raise InputError(f"{columns.count(twice)} columns are named {quoted(twice)}. Give each its own name.")
    filled = sum(is_number(cell) for row in cells for cell in row) if rowless or columnless else 0
    if len(rowless) > 1 or len(columnless) > 1 or 2 * filled > len(taxa) * (len(taxa) - 1):
        raise _unmatched(rowless, columnless, names)
    return taxa


def _unmatched(columns: list[str], rows: list[str], names: list[str]) -> InputError:
    advice = "Give every taxon a row and a column, spelled alike, and leave out anything else."
    if not rows:
        return InputError(f"The column {quoted(columns[0])} has no row of the same name. {advice}")
    if not columns:
        message, row = f"The row {quoted(rows[0])} has no column of the same name.", rows[0]
    else:  # the two that are most alike are likeliest to be a slip
        column, row = max(
            product(columns[:9], rows[:9]), key=lambda pair: SequenceMatcher(None, *pair).ratio()
        )
        message = f"The column {quoted(column)} has no row, and the row {quoted(row)} has no column."
    return InputError(f"{message} {advice}", cells=[(names.index(row), NAME)])


def _by_position(block: Block) -> _Edges:
    rows, taxa, notes = block.cells, block.names or list(filter(None, block.headings or [])), []
    counts = [filled_count(row) for row in rows]
    if not taxa:
        is_triangle = min(counts) == 1 and max(counts) == len(rows)
        taxa, note = default_names(len(rows) + (is_triangle and not shows_diagonal(rows)))
        notes.append(note)
    check_taxa(taxa)
    places: list[int | None] = list(range(len(rows)))
    if len(rows) == len(taxa) - 1 and min(counts) == 1 and not shows_diagonal(rows):
        places.insert(len(rows) if _narrows(rows) else 0, None)
    if len(places) != len(taxa):
        raise InputError(
            f"The header names {len(taxa)} taxa, but the table has {number_of(len(rows), 'row')}. "
            "Give each taxon one row and one column."
        )
    if block.width > len(taxa) and len(set(counts)) == 1:
        raise InputError(
            f"The table has {len(taxa)} rows but {block.width} columns of numbers, and a matrix needs "
            "as many of each. Correct it, or read it as measurements."
        )
    first = block.width < len(taxa) and (_narrows(rows) or places[-1] is None)
    return _Edges(_unnumbered(taxa), places, list(range(first, len(taxa))), notes)


def _unnumbered(names: list[str]) -> list[str]:
    """Journals write “1. dog” beside a row, so that “1” will do above its column."""
    parts = [name.partition(" ") for name in names]
    bare = [name for *_, name in parts]
    is_numbered = counts_up([number for number, *_ in parts]) and len(set(bare) - {""}) == len(bare)
    return bare if is_numbered else names


def _narrows(rows: Rows) -> bool:
    """Whether the rows lose values going down, as in an upper triangle."""
    return filled_count(rows[0]) > filled_count(rows[-1])


def _columns_by_row(edges: _Edges, rows: Rows) -> list[Sequence[int]]:
    """Blanks show which column a cell is in. Where they were not written, the lengths of the rows do."""
    packed, count = [trimmed(row) for row in rows], len(rows)
    if edges.columns == sorted(edges.columns) and all(map(all, packed)):
        shape = likeliest_shape(packed)
        if packed == rows or all(len(row) == len(shape(i, count)) for i, row in enumerate(packed)):
            return [shape(i, count) for i in range(count)]
    return [edges.columns] * count


def _fitted(edges: _Edges, rows: Rows, columns: list[Sequence[int]]) -> Rows:
    """Rows that stand under the header get a cell for each of its columns."""
    if columns[0] is not edges.columns:
        return [trimmed(row) for row in rows]
    width = len(edges.columns)
    for i, row in enumerate(rows):
        if extra := as_line(row[width:]):
            raise InputError(
                f"Row {edges.taxa[i]} has {quoted(extra)} after the last column. "
                "Remove it, or name its column.",
                cells=[(i, NAME)],
            )
    return [padded(row, width)[:width] for row in rows]
