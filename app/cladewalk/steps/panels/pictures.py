"""A tree or a plot, beside the tables."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from cladewalk.drawing.plot import Plot
from cladewalk.drawing.scene import Role, Scene
from cladewalk.steps.keys import BRANCH, Key
from cladewalk.steps.panels.panel import Panel


@dataclass(frozen=True)
class TreePanel(Panel):
    template, area = "tree.html", "beside"

    caption: str
    scene: Scene
    before: "TreePanel | None" = None  # what is shown while any of the step’s results is hidden
    has_lengths: bool = True  # its branch lengths have workings, so a branch can be selected
    reach: float | None = None  # a span for the height axis that gives away no height still to be found
    stands_for: Sequence[int] = ()  # in a tree of just a few rows of the tables: the node that each tip is

    @property
    def roles(self) -> Mapping[int, Role]:
        """By the nodes that the tables speak of."""
        roles = self.scene.roles
        return {self.stands_for[tip]: role for tip, role in roles.items()} if self.stands_for else roles

    def hiding(self, hidden: Collection[Key]) -> "TreePanel | None":
        return self.before if hidden and self.before else self

    def with_selected(self, key: Key | None) -> Scene:
        """Its scene, with the branch lit if that is what the key names."""
        return replace(self.scene, lit=frozenset(key.at)) if key and key.kind == BRANCH else self.scene

    def secret(self, reach: float | None) -> "TreePanel":
        """With neither the order of its tips nor its scale hinting at the joins to come."""
        return replace(self, scene=replace(self.scene, secret=True, reach=reach))


@dataclass(frozen=True)
class PlotPanel(Panel):
    template, area = "plot.html", "beside"

    plot: Plot


def in_colours(nodes: Iterable[int]) -> dict[int, Role]:
    """The roles of the first three of the nodes that are joined."""
    roles: tuple[Role, ...] = ("a", "b", "c")
    return dict(zip(nodes, roles, strict=False))
