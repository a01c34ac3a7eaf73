"""Fitting an unrooted tree to its sheet, with level names beside its tips."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, TypeAlias

from cladewalk.drawing.geometry import Point, Text
from cladewalk.drawing.scales import footer_height
from cladewalk.drawing.sheet import FEW_TAXA, MARGIN, SMALL_TYPE, THUMBNAIL_TYPE, Sheet
from cladewalk.drawing.space import Flaw, Space, Spot
from cladewalk.drawing.spots import beside, spots_around, spots_beyond, spots_led_from

# Along one side of the sheet: a place in the tree's units, and its label's reach before and after it.
Reach: TypeAlias = tuple[float, float, float]


class Fitted(NamedTuple):
    scale: float
    points: list[Point]  # on the sheet, by node
    names: tuple[Text, ...]
    directions: list[Point]  # of the branches
    sides: list[Point]  # of each tip, on which the scale has left room for its name


def fitted_to(sheet: Sheet, points: list[Point], directions: list[Point], shrink: float) -> Fitted:
    """As large as the sheet allows with a name beside each tip. Shrinking it leaves the names more room."""
    names = _names(sheet, shrink)
    sides = [_side_for(name, direction, sheet) for name, direction in zip(names, directions, strict=False)]
    floor = sheet.height - footer_height(sheet)
    margin = MARGIN / 2 if sheet.bare else MARGIN * 1.5
    boxes = [name.box(*beside(name, 0j, side, _gap(sheet))) for name, side in zip(names, sides, strict=True)]
    boxes += [(-4, -4, 4, 4)] * (len(points) - len(boxes))

    across = [(point.real, box[0], box[2]) for point, box in zip(points, boxes, strict=True)]
    down = [(point.imag, box[1], box[3]) for point, box in zip(points, boxes, strict=True)]
    scale = (sheet.width + sheet.height) / (max(map(abs, points)) or 1)
    scale = _scale_within(sheet.width - 2 * margin, across, scale)
    scale = _scale_within(floor - 2 * margin, down, scale) * shrink
    shift = complex(sheet.width / 2 - _middle(across, scale), floor / 2 - _middle(down, scale))
    return Fitted(scale, [point * scale + shift for point in points], names, directions, sides)


def name_spots(sheet: Sheet, fitted: Fitted, plainly: bool) -> dict[int, Spot] | None:
    """By tip, if all find room. A plain leader runs outwards from its tip and meets nothing."""
    points, tips = fitted.points, fitted.points[: len(fitted.names)]
    # The outermost tips choose first: the scale has left them just the one spot.
    order = sorted(range(len(tips)), key=lambda tip: -abs(tips[tip] - points[-1]))
    for _ in range(2 if plainly else 1):
        space, found = Space(sheet.width, sheet.height - footer_height(sheet)), {}
        space.add_lines((points[parent], points[node]) for parent, node in sheet.forest.edges)
        for point in tips:
            space.add_dot(point, 2.5)
        for tip in order:
            spots = _spots_for(tip, fitted, _gap(sheet), plainly)
            if not (
                spot := space.claim(fitted.names[tip], spots, Flaw.NONE if plainly else Flaw.BESIDE_LINE)
            ):
                break
            found[tip] = spot
        else:
            return found
        order.insert(0, order.pop(len(found)))  # the name that was walled in chooses first next time
    return None


def _spots_for(tip: int, fitted: Fitted, gap: float, plainly: bool) -> Iterable[Spot]:
    name, point, side = fitted.names[tip], fitted.points[tip], fitted.sides[tip]
    if sum(abs(point - other) < 4 for other in fitted.points[: len(fitted.names)]) > 2:
        return spots_led_from(name, point, side, shortest=55)  # names would wall in a heap of identical taxa
    ways = dict.fromkeys((side, fitted.directions[tip]))
    led = spots_beyond(name, point, ways, 100) if plainly else spots_led_from(name, point, side)
    return chain(spots_around(name, point, side, gap), led)


def _names(sheet: Sheet, shrink: float) -> tuple[Text, ...]:
    is_few = sheet.forest.tip_count <= FEW_TAXA
    size = 16 if is_few and max(map(len, sheet.scene.tree.taxa)) <= 12 else 14
    if sheet.bare or shrink < 1:
        size = THUMBNAIL_TYPE if sheet.bare else SMALL_TYPE
    lines = 3 if is_few and shrink > 0.6 and not sheet.bare else 2
    return sheet.tip_names(size, sheet.width * (0.41 if is_few else 0.3) * shrink**0.5, lines)


def _side_for(name: Text, direction: Point, sheet: Sheet) -> Point:
    """A wide name goes above or below its tip, where it takes half as much from the tree's width."""
    if name.width < sheet.width / 5 or sheet.forest.tip_count > FEW_TAXA:
        return direction
    return 1j if direction.imag > -0.01 else -1j


def _gap(sheet: Sheet) -> float:
    return 7 if sheet.bare else 9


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
