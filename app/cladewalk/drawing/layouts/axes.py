"""The height axis and the scale bar."""

import math

from cladewalk.core.numbers import plain_decimal
from cladewalk.drawing.canvas import MARGIN, SMALL_TYPE, Canvas
from cladewalk.drawing.geometry import Anchor, Drawing, Label, Point
from cladewalk.drawing.labels.text import plain

AXIS_HEIGHT = 50
NOTE_HEIGHT = 22
AXIS_TITLES: dict[float | None, str] = {None: "node height (half the distance)", 100: "% similarity"}


def footer_height(canvas: Canvas) -> float:
    """The room under the tree. It is the same at every step, so that nothing shifts as the tree grows."""
    if canvas.bare:
        return 0
    if canvas.scene.shape != "heights":
        return NOTE_HEIGHT + MARGIN
    return AXIS_HEIGHT + (NOTE_HEIGHT if min(canvas.plan.lengths) < 0 else 0)


def add_height_axis(drawing: Drawing, canvas: Canvas, left: float, right: float, reach: float) -> None:
    """An axis that runs from `reach` at the left to the tips at the right."""
    similarity, scale = canvas.scene.similarity, (right - left) / reach
    y = drawing.height - footer_height(canvas)

    def written(height: float) -> str:
        return _short(height if similarity is None else round(similarity - height, 12))

    def is_crowded(step: float) -> bool:
        return step * scale < 16 + max(plain(written(step * k), SMALL_TYPE).width for k in (1, 3))

    step = round_numbers(reach / 7)[1]
    while step < reach and is_crowded(step):
        step = round_numbers(step * 1.5)[1]
    drawing.axis.append((complex(left, y), complex(right, y)))
    for tick in range(int(reach / step + 1e-9) + 1):
        foot = complex(right - tick * step * scale, y)
        drawing.grid.append((complex(foot.real, MARGIN), foot))
        drawing.axis.append((foot, foot + 4j))
        _note(drawing, written(tick * step), foot + 15j, "middle")
    title = AXIS_TITLES.get(similarity, "similarity")
    _note(drawing, title, complex((left + right) / 2, y + 37), "middle")
    _explain_zigzag(drawing, canvas, drawing.width / 2, "middle")


def add_scale_bar(drawing: Drawing, canvas: Canvas, scale: float) -> None:
    if canvas.bare:
        return
    start = complex(MARGIN + 4, drawing.height - NOTE_HEIGHT / 2 - 2)
    if canvas.least_length:
        _note(drawing, "short branches stretched", start, "start")
    elif any(canvas.forest.lengths):
        length = round_numbers(min(90, canvas.width / 6) / scale)[0]
        end = start + length * scale
        drawing.axis += [(start, end), (start - 4j, start + 4j), (end - 4j, end + 4j)]
        _note(drawing, _short(length), end + 7, "start")
    _explain_zigzag(drawing, canvas, canvas.width - MARGIN, "end")


def note_omissions(drawing: Drawing) -> None:
    """Say that lengths were left out. A figure has no page around it to do so."""
    if drawing.omits_lengths:
        drawing.height += NOTE_HEIGHT
        at = complex(MARGIN + 4, drawing.height - NOTE_HEIGHT / 2 - 2)
        _note(drawing, "lengths that have no room are left out", at, "start")


def _explain_zigzag(drawing: Drawing, canvas: Canvas, x: float, anchor: Anchor) -> None:
    if min(canvas.forest.lengths) < 0:
        _note(drawing, "zigzag: negative length", complex(x, drawing.height - NOTE_HEIGHT / 2 - 2), anchor)


def _note(drawing: Drawing, words: str, at: Point, anchor: Anchor) -> None:
    text = plain(words, SMALL_TYPE)
    left, _, right, _ = text.box(at, anchor)
    inwards = max(0, 1 - left) - max(0, right + 1 - drawing.width)
    drawing.add(Label("note", text, at + inwards, anchor))


def _short(value: float) -> str:
    text = plain_decimal(value)
    return text if len(text) <= 8 else f"{value:.12g}"


def round_numbers(value: float) -> tuple[float, float]:
    """The nearest of 1, 2, 5, 10, 20 and so on, below and above.

    >>> round_numbers(30)
    (20.0, 50.0)
    """
    power = 10.0 ** math.floor(math.log10(value))
    ladder = [power * digit for digit in (0.5, 1, 2, 5, 10, 20)]
    return max(rung for rung in ladder if rung <= value), min(rung for rung in ladder if rung >= value)
