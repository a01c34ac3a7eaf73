"""Labels of a tree that is spread out.

A branch's label stands where every other branch is clearly farther away, or else in a tag that points at it.
"""

import cmath
from collections.abc import Iterator
from itertools import product

from cladewalk.drawing.canvas import TIP_GAP, Canvas
from cladewalk.drawing.geometry import Anchor, Drawing, Label, Line, Point, Text, upward_normal
from cladewalk.drawing.labels.annotating import Wanted, wanted_labels
from cladewalk.drawing.labels.collisions import Obstacles
from cladewalk.drawing.layouts.axes import footer_height

_TURNS = [cmath.rect(1, 0.4 * step) for step in sorted(range(-7, 9), key=abs)]
_POINTER_LENGTHS = (14, 24, 38, 60, 90, 130)


def label_around(drawing: Drawing, canvas: Canvas) -> None:
    if not (wanted := sorted(wanted_labels(drawing, canvas), key=lambda label: not label.is_needed)):
        return
    obstacles = Obstacles(drawing.width, drawing.height - footer_height(canvas))
    for branch in drawing.branches:
        obstacles.add_line(branch.run, branch.node)
    for written in drawing.labels:
        obstacles.add_label(written.box)
    for label in wanted:
        placed = _close_by(label, drawing, obstacles)
        if not placed and label.is_needed:
            placed = pointing(label, drawing.points[label.node], obstacles)
        if placed:
            drawing.labels.append(placed)
        else:
            drawing.omits_labels = True


def beside(text: Text, point: Point, direction: Point, gap: float) -> tuple[Point, Anchor]:
    """Where text stands `gap` away from a point, anchored so that a narrower font stays just as close."""
    at = point + direction * gap
    if abs(direction.real) < 0.3:
        return at + (0.5j if direction.imag > 0 else -0.5j) * text.height, "middle"
    return at + 0.5j * text.height * direction.imag, "start" if direction.real > 0 else "end"


def next_to(label: Wanted, point: Point, direction: Point, obstacles: Obstacles) -> Label | None:
    """Place a label by a point, in `direction` if possible."""
    room = label.room
    for turn in _TURNS:
        first, anchor = beside(room, point, direction * turn, TIP_GAP - 2)
        for slide in (0, -0.2, 0.2, -0.4, 0.4) if anchor == "middle" and room.width > 60 else (0,):
            if obstacles.claim(box := room.box(at := first + slide * room.width, anchor)):
                if label.frame:
                    return label.at(complex((box[0] + box[2]) / 2, at.imag))
                return Label(label.kind, label.text, at, anchor, label.node, label.role)
    return None


def pointing(label: Wanted, point: Point, obstacles: Obstacles) -> Label | None:
    """Place a label at a distance, with a pointer. It crosses a line only if it has no other way."""
    direction = -1j
    if label.branch:
        start, end = label.branch.run
        label, point, direction = label.boxed(), (start + end) / 2, upward_normal(end - start)
    room = label.room
    ways = [direction * turn for turn in _TURNS if abs(turn.real) > 0.3]  # none along the branch
    for tolerance, length, way in product(range(3), _POINTER_LENGTHS, ways):
        pointer, (at, anchor) = (point, point + way * length), beside(room, point, way, length)
        if obstacles.is_taken(box := room.box(at, anchor)):
            continue
        if tolerance == 2 or not (
            obstacles.meets_line(box) or (not tolerance and obstacles.crosses(pointer))
        ):
            obstacles.add_label(box)
            obstacles.add_line(pointer)
            return label.at(complex((box[0] + box[2]) / 2, at.imag), "gap", pointer)
    return None


def _close_by(label: Wanted, drawing: Drawing, obstacles: Obstacles) -> Label | None:
    if not (branch := label.branch):
        return next_to(label, drawing.points[label.node], 1, obstacles)
    gap = 7 if len(branch.line) > 2 else 4 if branch.role else 3
    for at in _places_along(label.text, branch.run, gap):
        if not obstacles.has_rival(at, label.node, branch.run) and obstacles.claim(
            label.text.box(at, "middle")
        ):
            return label.at(at)
    return None


def _places_along(text: Text, run: Line, gap: float) -> Iterator[Point]:
    """On either side of a branch at any slope."""
    start, end = run
    normal = upward_normal(end - start)
    across = abs(normal.real) * text.width + abs(normal.imag) * text.height
    along = abs(normal.imag) * text.width + abs(normal.real) * text.height
    if abs(end - start) >= along * 0.6:
        away = gap + 2 * abs(normal.real) + across / 2
        for share, side in product((0.5, 0.65, 0.8, 0.35), (normal, -normal)):
            yield start + (end - start) * share + side * away
