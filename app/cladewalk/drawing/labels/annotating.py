"""Writing branch lengths and the names of inner nodes onto a drawing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from cladewalk.drawing.canvas import FEW_TAXA, MANY_TAXA, SMALL_TYPE, Canvas
from cladewalk.drawing.geometry import Dot, Drawing, Label, Line, Point, Text
from cladewalk.drawing.labels.candidates import (
    places_along,
    places_around,
    places_beyond,
    places_in_row,
    places_led_from,
    upward_normal,
)
from cladewalk.drawing.labels.collisions import Flaw, Obstacles, Placement
from cladewalk.drawing.labels.rectangles import rectangle_of
from cladewalk.drawing.labels.text import fitted
from cladewalk.drawing.layouts.axes import footer_height

WIDEST_NAME = 120
NAME_GAP = 11
SHORT_LEADER = 55
SHORTEST_LED = 10  # a leader to a shorter branch would seem to point at a fork
BADGE = Text(("",), 16, 20)  # the square that a circled number takes


def annotate(drawing: Drawing, canvas: Canvas, points: list[Point], runs: dict[int, Line]) -> None:
    """`runs` holds, for each built branch, the straight part that stands for its length.

    What the step is about is written first. The rest is written only where it cannot be misread.
    """
    scene, count = canvas.scene, canvas.forest.tip_count
    if not (scene.number or scene.node_names):
        return
    in_rows = scene.shape != "unrooted"
    size = 14 if count <= FEW_TAXA and canvas.height > 400 and not canvas.least_length else SMALL_TYPE
    stressed = scene.lit | set(scene.roles)
    runs = {
        node: run for node, run in runs.items() if scene.number and (count <= MANY_TAXA or node in stressed)
    }
    texts = {node: canvas.length_text(node, size) for node in runs}
    writer = _Writer(drawing, canvas, _taken(drawing, canvas), size, texts)
    for is_stressed in (True, False) if count <= MANY_TAXA else (True,):
        crowded_out = writer.lengths({node: runs[node] for node in runs if (node in stressed) == is_stressed})
        wants_all = is_stressed or count <= FEW_TAXA
        # Leaders that cross an unrooted tree can be followed only if they are few, or have a colour.
        if wants_all and (in_rows or (is_stressed and len(scene.lit) < 3)):
            writer.led_lengths(crowded_out)
            crowded_out = {}
        for node in canvas.forest.forks:
            if node in scene.node_names and (node in stressed) == is_stressed:
                writer.name(node, points[node], is_stressed)
        if wants_all:
            writer.plainly_led_lengths(crowded_out)


@dataclass(frozen=True)
class _Writer:
    drawing: Drawing
    canvas: Canvas
    obstacles: Obstacles
    size: int
    texts: dict[int, Text]  # the lengths, by node

    def name(self, node: int, point: Point, needed: bool) -> None:
        scene = self.canvas.scene
        name, role = scene.node_names[node], scene.roles.get(node)
        text = fitted(name, self.size + 1 if role else SMALL_TYPE, WIDEST_NAME)
        is_circled = name.isdigit() and len(name) <= 2  # or it would be read as a length
        room = BADGE if is_circled else text
        places = chain(
            [Placement(point - NAME_GAP, "end"), Placement(point + NAME_GAP, "start")],
            places_around(room, point, -1, NAME_GAP),
            places_led_from(room, point, -1, longest=math.inf if needed else SHORT_LEADER),
        )
        if not (
            place := self.obstacles.claim(room, places, Flaw.COVERS_LINE if needed else Flaw.LEADER_CROSSES)
        ):
            return
        if is_circled:
            left, _, right, _ = room.box(place.at, place.anchor)
            place = place._replace(at=complex((left + right) / 2, place.at.imag), anchor="middle")
            self.drawing.dots.append(Dot("badge", place.at, BADGE.width / 2, role))
        self.drawing.add(Label("name", text, place.at, place.anchor, node, role), place.leader)

    def lengths(self, runs: dict[int, Line]) -> dict[int, Line]:
        """Write them beside their branches, and return the runs that have no room."""
        places_for = places_along if self.canvas.scene.shape == "unrooted" else places_in_row
        crowded_out: dict[int, Line] = {}
        # Short branches have the fewest places, so they choose first.
        for node, (start, end) in sorted(runs.items(), key=lambda item: abs(item[1][1] - item[1][0])):
            text, gap = self.texts[node], 6 if self.canvas.forest.lengths[node] < 0 else 3
            if not self._write_length(node, places_for(text, start, end, gap), Flaw.NONE):
                crowded_out[node] = start, end
        return crowded_out

    def led_lengths(self, runs: dict[int, Line]) -> None:
        """Write each length at the end of a leader, however long."""
        # Clear of the fork, where branches crowd.
        share = 0.7 if self.canvas.scene.shape == "unrooted" else 0.5
        for node, (start, end) in runs.items():
            places = places_led_from(
                self.texts[node], start + (end - start) * share, upward_normal(end - start)
            )
            self._write_length(node, places, Flaw.COVERS_LINE)

    def plainly_led_lengths(self, runs: dict[int, Line]) -> None:
        """Write each length at the end of a short leader, if there is one that meets nothing."""
        for node, (start, end) in runs.items():
            normal = upward_normal(end - start)
            if abs(end - start) >= SHORTEST_LED:
                places = places_beyond(self.texts[node], (start + end) / 2, (normal, -normal), SHORT_LEADER)
                self._write_length(node, places, Flaw.NONE)

    def _write_length(self, node: int, places: Iterable[Placement], tolerance: Flaw) -> bool:
        if place := self.obstacles.claim(text := self.texts[node], places, tolerance):
            role = self.canvas.scene.roles.get(node)
            self.drawing.add(
                Label("length", text, place.at, place.anchor, node, role, place.angle), place.leader
            )
        return place is not None


def _taken(drawing: Drawing, canvas: Canvas) -> Obstacles:
    obstacles = Obstacles(drawing.width, drawing.height - footer_height(canvas))
    obstacles.add_lines(
        chain((branch.line for branch in drawing.branches), *drawing.leaders.values(), drawing.trunk)
    )
    if canvas.scene.shape == "unrooted":
        obstacles.add_rivals((branch.line[0], branch.line[-1]) for branch in drawing.branches)
    for label in drawing.labels:
        obstacles.add_label(rectangle_of(label.text, label.at, label.anchor, label.angle))
    for dot in drawing.dots:
        obstacles.add_dot(dot.at, dot.radius * 0.7)
    return obstacles
