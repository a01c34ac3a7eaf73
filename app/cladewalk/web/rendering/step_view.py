"""A step made ready for the templates of its panels: tables fitted, tree laid out, one number explained."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from werkzeug.utils import cached_property

from cladewalk.core.data.short_names import short_names
from cladewalk.drawing.canvas import FEW_TAXA
from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.scene import Scene
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import BRANCH, ENTRY, Key
from cladewalk.steps.outline import LAST
from cladewalk.steps.panels import Panel, Tie, TreePanel
from cladewalk.steps.panels.taxon_pair import Chooser, SequencePair
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.addresses.address import Address
from cladewalk.web.rendering.fitting import PRINTING, READING, Fitting, Room, fitting
from cladewalk.web.rendering.mathml import source_class
from cladewalk.web.rendering.prose import prose_heights

_WIDE_TREE, _NARROW_TREE = 430, 340  # px
_WAYS_ONWARD = 110  # px that they take from the tables of the last step
_ROOMY_TAXA, _ROOMY_NAME = 9, 10  # with more taxa or letters, the tables of the first rounds need more room


@dataclass(frozen=True)
class StepView:
    walk: Walkthrough
    name: str  # of the step
    step: Step
    selected: Working | None = None
    address: Address | None = None  # where its links lead; practice has none
    focus: Focus | None = None  # None leaves out the controls, as on paper
    select: str | None = None  # followed by a key, the link that selects that number
    room: Room = READING
    picture_size: tuple[int, int] | None = None  # if it does not stand beside the tables

    @property
    def is_last(self) -> bool:
        return self.name == LAST.name

    @property
    def has_workings(self) -> bool:
        """Whether any number or branch can be selected."""
        cells = (cell for table in self.step.tables for row in table.rows for cell in row.cells)
        return bool(self.tree and self.tree.has_lengths) or any(cell.computed for cell in cells)

    @property
    def has_tie(self) -> bool:
        return bool(self.step.panel(Tie))

    @property
    def is_about_a_pair(self) -> bool:
        """Whether the step shows one pair. Paging then keeps that pair, and the sites on show."""
        return bool(self.step.panel(SequencePair) or self.step.panel(Chooser))

    # The picture

    @property
    def picture(self) -> Panel | None:
        """What stands beside the tables."""
        return next(iter(self.step.panels_in("beside")), None)

    @cached_property
    def tree(self) -> TreePanel | None:
        return self.step.panel(TreePanel)

    @property
    def _keeps_tree_narrow(self) -> bool:
        """Whether the tree gives way in all rounds, so that its tips do not shift when the tables shrink."""
        count = len(self.walk.taxa)
        if self.tree is None or self.is_last or count > FEW_TAXA or len(self.room.widths) == 1:
            return False
        if self.focus and self.focus.large:
            return count >= _ROOMY_TAXA or max(map(len, short_names(self.walk.taxa))) > _ROOMY_NAME
        return count > _ROOMY_TAXA and self.tree.scene.shape != "heights"  # level tips stay at the right

    @property
    def tree_share(self) -> int:
        """From 1 for the widest picture to 3 for the narrowest."""
        return 1 + self._keeps_tree_narrow + self.fitting.widened

    def drawing(self, tree: TreePanel) -> Drawing:
        is_narrow = self.tree_share > 1
        return lay_out(
            self._scene(tree), *self.picture_size or (_NARROW_TREE if is_narrow else _WIDE_TREE, 540)
        )

    def has_picture_of(self, other: "StepView") -> bool:
        """Whether the pane beside the tables is as in another view of this step, with another selection."""
        if not isinstance(self.picture, TreePanel) or self.picture != other.picture:
            return False
        return (
            self._scene(self.picture) == other._scene(self.picture)
            and self.tree_share == other.tree_share
            and self.step.panels_in("key") == other.step.panels_in("key")
        )

    def _scene(self, tree: TreePanel) -> Scene:
        return tree.with_selected(self.selected.key if self.selected else None)

    @property
    def may_scroll(self) -> bool:
        return self.room is not PRINTING and not self.picture_size

    def branch_href(self, tree: TreePanel) -> Callable[[int], str] | None:
        return (lambda node: f"{self.select}{BRANCH(node)}") if self.select and tree.has_lengths else None

    # The tables and the selected number

    @cached_property
    def fitting(self) -> Fitting:
        room = self.room
        if len(self.walk.taxa) > FEW_TAXA:  # a large tree has no room to give
            room = room._replace(widths=room.widths[:1])
        if self._keeps_tree_narrow:
            room = room._replace(widths=room.widths[1:])
        if self.is_last and self.focus and not self.focus.large:
            room = room._replace(height=room.height - _WAYS_ONWARD)
        # Selecting a number must not rearrange the table under the pointer.
        is_chosen = self.focus and self.focus.selected
        usual = replace(self, selected=explained(self.walk, self.step)) if is_chosen else self
        prose = prose_heights(self.step, usual.workings, room.widths[0] / room.type)
        return fitting(self.step.tables, room, prose)

    @cached_property
    def outlines(self) -> dict[Key, str]:
        """The classes of the selected cell and of those that it came from."""
        if self.selected is None:
            return {}
        sources = {key: source_class(owner, self.step.roles) for key, owner in self.selected.sources.items()}
        return {**sources, self.selected.key: "selected"}

    @property
    def shows_sources(self) -> bool:
        """Whether every cell that the selected number came from stands in this step's tables."""
        shown = {key for table in self.step.tables for key in table.keys}
        return self.selected is None or self.selected.sources.keys() <= shown

    @cached_property
    def workings(self) -> list[Working]:
        """The selected number, among the step's other results if they are few."""
        results, selected = self.step.results, self.selected
        # New entries have tall equations; branch lengths belong together.
        most = 2 if results and results[-1].kind == ENTRY else 3
        if selected is None or len(results) > most or selected.key not in results:
            return [selected] if selected else []
        return [
            working
            for key in results
            if (working := selected if key == selected.key else self.walk.working(key))
        ]


def explained(walk: Walkthrough, step: Step, key: Key | None = None) -> Working | None:
    """The number asked for, or else the step's first result, or the score by which it picks."""
    scores = [cell for cell in step.picked[:1] if cell.kind != ENTRY]
    candidates = filter(None, (key, step.explains, *step.results[:1], *scores))
    return next(filter(None, map(walk.working, candidates)), None)
