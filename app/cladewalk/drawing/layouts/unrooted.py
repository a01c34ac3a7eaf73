"""A star that resolves, by Felsenstein's equal-angle rule, with level names beside its tips."""

import cmath
import math
from typing import NamedTuple, TypeAlias

from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.canvas import FEW_TAXA, MARGIN, SMALL_TYPE, THUMBNAIL_TYPE, Canvas
from cladewalk.drawing.geometry import Drawing, Label, Point, Text, cross
from cladewalk.drawing.labels.candidates import beside, places_around, places_led_from
from cladewalk.drawing.labels.collisions import Obstacles
from cladewalk.drawing.layouts.axes import add_scale_bar, footer_height

MOST_TURNS = 12  # that are tried
MOST_LED_NAMES = 30  # more leaders than this cannot be followed
NAME_GAP = 9

# Along one side of the canvas: a place in the tree's units, and its label's reach before and after it.
Reach: TypeAlias = tuple[float, float, float]


class _Fitted(NamedTuple):
    scale: float
    points: list[Point]  # on the canvas, by node of the plan
    sides: list[Point]  # of each tip, on which the scale has left room for its name


def unrooted(canvas: Canvas) -> Drawing:
    """Every node stands where it will in the finished tree, turned so that this is as large as can be."""
    count, names = canvas.forest.tip_count, _names(canvas)
    turns = [0] if canvas.scene.secret else range(0, count, math.ceil(count / MOST_TURNS))
    fits = [_fitted(canvas, names, turn) for turn in turns]
    largest = max(fitted.scale for fitted in fits)
    fitted = next(fitted for fitted in fits if fitted.scale > 0.99 * largest)

    points = [*fitted.points[: canvas.forest.root], fitted.points[-1]]
    drawing = Drawing(canvas.width, canvas.height, points=points)
    add_scale_bar(drawing, canvas, fitted.scale)
    _add_names(drawing, canvas, names, fitted)
    return drawing


def spokes_cross_branches(tree: Tree, points: list[Point]) -> bool:
    """Whether, in some round, the spoke to a loose cluster would cross a branch that is built by then."""
    return any(
        cross((points[-1], points[node]), (points[parent], points[child]))
        for node, joined_at in tree.parents.items()
        for child, parent in tree.parents.items()
        if parent < joined_at
    )


def _names(canvas: Canvas) -> list[Text]:
    if canvas.bare:
        return canvas.tip_names(THUMBNAIL_TYPE, canvas.width * 0.45, 2)
    if canvas.forest.tip_count > FEW_TAXA:
        return canvas.tip_names(SMALL_TYPE, canvas.width * 0.36, 2)
    longest = max(map(len, canvas.names))
    return canvas.tip_names(18 if longest <= 3 else 16 if longest <= 12 else 14, canvas.width * 0.41, 3)


def _spread(canvas: Canvas, turn: int) -> tuple[list[Point], list[Point]]:
    """Each node's place, in units of branch length with the root at 0, and the direction of its branch.

    The tree is turned by half wedges. Unturned, its first tip points to the upper left.
    """
    plan = canvas.plan
    half_wedge = math.pi / plan.tip_count
    directions = [
        cmath.rect(1, half_wedge * (turn + first + last - 1) - math.pi / 2) for first, last in plan.spans
    ]
    lengths = list(map(abs, plan.lengths))
    radius = max(plan.extents[-1], canvas.scene.reach or 0) or 1
    for node in plan.loose:  # where these will end up is secret, so all reach about equally far
        lengths[node] = max(radius - plan.extents[node], radius * 0.4)
    points = [0j] * len(lengths)
    for parent, node in plan.edges:
        points[node] = points[parent] + directions[node] * lengths[node]
    return points, directions


def _fitted(canvas: Canvas, names: list[Text], turn: int) -> _Fitted:
    """Scale the tree to the canvas, leaving room for a name beside each tip."""
    points, directions = _spread(canvas, turn)
    # A wide name goes above or below its tip, where it takes half as much from the tree's width.
    sides = [
        direction if name.width < canvas.width / 6 else 1j if direction.imag > -0.01 else -1j
        for name, direction in zip(names, directions, strict=False)
    ]
    boxes = [name.box(*beside(name, 0j, side, NAME_GAP)) for name, side in zip(names, sides, strict=True)]
    boxes += [(-4, -4, 4, 4)] * (len(points) - len(boxes))
    across = [(point.real, box[0], box[2]) for point, box in zip(points, boxes, strict=True)]
    down = [(point.imag, box[1], box[3]) for point, box in zip(points, boxes, strict=True)]

    floor, margin = canvas.height - footer_height(canvas), MARGIN / 2 if canvas.bare else MARGIN * 1.5
    scale = (canvas.width + canvas.height) / (max(map(abs, points)) or 1)
    scale = _scale_within(canvas.width - 2 * margin, across, scale)
    scale = _scale_within(floor - 2 * margin, down, scale)
    shift = complex(canvas.width / 2 - _middle(across, scale), floor / 2 - _middle(down, scale))
    return _Fitted(scale, [point * scale + shift for point in points], sides)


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


def _add_names(drawing: Drawing, canvas: Canvas, names: list[Text], fitted: _Fitted) -> None:
    """Names keep clear of the branches and spokes of every round, so that they never have to move."""
    points, is_small = fitted.points, len(names) <= MOST_LED_NAMES
    obstacles = Obstacles(canvas.width, canvas.height - footer_height(canvas))
    for parent, node in canvas.plan.edges:
        obstacles.add_line((points[parent], points[node]))
        if is_small:
            obstacles.add_line((points[-1], points[node]))
    for point in points[: len(names)]:
        obstacles.add_dot(point, 2.5)
    # The outermost tips choose first: the scale has left them just the one place.
    for tip in sorted(range(len(names)), key=lambda tip: -abs(points[tip] - points[-1])):
        name, point, side = names[tip], points[tip], fitted.sides[tip]
        place = obstacles.claim_first(name, places_around(name, point, side, NAME_GAP))
        if not place and is_small:
            place = obstacles.claim_best(name, places_led_from(name, point, side), needed=True)
        if place:
            role = canvas.roles.get(tip)
            drawing.labels.append(Label("tip", name, place.at, place.anchor, tip, role, leader=place.leader))
        else:
            drawing.omits_labels = True
