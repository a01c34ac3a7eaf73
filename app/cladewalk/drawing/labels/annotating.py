"""What is written on a drawing's branches and nodes: lengths, names and the scene's own texts."""

from collections.abc import Iterator
from typing import NamedTuple

from cladewalk.drawing.canvas import MANY_TAXA, SMALL_TYPE, Canvas
from cladewalk.drawing.geometry import (
    LENGTH_TYPE,
    Branch,
    Colour,
    Drawing,
    Frame,
    Kind,
    Label,
    Line,
    Point,
    Text,
)
from cladewalk.drawing.labels.text import wrapped

WIDEST_TEXT = 130
BOX_PADDING = 3


class Wanted(NamedTuple):
    """A label that has no place yet."""

    kind: Kind
    node: int
    text: Text
    role: Colour
    is_needed: bool  # it is written even if it must cover a line
    frame: Frame = None
    branch: Branch | None = None  # that it labels; otherwise it labels the node

    @property
    def room(self) -> Text:
        """What it takes up. A circle is as tall as it is wide."""
        return self.text._replace(size=round(self.text.width * 0.8)) if self.frame == "circle" else self.text

    def boxed(self) -> "Wanted":
        return Wanted(self.kind, self.node, padded(self.text), self.role, self.is_needed, "box", self.branch)

    def at(self, middle: Point, behind: Frame = None, pointer: Line = ()) -> Label:
        return Label(
            self.kind, self.text, middle, "middle", self.node, self.role, self.frame or behind, pointer
        )


def node_text(words: str) -> Text:
    return padded(wrapped(words, SMALL_TYPE, WIDEST_TEXT))


def padded(text: Text) -> Text:
    """With room for a box around it."""
    return Text(text.lines, text.size, text.width + 2 * BOX_PADDING)


def wanted_labels(drawing: Drawing, canvas: Canvas) -> Iterator[Wanted]:
    """In the order in which they choose. Short branches have the fewest places, so they come early."""
    scene, forest, roles, is_whole = canvas.scene, canvas.forest, canvas.roles, canvas.shows_every_label
    stressed = scene.lit | roles.keys()
    shown = range(len(forest.children)) if is_whole or forest.tip_count <= MANY_TAXA else stressed
    for node, words in scene.node_texts.items():
        yield Wanted("node-text", node, node_text(words), roles.get(node), True, "box")
    built = [branch for branch in drawing.branches if branch.built]
    for branch in sorted(built, key=lambda branch: abs(forest.lengths[branch.node])):
        node, role = branch.node, branch.role
        if words := scene.branch_texts.get(node, ""):
            text = wrapped(words, SMALL_TYPE, max(WIDEST_TEXT, abs((branch.run[1] - branch.run[0]).real)))
            yield Wanted("branch-text", node, text, role, True, None, branch)
        if scene.number and node in shown:
            yield Wanted(
                "length", node, canvas.lengths(node), role, is_whole or node in stressed, None, branch
            )
        elif scene.number:
            drawing.omits_labels = True
    if scene.wrong is not None:
        yield Wanted("name", scene.wrong, Text(("×",), 16, 20), "wrong", True, "circle")
    for node, name in scene.node_names.items():
        if node in forest.forks and node in shown:
            role, is_needed = roles.get(node), is_whole or node in stressed
            if name.isdigit():  # circled, or it would be read as a length
                yield Wanted(
                    "name", node, Text((name,), 12, max(20, 4 + 8 * len(name))), role, is_needed, "circle"
                )
            else:
                yield Wanted("name", node, wrapped(name, LENGTH_TYPE), role, is_needed)
