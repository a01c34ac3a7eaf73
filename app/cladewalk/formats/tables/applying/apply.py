"""Cut out the block that the roles keep, and hand it to the reader of its kind."""

from dataclasses import replace

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.formats.matrices.shapes import NAME
from cladewalk.formats.tables.applying.matrix import read_matrix
from cladewalk.formats.tables.applying.pairs import read_pair_list
from cladewalk.formats.tables.applying.records import (
    check_before_swapping,
    read_characters,
    read_measurements,
)
from cladewalk.formats.tables.applying.sequences import read_sequence_list
from cladewalk.formats.tables.cells import Table, as_line
from cladewalk.formats.tables.roles import Block, Roles, block_of


def dataset_of(table: Table, roles: Roles, kind: Kind | None) -> Dataset:
    """An error names its cells by their places in the table."""
    block = block_of(table, roles)
    is_turned = False
    try:
        if roles.swapped and roles.holds == "characters":
            check_before_swapping(block)
        is_turned = roles.swapped
        return _read(block.transposed() if is_turned else block, table, roles, kind)
    except InputError as error:
        cells = [(j, i) for i, j in error.cells] if is_turned else error.cells
        header, names = roles.header or 0, next(iter(roles.names), 0)
        error.cells = [
            (header if i == NAME else block.rows[i], names if j == NAME else block.columns[j])
            for i, j in cells
            if j < len(block.columns)
        ]
        raise


def _read(block: Block, table: Table, roles: Roles, kind: Kind | None) -> Dataset:
    if not block.width:
        raise InputError("The table has names but no data. Fill it in, or leave out fewer rows and columns.")
    noted = replace(roles, skipped_rows=roles.skipped_rows - {0}) if table.is_verbatim else roles
    reading = Reading(table.format, "taxa in columns" if roles.swapped else "", tuple(noted.notes(table)))
    match roles.holds:
        case "matrix" if len(roles.names) == 2:
            seconds = block_of(table, replace(roles, names=roles.names[::-1])).names or []
            return read_pair_list(block, seconds, reading, kind)
        case "matrix":
            caption = " ".join(as_line(table.rows[i]) for i in sorted(roles.skipped_rows))
            return read_matrix(block, reading, kind, caption)
        case "alignment":
            return read_sequence_list(block, reading)
        case "measurements":
            return read_measurements(block, reading)
        case "characters":
            return read_characters(block, reading, is_verbatim=table.is_verbatim)
