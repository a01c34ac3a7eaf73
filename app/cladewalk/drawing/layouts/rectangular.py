"""Trees with one row a tip: over a height axis, or as a phylogram."""

import math

from cladewalk.drawing.canvas import MARGIN, SMALL_TYPE, THUMBNAIL_TYPE, TIP_GAP, Canvas
from cladewalk.drawing.geometry import LINE_HEIGHT, SMALLEST_TARGET, Drawing, Label
from cladewalk.drawing.labels.annotating import node_text, padded
from cladewalk.drawing.labels.in_rows import POINTER, SHORTEST_LABELLED, STUBS
from cladewalk.drawing.layouts.axes import NOTE_HEIGHT, add_height_axis, add_scale_bar, footer_height

LANE = 20  # the height of what a fork has beside it
FORK_NAME = 72  # the width of "Node 12"
_SQUEEZE = 0.92  # a picture that is only a little too tall is shrunk, and not scrolled
TALLEST_ROW = 96
TIGHTEST_ROW = 22
SCROLLED_ROW = 30  # a finger can select it when a phone shrinks the picture
ROW_WITH_LANES = 38
THUMBNAIL_ROW = 14
THUMBNAIL_NAMES = 0.6  # of its width, since it has no lengths to show


def rectangular(canvas: Canvas) -> Drawing:
    scene, forest, footer = canvas.scene, canvas.forest, footer_height(canvas)
    top = MARGIN / 2 if canvas.bare else MARGIN + NOTE_HEIGHT * (scene.cut is not None)
    row = min(TALLEST_ROW, (canvas.height - footer - top - MARGIN / 2) / forest.tip_count)
    needs_lanes = scene.node_texts or scene.branch_texts or (scene.number and canvas.shows_every_label)
    tightest = THUMBNAIL_ROW if canvas.bare else ROW_WITH_LANES if needs_lanes else TIGHTEST_ROW
    if overflows := canvas.named and row < tightest * _SQUEEZE:
        row = 0 if canvas.bare else SCROLLED_ROW
    row = max(row, tightest * canvas.named)
    height = round(top + row * forest.tip_count + MARGIN / 2 + footer)
    drawing = Drawing(canvas.width, height, overflows, is_tight=row < SMALLEST_TARGET)

    size = _type_size(canvas, row, overflows)
    lines = min(3, int((row - (2 if canvas.bare else LANE)) / (size * LINE_HEIGHT)))
    share = THUMBNAIL_NAMES if canvas.bare else 0.45 if lines > 1 else 0.52
    names = canvas.tip_names(size, canvas.width * share, max(1, lines))
    # A tip's own text stands between it and its name.
    texts = (node_text(text) for node, text in scene.node_texts.items() if node < forest.tip_count)
    gap = TIP_GAP + max((text.width + MARGIN for text in texts), default=0)
    drawing.width = max(canvas.width, round(gap + max((name.width for name in names), default=0) / 0.7))
    limits = [drawing.width - MARGIN / 2 - gap - name.width for name in names]
    xs = _across(drawing, canvas, limits or [canvas.width - MARGIN] * forest.tip_count)

    ys = [top + row * (first + 0.5) for first, _ in forest.spans[: forest.tip_count]]
    for children in forest.children[forest.tip_count :]:
        first, _ = forest.spans[children[len(children) // 2]]
        ys.append(top + row * first if len(children) > 1 else ys[children[0]])
    drawing.points = list(map(complex, xs, ys))
    for tip, name in enumerate(names):
        drawing.labels.append(Label("tip", name, drawing.points[tip] + gap, "start", tip))
    return drawing


def _type_size(canvas: Canvas, row: float, grown: bool) -> int:
    if canvas.bare:
        return SMALL_TYPE if row >= 17 and not grown else THUMBNAIL_TYPE
    return (
        18 if row >= 60 and max(map(len, canvas.names)) <= 8 else 16 if row >= LANE + 16 * LINE_HEIGHT else 14
    )


def _across(drawing: Drawing, canvas: Canvas, limits: list[float]) -> list[float]:
    """How far from the left each node stands. No tip may pass its limit."""
    is_level = canvas.scene.shape == "heights"
    left = MARGIN if canvas.bare else 2 * MARGIN
    depths, reach = _under_axis(canvas) if is_level else _from_root(canvas)
    scales = [(limit - left) / depth for limit, depth in zip(limits, depths, strict=False) if depth]
    scale = min(scales, default=1)
    if canvas.scene.number and canvas.shows_every_label:
        limits = limits + [drawing.width - FORK_NAME - MARGIN] * (len(depths) - len(limits))
        scale = _leaving_room_for_tags(canvas, scale, depths, [limit - left for limit in limits])
    xs = [left + scale * depth for depth in depths]
    if is_level:
        add_height_axis(drawing, canvas, left, xs[0], reach)
    else:
        add_scale_bar(drawing, canvas, scale)
    return xs


def _under_axis(canvas: Canvas) -> tuple[list[float], float]:
    """Each node's depth from the left edge, and the span of the axis."""
    scene, forest = canvas.scene, canvas.forest
    heights = [0.0] * forest.tip_count
    for first, *_ in forest.children[forest.tip_count :]:
        heights.append(heights[first] + forest.lengths[first])
    reach = max(*heights, scene.reach or 0, scene.cut or 0) * 1.02 or scene.similarity or 1
    return [reach - height for height in heights], reach


def _from_root(canvas: Canvas) -> tuple[list[float], float]:
    forest = canvas.forest
    # Where a cluster will end up may be secret. Then all reach equally far.
    reach = max(forest.extents[-1] * 1.25, canvas.scene.reach or 0) or 1
    depths = [0.0] * len(forest.children)
    for parent, node in forest.edges:
        is_loose = forest.loose and parent == forest.root
        depths[node] = (
            reach - forest.extents[node] if is_loose else depths[parent] + abs(forest.lengths[node])
        )
    return depths, reach


def _leaving_room_for_tags(canvas: Canvas, scale: float, depths: list[float], rooms: list[float]) -> float:
    """Lower the scale until each branch holds its length or has room for a tag, but by no more than half."""
    forest, least = canvas.forest, scale / 2
    needs = []  # the scale under which a branch has a tag, and that at which the tag fits
    for node in range(forest.root):
        if node not in forest.loose:
            text, length = canvas.lengths(node), abs(forest.lengths[node])
            fitting = (rooms[node] - padded(text).width - POINTER) / (depths[node] or 1)
            needs.append(
                (max(text.width + STUBS, SHORTEST_LABELLED) / length if length else math.inf, fitting)
            )
    for tagged_under, fitting in sorted(needs, reverse=True):
        if scale < tagged_under:
            scale = min(scale, fitting)
    return max(scale, least)
