"""Figures to download."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from matplotlib.image import imread

from cladewalk.drawing.figure import render
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.scene import Scene
from tests.drawing.scenes import just_joined, simulated

NAMES = ['<b>&"', "$x^2$", "名前", r"$\broken{$", "=1+1"]
DRAWING = lay_out(just_joined(simulated(5, "nj", names=NAMES), "unrooted", 2))


def test_a_png_has_ink_where_the_branches_are():
    drawing = lay_out(Scene(simulated(6, "nj"), "unrooted", number=None))
    pixels = imread(io.BytesIO(render(drawing, "png")))
    assert pixels.shape[:2] == (4 * drawing.height, 4 * drawing.width)
    assert pixels[0, 0].min() == 1
    for branch in drawing.branches:
        middle = 4 * (branch.line[0] + branch.line[-1]) / 2
        assert pixels[round(middle.imag), round(middle.real), :3].max() < 0.3


def test_a_figure_says_when_no_font_has_some_of_its_letters():
    def height(name):
        drawing = lay_out(Scene(simulated(3, "upgma", names=["A", "B", name]), "heights"))
        return len(imread(io.BytesIO(render(drawing, "png"))))

    assert height("\U000f1234") > height("é") == height("C")  # the first is a letter of no alphabet


@pytest.mark.parametrize(("format", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_threads_get_the_same_file(format, start):
    with ThreadPoolExecutor(3) as pool:
        (file,) = set(pool.map(render, [DRAWING] * 3, [format] * 3))
    assert file.startswith(start)


def test_matplotlib_is_not_imported_until_needed():
    code = (
        "import sys, cladewalk.drawing.figure, cladewalk.drawing.layout; print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
