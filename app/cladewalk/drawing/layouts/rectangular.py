"""Trees with one row a tip: over a height axis, or as a phylogram."""

from cladewalk.drawing.canvas import MARGIN, SMALL_TYPE, THUMBNAIL_TYPE, TIP_GAP, Canvas
from cladewalk.drawing.forest import Forest
from cladewalk.drawing.geometry import LINE_HEIGHT, Drawing, Label
from cladewalk.drawing.labels.annotating import node_text
from cladewalk.drawing.layouts.axes import NOTE_HEIGHT, add_height_axis, add_scale_bar, footer_height

TALLEST_ROW = 96
TIGHTEST_ROW = 24  # the least that a finger can select
SCROLLED_ROW = 30  # still that much when a phone shrinks the picture
ROW_WITH_TEXTS = 40
THUMBNAIL_ROW = 14
THUMBNAIL_NAMES = 0.6  # of its width, since it has no lengths to show


def rectangular(canvas: Canvas) -> Drawing:
    scene, forest, footer = canvas.scene, canvas.forest, footer_height(canvas)
    top = MARGIN / 2 if canvas.bare else MARGIN + NOTE_HEIGHT * (scene.cut is not None)
    row = min(TALLEST_ROW, (canvas.height - footer - top - MARGIN / 2) / forest.tip_count)
    has_texts = scene.node_texts or scene.branch_texts
    tightest = THUMBNAIL_ROW if canvas.bare else ROW_WITH_TEXTS if has_texts else TIGHTEST_ROW
    if overflows := canvas.named and row < tightest:
        row = tightest if canvas.bare else max(tightest, SCROLLED_ROW)
    drawing = Drawing(canvas.width, round(top + row * forest.tip_count + MARGIN / 2 + footer), overflows)

    size = _type_size(canvas, row, overflows)
    lines = min(3, int(row / (size * LINE_HEIGHT + 2)))
    share = THUMBNAIL_NAMES if canvas.bare else 0.45 if lines > 1 else 0.52
    names = canvas.tip_names(size, canvas.width * share, lines)
    # A tip's own text stands between it and its name.
    texts = (node_text(text) for node, text in scene.node_texts.items() if node < forest.tip_count)
    gap = TIP_GAP + max((text.width + MARGIN for text in texts), default=0)
    drawing.width = max(canvas.width, round(gap + max((name.width for name in names), default=0) / 0.7))
    limits = [drawing.width - MARGIN / 2 - gap - name.width for name in names]
    limits = limits or [canvas.width - MARGIN] * forest.tip_count
    # Room for the root's name, for short branches' lengths and for spokes, unless long names need it more.
    left = MARGIN if canvas.bare else min(max(28, min(limits) * 0.2 - 18), canvas.width / 7)
    across = _level_tips if scene.shape == "heights" else _ragged_tips
    xs = across(drawing, canvas, left, limits)

    ys = [top + row * (first + 0.5) for first, _ in forest.spans[: forest.tip_count]]
    for children in forest.children[forest.tip_count :]:
        # A middle child runs straight on, which leaves no kink and lets no two of three share a vertical.
        middle, is_odd = divmod(len(children), 2)
        ys.append(ys[children[middle]] if is_odd else (ys[children[middle - 1]] + ys[children[middle]]) / 2)
    drawing.points = list(map(complex, xs, ys))
    for tip, name in enumerate(names):
        drawing.labels.append(
            Label("tip", name, drawing.points[tip] + gap, "start", tip, canvas.roles.get(tip))
        )
    return drawing


def _type_size(canvas: Canvas, row: float, grown: bool) -> int:
    if canvas.bare:
        return SMALL_TYPE if row >= 17 and not grown else THUMBNAIL_TYPE
    return 18 if row >= 60 and max(map(len, canvas.names)) <= 8 else 16 if row > SCROLLED_ROW else 14


def _level_tips(drawing: Drawing, canvas: Canvas, left: float, limits: list[float]) -> list[float]:
    scene, right = canvas.scene, min(limits)
    tallest = max(*_heights(canvas.plan), scene.reach or 0, scene.cut or 0)
    reach = tallest * 1.04 or scene.similarity or 1
    add_height_axis(drawing, canvas, left, right, reach)
    return [right - (right - left) * height / reach for height in _heights(canvas.forest)]


def _heights(forest: Forest) -> list[float]:
    heights = [0.0] * forest.tip_count
    for first, *_ in forest.children[forest.tip_count :]:
        heights.append(heights[first] + forest.lengths[first])
    return heights


def _ragged_tips(drawing: Drawing, canvas: Canvas, left: float, limits: list[float]) -> list[float]:
    forest, plan = canvas.forest, canvas.plan
    # Where a cluster will end up may be secret. Then all reach equally far.
    reach = max(plan.extents[-1] * 1.25, canvas.scene.reach or 0) or 1
    depths = [0.0] * len(plan.children)
    for parent, node in plan.edges:
        is_loose = plan.loose and parent == plan.root
        depths[node] = reach - plan.extents[node] if is_loose else depths[parent] + abs(plan.lengths[node])

    scales = [(limit - left) / depth for limit, depth in zip(limits, depths, strict=False) if depth]
    scale = min(scales, default=1)
    add_scale_bar(drawing, canvas, scale)
    xs = [left + scale * depth for depth in depths[: len(forest.children)]]
    if forest.loose:
        xs[forest.root] = MARGIN / 2
    return xs
