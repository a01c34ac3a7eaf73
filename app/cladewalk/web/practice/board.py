"""A step's tables and tree, with nothing in them that is still to be answered."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress

from werkzeug.utils import cached_property

from cladewalk.practice.attempt import END
from cladewalk.practice.questions import Question, Task, ValueQuestion, whole_step
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Cell, Row, Table
from cladewalk.steps.tables import SIDE_BY_SIDE
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.rendering.mathml import source_class
from cladewalk.web.rendering.step_view import StepView
from cladewalk.web.rendering.table_widths import Fitting, fitting

_AS_WIDE_AS_A_FIELD = "0" * 8
_ROOMY_ROWS = 8  # up to which whole tables leave room for the tree, the feedback and each other


@dataclass(frozen=True)
class Board(StepView):
    sources: Mapping[Key, int | None] = field(default_factory=dict)  # cells to outline, with their clusters

    @property
    def is_crowded(self) -> bool:
        """Whether the tables need some of the tree's room: in all rounds or none, so the tree stays put."""
        return len(self.walk.taxa) > _ROOMY_ROWS and not self.step.newick

    @cached_property
    def fitting(self) -> Fitting:
        return fitting(self.step.tables, can_close_up=False)

    @cached_property
    def outlines(self) -> dict[Key, str]:
        return {key: source_class(owner, self.step.roles) for key, owner in self.sources.items()}


def board_of(task: Task, waiting: Collection[Question], sources: Mapping[Key, int | None]) -> Board:
    walk, step = task.walk, task.step
    if waiting:
        hidden = [question.working.key for question in waiting if isinstance(question, ValueQuestion)]
        # The tree waits for the whole step: a branch would give a height away, and a height its branches.
        step = replace(replace(step, results=hidden).held_back(), scene=step.held_back().scene)
    else:
        step = replace(step, tables=[*step.clues, *step.tables] or _clues_to_come(walk))
    if step.picked and len(step.tables[-1].rows) >= SIDE_BY_SIDE:
        step = replace(step, tables=step.tables[-1:])  # the one to pick from needs the whole width
    asked = {question.working.key for question in task.questions if isinstance(question, ValueQuestion)}
    reach = walk.distances.max() * (walk.similarity or 1 / 2) if task.name.startswith("round") else None
    is_whole = step.scene.joins == len(walk.trace.rounds)
    scene = replace(step.scene, secret=True, reach=None if is_whole else reach)
    if task.name == END:
        scene = replace(scene, node_names={})  # they number the rows of tables that the end page lacks
    tables = [_with_room(table, asked, task.worked.key if task.worked else None) for table in step.tables]
    if waiting and asked and len(tables) > 1:
        tables = [_part_in_use(table, task) for table in tables]
    return Board(walk, replace(step, tables=tables, scene=scene), sources=sources)


def data_board(walk: Walkthrough) -> Board:
    """The data as read."""
    return board_of(Task(walk, "data", whole_step(walk, "data"), ()), (), {})


def _clues_to_come(walk: Walkthrough) -> list[Table]:
    """The walkthrough shows an alignment with its differences marked. The next step has it unmarked."""
    return list(whole_step(walk, walk.places[1].name).clues)


def _part_in_use(table: Table, task: Task) -> Table:
    """Cut a long table down, so that the fields and the numbers that go into them are in sight together."""
    workings = [question.working for question in task.questions if isinstance(question, ValueQuestion)]
    used = {key for each in filter(None, (*workings, task.worked)) for key in (each.key, *each.sources)}
    keyed = [row for row in table.rows if any(cell.key in used for cell in row.cells)]
    taxa = {node for key in used for node in key.nodes}  # sites and characters are counted along whole rows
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

    return replace(table, rows=[Row(row.heading, [*map(roomy, row.cells)]) for row in table.rows])
