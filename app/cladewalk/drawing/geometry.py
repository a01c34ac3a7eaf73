"""A finished picture as plain numbers, in CSS pixels with y pointing down."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.drawing.scene import Role

Point: TypeAlias = complex  # x + yj, so that points add, scale and turn by plain arithmetic
Line: TypeAlias = tuple[Point, ...]
Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom
Anchor: TypeAlias = Literal["start", "middle", "end"]

LINE_HEIGHT = 1.25
SHARE_LEFT_OF: dict[Anchor, float] = {"start": 0, "middle": 0.5, "end": 1}


class Text(NamedTuple):
    lines: tuple[str, ...]
    size: int
    width: float  # in the widest font that a reader is likely to have
    full: str | None = None  # the whole text, where `lines` shortens it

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
    kind: Literal["tip", "name", "length", "note"]
    text: Text
    at: Point  # halfway up the text
    anchor: Anchor
    node: int | None = None
    role: Role | None = None
    angle: int = 0  # degrees clockwise, about `at`

    @property
    def pivot(self) -> Point:
        """Turning by `angle` about this point carries the origin to the start of the first line."""
        turn = 1j ** (self.angle / 90)
        return (self.at + 1j * turn * self.text.drop()) / (1 - turn)


class Branch(NamedTuple):
    node: int  # the branch is the one above this node
    line: Line  # from the parent to the node
    built: bool  # otherwise a spoke of the star, whose length means nothing
    role: Role | None
    lit: bool
    name: str  # for screen readers


class Dot(NamedTuple):
    # A ring marks a cluster that is about to be joined. A badge circles a node's number.
    kind: Literal["tip", "node", "hub", "ring", "badge"]
    at: Point
    radius: float
    role: Role | None = None


class Fork(NamedTuple):
    node: int
    at: Point
    name: str


@dataclass
class Drawing:
    width: float
    height: float
    overflows: bool = False  # larger than was asked for, so it should be scrolled rather than shrunk
    wide: bool = False  # it overflows sideways too
    branches: list[Branch] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)
    fork_radius: int = 13  # of the area in which a fork can be selected
    dots: list[Dot] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    grid: list[Line] = field(default_factory=list)
    axis: list[Line] = field(default_factory=list)  # or the scale bar
    leaders: dict[Role | None, list[Line]] = field(default_factory=dict)  # to labels that had to move away
    trunk: list[Line] = field(default_factory=list)  # the vertical that unresolved rows hang from

    def add(self, label: Label, leader: Line | None = None) -> None:
        self.labels.append(label)
        if leader:
            self.leaders.setdefault(label.role, []).append(leader)

    def plain_lines(self, built: bool) -> list[Line]:
        """The branches, or the spokes, that have no role."""
        lines = [branch.line for branch in self.branches if branch.built == built and not branch.role]
        return lines if built else lines + self.trunk

    @property
    def lengths(self) -> dict[int | None, Label]:
        """The written lengths, by node."""
        return {label.node: label for label in self.labels if label.kind == "length"}

    @property
    def label_groups(self) -> dict[tuple[str, int, Anchor], list[Label]]:
        """The labels other than lengths, by kind, size and anchor."""
        groups: dict[tuple[str, int, Anchor], list[Label]] = {}
        for label in self.labels:
            if label.kind != "length":
                groups.setdefault((label.kind, label.text.size, label.anchor), []).append(label)
        return groups

    @property
    def omits_lengths(self) -> bool:
        return len(self.lengths) < sum(branch.built for branch in self.branches)


def path_data(lines: Iterable[Line]) -> str:
    """The `d` of an SVG path, in whole pixels and relative moves, which keeps 500 taxa small.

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
