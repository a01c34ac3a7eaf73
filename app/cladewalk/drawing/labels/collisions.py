"""Finding room for a label among the lines and the other labels."""

import math
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from cladewalk.drawing.geometry import Anchor, Line, Point, Text
from cladewalk.drawing.labels.rectangles import Rectangle, rectangle_of

# The obstacles of a tall drawing are filed by horizontal band, so that only those nearby are searched.
TALL, BAND = 600, 64
PADDING = 3 + 1j  # a line of text already has some air above and below, but none at its sides

Segment: TypeAlias = tuple[float, float, float, float, Point, Point]  # its box, then its ends
Taken: TypeAlias = tuple[float, float, float, float, Rectangle]  # a label, after its box


class Flaw(IntEnum):
    """What is wrong with a place, as the length of leader that it is worth to avoid it."""

    NONE = 0
    LEADER_CROSSES = 30  # a line
    BESIDE_LINE = 50  # so that, leader or not, it may be read as that line's length
    LEADER_HIDES = 220  # behind another label
    COVERS_LINE = 450
    OVERLAPS = 1000  # another label or the edge, which is never accepted


class Placement(NamedTuple):
    at: Point
    anchor: Anchor
    leader: tuple[Point, Point] | None = None
    margin: Point = 0  # the text must be free to move this far without meeting a line
    angle: int = 0
    berth: float = 0  # no branch but its own may come this near to `at`


class Obstacles:
    """What is already taken on a canvas."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._labels: defaultdict[int, list[Taken]] = defaultdict(list)
        self._segments: defaultdict[int, list[Segment]] = defaultdict(list)
        self._branches: list[Segment] = []

    def add_label(self, area: Rectangle) -> None:
        box = area.bounds
        for band in self._bands(box[1], box[3]):
            self._labels[band].append((*box, area))

    def add_rivals(self, runs: Iterable[Line]) -> None:
        """Add the branches that a length could be taken to belong to."""
        self._branches += [_segment(*run) for run in runs]

    def add_dot(self, at: Point, radius: float) -> None:
        """Add a dot as a cross of lines, so that text avoids it but a leader may pass."""
        self.add_lines((at - arm, at + arm) for arm in (complex(radius, radius), complex(radius, -radius)))

    def add_lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            for start, end in pairwise(line):
                segment = _segment(start, end)
                for band in self._bands(segment[1], segment[3]):
                    self._segments[band].append(segment)

    def claim(
        self, text: Text, places: Iterable[Placement], tolerance: Flaw = Flaw.BESIDE_LINE
    ) -> Placement | None:
        """Take the first place that has no flaw, or else the one whose flaw and leader cost least."""
        best, least = None, math.inf
        for place in places:
            detour = abs(place.leader[1] - place.leader[0]) if place.leader else 0
            if detour >= least - 1:
                break
            flaw = self._flaw(text, place)
            if flaw <= tolerance and detour + flaw < least - 1:
                best, least = place, detour + flaw
                if not flaw:
                    break
        if best:
            self.add_label(rectangle_of(text, best.at, best.anchor, best.angle))
            self.add_lines([best.leader] if best.leader else [])
        return best

    def _bands(self, top: float, bottom: float) -> Iterable[int]:
        return range(int(top // BAND), int(bottom // BAND) + 1) if self._height > TALL else (0,)

    def _flaw(self, text: Text, place: Placement) -> Flaw:
        area = rectangle_of(text, place.at, place.anchor, place.angle, PADDING)
        if self._meets_label(area):
            return Flaw.OVERLAPS
        if self._meets_line(area):
            return Flaw.COVERS_LINE
        if place.margin and self._meets_line(Rectangle(area.middle + place.margin, area.half)):
            return Flaw.COVERS_LINE
        if not place.leader:
            is_contested = place.berth and self._branches_within(place.berth, place.at) > 1
            return Flaw.BESIDE_LINE if is_contested else Flaw.NONE
        if self._strikes_label(*place.leader):
            return Flaw.LEADER_HIDES
        if self._meets_line(Rectangle(area.middle, area.half + 6 + 5j)):
            return Flaw.BESIDE_LINE
        return Flaw.LEADER_CROSSES if self._crosses_line(*place.leader) else Flaw.NONE

    def _meets_label(self, area: Rectangle) -> bool:
        """Whether it overlaps another label or the edge of the canvas."""
        left, top, right, bottom = area.bounds
        if left < 0 or top < 0 or right > self._width or bottom > self._height:
            return True
        for band in self._bands(top, bottom):
            for x0, y0, x1, y1, other in self._labels[band]:
                is_near = y0 < bottom and top < y1 and x0 < right and left < x1
                if is_near and (area.turn == other.turn == 1 or area.meets(other)):
                    return True
        return False

    def _meets_line(self, area: Rectangle) -> bool:
        left, top, right, bottom = area.bounds
        for band in self._bands(top, bottom):
            for x0, y0, x1, y1, start, end in self._segments[band]:
                if y0 < bottom and top < y1 and x0 < right and left < x1 and area.is_cut_by(start, end):
                    return True
        return False

    def _branches_within(self, reach: float, at: Point) -> int:
        left, top, right, bottom = at.real - reach, at.imag - reach, at.real + reach, at.imag + reach
        return sum(
            _distance(at, start, end) < reach
            for x0, y0, x1, y1, start, end in self._branches
            if y0 < bottom and top < y1 and x0 < right and left < x1
        )

    def _strikes_label(self, start: Point, end: Point) -> bool:
        left, top, right, bottom, _, _ = _segment(start, end)
        return any(
            area.is_cut_by(start, end)
            for band in self._bands(top, bottom)
            for x0, y0, x1, y1, area in self._labels[band]
            if y0 < bottom and top < y1 and x0 < right and left < x1
        )

    def _crosses_line(self, start: Point, end: Point) -> bool:
        start += (end - start) * 8 / abs(end - start)  # it begins on a line, and perhaps in a dot
        left, top, right, bottom, _, _ = _segment(start, end)
        return any(
            _side(start, end, a) * _side(start, end, b) < 0 and _side(a, b, start) * _side(a, b, end) < 0
            for band in self._bands(top, bottom)
            for x0, y0, x1, y1, a, b in self._segments[band]
            if y0 <= bottom and top <= y1 and x0 <= right and left <= x1
        )


def _segment(start: Point, end: Point) -> Segment:
    x0, y0, x1, y1 = start.real, start.imag, end.real, end.imag
    if x0 > x1:
        x0, x1 = x1, x0
    return (x0, y0, x1, y1, start, end) if y0 < y1 else (x0, y1, x1, y0, start, end)


def _side(start: Point, end: Point, point: Point) -> float:
    return ((end - start).conjugate() * (point - start)).imag


def _distance(point: Point, start: Point, end: Point) -> float:
    share = ((point - start) / (end - start)).real if start != end else 0
    return abs(start + (end - start) * min(max(share, 0), 1) - point)
