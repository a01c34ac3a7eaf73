"""A star that resolves, by Felsenstein's equal-angle rule: each tip keeps one direction throughout."""

import cmath
import math
from functools import lru_cache

from cladewalk.drawing.geometry import Drawing, Label, Point
from cladewalk.drawing.ring import ringed
from cladewalk.drawing.scales import add_scale_bar
from cladewalk.drawing.sheet import Sheet, Skeleton
from cladewalk.drawing.space import Spot
from cladewalk.drawing.upright import Fitted, fitted_to, name_spots

MOST_UPRIGHT_NAMES = 24  # more than this go round a ring
MOST_PLAIN_NAMES = 12  # past here there is seldom room for every leader to be plain
MOST_TURNS = 12  # that are tried


def unrooted(sheet: Sheet) -> Skeleton:
    upright = _upright(sheet.unmarked) if sheet.forest.tip_count <= MOST_UPRIGHT_NAMES else None
    if upright is None:
        points, directions = _spread(sheet, _turn(sheet))
        if sheet.named:
            return ringed(sheet, points, directions)
        upright = fitted_to(sheet, points, directions, 1), {}
    fitted, spots = upright
    drawing = Drawing(sheet.width, sheet.height)
    add_scale_bar(drawing, sheet, fitted.scale)
    for tip, spot in spots.items():
        role = sheet.scene.roles.get(tip)
        drawing.add(Label("tip", fitted.names[tip], spot.at, spot.anchor, tip, role), spot.leader)
    return Skeleton(drawing, fitted.points)


@lru_cache(maxsize=256)  # the steps of a round share it
def _upright(sheet: Sheet) -> tuple[Fitted, dict[int, Spot]] | None:
    """The largest tree whose names all find room, with plain leaders if that can be."""
    points, directions = _spread(sheet, _turn(sheet))
    plain = ((1, True), (0.9, True), (0.75, True)) if sheet.forest.tip_count <= MOST_PLAIN_NAMES else ()
    for shrink, plainly in (*plain, (1, False), (0.8, False), (0.6, False)):
        fitted = fitted_to(sheet, points, directions, shrink)
        if (spots := name_spots(sheet, fitted, plainly)) is not None:
            return fitted, spots
    return None


def _spread(sheet: Sheet, turn: int) -> tuple[list[Point], list[Point]]:
    """Each node's place, in units of branch length with the root at 0, and the direction of its branch."""
    forest, radius = sheet.forest, _star_radius(sheet)
    half_wedge = math.pi / forest.tip_count
    directions = [
        cmath.rect(1, half_wedge * (turn + first + last - 1) - math.pi / 2) for first, last in forest.spans
    ]
    lengths = [max(abs(length), sheet.least_length) for length in forest.lengths]
    for node in forest.loose:
        lengths[node] = max(radius - forest.extents[node], radius * 0.4)
    points = [0j] * len(lengths)
    for parent, node in forest.edges:
        points[node] = points[parent] + directions[node] * lengths[node]
    return points, directions


def _star_radius(sheet: Sheet) -> float:
    if sheet.scene.secret:
        return max(sheet.forest.extents[-1], sheet.scene.reach or 0) or 1
    return sheet.plan.extents[-1] * 0.6 or 1


def _turn(sheet: Sheet) -> int:
    """In half wedges, which keep the star symmetric. Unturned, the first tip points to the upper left."""
    if sheet.scene.secret or sheet.forest.tip_count > MOST_UPRIGHT_NAMES:
        return 0
    return _best_turn(sheet.unmarked.finished)


@lru_cache(maxsize=256)
def _best_turn(sheet: Sheet) -> int:
    """The one that draws the finished tree large, with few names parted from their tips."""
    count = sheet.forest.tip_count
    turns = range(0, count, math.ceil(count / MOST_TURNS))
    fits = {turn: fitted_to(sheet, *_spread(sheet, turn), 1) for turn in turns}
    largest = max(fitted.scale for fitted in fits.values())
    sizes = {turn: round(fitted.scale / largest, 2) for turn, fitted in fits.items()}
    by_size = sorted(turns, key=lambda turn: -sizes[turn])
    best, most = by_size[0], 0.6  # any smaller, and the largest does better to shrink
    for turn in by_size[:6] if count <= MOST_PLAIN_NAMES else ():
        if sizes[turn] > most and (spots := name_spots(sheet, fits[turn], plainly=True)) is not None:
            merit = sizes[turn] * 0.85 ** sum(bool(spot.leader) for spot in spots.values())
            if merit > most:
                best, most = turn, merit
    return best
