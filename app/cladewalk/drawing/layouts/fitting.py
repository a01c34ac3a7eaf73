"""Fitting an unrooted tree to its canvas, with level names beside its tips."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, TypeAlias

from cladewalk.drawing.canvas import FEW_TAXA, MARGIN, SMALL_TYPE, THUMBNAIL_TYPE, Canvas
from cladewalk.drawing.geometry import Point, Text
from cladewalk.drawing.labels.candidates import beside, places_around, places_beyond, places_led_from
from cladewalk.drawing.labels.collisions import Flaw, Obstacles, Placement
from cladewalk.drawing.layouts.axes import footer_height

# Along one side of the canvas: a place in the tree's units, and its label's reach before and after it.
Reach: TypeAlias = tuple[float, float, float]


class Fitted(NamedTuple):
    scale: float
    points: list[Point]  # on the canvas, by node
    names: tuple[Text, ...]
    directions: list[Point]  # of the branches
    sides: list[Point]  # of each tip, on which the scale has left room for its name


def fitted_to(canvas: Canvas, points: list[Point], directions: list[Point], shrink: float) -> Fitted:
    """Scale the tree to the canvas, with a name beside each tip. Shrinking it leaves names more room."""
    names = _names(canvas, shrink)
    sides = [_side_for(name, direction, canvas) for name, direction in zip(names, directions, strict=False)]
    floor = canvas.height - footer_height(canvas)
    margin = MARGIN / 2 if canvas.bare else MARGIN * 1.5
    boxes = [name.box(*beside(name, 0j, side, _gap(canvas))) for name, side in zip(names, sides, strict=True)]
    boxes += [(-4, -4, 4, 4)] * (len(points) - len(boxes))

    across = [(point.real, box[0], box[2]) for point, box in zip(points, boxes, strict=True)]
    down = [(point.imag, box[1], box[3]) for point, box in zip(points, boxes, strict=True)]
    scale = (canvas.width + canvas.height) / (max(map(abs, points)) or 1)
    scale = _scale_within(canvas.width - 2 * margin, across, scale)
    scale = _scale_within(floor - 2 * margin, down, scale) * shrink
    shift = complex(canvas.width / 2 - _middle(across, scale), floor / 2 - _middle(down, scale))
    return Fitted(scale, [point * scale + shift for point in points], names, directions, sides)


def name_places(canvas: Canvas, fitted: Fitted, plainly: bool) -> dict[int, Placement] | None:
    """Place each tip's name, if all find room. A plain leader runs outwards and meets nothing."""
    points, tips = fitted.points, fitted.points[: len(fitted.names)]
    # The outermost tips choose first: the scale has left them just the one place.
    order = sorted(range(len(tips)), key=lambda tip: -abs(tips[tip] - points[-1]))
    for _ in range(2 if plainly else 1):
        obstacles, found = Obstacles(canvas.width, canvas.height - footer_height(canvas)), {}
        obstacles.add_lines((points[parent], points[node]) for parent, node in canvas.forest.edges)
        for point in tips:
            obstacles.add_dot(point, 2.5)
        for tip in order:
            places = _places_for(tip, fitted, _gap(canvas), plainly)
            if not (
                place := obstacles.claim(
                    fitted.names[tip], places, Flaw.NONE if plainly else Flaw.BESIDE_LINE
                )
            ):
                break
            found[tip] = place
        else:
            return found
        order.insert(0, order.pop(len(found)))  # the name that was walled in chooses first next time
    return None


def _places_for(tip: int, fitted: Fitted, gap: float, plainly: bool) -> Iterable[Placement]:
    name, point, side = fitted.names[tip], fitted.points[tip], fitted.sides[tip]
    if sum(abs(point - other) < 4 for other in fitted.points[: len(fitted.names)]) > 2:
        return places_led_from(name, point, side, shortest=55)  # names would wall in a heap of identical taxa
    ways = dict.fromkeys((side, fitted.directions[tip]))
    led = places_beyond(name, point, ways, 100) if plainly else places_led_from(name, point, side)
    return chain(places_around(name, point, side, gap), led)


def _names(canvas: Canvas, shrink: float) -> tuple[Text, ...]:
    is_few = canvas.forest.tip_count <= FEW_TAXA
    size = 16 if is_few and max(map(len, canvas.scene.tree.taxa)) <= 12 else 14
    if canvas.bare or shrink < 1:
        size = THUMBNAIL_TYPE if canvas.bare else SMALL_TYPE
    lines = 3 if is_few and shrink > 0.6 and not canvas.bare else 2
    return canvas.tip_names(size, canvas.width * (0.41 if is_few else 0.3) * shrink**0.5, lines)


def _side_for(name: Text, direction: Point, canvas: Canvas) -> Point:
    """A wide name goes above or below its tip, where it takes half as much from the tree's width."""
    if name.width < canvas.width / 5 or canvas.forest.tip_count > FEW_TAXA:
        return direction
    return 1j if direction.imag > -0.01 else -1j


def _gap(canvas: Canvas) -> float:
    return 7 if canvas.bare else 9


def _scale_within(room: float, reaches: list[Reach], scale: float) -> float:
    """Lower the scale until the two outermost labels fit, whichever they then are."""
    while True:
        low, before, _ = min(reaches, key=lambda reach: reach[0] * scale + reach[1])
        high, _, after = max(reaches, key=lambda reach: reach[0] * scale + reach[2])
        spare = room - (after - before)
        if spare <= 0 or (high - low) * scale <= spare + 0.01:
            return scale
        scale = spare / (high - low)


def _middle(reaches: list[Reach], scale: float) -> float:
    first = min(place * scale + before for place, before, _ in reaches)
    return (first + max(place * scale + after for place, _, after in reaches)) / 2
