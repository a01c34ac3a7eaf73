"""Trees with one row a tip: over a height axis, or as a phylogram."""

from cladewalk.drawing.canvas import FEW_TAXA, MARGIN, SMALL_TYPE, THUMBNAIL_TYPE, TIP_GAP, Canvas, Skeleton
from cladewalk.drawing.forest import Forest
from cladewalk.drawing.geometry import LINE_HEIGHT, Drawing, Label
from cladewalk.drawing.layouts.axes import add_height_axis, add_scale_bar, footer_height

TALLEST_ROW = 96
SCROLLED_ROW = 23  # leaves room for a length between two branches
THUMBNAIL_NAMES = 0.55  # of its width, since it has no lengths to show


def rectangular(canvas: Canvas) -> Skeleton:
    forest, footer = canvas.forest, footer_height(canvas)
    top = MARGIN / 2 if canvas.bare else MARGIN * 1.5
    row = min(TALLEST_ROW, (canvas.height - footer - top - MARGIN / 2) / forest.tip_count)
    tightest = _tightest_thumbnail_row(canvas) if canvas.bare else 18
    if overflows := canvas.named and row < tightest:
        row = tightest if canvas.bare else SCROLLED_ROW
    drawing = Drawing(canvas.width, round(top + row * forest.tip_count + MARGIN / 2 + footer), overflows)

    size = _type_size(canvas, row, overflows)
    lines = min(3, int(row / (size * LINE_HEIGHT + 2)))
    share = THUMBNAIL_NAMES if canvas.bare else 0.41 if lines > 1 else 0.45
    names = canvas.tip_names(size, canvas.width * share, lines)
    limits = [canvas.width - MARGIN - TIP_GAP - name.width for name in names]
    limits = limits or [canvas.width - MARGIN] * forest.tip_count
    # Room for the root's name, for short branches' lengths and for spokes, unless long names need it more.
    left = MARGIN if canvas.bare else max(28, min(limits) * 0.2 - 22)
    across = _level_tips if canvas.scene.shape == "heights" else _ragged_tips
    xs = across(drawing, canvas, left, limits)

    ys = [top + row * (first + 0.5) for first, _ in forest.spans[: forest.tip_count]]
    for children in forest.children[forest.tip_count :]:
        # Of three children the middle one runs straight on, so that no two branches share a vertical.
        ys.append(ys[children[1]] if len(children) == 3 else (ys[children[0]] + ys[children[-1]]) / 2)
    points = list(map(complex, xs, ys))
    for tip, name in enumerate(names):
        drawing.add(Label("tip", name, points[tip] + TIP_GAP, "start", tip, canvas.scene.roles.get(tip)))
    return Skeleton(drawing, points)


def _tightest_thumbnail_row(canvas: Canvas) -> float:
    """A few long names get two lines rather than lose their middles."""
    if canvas.forest.tip_count > FEW_TAXA:
        return 14
    names = canvas.tip_names(THUMBNAIL_TYPE, canvas.width * THUMBNAIL_NAMES, 1)
    return 32 if any(name.full for name in names) else 14


def _type_size(canvas: Canvas, row: float, grown: bool) -> int:
    if canvas.bare:
        return SMALL_TYPE if row >= 17 and not grown else THUMBNAIL_TYPE
    return 16 if row >= 30 else 14


def _level_tips(drawing: Drawing, canvas: Canvas, left: float, limits: list[float]) -> list[float]:
    right = min(limits)
    tallest = max(*_heights(canvas.plan), canvas.scene.reach or 0)
    reach = tallest * 1.04 or canvas.scene.similarity or 1
    if not canvas.bare:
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
