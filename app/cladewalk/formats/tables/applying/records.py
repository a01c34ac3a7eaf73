"""Read characters or measurements from a block. An error names its cells by their places in the block."""

import re
from collections.abc import Sequence
from math import isnan

import numpy as np

from cladewalk.core.data.characters import Characters
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxa, check_taxon_count
from cladewalk.core.wording import number_of, quoted
from cladewalk.formats.matrices.shapes import NAME
from cladewalk.formats.notes import default_names, faulty_cell
from cladewalk.formats.numerals import counts_up, number, unreadable, without_unit
from cladewalk.formats.tables.cells import Rows, padded, trimmed
from cladewalk.formats.tables.roles import Block
from cladewalk.formats.tables.states import columns_of, is_checklist, respelled, unescaped

_SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!)|Err:5\d\d")
_WHICH_WAY = "Each row was read as a taxon. If the taxa are the columns, swap rows and columns."


def read_characters(block: Block, reading: Reading, *, is_verbatim: bool) -> Characters:
    taxa, names, reading = _edges(block, reading, "characters")
    may_end_early = not is_verbatim and is_checklist(block.cells)
    cells = _fitted(
        taxa, [padded(row, len(names)) for row in block.cells] if may_end_early else block.cells, names
    )
    if not is_verbatim and (errors := set(filter(_SPREADSHEET_ERROR.fullmatch, set().union(*cells)))):
        i, j = next((i, j) for i, row in enumerate(cells) for j, cell in enumerate(row) if cell in errors)
        reason = "That is a spreadsheet’s error. Mend the formula, or write ? if the state is unknown."
        raise faulty_cell(taxa[i], names[j], cells[i][j], reason, (i, j))
    cells, notes = unescaped(cells) if is_verbatim else respelled(cells)
    return Characters(taxa, names, tuple(map(tuple, cells)), reading.noting(*notes))


def read_measurements(block: Block, reading: Reading) -> Measurements:
    """Each variable has its own units, and so its own way of writing numbers."""
    taxa, names, reading = _edges(block, reading, "variables")
    columns = []
    for j, column in enumerate(map(without_unit, zip(*_fitted(taxa, block.cells, names), strict=True))):
        value_of = {cell: number(cell) for cell in set(column)}
        blanks = {cell for cell, value in value_of.items() if value is not None and isnan(value)}
        reason = "Every measurement must be known. Fill it in, or leave out its row or column."
        culprits, reason = (blanks, reason) if blanks else unreadable(value_of.keys()) or (set(), "")
        if culprits:
            i = next(i for i, cell in enumerate(column) if cell in culprits)
            raise faulty_cell(taxa[i], names[j], column[i], reason, (i, j))
        columns.append([value_of[cell] for cell in column])
    return Measurements(taxa, names, np.array(columns, dtype=np.float64).T.copy(), reading)


def check_before_swapping(block: Block) -> None:
    """Swapping would fill a short row with blanks, though nobody knows whose state is lacking."""
    if not is_checklist(block.cells):
        names = block.names or [str(place + 1) for place in block.rows]
        _fitted(names, block.cells, block.headings or [""] * block.width)


def _edges(block: Block, reading: Reading, noun: str) -> tuple[tuple[str, ...], tuple[str, ...], Reading]:
    """The names of the taxa and of the columns."""
    check_taxon_count(len(block.cells))
    headings = block.headings or [""] * block.width
    check_site_count(len(headings), noun)
    if (taxa := block.names) is None:
        taxa, note = default_names(len(block.cells))
        reading = reading.noting(note)
    elif block.headings and not (block.corner or reading.layout or counts_up(headings)):
        reading = reading.noting(_WHICH_WAY)
    _check_named(taxa, block.cells)
    names = tuple(name or str(position) for position, name in enumerate(headings, 1))
    return tuple(taxa), names, reading


def _check_named(taxa: list[str], cells: Rows) -> None:
    """Names differ from one another, unlike states."""
    folded = [name.casefold() for name in taxa]
    advice = "Start each row with a name, or choose another column of names."
    if not any(taxa):
        raise InputError(f"The column that should name the taxa is empty. {advice}", cells=[(0, NAME)])
    if len(set(taxa)) < len(taxa) and (shared := set(folded) & set().union(*columns_of(cells))):
        raise InputError(
            f"The column that should name the taxa holds states such as {quoted(min(shared))}. {advice}",
            cells=[(folded.index(min(shared)), NAME)],
        )
    try:
        check_taxa(taxa)
    except InputError as error:
        error.cells = [(i, NAME) for i, name in enumerate(taxa) if not name or taxa.count(name) > 1]
        raise


def _fitted(taxa: Sequence[str], cells: Rows, names: Sequence[str]) -> Rows:
    for i, row in enumerate(cells):
        if not len(trimmed(row)) <= len(names) <= len(row):
            raise InputError(
                f"Row {taxa[i]} has {number_of(len(trimmed(row)), 'value')}, but there are "
                f"{number_of(len(names), 'column')}. Give one value for each, with ? for an unknown state, "
                "and put quotation marks round a name or state that has spaces or commas.",
                cells=[(i, NAME)],
            )
    return [row[: len(names)] for row in cells]
