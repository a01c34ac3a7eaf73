"""A star that resolves, by Felsenstein's equal-angle rule, with level names beside its tips."""

import cmath
import math
from typing import NamedTuple, TypeAlias

from cladewalk.drawing.canvas import FEW_TAXA, MARGIN, SMALL_TYPE, THUMBNAIL_TYPE, TIP_GAP, Canvas
from cladewalk.drawing.geometry import Drawing, Point, Text, cross
from cladewalk.drawing.labels.annotating import Wanted
from cladewalk.drawing.labels.around import beside, next_to, pointing
from cladewalk.drawing.labels.collisions import Obstacles
from cladewalk.drawing.layouts.axes import add_scale_bar, footer_height

MOST_TURNS = 12  # that are tried
MOST_POINTERS = 30  # more than this cannot be followed
NAME_GAP = TIP_GAP - 2

# Along one side of the canvas: a place in the tree's units, and its label's reach before and after it.
Reach: TypeAlias = tuple[float, float, float]


class _Fitted(NamedTuple):
    scale: float
    points: list[Point]  # on the canvas, by node
    sides: list[Point]  # of each tip, on which the scale has left room for its name


def unrooted(canvas: Canvas) -> Drawing:
    """The tree is turned so that it is as large as can be."""
    count, names = canvas.forest.tip_count, _names(canvas)
    turns = [0] if canvas.scene.secret else range(0, count, math.ceil(count / MOST_TURNS))
    fits = [_fitted(canvas, names, turn) for turn in turns]
    largest = max(fitted.scale for fitted in fits)
    fitted = next(fitted for fitted in fits if fitted.scale > 0.99 * largest)

    drawing = Drawing(canvas.width, canvas.height, points=fitted.points)
    add_scale_bar(drawing, canvas, fitted.scale)
    _add_names(drawing, canvas, names, fitted)
    return drawing


def spokes_cross_branches(canvas: Canvas) -> bool:
    """Whether, in some round, the spoke to a loose cluster would cross a branch that is built by then."""
    (points, _), edges = _spread(canvas, 0), canvas.forest.edges
    return any(
        cross((0j, points[node]), (points[parent], points[child]))
        for joined_at, node in edges
        for parent, child in edges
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
    forest = canvas.forest
    half_wedge = math.pi / forest.tip_count
    directions = [
        cmath.rect(1, half_wedge * (turn + first + last - 1) - math.pi / 2) for first, last in forest.spans
    ]
    lengths = list(map(abs, forest.lengths))
    radius = max(forest.extents[-1], canvas.scene.reach or 0) or 1
    for node in forest.loose:  # where these will end up is secret, so all reach about equally far
        lengths[node] = max(radius - forest.extents[node], radius * 0.4)
    points = [0j] * len(lengths)
    for parent, node in forest.edges:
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
    points, is_small = fitted.points, len(names) <= MOST_POINTERS
    obstacles = Obstacles(canvas.width, canvas.height - footer_height(canvas))
    for parent, node in canvas.forest.edges:
        obstacles.add_line((points[parent], points[node]))
        if is_small:
            obstacles.add_line((points[-1], points[node]))
    # The outermost tips choose first: the scale has left them just the one place.
    for tip in sorted(range(len(names)), key=lambda tip: -abs(points[tip] - points[-1])):
        name = Wanted("tip", tip, names[tip], None, is_small)
        placed = next_to(name, points[tip], fitted.sides[tip], obstacles)
        if placed := placed or (pointing(name, points[tip], obstacles) if is_small else None):
            drawing.labels.append(placed)
        else:
            drawing.omits_labels = True
