"""Paper does not scroll, so a table that is too wide for it continues below."""

from collections.abc import Iterator
from dataclasses import replace

from cladewalk.steps.panels import Row, Table
from cladewalk.steps.step import Step
from cladewalk.web.rendering.table_widths import printed_width

_WIDEST = 80  # em across the paper; any more would take type under 6.5 pt


def fitted(table: Table) -> list[tuple[Table, int]]:
    """A table in as many pieces as it takes, each with its width in em."""
    first, *rest = _pieces(table)
    return [first, *((replace(piece, caption=f"{table.caption}, continued"), width) for piece, width in rest)]


def printable(step: Step) -> Step:
    return step.with_tables([piece for table in step.tables for piece, _ in fitted(table)])


def _pieces(table: Table) -> Iterator[tuple[Table, int]]:
    width, middle = printed_width(table), len(table.columns) // 2
    if width <= _WIDEST or not middle:
        yield table, width
        return
    for half in (slice(middle), slice(middle, None)):
        rows = [Row(row.heading, row.cells[half]) for row in table.rows]
        yield from _pieces(replace(table, columns=table.columns[half], rows=rows))
