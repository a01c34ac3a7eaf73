"""A scatter plot with reference lines, as geometry for `templates/plot.svg`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from cladewalk.core.numbers import NOISE, Floats, plain_decimal
from cladewalk.drawing.geometry import Point
from cladewalk.drawing.layouts.axes import round_numbers

MOST_DOTS = 2500
_MOST_TICKS = 6
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 16, 12, 48
Series: TypeAlias = Literal["first", "second", "third", "fourth"]  # lines that lie within the plot


class Axis(NamedTuple):
    """Starts at 0, and ends at the first round number that reaches `reach`."""

    title: str
    reach: float


class Curve(NamedTuple):
    """Unless it is a series, its y must not fall, since it is cut where it leaves the plot."""

    kind: Literal["model", "equal", "limit"] | Series
    title: str
    x: Floats
    y: Floats


class Marker(NamedTuple):
    title: str
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    across: Axis
    up: Axis
    x: Floats
    y: Floats
    dots_title: str = "each pair of taxa"
    curves: Sequence[Curve] = ()
    marked: Marker | None = None

    @classmethod
    def of_lines(cls, title: str, across: Axis, up: Axis, curves: Sequence[Curve]) -> "Plot":
        return cls(title, across, up, np.zeros(0), np.zeros(0), curves=curves)


class Tick(NamedTuple):
    at: float
    text: str


@dataclass(frozen=True)
class PlotDrawing:
    """In the picture's own units, with y downwards."""

    width: int
    height: int
    origin: Point
    corner: Point  # opposite the origin
    across: list[Tick]
    up: list[Tick]
    dots: list[Point]
    curves: list[list[Point]]  # in the order of the plot's
    marked: Point | None


def lay_out_plot(plot: Plot, width: int = 400, height: int = 360) -> PlotDrawing:
    origin, corner = complex(_LEFT, height - _BOTTOM), complex(width - _RIGHT, _TOP)
    across, up, size = ticks(plot.across.reach), ticks(plot.up.reach), corner - origin

    def placed(x: Sequence[float] | Floats, y: Sequence[float] | Floats) -> list[Point]:
        right, down = np.multiply(x, size.real / across[-1]), np.multiply(y, size.imag / up[-1])
        points: list[Point] = np.round(origin + right + 1j * down, 1).tolist()
        return points

    def clipped(curve: Curve) -> list[Point]:
        is_finite = np.isfinite(curve.y)
        x, y = curve.x[is_finite], curve.y[is_finite]
        end = min(y[-1], up[-1], np.interp(across[-1], x, y))
        return placed([*x[y <= end], np.interp(end, y, x)], [*y[y <= end], end])

    kept = _thinned(plot.x / across[-1], plot.y / up[-1], width)
    return PlotDrawing(
        width,
        height,
        origin,
        corner,
        across=[Tick(placed([x], [0])[0].real, plain_decimal(x)) for x in across],
        up=[Tick(placed([0], [y])[0].imag, plain_decimal(y)) for y in up],
        dots=placed(plot.x[kept], plot.y[kept]),
        curves=[
            placed(each.x, each.y) if each.kind in get_args(Series) else clipped(each) for each in plot.curves
        ],
        marked=plot.marked and placed([plot.marked.x], [plot.marked.y])[0],
    )


def ticks(reach: float) -> list[float]:
    """
    >>> ticks(17), ticks(1)[-1]
    ([0.0, 5.0, 10.0, 15.0, 20.0], 1.0)
    """
    reach = (reach or 1) * (1 - NOISE)
    _, step = round_numbers(reach / _MOST_TICKS)
    return [step * count for count in range(math.ceil(reach / step) + 1)]


def _thinned(x: Floats, y: Floats, cells: int) -> list[int]:
    """One dot for each occupied cell of a grid over the unit square, as fine a grid as keeps them few."""
    while True:
        _, kept = np.unique(np.floor(x * cells) * (cells + 1) + np.floor(y * cells), return_index=True)
        if len(kept) <= MOST_DOTS:
            return list(kept)
        cells //= 2
