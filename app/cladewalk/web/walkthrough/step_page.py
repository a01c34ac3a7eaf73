"""One step of a walkthrough, made ready for its template."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from flask import render_template
from markupsafe import Markup
from werkzeug.utils import cached_property

from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.trees.fit import path_between
from cladewalk.procedures.registry import analyses_for
from cladewalk.steps.options import Options
from cladewalk.steps.outline import FIRST, LAST, StepEntry
from cladewalk.steps.panels import TreePanel
from cladewalk.steps.panels.taxon_pair import ModelSwitches
from cladewalk.steps.settings import Setting
from cladewalk.steps.step import Focus
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.addresses.address import Address
from cladewalk.web.rendering.fitting import ENLARGED, PRESENTING, READING, Room
from cladewalk.web.rendering.step_view import StepView, explained
from cladewalk.web.rendering.timeline import Timeline
from cladewalk.web.walkthrough.menus import settings_of

_MENUS: WeakKeyDictionary[Walkthrough, tuple[object, Markup]] = WeakKeyDictionary()


@dataclass(frozen=True)
class StepPage:
    address: Address
    name: str  # of the step
    focus: Focus

    @cached_property
    def view(self) -> StepView:
        walk = self.address.walk
        step = walk.step(self.name, self.focus)
        is_held = "held" in self.address.kept and bool(step.question)
        step = step.held_back() if is_held else step
        if self.present:  # the Options menu has the same switches, and the numbers need their room
            step = replace(step, panels=[each for each in step.panels if not isinstance(each, ModelSwitches)])
        if self.asks_first:
            step = step.with_tree(_without_spoilers)
        view = StepView(walk, self.name, step, address=self.address, focus=self.focus, room=self._room)
        if self.enlarged == "tree":  # a small drawing on a large screen has large type
            height = min(max(80 + 36 * len(walk.taxa), 380), 560)
            view = replace(view, picture_size=(round(2.4 * height), height))
        if is_held:
            return view
        select = self.address.href("", None, **self._window) + "&cell="
        return replace(view, selected=explained(walk, step, self.focus.selected), select=select)

    @property
    def position(self) -> int:
        return self.address.walk.positions[self.name]

    @property
    def entry(self) -> StepEntry:
        return self.address.walk.outline[self.position]

    @property
    def present(self) -> str:
        return self.address.kept.get("present", "")

    @property
    def enlarged(self) -> str:
        """What the presenter has given the whole screen: "numbers", "tree" or nothing."""
        return self.address.kept.get("enlarge", "")

    @property
    def _room(self) -> Room:
        return ENLARGED if self.enlarged == "numbers" else PRESENTING if self.present else READING

    @property
    def asks_first(self) -> bool:
        return self.present == "ask"

    @property
    def is_held(self) -> bool:
        """Whether its results wait for the next key press."""
        return self.view.select is None

    @property
    def timeline(self) -> Timeline:
        outline = self.address.walk.outline
        return Timeline(outline, self.position, len(outline), self.asking.href)

    @property
    def menus(self) -> Markup:
        """Their forty links name no step, so they are the same from one step to the next."""
        walk, carried = self.address.walk, (self.address.kept, self.focus)
        if (last := _MENUS.get(walk)) is None or last[0] != carried:
            _MENUS[walk] = last = carried, Markup(render_template("steps/menus.html", page=self))
        return last[1]

    @property
    def settings(self) -> list[Setting]:
        return list(settings_of(self.address.walk))

    @cached_property
    def asking(self) -> Address:
        """For links to results that the class has not seen, which Ask first holds back."""
        address = self.address
        return replace(address, kept=address.kept | {"held": "1"}) if self.asks_first else address

    def method_href(self, method: str) -> str:
        return self.asking.href("", replace(self.address.options, method=method))

    def option_href(self, options: Options) -> str:
        """A link to this step under other options, with the same number selected and in view."""
        return self.address.href("", options, cell=self.focus.selected, **self._window)

    @property
    def previous(self) -> str | None:
        outline = self.address.walk.outline
        return self.address.href(outline[self.position - 1].name, held=None) if self.position else None

    @property
    def next(self) -> str | None:
        outline = self.address.walk.outline
        if self.is_held:
            return self.address.href(self.name, held=None)
        if self.position + 1 == len(outline):
            return None
        return self.asking.href(outline[self.position + 1].name)

    @property
    def analyses(self) -> list[tuple[MethodName, str]]:
        """What else can be worked through on this data, each with the link to it."""
        address = self.address
        return [
            (each, address.href(FIRST.name, replace(address.options, analysis=each.name)))
            for each in analyses_for(address.walk.dataset)
        ]

    @property
    def tree_href(self) -> str:
        """From an analysis, back to the finished tree."""
        return self.address.href(LAST.name, replace(self.address.options, analysis=None))

    @property
    def _window(self) -> dict[str, int]:
        return {"row": self.focus.row, "column": self.focus.column, "site": self.focus.site}


def _without_spoilers(panel: TreePanel) -> TreePanel:
    """The order of the tips would hint at the joins to come. The scale stays that of the finished tree."""
    tree = panel.scene.tree
    height = sum(tree.lengths[node] for node in path_between(tree, 0, tree.root)[:-1])
    return panel.secret(height if tree.rooted else None)
