"""A step's tables and tree, with nothing in them that is still to be answered."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress

from werkzeug.utils import cached_property

from cladewalk.practice.attempt import END
from cladewalk.practice.tasks import Task
from cladewalk.steps.keys import Key
from cladewalk.steps.outline import FIRST
from cladewalk.steps.panels import Cell, Row, Table
from cladewalk.steps.tables import SIDE_BY_SIDE
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.rendering.fitting import PRACTISING, Fitting, fitting
from cladewalk.web.rendering.mathml import source_class
from cladewalk.web.rendering.step_view import StepView

_AS_WIDE_AS_A_FIELD = "0" * 8
_ROOMY_ROWS = 8  # up to which whole tables leave room for the tree, the feedback and each other


@dataclass(frozen=True)
class Board(StepView):
    sources: Mapping[Key, int | None] = field(default_factory=dict)  # cells to outline, with their clusters

    @property
    def tree_share(self) -> int:
        """The tables take some of the tree's room in all rounds or in none, so that the tree stays put."""
        return 2 if len(self.walk.taxa) > _ROOMY_ROWS and not self.is_last else super().tree_share

    @cached_property
    def fitting(self) -> Fitting:
        return fitting(self.step.tables, PRACTISING)

    @cached_property
    def texts(self) -> dict[Key | None, str]:
        return {cell.key: cell.text for table in self.step.tables for row in table.rows for cell in row.cells}

    @cached_property
    def outlines(self) -> dict[Key, str]:
        return {key: source_class(owner, self.step.roles) for key, owner in self.sources.items()}


def board_of(task: Task, waiting: Collection[str], sources: Mapping[Key, int | None]) -> Board:
    """`waiting` holds the keys of the open questions."""
    walk, step = task.walk, task.step
    hidden = {*step.picked, *(Key.parse(key) or Key(key, ()) for key in waiting)}
    step = step.held_back(hidden) if waiting else step.hiding(())
    step = step.with_tree(lambda tree: tree.secret(tree.reach))
    if task.name == END:  # the names of its nodes number the rows of tables that the end page lacks
        step = step.with_tree(lambda tree: replace(tree, scene=replace(tree.scene, node_names={})))
    tables = step.tables or _clues_to_come(task)
    if step.picked and len(tables[-1].rows) >= SIDE_BY_SIDE:
        tables = tables[-1:]  # the one to pick from needs the whole width
    asked = {working.key for working in task.workings}
    tables = [_with_room(table, asked, task.worked.key if task.worked else None) for table in tables]
    if waiting and asked and len(tables) > 1:
        tables = [_part_in_use(table, task) for table in tables]
    return Board(walk, task.name, step.with_tables(tables), sources=sources)


def data_board(walk: Walkthrough) -> Board:
    """The data as read."""
    return board_of(Task(walk, FIRST.name, walk.whole_step(FIRST.name), ()), (), {})


def _clues_to_come(task: Task) -> list[Table]:
    """The walkthrough shows an alignment with its differences marked. The next step has it unmarked."""
    if task.name != FIRST.name:
        return []
    panels = task.walk.whole_step(task.walk.outline[1].name).panels
    return [replace(each, is_clue=False) for each in panels if isinstance(each, Table) and each.is_clue]


def _part_in_use(table: Table, task: Task) -> Table:
    """Cut a long table down, so that the fields and the numbers that go into them are in sight together."""
    used = {key for each in filter(None, (*task.workings, task.worked)) for key in (each.key, *each.sources)}
    keyed = [row for row in table.rows if any(cell.key in used for cell in row.cells)]
    # Sites and characters are counted along whole rows.
    taxa = {node for key in used for node in task.walk.owner(task.name).nodes_of(key)}
    rows = keyed or [row for row in table.rows if row.heading.node in taxa]
    if len(table.rows) < _ROOMY_ROWS or len(rows) in (0, len(table.rows)):
        return table
    # With no worked value to follow, finding the cells in a row is part of the question.
    columns = zip(*(row.cells for row in rows), strict=True)
    kept = [not (task.worked and keyed) or any(cell.key in used for cell in column) for column in columns]
    return replace(
        table,
        caption=f"{table.caption} (part)",
        columns=[*compress(table.columns, kept)],
        rows=[Row(row.heading, [*compress(row.cells, kept)]) for row in rows],
    )


def _with_room(table: Table, asked: Collection[Key], worked: Key | None) -> Table:
    """Tables are sized by their text, and should not shift as their fields are filled in."""

    def roomy(cell: Cell) -> Cell:
        if cell.key in asked:
            return Cell(_AS_WIDE_AS_A_FIELD, cell.key)
        if worked and cell.key == worked:
            return cell._replace(mark="new")
        return cell._replace(mark="") if asked and cell.mark == "new" else cell

    return table.with_cells(roomy)
