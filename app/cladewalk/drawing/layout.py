"""From a scene to a drawing."""

from dataclasses import replace

from cladewalk.drawing.canvas import FEW_TAXA, MANY_TAXA, Canvas, with_even_lengths
from cladewalk.drawing.describing import branch_names, in_words, node_names
from cladewalk.drawing.geometry import SMALLEST_TARGET, Branch, Dot, Drawing, Fork, Line, Point, upward_normal
from cladewalk.drawing.labels.around import label_around
from cladewalk.drawing.labels.in_rows import label_rows
from cladewalk.drawing.layouts.axes import add_notes
from cladewalk.drawing.layouts.rectangular import rectangular
from cladewalk.drawing.layouts.unrooted import spokes_cross_branches, unrooted
from cladewalk.drawing.scene import Scene, Shape

WIDTH, HEIGHT = 430, 560  # of the picture beside a step
MOST_SPREAD = 8  # taxa
OVERHANG = 36  # so that even a branch of no length can be selected, to the right of its node
ZIGZAG_STEP, ZIGZAG_SWING = 6, 3
_MOST_ZIGS = 200  # more than fit on any page


def lay_out(scene: Scene, width: float = WIDTH, height: float = HEIGHT, in_full: bool = False) -> Drawing:
    """Fit a scene to a card of this size. With many taxa the drawing grows taller instead, and `overflows`.

    A figure is laid out `in_full`: it has every length, however many taxa there are.
    """
    return _draw(Canvas(_measured(scene), width, height, in_full=in_full))


def lay_out_thumbnail(scene: Scene, tip_labels: bool) -> Drawing:
    """A small picture with no lengths or axis. It grows only if its tips' names need the room."""
    scene = replace(_measured(scene), number=None, node_names={})
    return _draw(Canvas(scene, 240, 150, bare=True, named=tip_labels))


def clearest_shape(scene: Scene) -> Shape:
    """How to draw an unrooted tree: spread out if that is legible to scale, and otherwise rectangular.

    The finished tree decides, so that the shape is the same in every round.
    """
    count, canvas = len(scene.tree.taxa), Canvas(scene, WIDTH, HEIGHT)
    if count > MOST_SPREAD:
        return "phylogram"
    forest = canvas.forest
    longest_path = max(
        sum(sorted(forest.extents[child] + abs(forest.lengths[child]) for child in children)[-2:])
        for children in forest.children[count:]
    )
    # Each branch as it would be drawn, in letters of its own label.
    scale = (WIDTH - 4 * max(map(len, canvas.names))) / (longest_path or 1)
    drawn = [(abs(forest.lengths[node]) * scale, len(canvas.length(node))) for node in range(forest.root)]
    cramped = [length for length, letters in drawn if length < 10 + 6 * letters]
    is_legible = len(cramped) <= (count <= 6) and min(cramped, default=WIDTH) >= 12
    return "unrooted" if is_legible and not spokes_cross_branches(canvas) else "phylogram"


def _measured(scene: Scene) -> Scene:
    return with_even_lengths(scene) if scene.cladogram else scene


def _draw(canvas: Canvas) -> Drawing:
    is_spread = canvas.scene.shape == "unrooted"
    drawing = (unrooted if is_spread else rectangular)(canvas)
    names = node_names(canvas)
    drawing.in_words = in_words(canvas)
    drawing.forks = [Fork(node, drawing.points[node], names[node]) for node in canvas.forest.forks]
    _add_branches(drawing, canvas, branch_names(canvas, names))
    _add_dots(drawing, canvas)
    (label_around if is_spread else label_rows)(drawing, canvas)
    add_notes(drawing, canvas)
    return drawing


def _add_branches(drawing: Drawing, canvas: Canvas, names: list[str]) -> None:
    scene, forest, points = canvas.scene, canvas.forest, drawing.points
    for parent, node in forest.edges:
        built, start, end = not forest.loose or parent != forest.root, points[parent], points[node]
        if not built and scene.shape == "heights":
            continue
        corner = start if scene.shape == "unrooted" else complex(start.real, end.imag)
        line = _zigzag(corner, end) if forest.lengths[node] < 0 else (corner, end)
        if built and corner != start:
            line = (start, *line)
        role, lit = canvas.roles.get(node), node in scene.lit
        is_hard_to_hit = node < forest.tip_count or abs(end - corner) < SMALLEST_TARGET
        overhang = OVERHANG if is_hard_to_hit and scene.shape != "unrooted" else 0
        drawing.branches.append(Branch(node, line, (corner, end), built, role, lit, names[node], overhang))
    if forest.loose and scene.shape == "phylogram":
        ends = points[forest.loose[0]], points[forest.loose[-1]]
        drawing.trunk.append(tuple(complex(points[forest.root].real, end.imag) for end in ends))


def _zigzag(start: Point, end: Point) -> Line:
    """A negative branch. It is drawn like a squeezed spring, as running backwards would hide it."""
    run = end - start
    swing, count = upward_normal(run) * ZIGZAG_SWING, min(max(2, round(abs(run) / ZIGZAG_STEP)), _MOST_ZIGS)
    return start, *(start + run * (step + 0.5) / count + swing * (-1) ** step for step in range(count)), end


def _add_dots(drawing: Drawing, canvas: Canvas) -> None:
    scene, forest, points, roles = canvas.scene, canvas.forest, drawing.points, canvas.roles
    radius = 2.5 if canvas.bare or forest.tip_count > FEW_TAXA else 3.5
    if forest.tip_count <= (FEW_TAXA if canvas.bare else MANY_TAXA):
        drawing.dots += [Dot("tip", points[tip], radius, tip, roles.get(tip)) for tip in forest.order]
    if forest.loose and scene.shape == "unrooted":
        drawing.dots.append(Dot("hub", points[forest.root], radius * 2))
    for node in forest.forks:
        role = roles.get(node)
        if role or node in scene.node_names or node in scene.node_texts:
            drawing.dots.append(Dot("node", points[node], 6 if role == "new" else radius - 0.5, node, role))
    if scene.shape == "heights":  # no branch above these clusters can show their role yet
        waiting = [node for node in forest.loose if scene.roles.get(node, "new") != "new"]
        drawing.dots += [Dot("ring", points[node], 7.5, node, roles[node]) for node in waiting]
