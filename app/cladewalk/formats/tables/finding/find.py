"""Try each kind of table in turn: pairs, sequences, a matrix, and records of characters or measurements.

Each kind needs evidence for it, and none is the fallback. The user's choices overrule what is found, and
silence the doubts that they answer.
"""

from dataclasses import replace
from typing import NamedTuple

from cladewalk.core.data.reading import MAY_BE_MATRIX, Kind
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_TAXA
from cladewalk.formats.doubts import Doubt
from cladewalk.formats.notes import no_data
from cladewalk.formats.tables import verbatim
from cladewalk.formats.tables.cells import SPARE, Rows, Table, as_line, padded, too_many_rows
from cladewalk.formats.tables.choices import Choices
from cladewalk.formats.tables.finding.matrix.evidence import doubts_about_codes, doubts_about_names, is_matrix
from cladewalk.formats.tables.finding.matrix.roles import matrix_roles
from cladewalk.formats.tables.finding.name_column import name_column
from cladewalk.formats.tables.finding.pairs import pair_roles
from cladewalk.formats.tables.finding.records.evidence import (
    column_type,
    content_of,
    doubts_about_labels,
    doubts_about_swapping,
    doubts_about_tally,
)
from cladewalk.formats.tables.finding.records.roles import record_roles
from cladewalk.formats.tables.finding.second_table import doubts_about_tables
from cladewalk.formats.tables.finding.sequences import sequence_roles
from cladewalk.formats.tables.finding.strays import doubts_about_rows
from cladewalk.formats.tables.roles import Block, Roles, block_of
from cladewalk.formats.tables.states import columns_of


class Finding(NamedTuple):
    roles: Roles
    doubts: list[Doubt]
    is_evident: bool = True  # or else the kind is only the likeliest


def find_roles(table: Table, kind: Kind | None, choices: Choices) -> Finding:
    choices.check_within(table)
    if table.is_verbatim:
        roles = choices.over(verbatim.roles_of(table), table)
        return Finding(replace(roles, holds=kind) if kind in ("characters", "measurements") else roles, [])
    roles, doubts, is_evident = _pair_list(table, kind, choices) or _with_names_first(table, kind, choices)
    block = _kept(table, roles)
    if choices.skip_rows is None:
        doubts = (doubts_about_tables(table, roles, block) or doubts_about_rows(table, roles, block)) + doubts
    return Finding(roles, doubts, is_evident)


def _kept(table: Table, roles: Roles) -> Block:
    block = block_of(table, roles)
    if not block.cells:
        raise InputError("No row is left to hold data. Leave out fewer, or choose another header.")
    return block


def _pair_list(table: Table, kind: Kind | None, choices: Choices) -> Finding | None:
    if kind not in MAY_BE_MATRIX:
        return None
    roles = pair_roles(table.rows)
    if choices.names is not None:
        roles = (roles or Roles("matrix")) if len(choices.names) == 2 else None
    return Finding(choices.over(roles, table), []) if roles else None


def _with_names_first(table: Table, kind: Kind | None, choices: Choices) -> Finding:
    """The finders expect the names in the first column, so they are shown the columns in that order."""
    names, numbers = (choices.names[0], frozenset[int]()) if choices.names else name_column(table.rows)
    order = [names, *(j for j in range(table.width) if j != names and j not in numbers)]
    view = replace(table, rows=[_reordered(row, order) for row in table.rows]) if names else table

    def in_table(roles: Roles) -> Roles:
        columns = numbers.union(order[j] for j in roles.skipped_columns if j < len(order))
        found = replace(roles, names=tuple(order[j] for j in roles.names), skipped_columns=columns)
        return choices.over(found, table)

    if kind in (None, "alignment", "characters") and (roles := sequence_roles(view.rows)):
        return Finding(in_table(roles), [])
    if len(table.rows) > MAX_TAXA + SPARE:
        raise too_many_rows()
    if kind in MAY_BE_MATRIX and (roles := matrix_roles(view.rows)):
        block = _kept(table, roles := in_table(roles))
        if kind or is_matrix(block):
            doubts = [] if kind else doubts_about_codes(block)
            return Finding(roles, doubts + (doubts_about_names(block) if choices.names is None else []))
    if kind in ("distance", "similarity"):
        raise no_data()
    roles, doubts = record_roles(view, choices)
    return _records(table, in_table(roles), doubts, kind, choices)


def _reordered(row: list[str], order: list[int]) -> list[str]:
    cells = padded(row, max(order) + 1)
    kept = [cells[j] for j in order if j < len(row) or j == order[0]]
    return [as_line(row)] if row[0] and not any(row[1:]) else kept


def _records(table: Table, roles: Roles, doubts: list[Doubt], kind: Kind | None, choices: Choices) -> Finding:
    block = _kept(table, roles)
    records = block.transposed() if roles.swapped else block
    holds, unsure = content_of(records)
    if kind:
        holds, unsure = "measurements" if kind == "measurements" else "characters", []
    roles = replace(roles, holds=holds)
    if choices.swap is None:
        doubts += doubts_about_swapping(block, holds)
    if choices.skip_columns is None and not roles.swapped:
        if holds == "measurements":
            roles = replace(roles, skipped_columns=roles.skipped_columns | _columns_of_words(block))
        else:
            doubts += doubts_about_labels(block, roles, table.is_spaced)
    if holds == "characters" and (choices.skip_rows if roles.swapped else choices.skip_columns) is None:
        doubts += doubts_about_tally(records, roles)
    return Finding(roles, [*unsure, *doubts], is_evident=not unsure)


def _columns_of_words(block: Block) -> set[int]:
    columns: Rows = columns_of(block.cells)
    words = {
        block.columns[j] for j, column in enumerate(columns) if column and column_type(column) == "words"
    }
    return words if len(words) < len(columns) else set()
