"""The form for one's own data: pasted, uploaded, or typed into a grid."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import ClassVar

from werkzeug.datastructures import FileStorage

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.formats.plain_text import as_text, cells_of
from cladewalk.formats.reader import GRID, read_bytes, read_rows, read_text
from cladewalk.steps.options import Options
from cladewalk.web.errors import TOO_LARGE


@dataclass(frozen=True)
class DataForm:
    """Holds the fields as they were typed, so that the form can come back with all of them."""

    grid_sizes: ClassVar = range(2, 13)
    most_bytes: ClassVar = MAX_BYTES
    too_large: ClassVar = TOO_LARGE

    fields: Mapping[str, str] = field(default_factory=dict)
    file: FileStorage | None = None
    faulty_cells: Sequence[tuple[int, int]] = ()  # those that an error names

    @staticmethod
    def holding(dataset: Dataset, options: Options) -> "DataForm":
        """Filled in as text, and as a grid too if that can hold the data."""
        fields = options.query(Options()) | {"kind": "", "data": as_text(dataset)}
        if isinstance(dataset, Matrix) and len(dataset.taxa) in DataForm.grid_sizes:
            fields |= _grid_fields(dataset)
        return DataForm(fields)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    @property
    def uses_grid(self) -> bool:
        return self["source"] == "grid"

    @property
    def grid_size(self) -> int:
        sizes = {str(size): size for size in self.grid_sizes}
        return sizes.get(self["resize"]) or sizes.get(self["size"], 4)

    def grid_name(self, row: int) -> str:
        return self.fields.get(f"name-{row}", ascii_uppercase[row])

    @property
    def beyond_grid(self) -> dict[str, str]:
        """The names and cells of the taxa that were removed, which adding them again brings back."""
        places = ((name, re.fullmatch(r"(?:name|cell-(\d\d?))-(\d\d?)", name)) for name in self.fields)
        return {
            name: self[name]
            for name, place in places
            if place and max(map(int, place.groups("0"))) >= self.grid_size
        }

    @property
    def carried(self) -> dict[str, str]:
        """The options of a walkthrough whose data is being edited, for which the form has no control."""
        names = ("view", "notation", "decimals", "paper", "tree", "ties", "seed")
        return {name: self[name] for name in names if self[name]}

    @property
    def options(self) -> Options:
        options = Options().updated(self.fields)
        return options.updated({"kind": self["grid-kind"]}) if self.uses_grid else options

    def dataset(self) -> Dataset:
        kind = self.options.kind
        if self.uses_grid:
            places = range(self.grid_size)
            rows = [[self.grid_name(i), *(self[f"cell-{i}-{j}"] for j in places)] for i in places]
            return read_rows([["", *map(self.grid_name, places)], *rows], kind)
        if self.file:
            return read_bytes(self.file.read(), kind)
        if not self["data"].strip():
            raise InputError("There is no data yet. Paste a table, choose a file, or type into the grid.")
        return read_text(self["data"], kind)


def _grid_fields(matrix: Matrix) -> dict[str, str]:
    """Only one half, since without a script a number changed there would disagree with its mirror image."""
    source = "grid" if matrix.reading.format == GRID else "text"
    fields = {"source": source, "size": str(len(matrix.taxa)), "grid-kind": matrix.kind}
    has_diagonal = matrix.kind == "similarity" and matrix.scale is not None
    for i, (taxon, row) in enumerate(zip(matrix.taxa, cells_of(matrix), strict=True)):
        fields[f"name-{i}"] = taxon
        fields |= {f"cell-{i}-{j}": row[j] for j in range(i if has_diagonal else i + 1, len(row))}
    return fields
