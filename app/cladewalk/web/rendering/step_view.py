"""A step made ready for a template: its tables fitted, its tree laid out, and one number explained."""

from dataclasses import dataclass, replace

from flask import get_template_attribute
from markupsafe import Markup
from werkzeug.utils import cached_property

from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.scene import Scene
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Step
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.rendering.mathml import source_class
from cladewalk.web.rendering.table_widths import Fitting, fitting


@dataclass(frozen=True)
class StepView:
    walk: Walkthrough
    step: Step
    selected: Working | None = None

    @cached_property
    def fitting(self) -> Fitting:
        return fitting(self.step.tables, can_close_up=not self.step.has_aside)  # a plot comes with controls

    @property
    def has_wide_tree(self) -> bool:
        """A finished unrooted tree can use the room that its table of nodes leaves."""
        return bool(self.step.newick) and self.step.scene.shape == "unrooted"

    @cached_property
    def scene(self) -> Scene:
        if self.selected and self.selected.key.kind == "b":
            return replace(self.step.scene, lit=frozenset(self.selected.key.at))
        return self.step.scene

    @property
    def drawing(self) -> Drawing:
        height = 500 if self.scene.shape == "unrooted" else 540
        return lay_out(self.scene, 600 if self.has_wide_tree else 430, height)

    def picture(self, select: str | None = None) -> Markup:
        """`select` followed by a key is the link that selects that branch."""
        href = (lambda node: f"{select}{keys.branch(node)}") if select else None
        step_picture = get_template_attribute("parts/picture.html", "step_picture")
        return Markup(step_picture(self.drawing, self.tree_caption, href))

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
        shown = {cell.key for table in self.step.tables for row in table.rows for cell in row.cells}
        return self.selected is None or self.selected.sources.keys() <= shown

    @cached_property
    def workings(self) -> list[Working]:
        """The selected number, among the step's other results if they are few."""
        results, selected = self.step.results, self.selected
        # New entries have tall equations; branch lengths belong together.
        most = 2 if results and results[-1].kind == "d" else 3
        if selected is None or len(results) > most or selected.key not in results:
            return [selected] if selected else []
        return [
            working
            for key in results
            if (working := selected if key == selected.key else self.walk.working(key))
        ]

    @property
    def tree_caption(self) -> str:
        scene = self.step.scene
        if scene.joins is None or scene.joins == len(self.walk.trace.rounds):
            return "The finished tree"
        return "The tree so far" if scene.shape == "heights" else "The tree so far (spokes: not yet resolved)"


def explained(walk: Walkthrough, step: Step, key: Key | None = None) -> StepView:
    """Explain the number asked for, or else the step's first result or picked transformed value."""
    picked = [cell for cell in step.picked[:1] if cell.kind == "m"]
    candidates = filter(None, (key, *step.results[:1], *picked))
    return StepView(walk, step, next(filter(None, map(walk.working, candidates)), None))
