"""An unrooted tree whose names are too many to stand level, and so radiate from a ring around it."""

import cmath
import math

from cladewalk.drawing.canvas import MARGIN, SMALL_TYPE, Canvas, Skeleton
from cladewalk.drawing.geometry import LINE_HEIGHT, Anchor, Drawing, Label, Point
from cladewalk.drawing.layouts.axes import add_scale_bar, footer_height

PITCH = SMALL_TYPE * LINE_HEIGHT + 1  # along the ring, from one line of text to the next
INSET = 12  # between the ring and the farthest tip


def ringed(canvas: Canvas, points: list[Point], directions: list[Point]) -> Skeleton:
    order, footer = canvas.forest.order, footer_height(canvas)
    half = min(canvas.width, canvas.height - footer) / 2 - MARGIN
    # Names may take two lines where that still leaves them a fair width.
    lines = 2 if half - _tightest_radius(len(order), 2) >= 80 else 1
    room = half - _tightest_radius(len(order), lines)
    names = canvas.tip_names(SMALL_TYPE, min(room, half * 0.55) if room >= 60 else 130, lines)
    lines = max(len(name.lines) for name in names)
    longest = max(name.width for name in names)
    radius = max(_tightest_radius(len(order), lines), half - longest)
    side = round(2 * (radius + longest + MARGIN))
    drawing = Drawing(max(side, canvas.width), max(side + footer, canvas.height))
    drawing.wide = drawing.width > canvas.width
    drawing.overflows = drawing.wide or drawing.height > canvas.height

    xs, ys = [point.real for point in points], [point.imag for point in points]
    middle = 0 if canvas.forest.loose else complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    scale = (radius - INSET) / (max(abs(point - middle) for point in points) or 1)
    points = [(point - middle) * scale for point in points]
    add_scale_bar(drawing, canvas, scale)

    centre = complex(drawing.width, drawing.height - footer) / 2
    wanted = [_exit_angle(points[tip], directions[tip], radius) for tip in order]
    for tip, angle in zip(order, _spread(wanted, PITCH * lines / radius), strict=True):
        outwards = cmath.rect(1, angle)
        flipped = outwards.real < 0  # so that no name is upside down
        degrees = round(math.degrees(cmath.phase(-outwards if flipped else outwards)))
        anchor: Anchor = "end" if flipped else "start"
        label = Label(
            "tip", names[tip], centre + outwards * radius, anchor, tip, canvas.scene.roles.get(tip), degrees
        )
        leader = centre + points[tip], centre + outwards * (radius - 4)
        # Drawn out and in by turns, leaders need only short moves between them, which keeps the path small.
        leader = leader[::-1] if len(drawing.labels) % 2 else leader
        drawing.add(label, leader if abs(leader[1] - leader[0]) > INSET else None)
    return Skeleton(drawing, [centre + point for point in points])


def _tightest_radius(count: int, lines: int) -> float:
    return max(count * PITCH * lines / math.tau + 4, 3 * INSET)


def _exit_angle(start: Point, direction: Point, radius: float) -> float:
    """Where a ray from inside the ring meets it."""
    aside = (start / direction).imag
    return cmath.phase(direction) + math.asin(aside / radius)


def _spread(wanted: list[float], gap: float) -> list[float]:
    """Angles in the same order round the circle, at least `gap` apart and moved as little as may be.

    >>> [round(angle, 2) for angle in _spread([1.0, 1.0, 3.0], 0.5)]
    [0.75, 1.25, 3.0]
    """
    count = len(wanted)
    steps = [(wanted[i] - wanted[i - 1] + 1e-6) % math.tau - 1e-6 for i in range(count)]
    first = steps.index(max(steps))  # the circle is cut open at its widest gap
    runs: list[tuple[float, int]] = []  # of names that touch: pooling adjacent violators
    angle = wanted[first] - steps[first]
    for place in range(count):
        angle += steps[(first + place) % count]
        total, size = angle - place * gap, 1
        while runs and runs[-1][0] / runs[-1][1] > total / size:
            earlier_total, earlier_size = runs.pop()
            total, size = total + earlier_total, size + earlier_size
        runs.append((total, size))
    offsets = [total / size for total, size in runs for _ in range(size)]
    middle, play = (offsets[0] + offsets[-1]) / 2, (math.tau - count * gap) / 2
    angles = [min(max(offset, middle - play), middle + play) + i * gap for i, offset in enumerate(offsets)]
    return angles[count - first :] + angles[: count - first]
