"""Lays a step's numbers out as tables, leaving out the rows of a large matrix that do not matter."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.panels import Cell, Heading, Legend, Mark, Pager, Panel, Row, Table
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.step import Focus

SIDE_BY_SIDE = 10  # rows up to which two whole tables fit next to each other
_LETTERS_A_TABLE, _LETTERS_A_LARGE_TABLE = 60, 44  # across
WHOLE = 25  # rows up to which a matrix is shown whole
PAGE = 10  # rows and columns shown of a larger one, besides those that matter

SideColumn = tuple[
    str, Callable[[int], Key]
]  # a column beside the matrix: its heading, and each row's number


@dataclass
class Tables:
    """Makes the tables of one step, all showing the same part of the matrix whose rows are `nodes`."""

    procedure: Procedure
    focus: Focus
    nodes: Sequence[int]
    matter: Iterable[int] = ()  # shown however large the matrix is
    marks: Mapping[Key, Mark] = field(default_factory=dict)
    show: NumberFormat | None = None
    value: Callable[[Key], float] | None = None  # if the procedure does not give them
    alone: bool = False  # one table has the whole width, so its triangle is not trimmed
    digits: int = 5  # the usual length of a number or a column heading

    @cached_property
    def is_wide(self) -> bool:
        """Whether two whole tables side by side would be too small to read from the back of a room."""
        size, names = len(self.nodes), self.procedure.names
        letters = max(len(names[node]) for node in self.nodes) + size * (self.digits + 1.3)
        rows, room = (4, _LETTERS_A_LARGE_TABLE) if self.focus.large else (6, _LETTERS_A_TABLE)
        is_large = size > SIDE_BY_SIDE or (size > rows and letters > room)
        return is_large and not self.focus.everything

    @property
    def guides(self) -> list[Panel]:
        """The legend and the pager that these tables need."""
        return [*self.pager(), Legend(self.legend)]

    def pager(self, *, has_columns: bool = True) -> list[Pager]:
        if not self.is_paged:
            return []
        labels = [self.procedure.names[node] for node in self.nodes]
        return [Pager(labels, labels if has_columns else (), PAGE)]

    @property
    def legend(self) -> dict[str, str]:
        names, count = self.procedure.names, len(self.procedure.taxa)
        shown = self._shown(sorted({*self.nodes, *self._always}), self.focus.row)
        return {names[node]: meaning for node in shown if node >= count and (meaning := names.meaning(node))}

    @property
    def selected(self) -> list[int]:
        """The rows that the selected number belongs to."""
        key = self.focus.selected
        return [node for node in self.procedure.nodes_of(key) if node in self.nodes] if key else []

    @property
    def rows(self) -> Sequence[int]:
        return self._shown(self.nodes, self.focus.row)

    @property
    def source_rows(self) -> Sequence[int]:
        """Where two whole tables would not fit, the rows of the first that the selected number comes from."""
        return (self.selected or self.nodes[:2]) if self.is_wide else ()

    def matrix(
        self,
        caption: str,
        nodes: Sequence[int] | None = None,
        key_of: Callable[[int, int], Key | Cell] = keys.entry,
        *,
        square: bool = False,
        only_rows: Sequence[int] = (),
        sides: Sequence[SideColumn] = (),
        diagonal: str = "·",
    ) -> Table:
        """The upper triangle, unless whole rows are wanted or some are left out."""
        nodes = self.nodes if nodes is None else nodes
        rows, columns = only_rows or self._shown(nodes, self.focus.row), self._shown(nodes, self.focus.column)
        place = {node: position for position, node in enumerate(nodes)}
        is_triangle = not (square or only_rows or self.is_paged)
        if is_triangle and self._trims_triangles:
            rows, columns = rows if sides else rows[:-1], columns[1:]

        def cell(row: int, column: int) -> Key | Cell:
            if row == column:
                return Cell(diagonal, mark="diagonal")
            return Cell() if is_triangle and place[row] > place[column] else key_of(row, column)

        body = [
            (row, [*(cell(row, column) for column in columns), *(key(row) for _, key in sides)])
            for row in rows
        ]
        headings = [
            *(self.procedure.names.heading(node) for node in columns),
            *(Heading(text) for text, _ in sides),
        ]
        marks: dict[Key, Mark] = {key(row): "aside" for row in rows for _, key in sides}
        marked = replace(self, marks={**marks, **self.marks}) if sides else self
        return marked.table(
            caption, headings, [(self.procedure.names.heading(node), cells) for node, cells in body]
        )

    def table(
        self, caption: str, columns: Sequence[Heading], body: Iterable[tuple[Heading, Sequence[Key | Cell]]]
    ) -> Table:
        """Fill in the number for each key."""
        show, value_of = self.show or self.procedure.show, self.value or self.procedure.value
        is_rounded = False

        def filled(key: Key) -> Cell:
            nonlocal is_rounded
            value = value_of(key)
            is_rounded = is_rounded or not show.is_exact(value)
            return Cell(show(value), key, not self.procedure.is_given(key), self.marks.get(key, ""))

        rows = [
            Row(name, [filled(item) if isinstance(item, Key) else item for item in items])
            for name, items in body
        ]
        return Table(caption, columns, rows, is_rounded)

    @property
    def _trims_triangles(self) -> bool:
        """Whether a triangle’s empty first column and last row are left out, to save room."""
        return not (self.alone or self.is_paged) and len(self.procedure.taxa) > 6

    @property
    def is_paged(self) -> bool:
        return len(self.nodes) > WHOLE and not self.focus.everything

    @cached_property
    def _always(self) -> set[int]:
        return {*self.matter, *self.selected}

    def _shown(self, nodes: Sequence[int], start: int) -> Sequence[int]:
        if not self.is_paged:
            return nodes
        start = start if start < len(self.nodes) else 0
        kept = {*self._always, *self.nodes[start : start + PAGE]}
        return [node for node in nodes if node in kept]


def paged(
    nodes: Sequence[int], focus: Focus, size: int, noun: str, name: Callable[[int], str]
) -> tuple[Sequence[int], list[Pager]]:
    """The rows of a long list that are on show, and the way to the others."""
    if len(nodes) <= size or focus.everything:
        return nodes, []
    return nodes[focus.row :][:size] or nodes[:size], [Pager([*map(name, nodes)], (), size, noun)]
