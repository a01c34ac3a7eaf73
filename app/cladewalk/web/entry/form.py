"""The form for one's own data: pasted, uploaded, or typed into a grid."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self
from urllib.parse import parse_qsl

from werkzeug.datastructures import FileStorage

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import KINDS
from cladewalk.core.distances.metrics import METRICS
from cladewalk.core.distances.models import MODELS
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.formats.grid import GRID, interpret_grid
from cladewalk.formats.interpretation import Interpretation
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.reader import interpret
from cladewalk.formats.tables.choices import CHOICES, Choices
from cladewalk.steps.options import Options
from cladewalk.web.entry.grid import Grid
from cladewalk.web.errors import TOO_LARGE

_CARRIED = (
    *("view", "heights", "cut", "notation", "decimals", "paper", "tree", "ties", "seed", "newick"),
    *("analysis", "costs", "replicates", "consensus"),
)
_OF_TEXT = ("kind", "gaps", "standardise")  # their controls are hidden beside the grid


@dataclass(frozen=True)
class DataForm:
    """Holds the fields as they were typed, so that the form can come back with all of them."""

    most_bytes: ClassVar = MAX_BYTES
    too_large: ClassVar = TOO_LARGE
    kinds: ClassVar = {"": "Recognise from the content"} | {
        kind: noun.capitalize() for kind, noun in KINDS.items()
    }

    models: ClassVar = {
        "": "The usual one for the data",
        **{name: model.title for name, model in MODELS.items()},
        **{name: metric.title for name, metric in METRICS.items()},
    }

    fields: Mapping[str, str] = field(default_factory=dict)
    file: FileStorage | None = None

    @staticmethod
    def holding(dataset: Dataset, options: Options) -> "DataForm":
        """Half of a matrix, in which a number can be changed without its mirror image."""
        form = DataForm(options.query(Options()) | {"kind": ""})
        if isinstance(dataset, Matrix) and dataset.reading.format == GRID:
            return form.changed({"source": "grid", **Grid.holding(dataset).fields})
        return form.changed({"data": as_text(dataset, half=True)})

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def changed(self, changes: Mapping[str, str]) -> Self:
        return replace(self, fields={**self.fields, **changes})

    @property
    def text(self) -> str:
        return self["data"].replace("\r\n", "\n")

    @property
    def grid(self) -> Grid:
        return Grid({name: text for name, text in self.fields.items() if Grid.has_field(name)})

    @property
    def uses_grid(self) -> bool:
        return self["source"] == "grid"

    @property
    def options(self) -> Options:
        of_grid = dict.fromkeys(_OF_TEXT, "") | {"kind": self["grid-kind"]}
        return Options().updated({**self.fields, **of_grid} if self.uses_grid else self.fields)

    @property
    def carried(self) -> dict[str, str]:
        """What the form has no control for: a walkthrough's options, and choices of rows and columns."""
        chosen = {name: self[name] for name in CHOICES if self[name]}
        options = {name: self[name] for name in _CARRIED if self[name]}
        return options | (chosen and chosen | {"chosen-in": self._fingerprint})

    @property
    def _fingerprint(self) -> str:
        lines = [line for line in self.text.split("\n") if line.strip()]
        return f"{len(lines)}-{zlib.crc32(''.join(lines).encode(errors='replace'))}"

    @property
    def has_stale_choices(self) -> bool:
        """Whether rows and columns were chosen in another text than this."""
        is_other_text = bool(self.file) or self["chosen-in"] != self._fingerprint
        return bool(self["chosen-in"]) and is_other_text and not self.uses_grid

    def without_choices(self) -> Self:
        return self.changed(dict.fromkeys([*CHOICES, "chosen-in"], ""))

    def as_pressed(self) -> Self:
        """With what the pressed button chooses. Chosen rows and columns lapse if the lines have moved."""
        pressed = dict(parse_qsl(self["answer"] or self["change"], keep_blank_values=True))
        if self.uses_grid and "kind" in pressed:
            pressed = {"grid-kind": pressed["kind"]}
        form = self.changed(pressed)
        lines_before, lines_now = (mark.split("-")[0] for mark in (self["chosen-in"], self._fingerprint))
        if self.has_stale_choices and (self.file or lines_before != lines_now):
            return form.without_choices()
        return form

    def interpretation(self) -> Interpretation:
        kind = self.options.kind
        if self.uses_grid:
            return interpret_grid(self.grid.names, self.grid.cells, kind)
        if not (self.file or self.text.strip()):
            raise InputError("There is no data yet. Paste a table, choose a file, or type into the grid.")
        return interpret(self.file.read() if self.file else self.text, kind, Choices.from_query(self.fields))

    def moved(self) -> Self:
        """With the data under the tab that is now chosen, unless that would overwrite something."""
        fields = self.without_choices().fields
        others = {name: text for name, text in fields.items() if not Grid.has_field(name)}
        if not self.uses_grid and not self.text.strip() and not self.grid.is_empty:
            return replace(self, fields=others | {"data": self.grid.text, "kind": self["grid-kind"]})
        if self.uses_grid and self.grid.is_empty and self.text.strip():
            found = interpret(self.text, Options().updated(self.fields).kind, Choices.from_query(self.fields))
            grid = Grid.taking(found)
            return replace(
                self, fields=others | {"grid-kind": self["kind"], **grid.fields, "data": "", "kind": ""}
            )
        return self
