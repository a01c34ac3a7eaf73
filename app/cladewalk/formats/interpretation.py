"""All that came of reading an input."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.formats.doubts import AmbiguousError, Doubt
from cladewalk.formats.notes import NoDataError, with_notes
from cladewalk.formats.tables.cells import Table
from cladewalk.formats.tables.roles import Roles


@dataclass(frozen=True)
class Interpretation:
    """Holds a dataset or an error. With doubts, either is only what the likeliest reading gives."""

    text: str  # what was read; a file as text
    dataset: Dataset | None = None
    error: InputError | None = None
    doubts: Sequence[Doubt] = ()
    table: Table | None = None  # with its roles, unless the format has a signature
    roles: Roles | None = None
    is_guess: bool = False  # no kind of data had evidence for it

    @property
    def has_data(self) -> bool:
        is_one_row = self.table is not None and len(self.table.rows) == 1 and not self.dataset
        return not (self.is_guess or is_one_row or isinstance(self.error, NoDataError))

    def settled(self) -> Dataset:
        """The data, for whoever cannot be asked."""
        for doubt in self.doubts:
            if not doubt.has_default:
                raise AmbiguousError(doubt)
        if self.error:
            raise self.error
        assert self.dataset
        return self.dataset

    def noting(self, notes: Sequence[str]) -> "Interpretation":
        return replace(self, dataset=with_notes(self.dataset, notes)) if self.dataset and notes else self

    def in_format(self, format: str) -> "Interpretation":
        if not (self.dataset and self.table and self.dataset.reading.format == self.table.format):
            return self
        reading = replace(self.dataset.reading, format=format)
        return replace(self, dataset=replace(self.dataset, reading=reading))
