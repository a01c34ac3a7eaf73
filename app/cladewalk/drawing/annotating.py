"""Writing branch lengths and the names of inner nodes onto a drawing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from cladewalk.drawing.area import area_of
from cladewalk.drawing.geometry import Dot, Drawing, Label, Line, Point, Text
from cladewalk.drawing.scales import footer_height
from cladewalk.drawing.sheet import FEW_TAXA, MANY_TAXA, SMALL_TYPE, Sheet
from cladewalk.drawing.space import Flaw, Space, Spot
from cladewalk.drawing.spots import (
    spots_along,
    spots_around,
    spots_beyond,
    spots_in_row,
    spots_led_from,
    upward_normal,
)
from cladewalk.drawing.text import fitted

WIDEST_NAME = 120
NAME_GAP = 11
SHORT_LEADER = 55
SHORTEST_LED = 10  # a leader to a shorter branch would seem to point at a fork
BADGE = Text(("",), 16, 20)  # the square that a circled number takes


def annotate(drawing: Drawing, sheet: Sheet, points: list[Point], runs: dict[int, Line]) -> None:
    """`runs` holds, for each built branch, the straight part that stands for its length.

    What the step is about is written first. The rest is written only where it cannot be misread.
    """
    scene, count = sheet.scene, sheet.forest.tip_count
    if not (scene.number or scene.node_names):
        return
    in_rows = scene.shape != "unrooted"
    size = 14 if count <= FEW_TAXA and sheet.height > 400 and not sheet.least_length else SMALL_TYPE
    stressed = scene.lit | set(scene.roles)
    runs = {
        node: run for node, run in runs.items() if scene.number and (count <= MANY_TAXA or node in stressed)
    }
    texts = {node: sheet.length_text(node, size) for node in runs}
    writer = _Writer(drawing, sheet, _taken(drawing, sheet), size, texts)
    for is_stressed in (True, False) if count <= MANY_TAXA else (True,):
        crowded_out = writer.lengths({node: runs[node] for node in runs if (node in stressed) == is_stressed})
        wants_all = is_stressed or count <= FEW_TAXA
        # Leaders that cross an unrooted tree can be followed only if they are few, or have a colour.
        if wants_all and (in_rows or (is_stressed and len(scene.lit) < 3)):
            writer.led_lengths(crowded_out)
            crowded_out = {}
        for node in sheet.forest.forks:
            if node in scene.node_names and (node in stressed) == is_stressed:
                writer.name(node, points[node], is_stressed)
        if wants_all:
            writer.plainly_led_lengths(crowded_out)


@dataclass(frozen=True)
class _Writer:
    drawing: Drawing
    sheet: Sheet
    space: Space
    size: int
    texts: dict[int, Text]  # the lengths, by node

    def name(self, node: int, point: Point, needed: bool) -> None:
        scene = self.sheet.scene
        name, role = scene.node_names[node], scene.roles.get(node)
        text = fitted(name, self.size + 1 if role else SMALL_TYPE, WIDEST_NAME)
        is_circled = name.isdigit() and len(name) <= 2  # or it would be read as a length
        room = BADGE if is_circled else text
        spots = chain(
            [Spot(point - NAME_GAP, "end"), Spot(point + NAME_GAP, "start")],
            spots_around(room, point, -1, NAME_GAP),
            spots_led_from(room, point, -1, longest=math.inf if needed else SHORT_LEADER),
        )
        if not (spot := self.space.claim(room, spots, Flaw.COVERS_LINE if needed else Flaw.LEADER_CROSSES)):
            return
        if is_circled:
            left, _, right, _ = room.box(spot.at, spot.anchor)
            spot = spot._replace(at=complex((left + right) / 2, spot.at.imag), anchor="middle")
            self.drawing.dots.append(Dot("badge", spot.at, BADGE.width / 2, role))
        self.drawing.add(Label("name", text, spot.at, spot.anchor, node, role), spot.leader)

    def lengths(self, runs: dict[int, Line]) -> dict[int, Line]:
        """Write them beside their branches, and return the runs that have no room."""
        spots_for = spots_along if self.sheet.scene.shape == "unrooted" else spots_in_row
        crowded_out: dict[int, Line] = {}
        # Short branches have the fewest spots, so they choose first.
        for node, (start, end) in sorted(runs.items(), key=lambda item: abs(item[1][1] - item[1][0])):
            text, gap = self.texts[node], 6 if self.sheet.forest.lengths[node] < 0 else 3
            if not self._write_length(node, spots_for(text, start, end, gap), Flaw.NONE):
                crowded_out[node] = start, end
        return crowded_out

    def led_lengths(self, runs: dict[int, Line]) -> None:
        """At the end of a leader, wherever that has to go."""
        # Clear of the fork, where branches crowd.
        share = 0.7 if self.sheet.scene.shape == "unrooted" else 0.5
        for node, (start, end) in runs.items():
            spots = spots_led_from(
                self.texts[node], start + (end - start) * share, upward_normal(end - start)
            )
            self._write_length(node, spots, Flaw.COVERS_LINE)

    def plainly_led_lengths(self, runs: dict[int, Line]) -> None:
        """At the end of a short leader that leaves its branch sideways and meets nothing, or not at all."""
        for node, (start, end) in runs.items():
            normal = upward_normal(end - start)
            if abs(end - start) >= SHORTEST_LED:
                spots = spots_beyond(self.texts[node], (start + end) / 2, (normal, -normal), SHORT_LEADER)
                self._write_length(node, spots, Flaw.NONE)

    def _write_length(self, node: int, spots: Iterable[Spot], tolerance: Flaw) -> bool:
        if spot := self.space.claim(text := self.texts[node], spots, tolerance):
            role = self.sheet.scene.roles.get(node)
            self.drawing.add(Label("length", text, spot.at, spot.anchor, node, role, spot.angle), spot.leader)
        return spot is not None


def _taken(drawing: Drawing, sheet: Sheet) -> Space:
    space = Space(drawing.width, drawing.height - footer_height(sheet))
    space.add_lines(
        chain((branch.line for branch in drawing.branches), *drawing.leaders.values(), drawing.trunk)
    )
    if sheet.scene.shape == "unrooted":
        space.add_rivals((branch.line[0], branch.line[-1]) for branch in drawing.branches)
    for label in drawing.labels:
        space.add_label(area_of(label.text, label.at, label.anchor, label.angle))
    for dot in drawing.dots:
        space.add_dot(dot.at, dot.radius * 0.7)
    return space
