"""A drawing as SVG for a page, styled by tree.css. The markup is terse, as a tree may have 1,000 branches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from markupsafe import Markup, escape

from cladewalk.drawing.geometry import Anchor, Drawing, Label, Line, Point
from cladewalk.drawing.scene import Role

Href: TypeAlias = Callable[[int], str | None]  # the address that a node's branch or fork links to, if any


def tree_svg(
    drawing: Drawing, description: str, branch_href: Href | None = None, node_href: Href | None = None
) -> Markup:
    parts = [
        _path("grid", drawing.grid),
        _path("axis", drawing.axis),
        *_picture(drawing),
        *_lengths_and_links(drawing, branch_href),
        *(_fork_links(drawing, node_href) if node_href else ()),
    ]
    classes = "tree" + " overflows" * drawing.overflows + " wide" * drawing.wide
    return _svg(drawing, classes, "group" if branch_href or node_href else "img", description, parts)


def thumbnail_svg(drawing: Drawing, description: str) -> Markup:
    return _svg(drawing, "tree thumbnail", "img", description, _picture(drawing))


def _svg(drawing: Drawing, classes: str, role: str, description: str, parts: Iterable[str]) -> Markup:
    width, height = drawing.width, drawing.height
    return Markup(
        f'<svg class="{classes}" viewBox="0 0 {width} {height}" width="{width}" height="{height}" '
        f'role="{role}" aria-label="{escape(description)}">{"".join(parts)}</svg>'
    )


def _picture(drawing: Drawing) -> Iterator[str]:
    yield _path("lit", [branch.line for branch in drawing.branches if branch.lit])
    for role, leaders in drawing.leaders.items():
        yield _path(_in_role("leaders", role), leaders)
    yield _path("spoke", drawing.plain_lines(built=False))
    yield _path("limb", drawing.plain_lines(built=True))
    for branch in drawing.branches:
        if branch.role:
            yield _path(_in_role("limb" if branch.built else "spoke", branch.role), [branch.line])
            if branch.built:
                yield f'<path class="veil" pathLength="1" d="{path_data([branch.line])}"/>'
    for dot, at, radius, role in drawing.dots:
        yield f'<circle class="{_in_role(f"{dot}-dot", role)}" {_circle(at, radius)}/>'

    groups: dict[tuple[str, int, Anchor], list[str]] = {}
    for label in drawing.labels:
        if label.kind != "length":
            groups.setdefault((label.kind, label.text.size, label.anchor), []).append(_caption(label))
    for (kind, size, anchor), texts in groups.items():
        yield f'<g class="{kind}-labels" font-size="{size}" text-anchor="{anchor}">{"".join(texts)}</g>'


def _caption(label: Label) -> str:
    first, *others = lines = label.text.lines
    title = f"<title>{escape(label.text.full)}</title>" if label.text.full else ""
    content = f"{title}{escape(first)}"
    for line in others:
        x = 0 if label.angle else round(label.at.real)
        content += f' <tspan x="{x}" dy="{label.text.height / len(lines)}">{escape(line)}</tspan>'
    role = f' class="as-{label.role}"' if label.role else ""
    node = f' data-node="{label.node}"' if label.kind == "tip" else ""
    return f"<text {_position(label)}{role}{node}>{content}</text>"


def _lengths_and_links(drawing: Drawing, href: Href | None) -> Iterator[str]:
    """A link repeats its branch as a wide clear stroke, which is both its hit area and its halo."""
    lengths = drawing.lengths
    for node, line, built, role, lit, name in drawing.branches:
        if not built:
            continue
        text = ""
        if label := lengths.get(node):
            text = (
                f'<text class="{_in_role("length", role)}{" is-lit" * lit}" {_position(label)} '
                f'font-size="{label.text.size}" text-anchor="{label.anchor}">'
                f"{escape(label.text.lines[0])}</text>"
            )
        address = href(node) if href else None
        if address is None:
            yield text
        else:
            yield _link("branch", node, address, name, f'<path d="{path_data([line])}"/>{text}')


def _fork_links(drawing: Drawing, href: Href) -> Iterator[str]:
    for node, at, name in drawing.forks:
        if (address := href(node)) is not None:
            circles = f"<circle {_circle(at, drawing.fork_radius)}/><circle {_circle(at, 5.5)}/>"
            yield _link("fork", node, address, f"Rotate {name}", circles)


def _link(kind: str, node: int, address: str, name: str, content: str) -> str:
    attributes = f'class="{kind}" id="{kind}-{node}" href="{escape(address)}" aria-label="{escape(name)}"'
    return f"<a {attributes}>{content}</a>"


def _in_role(name: str, role: Role | None) -> str:
    return f"{name} as-{role}" if role else name


def _circle(at: Point, radius: float) -> str:
    return f'cx="{round(at.real)}" cy="{round(at.imag)}" r="{radius}"'


def _position(label: Label) -> str:
    """The attributes that place the first line."""
    if not label.angle:
        return f'x="{round(label.at.real)}" y="{round(label.at.imag + label.text.drop())}"'
    turn = 1j ** (label.angle / 90)
    start = label.at + 1j * turn * label.text.drop()
    pivot = start / (1 - turn)  # turning about this point also carries the origin to `start`
    return f'transform="rotate({label.angle} {round(pivot.real)} {round(pivot.imag)})"'


def _path(classes: str, lines: Sequence[Line]) -> str:
    return f'<path class="{classes}" d="{path_data(lines)}"/>' if lines else ""


def path_data(lines: Iterable[Line]) -> str:
    """In whole pixels and relative moves, which keeps 500 taxa small.

    >>> path_data([(10 + 10j, 10 + 30j, 50 + 30j), (50 + 30j, 45.2 + 20j)])
    'm10 10v20h40l-5-10'
    """
    steps: list[str] = []
    x = y = 0
    for line in lines:
        command = "m"
        for point in line:
            dx, dy = round(point.real) - x, round(point.imag) - y
            x, y = x + dx, y + dy
            if command == "l" and not (dx and dy):
                steps.append(f"v{dy}" if dy else f"h{dx}")
            elif dx or dy or not steps:
                steps.append(f"{command}{dx} {dy}")
            command = "l"
    return "".join(steps).replace(" -", "-")
