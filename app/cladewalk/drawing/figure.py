"""A drawing as a PNG or PDF to download, through matplotlib."""

import io
import math
import threading
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from cladewalk.drawing.geometry import Drawing, Label, Line
from cladewalk.drawing.layouts.axes import add_note
from cladewalk.drawing.palette import DASHES, EDGE, GRID, INK, LIT, MUTED, PAPER, ROLES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_PIXELS = 24e6
FONT = "DejaVu Sans"  # comes with matplotlib

_STROKES = {
    "grid": (GRID, 1),
    "axis": (MUTED, 1),
    "lit": (LIT, 12),
    "cut": (ROLES["new"], 2),
    "spoke": (MUTED, 1.25),
    "limb": (INK, 2),
    "ends": (INK, 6),
}
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_SETTINGS = {"text.parse_math": False, "lines.scale_dashes": False}
_UNDATED: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "png": {}}
_MISSING_LETTERS = ("Boxes are letters that no installed font has.", "The SVG download keeps them.")
# matplotlib's settings and its font cache belong to the whole process.
_one_at_a_time = threading.Lock()


def render(drawing: Drawing, format: Literal["png", "pdf"]) -> bytes:
    """One unit of the drawing becomes one point. A PNG has up to four pixels a unit."""
    import matplotlib
    from matplotlib.figure import Figure

    with _one_at_a_time, matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():  # type: ignore[arg-type]
        families, missing = _fonts_for(
            {letter for label in drawing.labels for letter in "".join(label.text.lines)}
        )
        if missing:
            warnings.filterwarnings("ignore", "Glyph .* missing")  # the figure itself says so
            drawing = replace(drawing, labels=list(drawing.labels))
            for note in _MISSING_LETTERS:
                add_note(drawing, note, drawing.height)
        figure = Figure(figsize=(drawing.width / 72, drawing.height / 72), facecolor=PAPER)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
        axes.set_axis_off()
        _draw_lines(axes, drawing)
        _draw_dots(axes, drawing)
        for label in drawing.labels:
            _write(axes, label, families)
        zoom = min(4, math.sqrt(MOST_PIXELS / (drawing.width * drawing.height)))
        file = io.BytesIO()
        figure.savefig(file, format=format, dpi=72 * zoom, metadata=_UNDATED[format])
    return file.getvalue()


def _draw_lines(axes: "Axes", drawing: Drawing) -> None:
    from matplotlib.collections import LineCollection

    def stroke(lines: list[Line], colour: str, width: float, dashes: tuple[float, ...] | None) -> None:
        collection = LineCollection(
            [[(point.real, point.imag) for point in line] for line in lines],
            colors=colour,
            linewidths=width,
            linestyles=[(0, dashes)] if dashes else "solid",
            capstyle="round",
            joinstyle="round",
        )
        axes.add_collection(collection, autolim=False)

    for (kind, role), lines in drawing.strokes.items():
        colour, width = _STROKES[kind]
        if role and (kind == "limb" or role != "new"):
            stroke(lines, ROLES[role], 4 if kind == "limb" else 3, DASHES.get(role))
        else:
            stroke(lines, ROLES[role] if role else colour, width, DASHES.get(kind))


def _draw_dots(axes: "Axes", drawing: Drawing) -> None:
    colours = [ROLES.get(dot.role or "", INK) for dot in drawing.dots]
    fills = {"hub": PAPER, "ring": "none"}
    axes.scatter(
        [dot.at.real for dot in drawing.dots],
        [dot.at.imag for dot in drawing.dots],
        s=[(2 * dot.radius) ** 2 for dot in drawing.dots],
        facecolors=[fills.get(dot.kind, colour) for dot, colour in zip(drawing.dots, colours, strict=True)],
        edgecolors=colours,
        linewidths=[2 if dot.kind in fills else 0 for dot in drawing.dots],
        zorder=2.5,
    )


def _write(axes: "Axes", label: Label, families: list[str]) -> None:
    from matplotlib.patches import Circle, FancyBboxPatch, Polygon

    usual = {"length": MUTED, "note": MUTED, "name": ROLES["new"]}.get(label.kind, INK)
    colour = ROLES.get(label.role or "", usual)
    left, top, right, bottom = label.box
    if label.pointer:
        wedge = [(corner.real, corner.imag) for corner in label.wedge]
        axes.add_artist(Polygon(wedge, facecolor=ROLES.get(label.role or "", MUTED), zorder=2.55))
    if label.frame == "circle":
        centre = label.at.real, label.at.imag
        axes.add_artist(Circle(centre, label.text.width / 2, facecolor=PAPER, edgecolor=colour, zorder=2.6))
    elif label.frame:
        edge = ROLES.get(label.role or "", EDGE) if label.frame == "box" else PAPER
        style = "round,pad=0,rounding_size=4"
        size = right - left, bottom - top
        axes.add_artist(
            FancyBboxPatch((left, top), *size, style, facecolor=PAPER, edgecolor=edge, zorder=2.6)
        )
    for row, line in enumerate(label.text.lines):
        axes.text(
            label.at.real,
            label.at.imag + label.text.drop(row),
            line,
            color=colour,
            fontfamily=families,
            fontsize=label.text.size,
            fontweight="bold" if label.kind in ("tip", "name") else "normal",
            horizontalalignment=_ALIGNMENTS[label.anchor],
        )


def _fonts_for(letters: set[str]) -> tuple[list[str], set[str]]:
    """The installed families that these letters need, sans serif first, and the letters that none has."""
    from matplotlib.font_manager import fontManager, get_font

    fonts = [
        font for font in fontManager.ttflist if font.style == "normal" and "Last Resort" not in font.name
    ]
    fonts.sort(key=lambda font: (font.name != FONT, "Sans" not in font.name, font.weight != 400, font.name))
    families = [FONT]
    for font in fonts:
        if not letters:
            break
        face = get_font(font.fname)
        if found := {letter for letter in letters if face.get_char_index(ord(letter))}:
            families.append(font.name)
            letters = letters - found
    return list(dict.fromkeys(families)), letters
