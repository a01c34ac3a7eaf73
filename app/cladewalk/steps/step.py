"""A step as plain data. The page shows it, the terminal prints it, and practice blanks out its results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.core.numbers import Floats
from cladewalk.drawing.plot import Plot
from cladewalk.drawing.scene import Role, Scene
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Options
from cladewalk.steps.taxon_pair import TaxonPair, Window

Shade: TypeAlias = Literal["far-under", "under", "over", "far-over"]  # of a residual
Mark: TypeAlias = Literal[
    "", "picked", "tied", "new", "aside", "diagonal", "words", "meaning", "letters", Shade
]


class Cell(NamedTuple):
    text: str = ""
    key: Key | None = None
    computed: bool = False  # it has a working to show
    mark: Mark = ""


class Heading(NamedTuple):
    text: str
    full: str = ""  # what `text` is short for
    node: int | None = None


class Row(NamedTuple):
    heading: Heading
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Table:
    caption: str
    columns: Sequence[Heading]
    rows: Sequence[Row]
    rounding: str = ""  # says so, if some cell is rounded
    wraps: bool = False  # its headings are words, which may take several lines


class Link(NamedTuple):
    """Words that lead to this step, or the one named, under other options."""

    text: str
    options: Options
    step: str | None = None


Note: TypeAlias = tuple[str | Link, ...]  # one quiet line


@dataclass(frozen=True)
class Tie:
    text: str
    pairs: Sequence[Link]  # in row order
    taken: int  # an index into `pairs`


class Focus(NamedTuple):
    """The part of a large table that the reader is looking at."""

    selected: Key | None = None
    row: int = 0
    column: int = 0
    everything: bool = False  # leave nothing out, as on paper or in a terminal
    site: int = 0  # the first site or character on show, counted from 1


class Paging(NamedTuple):
    """What there is beyond the rows and columns that are shown."""

    rows: Sequence[str]
    columns: Sequence[str]
    size: int
    noun: str = "Rows"
    column_noun: str = "Columns"


class Sheet(NamedTuple):
    """A step's matrix, whole and unrounded, for download."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats


@dataclass(frozen=True)
class Step:
    headline: str  # what happened to this data
    rule: str  # how such a step is done; gives no result away
    tables: Sequence[Table]
    scene: Scene
    sheet: Callable[[], Sheet]
    finding: str = ""  # follows the rule, and may give results away
    question: str = ""  # stands in for the headline while the results are held back
    results: Sequence[Key] = ()  # the numbers worked out at this step; the first is explained by default
    picked: Sequence[Key] = ()  # at a step that picks a pair: its cell, then those that tie with it
    tie: Tie | None = None
    notes: Sequence[Note] = ()
    legend: Mapping[str, str] = field(default_factory=dict)  # what short names stand for
    paging: Paging | None = None
    newick: str = ""
    lineup: TaxonPair | None = None
    window: Window | None = None
    pair: tuple[int, int] | None = None  # the two taxa on show, where no table offers a way to choose them
    plot: Plot | None = None
    clues: Sequence[Table] = ()  # what the results can be worked out from while the lineup is held back

    @property
    def roles(self) -> Mapping[int, Role]:
        return self.scene.roles

    @property
    def has_aside(self) -> bool:
        """Whether a plot or a pair's characters take the place of the tree."""
        return bool(self.plot or (self.lineup and self.lineup.characters))

    def held_back(self) -> "Step":
        """The step as a question: the same tables and tree, without what it finds."""
        hidden = set() if self.picked else set(self.results)

        def blanked(cell: Cell) -> Cell:
            if cell.key in hidden:
                return Cell("?", cell.key, mark="new")
            return cell._replace(
                computed=False, mark="" if self.picked and cell.mark in ("picked", "tied") else cell.mark
            )

        def with_blanks(table: Table) -> Table:
            rows = [Row(row.heading, [*map(blanked, row.cells)]) for row in table.rows]
            has_blanks = any(cell.key in hidden for row in rows for cell in row.cells)
            # That some cell is rounded could give away that a hidden one is.
            return replace(table, rows=rows, rounding="" if has_blanks else table.rounding)

        tables, scene = map(with_blanks, self.tables), self.scene
        if self.picked:
            scene = replace(scene, roles={})
        elif scene.joins and any(key.kind == "b" for key in hidden):
            roles = {node: role for node, role in scene.roles.items() if role != "new"}
            labels = {node: name for node, name in scene.node_names.items() if scene.roles.get(node) != "new"}
            scene = replace(scene, joins=scene.joins - 1, roles=roles, node_names=labels)
        step = replace(self, lineup=None, window=None, plot=None, clues=(), tie=None, notes=())
        return replace(step, headline=self.question, finding="", tables=[*self.clues, *tables], scene=scene)


class Place(NamedTuple):
    """Where a step stands in its walkthrough."""

    name: str  # in the address: "round-3-reduce"
    stage: str  # in the timeline: "Round 3"
    task: str  # "Reduce the matrix"
    build: Callable[[Focus], Step]
