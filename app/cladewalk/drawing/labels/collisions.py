"""Finding room for a label among the lines and the other labels."""

from collections import defaultdict
from typing import Generic, TypeVar

from cladewalk.drawing.geometry import Box, Line, Point, Text, cross, distance

PADDING = 3 + 1j  # a line of text already has some air above and below, but none at its sides
LEAD = 1.5  # how many times farther from a label than its own branch every other must be
_BAND = 64

Item = TypeVar("Item")


class _Bands(Generic[Item]):
    """Items filed by horizontal band, so that only those nearby are searched."""

    def __init__(self) -> None:
        self._bands: defaultdict[int, list[tuple[Box, Item]]] = defaultdict(list)

    def add(self, box: Box, item: Item) -> None:
        for band in range(int(box[1] // _BAND), int(box[3] // _BAND) + 1):
            self._bands[band].append((box, item))

    def near(self, box: Box) -> list[Item]:
        """Those whose boxes meet this one, some of them more than once."""
        left, top, right, bottom = box
        return [
            item
            for band in range(int(top // _BAND), int(bottom // _BAND) + 1)
            for (x0, y0, x1, y1), item in self._bands[band]
            if y0 < bottom and top < y1 and x0 < right and left < x1
        ]


class Obstacles:
    """What is already taken on a canvas."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._labels: _Bands[Box] = _Bands()
        self._lines: _Bands[tuple[Line, int | None]] = _Bands()

    def add_label(self, box: Box) -> None:
        self._labels.add(box, box)

    def add_line(self, segment: Line, node: int | None = None) -> None:
        """`node` says whose branch it is, if a label could be taken to belong to it."""
        self._lines.add(_bounds(segment), (segment, node))

    def claim(self, box: Box) -> bool:
        """Take this room for a label, if it is free."""
        if is_free := not (self.is_taken(_grown(box, PADDING)) or self.meets_line(box)):
            self.add_label(box)
        return is_free

    def slid(self, text: Text, middle: Point, gap: float) -> Point:
        """Move a text sideways until it is clear of all labels: to the left, if the gap is negative."""
        while others := self._labels.near(text.box(middle, "middle")):
            left, _, right, _ = others[0]
            x = right + text.width / 2 if gap > 0 else left - text.width / 2
            middle = complex(x + gap, middle.imag)
        return middle

    def is_taken(self, box: Box) -> bool:
        """Whether it overlaps a label or the edge of the canvas."""
        left, top, right, bottom = box
        is_outside = left < 0 or top < 0 or right > self._width or bottom > self._height
        return is_outside or bool(self._labels.near(box))

    def meets_line(self, box: Box) -> bool:
        box = _grown(box, PADDING)
        return any(_cuts(line, box) for line, _ in self._lines.near(box))

    def crosses(self, pointer: Line) -> bool:
        """Whether it runs through a line or a label."""
        start, end = pointer
        outer = start + (end - start) * 3 / abs(end - start), end  # it begins on a line, or in a dot
        return any(cross(outer, line) for line, _ in self._lines.near(_bounds(outer))) or any(
            _cuts(outer, label) for label in self._labels.near(_bounds(outer))
        )

    def has_rival(self, middle: Point, node: int, run: Line) -> bool:
        """Whether another branch is nearly as close to a label as its own."""
        reach = LEAD * distance(middle, *run)
        nearby = self._lines.near(_grown(_bounds((middle, middle)), complex(reach, reach)))
        return any(distance(middle, *rival) < reach for rival, other in nearby if other not in (node, None))


def _bounds(segment: Line) -> Box:
    start, end = segment
    return (
        min(start.real, end.real),
        min(start.imag, end.imag),
        max(start.real, end.real),
        max(start.imag, end.imag),
    )


def _grown(box: Box, by: Point) -> Box:
    return box[0] - by.real, box[1] - by.imag, box[2] + by.real, box[3] + by.imag


def _cuts(segment: Line, box: Box) -> bool:
    """Whether a segment passes through a box, by the separating axes of the two."""
    (start, end), (left, top, right, bottom) = segment, box
    at, run = (start + end - complex(left + right, top + bottom)) / 2, end - start
    half_width, half_height = (right - left) / 2, (bottom - top) / 2
    across, down = abs(run.real), abs(run.imag)
    return (
        abs((run.conjugate() * at).imag) <= down * half_width + across * half_height
        and abs(at.real) < half_width + across / 2
        and abs(at.imag) < half_height + down / 2
    )
