"""A finished picture as plain numbers, in CSS pixels with y pointing down."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.drawing.scene import Role

Point: TypeAlias = complex  # x + yj, so that points add, scale and turn by plain arithmetic
Line: TypeAlias = tuple[Point, ...]
Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
Anchor: TypeAlias = Literal["start", "middle", "end"]
Colour: TypeAlias = Role | Literal["wrong"] | None
Kind: TypeAlias = Literal["tip", "name", "length", "node-text", "branch-text", "note"]
# What lies behind a text: a gap in the lines, an outlined box, or a circle.
Frame: TypeAlias = Literal["gap", "box", "circle"] | None

SMALLEST_TARGET = 28  # still 24 px when a phone shrinks the picture
LENGTH_TYPE = 14
LINE_HEIGHT = 1.25
SHARE_LEFT_OF: dict[Anchor, float] = {"start": 0, "middle": 0.5, "end": 1}


class Text(NamedTuple):
    lines: tuple[str, ...]
    size: int
    width: float  # in the widest font that a reader is likely to have
    full: str | None = None  # the taxon's own name, where `lines` has its short one

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT

    def drop(self, row: int = 0) -> float:
        """How far below the middle of the text a line's baseline stands."""
        return self.size * (0.35 - (len(self.lines) - 1) * LINE_HEIGHT / 2 + row * LINE_HEIGHT)

    def box(self, at: Point, anchor: Anchor) -> Box:
        left, half = at.real - self.width * SHARE_LEFT_OF[anchor], self.height / 2
        return left, at.imag - half, left + self.width, at.imag + half


class Label(NamedTuple):
    kind: Kind
    text: Text
    at: Point  # halfway up the text
    anchor: Anchor
    node: int | None = None
    role: Colour = None
    frame: Frame = None
    pointer: Line = ()  # from what it labels to its edge, if it stands apart

    @property
    def box(self) -> Box:
        return self.text.box(self.at, self.anchor)

    @property
    def baseline(self) -> tuple[int, int]:
        """Where its first line is anchored, in whole pixels."""
        return round(self.at.real), round(self.at.imag + self.text.drop())

    @property
    def corners(self) -> list[int]:
        """Its box in whole pixels."""
        return list(map(round, self.box))

    @property
    def wedge(self) -> Line:
        """The outline of its pointer."""
        point, base = self.pointer
        half = upward_normal(base - point) * 3.5
        return base + half, point, base - half


class Branch(NamedTuple):
    node: int  # the branch is the one above this node
    line: Line  # from the parent to the node
    run: Line  # the two ends of the part that stands for its length
    built: bool  # otherwise a spoke of the star, whose length means nothing
    role: Colour
    lit: bool
    name: str  # for screen readers
    overhang: float = 0  # how far to the right of its node it can be pointed at

    def target(self, length: Label | None) -> list[Line]:
        """Where it can be pointed at. A short one lends itself the room around its written length."""
        (start, end), lines = self.run, [(*self.line[:-1], self.line[-1] + self.overhang)]
        if length and (length.pointer or abs(end - start) < SMALLEST_TARGET):
            lines.append(((start + end) / 2, length.at))
        return lines


class Dot(NamedTuple):
    kind: Literal["tip", "node", "hub", "ring"]  # a ring marks a cluster that is about to be joined
    at: Point
    radius: float
    node: int | None = None
    role: Colour = None

    @property
    def centre(self) -> tuple[int, int]:
        return round(self.at.real), round(self.at.imag)


class Fork(NamedTuple):
    node: int
    at: Point
    name: str


@dataclass
class Drawing:
    width: float
    height: float
    overflows: bool = False  # taller than was asked for, so it should be scrolled rather than shrunk
    is_tight: bool = False  # its rows are too close for a finger, unless it is enlarged
    omits_labels: bool = False  # some found no room
    in_words: str = ""  # the branching, for screen readers
    points: list[Point] = field(default_factory=list)  # by node
    branches: list[Branch] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    grid: list[Line] = field(default_factory=list)
    axis: list[Line] = field(default_factory=list)  # or the scale bar
    cut: list[Line] = field(default_factory=list)
    trunk: list[Line] = field(default_factory=list)  # the vertical that unresolved rows hang from
    ends: list[Line] = field(default_factory=list)  # a dot at each tip, as a line of no length

    @property
    def lengths(self) -> dict[int | None, Label]:
        """The written lengths, by node."""
        return {label.node: label for label in self.labels if label.kind == "length"}

    @property
    def lettering(self) -> list[tuple[Kind, int, list[tuple[Label | None, Branch | None]]]]:
        """The labels by kind and size. Every built branch comes last, with its length if that is written."""
        groups: dict[tuple[Kind, int], list[tuple[Label | None, Branch | None]]] = {}
        for label in self.labels:
            if label.kind != "length":
                groups.setdefault((label.kind, label.text.size), []).append((label, None))
        lengths = self.lengths
        groups["length", LENGTH_TYPE] = [
            (lengths.get(each.node), each) for each in self.branches if each.built
        ]
        return [(*style, labels) for style, labels in groups.items() if labels]

    @property
    def strokes(self) -> dict[tuple[str, Colour], list[Line]]:
        """All lines from back to front, by kind and colour, so that each set is drawn at once."""
        lit = [branch.line for branch in self.branches if branch.lit]
        strokes: dict[tuple[str, Colour], list[Line]] = {
            ("grid", None): self.grid,
            ("axis", None): self.axis,
            ("lit", None): lit,
            ("cut", None): self.cut,
            ("spoke", None): [*self.trunk],
            ("limb", None): [],
            ("ends", None): self.ends,
        }
        for branch in self.branches:
            strokes.setdefault(("limb" if branch.built else "spoke", branch.role), []).append(branch.line)
        return {style: lines for style, lines in strokes.items() if lines}


def distance(point: Point, start: Point, end: Point) -> float:
    """From a point to the nearest point of a segment."""
    share = ((point - start) / (end - start)).real if start != end else 0
    return abs(start + (end - start) * min(max(share, 0), 1) - point)


def cross(one: Line, other: Line) -> bool:
    """Whether two segments pass through each other. Touching is not enough."""

    def parts(segment: Line, ends: Line) -> bool:
        first, second = (((segment[1] - segment[0]).conjugate() * (end - segment[0])).imag for end in ends)
        return first * second < -1e-6

    return parts(one, other) and parts(other, one)


def upward_normal(run: Point) -> Point:
    normal = run / abs(run) * 1j if run else -1j
    return -normal if normal.imag > 0 else normal


def path_data(lines: Iterable[Line]) -> str:
    """The `d` of an SVG path, in whole pixels and relative moves, which keeps 500 taxa small.

    >>> path_data([(10 + 10j, 10 + 30j, 50 + 30j), (50 + 30j, 45.2 + 20j)])
    'm10 10v20h40m0 0l-5-10'
    """
    steps: list[str] = []
    x = y = 0
    for line in lines:
        is_start = True
        for point in line:
            dx, dy = round(point.real) - x, round(point.imag) - y
            x, y = x + dx, y + dy
            if is_start:
                steps.append(f"m{dx} {dy}")
            else:
                steps.append(f"l{dx} {dy}" if dx and dy else f"v{dy}" if dy else f"h{dx}")
            is_start = False
    return "".join(steps).replace(" -", "-")
