"""From a scene to a drawing."""

from dataclasses import replace

from cladewalk.drawing.canvas import MANY_TAXA, Canvas
from cladewalk.drawing.forest import forest_of
from cladewalk.drawing.geometry import Branch, Dot, Drawing, Fork, Line, Point
from cladewalk.drawing.labels.annotating import annotate
from cladewalk.drawing.labels.candidates import upward_normal
from cladewalk.drawing.layouts.rectangular import rectangular
from cladewalk.drawing.layouts.unrooted import unrooted
from cladewalk.drawing.scene import Scene

ZIGZAG_STEP, ZIGZAG_SWING = 6, 3


def lay_out(scene: Scene, width: float = 440, height: float = 540) -> Drawing:
    """Fit a scene to a card of this size. With many taxa the drawing grows instead, and `overflows`."""
    return _draw(_canvas(scene, width, height))


def lay_out_thumbnail(scene: Scene, tip_labels: bool) -> Drawing:
    """A small picture with no lengths or axis. It grows only if its tips' names need the room."""
    canvas = _canvas(replace(scene, number=None, node_names={}), 240, 150)
    return _draw(replace(canvas, bare=True, named=tip_labels))


def _canvas(scene: Scene, width: float, height: float) -> Canvas:
    forest = forest_of(scene.tree, scene.joins, scene.secret)
    plan = forest_of(scene.tree) if forest.loose and not scene.secret else forest
    return Canvas(scene, width, height, forest, plan)


def _draw(canvas: Canvas) -> Drawing:
    drawing, points = (unrooted if canvas.scene.shape == "unrooted" else rectangular)(canvas)
    names = _node_names(canvas)
    runs = _add_branches(drawing, canvas, points, names)
    drawing.forks = [Fork(node, points[node], names[node]) for node in canvas.forest.forks]
    if canvas.scene.shape == "unrooted":  # its branches have no upright part by which to select them
        drawing.fork_radius = 8
    _add_dots(drawing, canvas, points)
    annotate(drawing, canvas, points, runs)
    return drawing


def _node_names(canvas: Canvas) -> list[str]:
    """What a screen reader calls each node."""
    forest, taxa = canvas.forest, canvas.scene.tree.taxa
    names = list(taxa)
    for node in forest.forks:
        first, last = forest.spans[node]
        if forest.tip_count > MANY_TAXA:
            name = f"Node {node + 1}"
        elif last - first < 4:
            name = " + ".join(taxa[tip] for tip in forest.order[first : last + 1])
        else:
            name = f"{taxa[forest.order[first]]} and {last - first} others"
        names.append(canvas.scene.node_names.get(node, name))
    return names


def _add_branches(drawing: Drawing, canvas: Canvas, points: list[Point], names: list[str]) -> dict[int, Line]:
    """Add the branches and spokes, and return the part of each branch that stands for its length."""
    scene, forest = canvas.scene, canvas.forest
    hub = forest.root if forest.loose else None
    spelled_out = forest.tip_count <= MANY_TAXA
    runs: dict[int, Line] = {}
    for parent, node in forest.edges:
        built, length, start, end = parent != hub, forest.lengths[node], points[parent], points[node]
        if not built and scene.shape == "heights":
            continue
        corner = start if scene.shape == "unrooted" else complex(start.real, end.imag)
        line = _zigzag(corner, end) if length < 0 else (corner, end)
        name = names[node]
        if built:
            runs[node] = corner, end
            line = line if corner == start else (start, *line)
            if spelled_out:
                name = f"Branch to {name}"
                if scene.number:
                    name += f", length {scene.number(length)}".replace("-", "−")
        drawing.branches.append(Branch(node, line, built, scene.roles.get(node), node in scene.lit, name))
    if forest.loose and scene.shape == "phylogram":
        ends = points[forest.loose[0]], points[forest.loose[-1]]
        drawing.trunk.append(tuple(complex(points[forest.root].real, end.imag) for end in ends))
    return runs


def _zigzag(start: Point, end: Point) -> Line:
    """A negative branch. It is drawn like a squeezed spring, as running backwards would hide it."""
    run = end - start
    swing, count = upward_normal(run) * ZIGZAG_SWING, max(2, round(abs(run) / ZIGZAG_STEP))
    return start, *(start + run * (step + 0.5) / count + swing * (-1) ** step for step in range(count)), end


def _add_dots(drawing: Drawing, canvas: Canvas, points: list[Point]) -> None:
    scene, forest = canvas.scene, canvas.forest
    radius = 2.5 if canvas.bare or forest.tip_count > 12 else 3.5
    if forest.tip_count <= (12 if canvas.bare else MANY_TAXA):
        drawing.dots += [Dot("tip", points[tip], radius, scene.roles.get(tip)) for tip in forest.order]
    if forest.loose and scene.shape == "unrooted":
        drawing.dots.append(Dot("hub", points[forest.root], radius * 2))
    for node in forest.forks:
        role = scene.roles.get(node)
        if role or (node in scene.node_names and forest.tip_count <= MANY_TAXA):
            drawing.dots.append(Dot("node", points[node], 6.5 if role == "new" else radius, role))
    if scene.shape == "heights":  # no branch above these clusters can show their role yet
        waiting = [node for node in forest.loose if scene.roles.get(node, "new") != "new"]
        drawing.dots += [Dot("ring", points[node], 7.5, scene.roles[node]) for node in waiting]
