"""Where a label might go, best first."""

import cmath
from collections.abc import Iterator

from cladewalk.drawing.geometry import Anchor, Line, Point, Text, upward_normal
from cladewalk.drawing.labels.collisions import Placement

_TURNS = [cmath.rect(1, 0.4 * step) for step in sorted(range(-7, 9), key=abs)]
_LEADER_LENGTHS = (12, 18, 26, 36, 50, 70, 95, 130)
_SHORTEST_LABELLED = 9  # a label that overhangs a shorter branch would seem to belong to its fork
_PAST_A_NAME = 10.5  # how much farther off a label must stand to jut out past the name of its tip


def beside(text: Text, point: Point, direction: Point, gap: float) -> tuple[Point, Anchor]:
    """Where text stands `gap` away from a point, anchored so that a narrower font stays just as close."""
    at = point + direction * gap
    if abs(direction.real) < 0.3:
        return at + (0.5j if direction.imag > 0 else -0.5j) * text.height, "middle"
    return at + 0.5j * text.height * direction.imag, "start" if direction.real > 0 else "end"


def places_around(text: Text, point: Point, direction: Point, gap: float) -> Iterator[Placement]:
    """Places next to a point, in `direction` if possible."""
    for turn in _TURNS:
        at, anchor = beside(text, point, direction * turn, gap)
        for slide in (0, -0.2, 0.2, -0.4, 0.4) if anchor == "middle" and text.width > 60 else (0,):
            yield Placement(at + slide * text.width, anchor)


def places_led_from(text: Text, point: Point, direction: Point) -> Iterator[Placement]:
    """Places ever farther from a point, at the end of a leader.

    No leader runs across `direction`, where it would lie along the branch that it points at.
    """
    for length in _LEADER_LENGTHS:
        for way in (direction * turn for turn in _TURNS if abs(turn.real) > 0.3):
            yield Placement(*beside(text, point, way, length), (point, point + way * length))


def places_in_row(text: Text, run: Line, gap: float) -> Iterator[Placement]:
    """Places for the label of a level branch. It is expected above, so below it the next line must be far."""
    left, right = sorted(run, key=lambda point: point.real)
    length, rise = right.real - left.real, 1j * (gap + text.height / 2)
    for side, berth in ((-rise, gap + 8), (rise, gap + 18)):
        if length >= text.width * 0.7:
            for share in (0.5, 0.65, 0.35, 0.8) if length > 2 * text.width else (0.5,):
                yield Placement(left + length * share + side, "middle", berth=berth)
        if _SHORTEST_LABELLED <= length < text.width + 8:  # it juts out past the corner, or over the tip
            yield Placement(right - 4 + side, "end", berth=berth)
            yield Placement(left + 4 + side, "start", berth=berth)
            yield Placement(left + 4 + side * (1 + _PAST_A_NAME / rise.imag), "start", berth=berth)


def places_along(text: Text, run: Line, gap: float) -> Iterator[Placement]:
    """Places on either side of a branch at any slope."""
    start, end = run
    normal = upward_normal(end - start)
    across = abs(normal.real) * text.width + abs(normal.imag) * text.height
    along = abs(normal.imag) * text.width + abs(normal.real) * text.height
    if abs(end - start) >= along * 0.6:
        away = gap + 2 * abs(normal.real) + across / 2
        for share in (0.5, 0.65, 0.8, 0.35):
            for side in (normal, -normal):
                yield Placement(start + (end - start) * share + side * away, "middle")


def places_on(text: Text, run: Line) -> Iterator[Placement]:
    """Places in a gap of the branch itself, if enough of it shows on both sides."""
    start, end = run
    length = abs(end - start)
    if abs((end - start).real) > text.width + 12 or abs((end - start).imag) > text.height + 20:
        for share in (0.5, 0.65) if length > 3 * text.width else (0.5,):
            yield Placement(start + (end - start) * share, "middle", on_line=True)
