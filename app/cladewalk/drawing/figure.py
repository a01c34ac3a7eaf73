"""A drawing as a file to download, through matplotlib."""

import io
import math
import threading
from functools import cache
from typing import TYPE_CHECKING, Literal

from cladewalk.drawing.geometry import Drawing, Label, Line

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, MUTED, GRID, PAPER, LIT = "#1c2430", "#5b6472", "#e8e5dc", "#ffffff", "#fbe7a1"
ROLE_COLOURS = {"new": "#17654a", "a": "#1757a6", "b": "#a34405", "c": "#6d3fb0"}
ROLE_DASHES = {"b": (2.6, 1.4), "c": (1.0, 1.2)}  # in line widths
SPOKE_DASHES = (3.0, 4.0)
MOST_PIXELS = 16e6
FONT = "DejaVu Sans"  # comes with matplotlib

_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "cladewalk", "text.parse_math": False}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# matplotlib's settings and its font cache belong to the whole process.
_one_at_a_time = threading.Lock()


def render(drawing: Drawing, format: Literal["svg", "png", "pdf"]) -> bytes:
    """One unit of the drawing becomes one point. A PNG has up to three pixels a unit."""
    import matplotlib
    from matplotlib.figure import Figure

    with _one_at_a_time, matplotlib.rc_context(_SETTINGS):  # type: ignore[arg-type]
        figure = Figure(figsize=(drawing.width / 72, drawing.height / 72), facecolor=PAPER)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
        axes.set_axis_off()
        _draw_lines(axes, drawing)
        _draw_dots(axes, drawing)
        for label in drawing.labels:
            _write(axes, label)
        zoom = min(3, math.sqrt(MOST_PIXELS / (drawing.width * drawing.height)))
        file = io.BytesIO()
        figure.savefig(file, format=format, dpi=72 * zoom, metadata=_UNDATED[format])
    return file.getvalue()


def _draw_lines(axes: "Axes", drawing: Drawing) -> None:
    from matplotlib.collections import LineCollection

    def stroke(lines: list[Line], colour: str, width: float, dashes: tuple[float, ...] | None = None) -> None:
        collection = LineCollection(
            [[(point.real, point.imag) for point in line] for line in lines],
            colors=colour,
            linewidths=width,
            linestyles=[(0, dashes)] if dashes else "solid",
            capstyle="butt" if dashes else "round",
            joinstyle="round",
        )
        axes.add_collection(collection, autolim=False)

    stroke(drawing.grid, GRID, 1)
    stroke(drawing.axis, MUTED, 1)
    stroke([branch.line for branch in drawing.branches if branch.lit], LIT, 12)
    for role, leaders in drawing.leaders.items():
        stroke(leaders, ROLE_COLOURS.get(role or "", MUTED), 0.6)
    stroke(drawing.plain_lines(built=False), MUTED, 1.25, SPOKE_DASHES)
    stroke(drawing.plain_lines(built=True), INK, 2)
    for branch in drawing.branches:
        if branch.role == "new" and not branch.built:
            stroke([branch.line], ROLE_COLOURS["new"], 1.25, SPOKE_DASHES)
        elif branch.role:
            stroke([branch.line], ROLE_COLOURS[branch.role], 3.5, ROLE_DASHES.get(branch.role))


def _draw_dots(axes: "Axes", drawing: Drawing) -> None:
    colours = [ROLE_COLOURS.get(dot.role or "", INK) for dot in drawing.dots]
    fills = {"hub": PAPER, "ring": "none", "badge": PAPER}
    axes.scatter(
        [dot.at.real for dot in drawing.dots],
        [dot.at.imag for dot in drawing.dots],
        s=[(2 * dot.radius) ** 2 for dot in drawing.dots],
        facecolors=[fills.get(dot.kind, colour) for dot, colour in zip(drawing.dots, colours, strict=True)],
        edgecolors=colours,
        linewidths=[1.25 if dot.kind in fills else 0 for dot in drawing.dots],
        zorder=2.5,
    )


def _write(axes: "Axes", label: Label) -> None:
    is_name = label.kind in ("tip", "name")
    down = 1j ** (1 + label.angle / 90)
    for row, line in enumerate(label.text.lines):
        at = label.at + down * label.text.drop(row)
        axes.text(
            at.real,
            at.imag,
            line,
            color=ROLE_COLOURS.get(label.role or "", INK if label.kind == "tip" else MUTED),
            fontfamily=[FONT, *sorted({_family_with(letter) for letter in line} - {FONT}), "sans-serif"],
            fontsize=label.text.size,
            fontweight="bold" if is_name and label.role else "normal",
            horizontalalignment=_ALIGNMENTS[label.anchor],
            rotation=-label.angle,
            rotation_mode="anchor",
            bbox={"color": PAPER, "pad": 0, "linewidth": 0} if label.kind == "length" else None,
        )


@cache
def _family_with(letter: str) -> str:
    """The installed font to write a letter in, sans serif if there is one."""
    from matplotlib.font_manager import fontManager, get_font

    fonts = [
        font for font in fontManager.ttflist if font.style == "normal" and "Last Resort" not in font.name
    ]
    fonts.sort(key=lambda font: (font.name != FONT, "Sans" not in font.name, font.weight != 400, font.name))
    return next((font.name for font in fonts if get_font(font.fname).get_char_index(ord(letter))), FONT)
