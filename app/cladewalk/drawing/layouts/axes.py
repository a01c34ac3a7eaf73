"""What stands under a tree: the height axis or the scale bar, and notes on how to read the picture."""

import math

from cladewalk.core.numbers import plain_decimal
from cladewalk.drawing.canvas import MARGIN, SMALL_TYPE, Canvas
from cladewalk.drawing.geometry import Anchor, Drawing, Label, Point
from cladewalk.drawing.labels.text import plain
from cladewalk.drawing.scene import Scene

AXIS_HEIGHT = 46
SCALE_BAR_HEIGHT = 24
NOTE_HEIGHT = 19


def footer_height(canvas: Canvas) -> float:
    """The room under the tree. It is the same at every step, so that nothing shifts as the tree grows."""
    if canvas.bare:
        return 0
    if canvas.finished:
        return footer_height(canvas.finished)
    scene = canvas.scene
    may_tag_or_omit = bool(scene.number) and (scene.shape != "unrooted" or not canvas.shows_every_label)
    notes = _could_seem_rooted(canvas) + (min(canvas.forest.lengths) < 0) + may_tag_or_omit
    return _scale_height(canvas) + NOTE_HEIGHT * notes


def add_height_axis(drawing: Drawing, canvas: Canvas, left: float, right: float, reach: float) -> None:
    """An axis that runs from `reach` at the left to the tips at the right, and the cut if there is one."""
    if not _scale_height(canvas):
        return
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
        _write(drawing, written(tick * step), foot + 15j, "middle")
    _write(drawing, _axis_title(canvas.scene), complex((left + right) / 2, y + 35), "middle")
    if (cut := canvas.scene.cut) is not None:
        x = right - cut * scale
        drawing.cut.append((complex(x, MARGIN + NOTE_HEIGHT - 4), complex(x, y)))
        _write(drawing, f"cut at {written(cut)}", complex(x, MARGIN + 4), "middle")


def _axis_title(scene: Scene) -> str:
    if scene.similarity is not None:
        return "% similarity" if scene.similarity == 100 else "similarity"
    return "node height (the joining distance)" if scene.full_heights else "node height (half the distance)"


def add_scale_bar(drawing: Drawing, canvas: Canvas, scale: float) -> None:
    if _scale_height(canvas) and any(canvas.forest.lengths):
        start = complex(MARGIN, drawing.height - footer_height(canvas) + SCALE_BAR_HEIGHT / 2)
        length = round_numbers(min(90, canvas.width / 6) / scale)[0]
        end = start + length * scale
        drawing.axis += [(start, end), (start - 4j, start + 4j), (end - 4j, end + 4j)]
        _write(drawing, _short(length), end + 7, "start")


def add_notes(drawing: Drawing, canvas: Canvas) -> None:
    """They are part of the picture, so that they go with it into a slide."""
    has_tags = canvas.scene.shape != "unrooted" and any(label.pointer for label in drawing.lengths.values())
    notes = {
        "No root: the left edge is not an ancestor.": _could_seem_rooted(canvas),
        "A zigzag is a negative length.": min(canvas.forest.lengths) < 0,
        "Labels that have no room are left out.": drawing.omits_labels,
        "Boxed: the length of a short branch.": has_tags and not drawing.omits_labels,
    }
    top = drawing.height - footer_height(canvas) + _scale_height(canvas)
    for note in (note for note, applies in notes.items() if applies and not canvas.bare):
        add_note(drawing, note, top)
        top += NOTE_HEIGHT


def add_note(drawing: Drawing, note: str, top: float) -> None:
    drawing.height = max(drawing.height, top + NOTE_HEIGHT)
    _write(drawing, note, complex(MARGIN, top + NOTE_HEIGHT / 2 - 1), "start")


def _scale_height(canvas: Canvas) -> float:
    if canvas.bare or canvas.scene.cladogram:
        return 0
    return AXIS_HEIGHT if canvas.scene.shape == "heights" else SCALE_BAR_HEIGHT


def _could_seem_rooted(canvas: Canvas) -> bool:
    return canvas.scene.shape != "unrooted" and not canvas.scene.tree.rooted


def _write(drawing: Drawing, words: str, at: Point, anchor: Anchor) -> None:
    text = plain(words, SMALL_TYPE)
    left, _, right, _ = text.box(at, anchor)
    inwards = max(0, 1 - left) - max(0, right + 1 - drawing.width)
    drawing.labels.append(Label("note", text, at + inwards, anchor))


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
