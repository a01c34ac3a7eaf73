"""A star that resolves, by Felsenstein's equal-angle rule: each tip keeps one direction throughout."""

import cmath
import math

from cladewalk.drawing.canvas import Canvas, Skeleton
from cladewalk.drawing.geometry import Drawing, Label, Point
from cladewalk.drawing.labels.collisions import Placement
from cladewalk.drawing.layouts.axes import add_scale_bar
from cladewalk.drawing.layouts.fitting import Fitted, fitted_to, name_places
from cladewalk.drawing.layouts.ring import ringed

MOST_UPRIGHT_NAMES = 24  # more than this go round a ring
MOST_PLAIN_NAMES = 12  # past here there is seldom room for every leader to be plain
MOST_TURNS = 12  # that are tried


def unrooted(canvas: Canvas) -> Skeleton:
    upright = _upright(canvas) if canvas.forest.tip_count <= MOST_UPRIGHT_NAMES else None
    if upright is None:
        points, directions = _spread(canvas, _turn(canvas))
        if canvas.named:
            return ringed(canvas, points, directions)
        upright = fitted_to(canvas, points, directions, 1), {}
    fitted, places = upright
    drawing = Drawing(canvas.width, canvas.height)
    add_scale_bar(drawing, canvas, fitted.scale)
    for tip, place in places.items():
        role = canvas.scene.roles.get(tip)
        drawing.add(Label("tip", fitted.names[tip], place.at, place.anchor, tip, role), place.leader)
    return Skeleton(drawing, fitted.points)


def _upright(canvas: Canvas) -> tuple[Fitted, dict[int, Placement]] | None:
    """The largest tree whose names all find room, with plain leaders if that can be."""
    points, directions = _spread(canvas, _turn(canvas))
    plain = ((1, True), (0.9, True), (0.75, True)) if canvas.forest.tip_count <= MOST_PLAIN_NAMES else ()
    for shrink, plainly in (*plain, (1, False), (0.8, False), (0.6, False)):
        fitted = fitted_to(canvas, points, directions, shrink)
        if (places := name_places(canvas, fitted, plainly)) is not None:
            return fitted, places
    return None


def _spread(canvas: Canvas, turn: int) -> tuple[list[Point], list[Point]]:
    """Each node's place, in units of branch length with the root at 0, and the direction of its branch."""
    forest, radius = canvas.forest, _star_radius(canvas)
    half_wedge = math.pi / forest.tip_count
    directions = [
        cmath.rect(1, half_wedge * (turn + first + last - 1) - math.pi / 2) for first, last in forest.spans
    ]
    lengths = [max(abs(length), canvas.least_length) for length in forest.lengths]
    for node in forest.loose:
        lengths[node] = max(radius - forest.extents[node], radius * 0.4)
    points = [0j] * len(lengths)
    for parent, node in forest.edges:
        points[node] = points[parent] + directions[node] * lengths[node]
    return points, directions


def _star_radius(canvas: Canvas) -> float:
    if canvas.scene.secret:
        return max(canvas.forest.extents[-1], canvas.scene.reach or 0) or 1
    return canvas.plan.extents[-1] * 0.6 or 1


def _turn(canvas: Canvas) -> int:
    """How far to turn the tree, in half wedges, which keep the star symmetric."""
    if canvas.scene.secret or canvas.forest.tip_count > MOST_UPRIGHT_NAMES:
        return 0
    return _best_turn(canvas.finished)


def _best_turn(canvas: Canvas) -> int:
    """The turn that draws the finished tree large, with few names parted from their tips."""
    count = canvas.forest.tip_count
    turns = range(0, count, math.ceil(count / MOST_TURNS))
    fits = {turn: fitted_to(canvas, *_spread(canvas, turn), 1) for turn in turns}
    largest = max(fitted.scale for fitted in fits.values())
    sizes = {turn: round(fitted.scale / largest, 2) for turn, fitted in fits.items()}
    by_size = sorted(turns, key=lambda turn: -sizes[turn])
    best, most = by_size[0], 0.6  # any smaller, and the largest does better to shrink
    for turn in by_size[:6] if count <= MOST_PLAIN_NAMES else ():
        if sizes[turn] > most and (places := name_places(canvas, fits[turn], plainly=True)) is not None:
            merit = sizes[turn] * 0.85 ** sum(bool(place.leader) for place in places.values())
            if merit > most:
                best, most = turn, merit
    return best
