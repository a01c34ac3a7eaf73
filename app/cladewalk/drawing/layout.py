"""From a scene to a drawing."""

from dataclasses import replace

from cladewalk.drawing.canvas import FEW_TAXA, MANY_TAXA, Canvas, with_even_lengths
from cladewalk.drawing.describing import branch_names, in_words, node_names
from cladewalk.drawing.geometry import Branch, Dot, Drawing, Fork, Line, Point, upward_normal
from cladewalk.drawing.labels.annotating import annotate
from cladewalk.drawing.layouts.axes import add_notes
from cladewalk.drawing.layouts.rectangular import rectangular
from cladewalk.drawing.layouts.unrooted import spokes_cross_branches, unrooted
from cladewalk.drawing.scene import Scene, Shape

WIDTH, HEIGHT = 430, 560  # of the picture beside a step
SHORTEST_SPREAD = 15  # a shorter branch of an unrooted tree can hardly be seen or selected
OVERHANG = 30  # so that even a branch of no length can be selected, by the start of its name
ZIGZAG_STEP, ZIGZAG_SWING = 6, 3
_MOST_ZIGS = 200  # more than fit on any page
_ROOMIER = ((620, 36), (800, 48), (1100, 64))  # widths and row heights to try when labels find no room


def lay_out(scene: Scene, width: float = WIDTH, height: float = HEIGHT, in_full: bool = False) -> Drawing:
    """Fit a scene to a card of this size. With many taxa the drawing grows taller instead, and `overflows`.

    A figure is laid out `in_full`: it grows until every length has room.
    """
    drawing = _draw(Canvas(_measured(scene), width, height, in_full=in_full))
    for wider, row in _ROOMIER if in_full else ():
        if not drawing.omits_labels:
            break
        taller = height * wider / width
        if scene.shape != "unrooted":
            taller = max(height, row * (len(scene.tree.taxa) + 2))
        drawing = _draw(Canvas(_measured(scene), max(width, wider), round(taller), in_full=True))
        drawing.overflows = drawing.height / drawing.width > height / width
    return drawing


def lay_out_thumbnail(scene: Scene, tip_labels: bool) -> Drawing:
    """A small picture with no lengths or axis. It grows only if its tips' names need the room."""
    scene = replace(_measured(scene), number=None, node_names={})
    return _draw(Canvas(scene, 240, 150, bare=True, named=tip_labels))


def clearest_shape(scene: Scene) -> Shape:
    """How to draw an unrooted tree: spread out if that is legible to scale, and otherwise rectangular.

    The finished tree decides, so that the shape is the same in every round.
    """
    tree = scene.tree
    if len(tree.taxa) > FEW_TAXA:
        return "phylogram"
    numbers = {node: str(node + 1) for node in range(len(tree.taxa), len(tree.children))}
    spread = replace(scene, shape="unrooted", joins=None, secret=False, node_names=numbers)
    drawing = _skeleton(canvas := Canvas(_measured(spread), WIDTH, HEIGHT))
    if any(abs(branch.run[1] - branch.run[0]) < SHORTEST_SPREAD for branch in drawing.branches):
        return "phylogram"
    if spokes_cross_branches(tree, drawing.points):
        return "phylogram"
    annotate(drawing, canvas)  # last, since it is most of the work
    led = [label.kind for label in drawing.labels if label.leader]
    return "unrooted" if not drawing.omits_labels and led in ([], ["length"], ["name"]) else "phylogram"


def _measured(scene: Scene) -> Scene:
    return with_even_lengths(scene) if scene.cladogram else scene


def _draw(canvas: Canvas) -> Drawing:
    drawing = _skeleton(canvas)
    drawing.in_words = in_words(canvas)
    annotate(drawing, canvas)
    add_notes(drawing, canvas)
    return drawing


def _skeleton(canvas: Canvas) -> Drawing:
    drawing = (unrooted if canvas.scene.shape == "unrooted" else rectangular)(canvas)
    names = node_names(canvas)
    drawing.forks = [Fork(node, drawing.points[node], names[node]) for node in canvas.forest.forks]
    _add_branches(drawing, canvas, branch_names(canvas, names))
    _add_dots(drawing, canvas)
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
        overhang = OVERHANG if node < forest.tip_count and scene.shape != "unrooted" else 0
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
