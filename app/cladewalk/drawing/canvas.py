"""A scene together with the room that it is drawn in."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from cladewalk.drawing.forest import Forest
from cladewalk.drawing.geometry import Drawing, Point, Text
from cladewalk.drawing.labels.text import fitted_alike, plain
from cladewalk.drawing.scene import Scene

MARGIN = 8
TIP_GAP = 11  # between a tip and its name
SMALL_TYPE = 13
THUMBNAIL_TYPE = 11
FEW_TAXA = 10  # up to here a length with no room beside its branch may get a leader
SELECTABLE = 48  # the length that a short branch is stretched to at least
MOST_STRETCHED = 0.5  # of the longest branch
MANY_TAXA = 100  # past here only what the step is about is annotated, which keeps the page small


@dataclass(frozen=True)
class Canvas:
    scene: Scene
    width: float
    height: float
    forest: Forest  # what is drawn
    plan: Forest  # what places and scales are taken from: the finished tree, unless that is secret
    bare: bool = False  # a thumbnail: no axis or scale bar, and smaller type
    named: bool = True  # whether the tips are labelled

    @cached_property
    def least_length(self) -> float:
        """What shorter branches are stretched to. It is 0 if the tree is drawn to scale."""
        if not self.scene.stretched or self.scene.shape != "unrooted":
            return 0
        nodes = [node for _, node in self.plan.edges]
        lengths = [abs(self.plan.lengths[node]) for node in nodes]
        # The share of the tree's whole span that a branch needs if its length is to be written along it.
        widest = max(self.length_text(node, SMALL_TYPE).width for node in nodes)
        share = max(widest + 2 * MARGIN, SELECTABLE) / (0.85 * min(self.width, self.height))
        if min(lengths) > 0.45 * share * self.plan.span(0):  # the shortest can still be seen and selected
            return 0
        least = 0.0
        for _ in range(4):  # stretching widens the span in turn
            least = min(share * self.plan.span(least), max(lengths) * MOST_STRETCHED) or 1
        return least if min(lengths) < least else 0

    @property
    def finished(self) -> "Canvas":
        return replace(self, scene=replace(self.scene, joins=None), forest=self.plan)

    def length_text(self, node: int, size: int) -> Text:
        number = self.scene.number
        return plain(number(self.plan.lengths[node]).replace("-", "−") if number else "", size)

    def tip_names(self, size: int, width: float, max_lines: int) -> tuple[Text, ...]:
        """The names of the tips in type of this size, or smaller if they are long."""
        names = self.scene.tree.taxa if self.named else ()
        return fitted_alike(
            names, range(THUMBNAIL_TYPE if self.bare else SMALL_TYPE, size + 1), width, max_lines
        )


class Skeleton(NamedTuple):
    drawing: Drawing  # with its size, its axis and the names of its tips
    points: list[Point]  # by node of the canvas's forest
