"""The form's grid, for typing a small matrix."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import ClassVar

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.errors import InputError
from cladewalk.core.fields import whole_number
from cladewalk.formats.interpretation import Interpretation
from cladewalk.formats.matrices.shapes import Rows
from cladewalk.formats.plain_text import cells_of, named_table

_PLACE = re.compile(r"(?:name|cell-(\d\d?))-(\d\d?)")


@dataclass(frozen=True)
class Grid:
    sizes: ClassVar = range(2, 13)

    fields: Mapping[str, str]

    @staticmethod
    def has_field(name: str) -> bool:
        return name in ("size", "resize", "grid-kind") or bool(_PLACE.fullmatch(name))

    @staticmethod
    def holding(matrix: Matrix) -> "Grid":
        """Only one half, since without a script a changed number would disagree with its mirror image."""
        start = 0 if matrix.kind == "similarity" and matrix.scale is not None else 1
        cells = [[""] * (i + start) + row[i + start :] for i, row in enumerate(cells_of(matrix))]
        return Grid._of(list(matrix.taxa), cells, "" if matrix.reading.assumed else matrix.kind)

    @staticmethod
    def taking(found: Interpretation) -> "Grid":
        """A text's matrix. One with a fault can be taken as it stands, if its header repeats its names."""
        is_sure = all("kind" in doubt.answers[0].options for doubt in found.doubts)
        if isinstance(found.dataset, Matrix) and is_sure and len(found.dataset.taxa) in Grid.sizes:
            return Grid.holding(found.dataset)
        header, *rows = found.table.rows if found.table else [[]]
        is_square = [row[0] for row in rows] == header[1:] and all(len(row) <= len(header) for row in rows)
        if is_square and len(rows) in Grid.sizes:
            return Grid._of(header[1:], [row[1:] for row in rows], "")
        raise InputError(
            f"The grid takes a matrix of up to {Grid.sizes[-1]} taxa, and your text could not be read as "
            "one. It is still there, under “Paste or upload”."
        )

    @staticmethod
    def _of(names: list[str], cells: Rows, kind: str) -> "Grid":
        fields = {"size": str(len(names))} | ({"grid-kind": kind} if kind else {})
        fields |= {f"name-{i}": name for i, name in enumerate(names)}
        return Grid(
            fields | {f"cell-{i}-{j}": cell for i, row in enumerate(cells) for j, cell in enumerate(row)}
        )

    @property
    def size(self) -> int:
        size = whole_number(self.sizes).or_default
        return size(self.fields, "resize", None) or size(self.fields, "size", 4)

    @property
    def names(self) -> list[str]:
        return [self.fields.get(f"name-{i}", ascii_uppercase[i]) for i in range(self.size)]

    @property
    def cells(self) -> Rows:
        return [[self.fields.get(f"cell-{i}-{j}", "") for j in range(self.size)] for i in range(self.size)]

    @property
    def is_empty(self) -> bool:
        return not any(map(any, self.cells))

    @property
    def text(self) -> str:
        """Where the halves agree, only the lower is written."""
        cells = self.cells
        for i, row in enumerate(cells):
            for j in range(i):
                if not row[j] or cells[j][i] == row[j]:
                    row[j], cells[j][i] = cells[j][i], ""
        return named_table("", self.names, self.names, cells)

    @property
    def beyond(self) -> dict[str, str]:
        """The names and cells of the taxa that were removed, which adding them again brings back."""
        places = ((name, _PLACE.fullmatch(name)) for name in self.fields)
        return {
            name: self.fields[name]
            for name, place in places
            if place and max(map(int, place.groups("0"))) >= self.size
        }
