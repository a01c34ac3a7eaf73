"""One step of a walkthrough, made ready for its template."""

from dataclasses import dataclass, replace

from werkzeug.utils import cached_property

from cladewalk.core.trees.fit import path_between
from cladewalk.steps.options import Options
from cladewalk.steps.step import Focus, Place, Step
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.addresses.address import Address
from cladewalk.web.rendering.step_view import StepView, explained
from cladewalk.web.rendering.timeline import Timeline
from cladewalk.web.walkthrough.menus import Setting, settings_of


@dataclass(frozen=True)
class StepPage:
    address: Address
    name: str  # of the step
    focus: Focus

    @cached_property
    def step(self) -> Step:
        step = self.address.walk.step(self.name, self.focus)
        return _without_spoilers(self.address.walk, step) if self.asks_first else step

    @cached_property
    def panels(self) -> StepView:
        if self.is_held:
            return StepView(self.address.walk, self.step.held_back())
        return explained(self.address.walk, self.step, self.focus.selected)

    @property
    def position(self) -> int:
        return self.address.walk.positions[self.name]

    @property
    def place(self) -> Place:
        return self.address.walk.places[self.position]

    @property
    def present(self) -> str:
        return self.address.kept.get("present", "")

    @property
    def asks_first(self) -> bool:
        return self.present == "ask"

    @property
    def is_held(self) -> bool:
        """Whether its results wait for the next key press."""
        return "held" in self.address.kept and bool(self.step.question)

    @property
    def timeline(self) -> Timeline:
        places = self.address.walk.places
        return Timeline(places, self.position, len(places), self.asking.href)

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
        places = self.address.walk.places
        return self.address.href(places[self.position - 1].name, held=None) if self.position else None

    @property
    def next(self) -> str | None:
        places = self.address.walk.places
        if self.is_held:
            return self.address.href(self.name, held=None)
        if self.position + 1 == len(places):
            return None
        return self.asking.href(places[self.position + 1].name)

    @cached_property
    def select(self) -> str:
        """Followed by a key, the link that selects that number."""
        return self.address.href("", None, **self._window) + "&cell="

    @property
    def _window(self) -> dict[str, int]:
        return {"row": self.focus.row, "column": self.focus.column, "site": self.focus.site}


def _without_spoilers(walk: Walkthrough, step: Step) -> Step:
    """The order of the tips would hint at the joins to come. The scale stays that of the finished tree."""
    tree = walk.tree
    height = sum(tree.lengths[node] for node in path_between(tree, 0, tree.root)[:-1])
    return replace(step, scene=replace(step.scene, secret=True, reach=height if walk.method.rooted else None))
