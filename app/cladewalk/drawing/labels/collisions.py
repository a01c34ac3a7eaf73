"""Finding room for a label among the lines and the other labels."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from cladewalk.drawing.geometry import Anchor, Box, Line, Point, Text, cross, distance

PADDING = 3 + 1j  # a line of text already has some air above and below, but none at its sides
LEAD = 1.5  # how many times farther from a label than its own branch every other must be
# The flaws of a label with a leader, as the length of leader that it is worth to avoid each.
CROSSES_LINE, BESIDE_LINE, OVER_A_RIVAL, CROSSES_LABEL, COVERS_LINE = 22, 25, 60, 200, 400
_FOOTING = 14  # a label this close above a branch seems to stand on it
_BAND = 64

Item = TypeVar("Item")


class Placement(NamedTuple):
    at: Point
    anchor: Anchor
    leader: Line = ()
    berth: float = 0  # no other branch may pass this close above or below the text
    on_line: bool = False  # the text interrupts its own branch


class _Bands(Generic[Item]):
    """Items filed by horizontal band, so that only those nearby are searched."""

    def __init__(self) -> None:
        self._bands: defaultdict[int, list[tuple[Box, Item]]] = defaultdict(list)

    def add(self, box: Box, item: Item) -> None:
        for band in range(int(box[1] // _BAND), int(box[3] // _BAND) + 1):
            self._bands[band].append((box, item))

    def near(self, box: Box) -> Iterator[Item]:
        """Those whose boxes meet this one, some of them more than once."""
        left, top, right, bottom = box
        for band in range(int(top // _BAND), int(bottom // _BAND) + 1):
            for (x0, y0, x1, y1), item in self._bands[band]:
                if y0 < bottom and top < y1 and x0 < right and left < x1:
                    yield item


class Obstacles:
    """What is already taken on a canvas."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._labels: _Bands[Box] = _Bands()
        self._segments: _Bands[tuple[Line, int | None]] = _Bands()
        self._runs: _Bands[tuple[Line, int]] = _Bands()

    def add_label(self, box: Box, leader: Line = ()) -> None:
        self._labels.add(box, box)
        self.add_line(leader)

    def add_line(self, line: Line, node: int | None = None) -> None:
        """`node` says whose run it is, if a label may interrupt it."""
        for segment in pairwise(line):
            self._segments.add(_bounds(segment), (segment, node))

    def add_run(self, run: Line, node: int) -> None:
        """Add a branch that a label could be taken to belong to."""
        self._runs.add(_bounds(run), (run, node))

    def add_dot(self, at: Point, radius: float) -> None:
        """Add a dot as a cross of lines, so that text avoids it but a leader may pass."""
        for arm in (complex(radius, radius), complex(radius, -radius)):
            self.add_line((at - arm, at + arm))

    def claim_first(
        self, text: Text, places: Iterable[Placement], branch: tuple[int, Line] | None = None
    ) -> Placement | None:
        """Take the first place that is free. A branch's label must also be clearly nearest to that run."""
        for place in places:
            box = text.box(place.at, place.anchor)
            padded, own = _grown(box, PADDING), branch[0] if branch and place.on_line else None
            if self._is_taken(padded) or self._meets_line(padded, own):
                continue
            if not (branch and self._has_rival(box, place.berth, *branch)):
                self.add_label(box)
                return place
        return None

    def claim_best(self, text: Text, places: Iterable[Placement], needed: bool) -> Placement | None:
        """Of places with ever longer leaders, take the least flawed. Only a needed label may cover a line."""
        best, least = None, math.inf if needed else CROSSES_LABEL
        for place in places:
            length = abs(place.leader[1] - place.leader[0])
            if length >= least - 1:
                break
            cost = length + self._flaws(_grown(text.box(place.at, place.anchor), PADDING + 1j), place.leader)
            if cost < least - 1:
                best, least = place, cost
        if best:
            self.add_label(text.box(best.at, best.anchor), best.leader)
        return best

    def _flaws(self, box: Box, leader: Line) -> float:
        if self._is_taken(box):
            return math.inf
        if self._meets_line(box):
            return COVERS_LINE + CROSSES_LINE * len(set(self._segments.near(box)))
        if any(_cuts(leader, label) for label in self._labels.near(_bounds(leader))):
            return CROSSES_LABEL
        start, end = leader
        outer = start + (end - start) * 3 / abs(end - start), end  # it begins on a line, or in a dot
        crossed = {line for line, _ in self._segments.near(_bounds(outer)) if cross(outer, line)}
        return (
            CROSSES_LINE * len(crossed)
            + BESIDE_LINE * self._meets_line(_grown(box, 5j))
            + OVER_A_RIVAL * self._stands_on_rival(box, start)
        )

    def _stands_on_rival(self, box: Box, target: Point) -> bool:
        """Whether it stands where the length of a branch that it does not point at is expected."""
        left, _, right, bottom = box
        inset = (right - left) / 4
        under = left + inset, bottom, right - inset, bottom + _FOOTING
        return any(_cuts(run, under) and distance(target, *run) > 1 for run, _ in self._runs.near(under))

    def _is_taken(self, box: Box) -> bool:
        """Whether it overlaps another label or the edge of the canvas."""
        left, top, right, bottom = box
        is_outside = left < 0 or top < 0 or right > self._width or bottom > self._height
        return is_outside or any(self._labels.near(box))

    def _meets_line(self, box: Box, but: int | None = None) -> bool:
        return any(_cuts(line, box) for line, node in self._segments.near(box) if but is None or node != but)

    def _has_rival(self, box: Box, berth: float, node: int, run: Line) -> bool:
        middle = complex(box[0] + box[2], box[1] + box[3]) / 2
        reach, column = LEAD * distance(middle, *run), _grown(box, berth * 1j)
        return any(
            distance(middle, *rival) < reach or _cuts(rival, column)
            for rival, other in self._runs.near(_grown(column, complex(reach, reach)))
            if other != node
        )


def _bounds(segment: Line) -> Box:
    xs, ys = [end.real for end in segment], [end.imag for end in segment]
    return min(xs), min(ys), max(xs), max(ys)


def _grown(box: Box, by: Point) -> Box:
    return box[0] - by.real, box[1] - by.imag, box[2] + by.real, box[3] + by.imag


def _cuts(segment: Line, box: Box) -> bool:
    """Whether a segment passes through a box, by the separating axes of the two."""
    (start, end), (left, top, right, bottom) = segment, box
    at, run = (start + end - complex(left + right, top + bottom)) / 2, end - start
    half_width, half_height, across, down = (
        (right - left) / 2,
        (bottom - top) / 2,
        abs(run.real),
        abs(run.imag),
    )
    return (
        abs((run.conjugate() * at).imag) <= down * half_width + across * half_height
        and abs(at.real) < half_width + across / 2
        and abs(at.imag) < half_height + down / 2
    )
