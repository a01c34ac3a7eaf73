"""The form for one's own data: pasted, uploaded, or typed into a grid."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import ClassVar

from werkzeug.datastructures import FileStorage

from cladewalk.core.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.explain.options import Options
from cladewalk.formats.reader import read_bytes, read_rows, read_text
from cladewalk.web.errors import TOO_LARGE
from cladewalk.web.long_jobs import read_upload


@dataclass(frozen=True)
class DataForm:
    """Holds the fields as they were typed, so that the form can come back with all of them."""

    grid_sizes: ClassVar = range(2, 13)
    most_bytes: ClassVar = MAX_BYTES
    too_large: ClassVar = TOO_LARGE

    fields: Mapping[str, str] = field(default_factory=dict)
    file: FileStorage | None = None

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
            return read_upload(read_bytes, self.file.read(), kind)
        if not self["data"].strip():
            raise InputError("There is no data yet. Paste a table, choose a file, or type into the grid.")
        return read_upload(read_text, self["data"], kind)
