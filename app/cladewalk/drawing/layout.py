"""From a scene to a drawing."""

from dataclasses import replace

from cladewalk.drawing.canvas import FEW_TAXA, MANY_TAXA, MARGIN, Canvas, with_even_lengths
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
SHORTEST_SPREAD = 12  # a shorter branch can hardly be seen among the others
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
    drawing = _draw(Canvas(scene, 240, 150, bare=True, named=tip_labels))
    if any(label.pointer for label in drawing.labels if label.kind == "tip"):  # it would pass for a branch
        return lay_out_thumbnail(replace(scene, shape="phylogram"), tip_labels)
    return drawing


def clearest_shape(scene: Scene) -> Shape:
    """How to draw an unrooted tree: spread out if that is legible to scale, and otherwise rectangular.

    The finished tree decides, so that the shape is the same in every round.
    """
    if len(scene.tree.taxa) > MOST_SPREAD:
        return "phylogram"
    canvas = Canvas(_measured(replace(scene, shape="unrooted", joins=None, secret=False)), WIDTH, HEIGHT)
    if spokes_cross_branches(canvas):
        return "phylogram"
    drawing = _draw(canvas)
    shortest = min(abs(branch.run[1] - branch.run[0]) for branch in drawing.branches)
    pointed = [label.kind for label in drawing.labels if label.pointer]
    is_legible = shortest >= SHORTEST_SPREAD and pointed in ([], ["length"]) and not drawing.omits_labels
    return "unrooted" if is_legible else "phylogram"


def _measured(scene: Scene) -> Scene:
    return with_even_lengths(scene) if scene.cladogram else scene


def _placed(canvas: Canvas) -> tuple[Canvas, Drawing]:
    """The nodes, the tips' names and the scale: those of the finished tree, unless that is secret."""
    scene = canvas.scene
    place = unrooted if scene.shape == "unrooted" else rectangular
    if scene.secret or scene.joins is None:
        return canvas, place(canvas)
    layouts = {} if scene.layouts is None else scene.layouts
    blank = replace(scene, joins=None, node_names={}, roles={}, lit=frozenset(), layouts=None)
    if (whole := replace(canvas, scene=blank)) not in layouts:
        layouts[whole] = whole, place(whole)
    finished, drawing = layouts[whole]
    return replace(canvas, finished=finished), drawing


def _draw(canvas: Canvas) -> Drawing:
    canvas, placed = _placed(canvas)
    is_spread, roles = canvas.scene.shape == "unrooted", canvas.roles
    points = [*placed.points[: canvas.forest.root], placed.points[-1]]
    if canvas.forest.loose and not is_spread:
        points[-1] = MARGIN / 2
    labels = [
        label._replace(role=roles[label.node]) if label.node in roles else label for label in placed.labels
    ]
    drawing = replace(placed, points=points, labels=labels, branches=[], dots=[], trunk=[])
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
    if forest.tip_count <= (FEW_TAXA if canvas.bare else MANY_TAXA):
        drawing.ends = [(point, point) for point in points[: forest.tip_count]]
    drawing.dots += [Dot("tip", points[tip], 3.5, tip, roles[tip]) for tip in roles if tip < forest.tip_count]
    if forest.loose and scene.shape == "unrooted":
        drawing.dots.append(Dot("hub", points[forest.root], 6))
    for node in forest.forks:
        role = roles.get(node)
        if role or node in scene.node_names or node in scene.node_texts:
            drawing.dots.append(Dot("node", points[node], 6 if role == "new" else 3, node, role))
    if scene.shape == "heights":  # no branch above these clusters can show their role yet
        waiting = [node for node in forest.loose if scene.roles.get(node, "new") != "new"]
        drawing.dots += [Dot("ring", points[node], 7.5, node, roles[node]) for node in waiting]
