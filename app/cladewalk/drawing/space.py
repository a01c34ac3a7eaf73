"""Finding room for a label among the lines and the other labels."""

import math
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from cladewalk.drawing.geometry import Anchor, Box, Line, Point, Text

BAND = (
    64  # the obstacles of a tall drawing are filed by horizontal band, so that only those nearby are searched
)
TALL = 600

Segment: TypeAlias = tuple[float, float, float, float, Point, Point]  # its box, then its ends


class Flaw(IntEnum):
    """What is wrong with a spot, as the length of leader that it is worth to avoid it."""

    NONE = 0
    LEADER_CROSSES = 30  # a line
    BESIDE_LINE = 50  # so that, leader or not, it may be read as that line's length
    LEADER_HIDES = 220  # behind another label
    COVERS_LINE = 450
    OVERLAPS = 1000  # another label or the edge, which is never accepted


class Spot(NamedTuple):
    at: Point
    anchor: Anchor
    leader: tuple[Point, Point] | None = None
    margin: Point = 0  # the text must be free to move this far without meeting a line


class Space:
    """What is already taken on a sheet."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._boxes: defaultdict[int, list[Box]] = defaultdict(list)
        self._segments: defaultdict[int, list[Segment]] = defaultdict(list)

    def add_box(self, box: Box) -> None:
        for band in self._bands(box[1], box[3]):
            self._boxes[band].append(box)

    def add_dot(self, at: Point, radius: float) -> None:
        """As a cross of lines, so that text avoids it but a leader may pass."""
        self.add_lines((at - arm, at + arm) for arm in (complex(radius, radius), complex(radius, -radius)))

    def add_lines(self, lines: Iterable[Line]) -> None:
        for line in lines:
            for start, end in pairwise(line):
                segment = _segment(start, end)
                for band in self._bands(segment[1], segment[3]):
                    self._segments[band].append(segment)

    def claim(self, text: Text, spots: Iterable[Spot], tolerance: Flaw = Flaw.BESIDE_LINE) -> Spot | None:
        """Take the first spot that has no flaw, or failing that the one whose flaw and leader cost least."""
        best, least = None, math.inf
        for spot in spots:
            detour = abs(spot.leader[1] - spot.leader[0]) if spot.leader else 0
            if detour >= least - 1:
                break
            flaw = self._flaw(text, spot)
            if flaw <= tolerance and detour + flaw < least - 1:
                best, least = spot, detour + flaw
                if not flaw:
                    break
        if best:
            self.add_box(text.box(best.at, best.anchor))
            self.add_lines([best.leader] if best.leader else [])
        return best

    def _bands(self, top: float, bottom: float) -> Iterable[int]:
        return range(int(top // BAND), int(bottom // BAND) + 1) if self._height > TALL else (0,)

    def _flaw(self, text: Text, spot: Spot) -> Flaw:
        box = text.box(spot.at, spot.anchor)
        if self._meets_label(box):
            return Flaw.OVERLAPS
        if self._meets_line(box):
            return Flaw.COVERS_LINE
        if spot.margin and self._meets_line(text.box(spot.at + spot.margin, spot.anchor)):
            return Flaw.COVERS_LINE
        if not spot.leader:
            return Flaw.NONE
        if self._strikes_label(*spot.leader):
            return Flaw.LEADER_HIDES
        if self._meets_line((box[0] - 6, box[1] - 5, box[2] + 6, box[3] + 5)):
            return Flaw.BESIDE_LINE
        return Flaw.LEADER_CROSSES if self._crosses_line(*spot.leader) else Flaw.NONE

    def _meets_label(self, box: Box) -> bool:
        """Or the edge of the sheet."""
        left, top, right, bottom = _padded(box)
        if left < 0 or top < 0 or right > self._width or bottom > self._height:
            return True
        for band in self._bands(top, bottom):
            for x0, y0, x1, y1 in self._boxes[band]:
                if y0 < bottom and top < y1 and x0 < right and left < x1:
                    return True
        return False

    def _meets_line(self, box: Box) -> bool:
        padded = left, top, right, bottom = _padded(box)
        for band in self._bands(top, bottom):
            for x0, y0, x1, y1, start, end in self._segments[band]:
                if y0 < bottom and top < y1 and x0 < right and left < x1 and _cuts(start, end, padded):
                    return True
        return False

    def _strikes_label(self, start: Point, end: Point) -> bool:
        left, top, right, bottom, _, _ = _segment(start, end)
        return any(
            box[1] < bottom and top < box[3] and box[0] < right and left < box[2] and _cuts(start, end, box)
            for band in self._bands(top, bottom)
            for box in self._boxes[band]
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


def _padded(box: Box) -> Box:
    """A line of text already has some air above and below, but none at its sides."""
    return box[0] - 3, box[1] - 1, box[2] + 3, box[3] + 1


def _segment(start: Point, end: Point) -> Segment:
    x0, y0, x1, y1 = start.real, start.imag, end.real, end.imag
    if x0 > x1:
        x0, x1 = x1, x0
    return (x0, y0, x1, y1, start, end) if y0 < y1 else (x0, y1, x1, y0, start, end)


def _side(start: Point, end: Point, point: Point) -> float:
    return ((end - start).conjugate() * (point - start)).imag


def _cuts(start: Point, end: Point, box: Box) -> bool:
    """Whether the endless line through two points passes through a box."""
    left, top, right, bottom = box
    run = end - start
    reach = abs(run.imag) * (right - left) + abs(run.real) * (bottom - top)
    return 2 * abs(_side(start, end, complex(left + right, top + bottom) / 2)) <= reach
