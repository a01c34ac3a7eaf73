"""A step as plain data. The page shows it, the terminal prints it, and practice blanks out its results."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

from cladewalk.core.numbers import Floats
from cladewalk.drawing.scene import Role
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Link
from cladewalk.steps.panels import Area, Panel, TreePanel
from cladewalk.steps.panels.table import Table

P = TypeVar("P", bound=Panel)
Note: TypeAlias = tuple[str | Link, ...]  # one quiet line


class Offer(tuple[str | Link, ...]):
    """A note that makes no sense without its links, so paper and the terminal leave it out."""


class Focus(NamedTuple):
    """The part of a large table that the reader is looking at."""

    selected: Key | None = None
    row: int = 0
    column: int = 0
    everything: bool = False  # leave nothing out, as on paper or in a terminal
    site: int = 0  # the first site or character on show, counted from 1
    large: bool = False  # the type is large, as on a projector, so fewer rows have room


class Spreadsheet(NamedTuple):
    """A step’s matrix, whole and unrounded, for download."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats


@dataclass(frozen=True)
class Step:
    headline: str  # what happened to this data
    rule: str  # how such a step is done; also the first hint, so it gives no result away
    panels: Sequence[Panel]
    finding: str = ""  # follows the rule, and may give results away
    question: str = ""  # stands in for the headline while the results are held back
    results: Sequence[Key] = ()  # the numbers worked out at this step; the first is explained by default
    picked: Sequence[Key] = ()  # at a step that picks a cell: that one, then those that tie with it
    explains: Key | None = None  # the number that is explained by default, if not the first result
    notes: Sequence[Note] = ()
    spreadsheet: Callable[[], Spreadsheet] | None = None

    def panel(self, kind: type[P]) -> P | None:
        """The first panel of this type."""
        return next((panel for panel in self.panels if isinstance(panel, kind)), None)

    def panels_in(self, area: Area) -> list[Panel]:
        return [panel for panel in self.panels if panel.area == area]

    @cached_property
    def tables(self) -> list[Table]:
        return [panel for panel in self.panels if isinstance(panel, Table) and not panel.is_clue]

    @cached_property
    def roles(self) -> Mapping[int, Role]:
        """The clusters that have a colour, which is the same in tables, equations and tree."""
        return tree.roles if (tree := self.panel(TreePanel)) else {}

    @property
    def plain_notes(self) -> list[str]:
        """The notes for a reader who cannot follow links."""
        notes = (note for note in self.notes if not isinstance(note, Offer))
        return [" ".join(part for part in note if isinstance(part, str)) for note in notes]

    def with_tables(self, tables: Sequence[Table]) -> "Step":
        others = (panel for panel in self.panels if not isinstance(panel, Table))
        return replace(self, panels=[*tables, *others])

    def with_tree(self, change: Callable[[TreePanel], TreePanel]) -> "Step":
        panels = [change(panel) if isinstance(panel, TreePanel) else panel for panel in self.panels]
        return replace(self, panels=panels)

    def hiding(self, hidden: Collection[Key]) -> "Step":
        """The step without these results, and without anything else that would give them away."""
        panels = [shown for panel in self.panels if (shown := panel.hiding(hidden))]
        return replace(self, panels=panels, notes=())

    def held_back(self, hidden: Collection[Key] | None = None) -> "Step":
        """The step as a question, by default for all its results."""
        hidden = {*self.results, *self.picked} if hidden is None else hidden
        return replace(self.hiding(hidden), headline=self.question, finding="")
