"""Writing on a drawing's branches and nodes: lengths, names and the scene's own texts.

A branch's label stands where every other branch is clearly farther away. Failing that it is boxed,
at the end of a leader, or left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

from cladewalk.drawing.canvas import FEW_TAXA, MANY_TAXA, SMALL_TYPE, TIP_GAP, Canvas
from cladewalk.drawing.geometry import Branch, Drawing, Label, Point, Text, upward_normal
from cladewalk.drawing.labels.candidates import (
    places_along,
    places_around,
    places_in_row,
    places_led_from,
    places_on,
)
from cladewalk.drawing.labels.collisions import Obstacles, Placement
from cladewalk.drawing.labels.text import plain, wrapped
from cladewalk.drawing.layouts.axes import footer_height

WIDEST_TEXT = 130
ROOMY_ROW = 31  # in a tighter one, a length above its branch is nearly as close to the next
BOX_PADDING = 3


class _Wanted(NamedTuple):
    kind: Literal["name", "length", "node-text", "branch-text"]
    node: int
    text: Text
    frame: Literal["box", "circle"] | None = None
    branch: Branch | None = None  # that it labels; otherwise it labels the node


def node_text(words: str) -> Text:
    """With room for its box."""
    return _padded(wrapped(words, SMALL_TYPE, WIDEST_TEXT))


def annotate(drawing: Drawing, canvas: Canvas) -> None:
    """What the step is about chooses its place first, and is always written."""
    scene, count = canvas.scene, canvas.forest.tip_count
    stressed = scene.lit | set(canvas.roles)
    wanted = list(_wanted(drawing, canvas))
    needed = [label for label in wanted if label.node in stressed or label.kind.endswith("text")]
    others = [label for label in wanted if label.node not in stressed and not label.kind.endswith("text")]
    if count > MANY_TAXA and not canvas.in_full:
        drawing.omits_labels |= bool(others)
        others = []
    if not (needed or others):
        return
    writer = _Writer(drawing, canvas, _obstacles(drawing, canvas))
    for labels, are_needed in ((needed, True), (others, False)):
        may_lead = are_needed or canvas.in_full or count <= FEW_TAXA
        for label in [label for label in labels if not writer.write_beside(label)]:
            if not (may_lead and writer.write_led(label, are_needed)):
                drawing.omits_labels = True


def _wanted(drawing: Drawing, canvas: Canvas) -> Iterator[_Wanted]:
    """In the order in which they choose. Short branches have the fewest places, so they come early."""
    scene, forest = canvas.scene, canvas.forest
    size = SMALL_TYPE if forest.tip_count > FEW_TAXA or canvas.height < 400 else 14
    for node, words in scene.node_texts.items():
        yield _Wanted("node-text", node, node_text(words), "box")
    built = [branch for branch in drawing.branches if branch.built]
    for branch in sorted(built, key=lambda branch: abs(branch.run[1] - branch.run[0])):
        if words := scene.branch_texts.get(branch.node, ""):
            width = max(WIDEST_TEXT, abs((branch.run[1] - branch.run[0]).real))
            yield _Wanted("branch-text", branch.node, wrapped(words, SMALL_TYPE, width), branch=branch)
        if scene.number:
            yield _Wanted("length", branch.node, plain(canvas.length(branch.node), size), branch=branch)
    if scene.wrong is not None:
        yield _Wanted("name", scene.wrong, Text(("×",), 16, 20), "circle")
    for node, name in scene.node_names.items():
        if node not in forest.forks:
            continue
        if name.isdigit():  # circled, or it would be read as a length
            yield _Wanted("name", node, Text((name,), 12, max(20, 4 + 8.5 * len(name))), "circle")
        else:
            yield _Wanted("name", node, wrapped(name, size + (node in scene.roles)))


@dataclass(frozen=True)
class _Writer:
    drawing: Drawing
    canvas: Canvas
    obstacles: Obstacles

    def write_beside(self, label: _Wanted) -> bool:
        room = _room(label)
        if branch := label.branch:
            place = self.obstacles.claim_first(room, self._places(room, branch), (branch.node, branch.run))
        else:
            places = places_around(room, self.drawing.points[label.node], self._open_side(label), TIP_GAP - 1)
            place = self.obstacles.claim_first(room, places)
        return self._write(label, place)

    def write_led(self, label: _Wanted, needed: bool) -> bool:
        point, direction = self.drawing.points[label.node], -1j
        if label.branch:
            start, end = label.branch.run
            point, direction = (start + end) / 2, upward_normal(end - start)
            label = label._replace(text=_padded(label.text), frame="box")
        room = _room(label)
        place = self.obstacles.claim_best(room, places_led_from(room, point, direction), needed)
        return self._write(label, place)

    def _places(self, text: Text, branch: Branch) -> Iterator[Placement]:
        is_negative = self.canvas.forest.lengths[branch.node] < 0
        gap = 6 if is_negative else 3 if branch.role else 2
        on_line = iter(()) if is_negative else places_on(text, branch.run)
        if self.canvas.scene.shape == "unrooted":
            return chain(places_along(text, branch.run, gap + 1), on_line)
        first, second = (self.drawing.points[tip].imag for tip in self.canvas.forest.order[:2])
        in_row = places_in_row(text, branch.run, gap)
        return chain(in_row, on_line) if second - first >= ROOMY_ROW else on_line

    def _open_side(self, label: _Wanted) -> Point:
        """Left of a cluster that has no branch above it, and otherwise between its children."""
        forest = self.canvas.forest
        is_top = label.node == forest.root or label.node in forest.loose
        return -1 if is_top and label.node >= forest.tip_count else 1

    def _write(self, label: _Wanted, place: Placement | None) -> bool:
        if place is None:
            return False
        at, anchor, role = place.at, place.anchor, self.canvas.roles.get(label.node)
        if label.frame:
            left, _, right, _ = label.text.box(at, anchor)
            at, anchor = complex((left + right) / 2, at.imag), "middle"
        frame: Literal["gap", "box", "circle"] | None = "gap" if place.on_line else label.frame
        self.drawing.labels.append(
            Label(label.kind, label.text, at, anchor, label.node, role, frame, place.leader)
        )
        return True


def _room(label: _Wanted) -> Text:
    """What a label takes up. A circle is as tall as it is wide."""
    if label.frame == "circle":
        return label.text._replace(size=round(label.text.width * 0.8))
    return label.text


def _padded(text: Text) -> Text:
    return text._replace(width=text.width + 2 * BOX_PADDING)


def _obstacles(drawing: Drawing, canvas: Canvas) -> Obstacles:
    obstacles = Obstacles(drawing.width, drawing.height - footer_height(canvas))
    for branch in drawing.branches:
        is_straight = branch.line[-2:] == branch.run
        obstacles.add_line(branch.line[:-1] if is_straight else branch.line)
        obstacles.add_line(branch.run, branch.node)
        obstacles.add_run(branch.run, branch.node)
    for line in (*drawing.trunk, *drawing.cut):
        obstacles.add_line(line)
    for label in drawing.labels:
        obstacles.add_label(label.box, label.leader)
    for dot in drawing.dots:
        obstacles.add_dot(dot.at, dot.radius * 0.7)
    return obstacles
