"""Where a label might go, best first."""

import cmath
import math
from collections.abc import Collection, Iterator
from itertools import product

from cladewalk.drawing.geometry import Anchor, Point, Text
from cladewalk.drawing.labels.collisions import Placement

_TURNS = [cmath.rect(1, 0.4 * step) for step in sorted(range(-7, 9), key=abs)]
_FINE_TURNS = [cmath.rect(1, 0.2 * step) for step in sorted(range(-15, 16), key=abs)]
_LEADER_LENGTHS = (18, 28, 40, 55, 75, 100, 135, 180)
_LEAD = 1.5  # how many times farther from a length than its own branch every other must be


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


def places_led_from(
    text: Text, point: Point, direction: Point, shortest: float = 0, longest: float = math.inf
) -> Iterator[Placement]:
    """Places ever farther from a point, at the end of a leader."""
    for length in (length for length in _LEADER_LENGTHS if shortest <= length <= longest):
        for turn in _TURNS if length < 70 else _FINE_TURNS:
            yield _led(text, point, direction * turn, length)


def places_beyond(
    text: Text, point: Point, directions: Collection[Point], longest: float
) -> Iterator[Placement]:
    """Places at the end of a leader that keeps close to one of these directions."""
    for length in (length for length in _LEADER_LENGTHS if length <= longest):
        for turn, direction in product(_TURNS[:5], directions):
            yield _led(text, point, direction * turn, length)


def _led(text: Text, point: Point, way: Point, length: float) -> Placement:
    return Placement(*beside(text, point, way, length + 2), (point, point + way * length))


def places_in_row(text: Text, start: Point, end: Point, gap: float) -> Iterator[Placement]:
    """Places for the length of a level branch: above it, or elsewhere if the next line is far."""
    run, rise = end - start, 1j * (gap + text.height / 2)
    is_short = abs(run) < text.width + 8
    if abs(run) >= text.width / 2:
        for side, margin in ((-rise, 0), (rise, 16j)):
            for share in (0.5,) if is_short else (0.5, 0.65, 0.35, 0.8):
                yield Placement(start + run * share + side, "middle", margin=margin)
    if is_short:  # it may jut out past the corner, or over the name of a tip
        left, right = sorted((start, end), key=lambda point: point.real)
        yield Placement(right - 4 - rise, "end")
        yield Placement(right - 4 + rise, "end", margin=12j)
        if abs(run) > 10:
            yield Placement(left + 6 - rise, "start")
            yield Placement(left + 6 - rise - 9j, "start", margin=-9j)
        yield Placement(left - 7, "end", margin=-6)


def places_along(text: Text, start: Point, end: Point, gap: float) -> Iterator[Placement]:
    """Places for the length of a branch at any slope, where every other branch is clearly farther away.

    A long number follows its branch, unless that is steep. A short one stays level, or 6 could pass for 9.
    """
    run = end - start
    normal = upward_normal(run)
    slope = round(math.degrees(cmath.phase(normal))) % 180 - 90
    angles = (0,) if len(text.lines[0]) < 3 else (0, slope) if abs(slope) > 65 else (slope, 0)
    for angle in dict.fromkeys(angles):
        tilt = 1j if angle else normal
        across = abs(tilt.real) * text.width + abs(tilt.imag) * text.height
        along = abs(tilt.imag) * text.width + abs(tilt.real) * text.height
        if abs(run) >= along * (0.9 if angle else 0.7):
            away = gap + 2 * abs(tilt.real) + across / 2
            for share in (0.5, 0.65, 0.8, 0.35)[: max(1, int(2 * abs(run) / along))]:
                for side in (normal, -normal):
                    yield Placement(
                        start + run * share + side * away, "middle", angle=angle, berth=away * _LEAD
                    )


def upward_normal(run: Point) -> Point:
    normal = run / abs(run) * 1j if run else -1j
    return -normal if normal.imag > 0 else normal
