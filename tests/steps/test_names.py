"""A taxon has one name in sentences, headings, formulas and trees."""

import pytest

from cladewalk.drawing.layout import lay_out
from cladewalk.steps.panels import TreePanel
from cladewalk.steps.terminal import steps_as_text
from tests.steps.walks import example, steps_of

SHORT = ["B. subtilis", "B. stearothermophilus", "L. viridescens", "A. modicum", "M. luteus"]


@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_rows_columns_and_tips_have_the_same_names_at_every_step(method):
    for step in steps_of(example("bacteria-5s", method=method))[:-1]:
        headings = [
            each for table in step.tables for each in (*table.columns, *(r.heading for r in table.rows))
        ]
        assert all(each.text == SHORT[each.node] for each in headings if each.node in range(5))
        tips = [label for label in lay_out(step.panel(TreePanel).scene).labels if label.kind == "tip"]
        assert {label.node: " ".join(label.text.lines) for label in tips} == dict(enumerate(SHORT))


def test_so_have_sentences_and_formulas():
    walk = example("bacteria-5s")
    step = walk.step("round-1-reduce")
    assert step.headline == "Replace B. subtilis and B. stearothermophilus by one row, Node 6"
    assert "d(B. stearothermophilus, L. viridescens)" in str(walk.working(step.results[0]).equations[0])


def test_a_terminal_gets_the_key():
    assert "\nM. luteus = Micrococcus luteus\n" in "".join(steps_as_text(example("bacteria-5s")))
