"""A table of numbers or words."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.core.wording import text_width
from cladewalk.steps.keys import Key
from cladewalk.steps.panels.panel import Panel

LONGEST_LINE = 32  # letters; longer words wrap

Shade: TypeAlias = Literal["far-under", "under", "over", "far-over"]  # of a residual
Mark: TypeAlias = Literal[
    "", "picked", "tied", "new", "aside", "diagonal", "words", "meaning", "letters", "state", Shade
]


class Cell(NamedTuple):
    text: str = ""
    key: Key | None = None
    computed: bool = False  # it has a working to show
    mark: Mark = ""

    @property
    def is_best(self) -> bool:
        return self.mark in ("picked", "tied")


class Heading(NamedTuple):
    text: str
    full: str = ""  # what `text` is short for
    node: int | None = None


class Row(NamedTuple):
    heading: Heading
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Table(Panel):
    template, area = "table.html", "tables"

    caption: str
    columns: Sequence[Heading]
    rows: Sequence[Row]
    is_rounded: bool = False  # some cell is
    wraps: bool = False  # its headings are words, which may take several lines
    is_clue: bool = False  # shown only in a question, in the place of a panel that would answer it

    @property
    def keys(self) -> set[Key]:
        return {cell.key for row in self.rows for cell in row.cells if cell.key}

    def with_cells(self, change: Callable[[Cell], Cell]) -> "Table":
        return replace(self, rows=[Row(row.heading, [*map(change, row.cells)]) for row in self.rows])

    def hiding(self, hidden: Collection[Key]) -> "Table | None":
        """A hidden number becomes a blank. A hidden pick keeps its number and loses its mark."""

        def blanked(cell: Cell) -> Cell:
            if cell.key not in hidden:
                return cell
            return cell._replace(mark="") if cell.is_best else Cell("?", cell.key, mark="new")

        # That some cell is rounded could give away that a blank one is.
        has_blanks = any(cell.key in hidden and not cell.is_best for row in self.rows for cell in row.cells)
        is_rounded = self.is_rounded and not has_blanks
        return replace(self.with_cells(blanked), is_rounded=is_rounded, is_clue=False)

    def lines(self) -> Iterator[str]:
        if self.is_clue:
            return
        yield from ("", f"{self.caption} (≈ rounded)" if self.is_rounded else self.caption)
        rows = [["", *(column.text for column in self.columns)]]
        for heading, cells in self.rows:
            rows.append([heading.text, *(f"[{cell.text}]" if cell.is_best else cell.text for cell in cells)])
        first, *widths = (max(map(text_width, column)) for column in zip(*rows, strict=True))
        for label, *texts in rows:
            aligned = (padding(text, width) + text for text, width in zip(texts, widths, strict=True))
            yield "  ".join(("", label + padding(label, first), *aligned)).rstrip()
        yield ""


def padding(text: str, width: int) -> str:
    return " " * (width - text_width(text))
