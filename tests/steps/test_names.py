"""How long names are written in sentences, headings and formulas."""

import pytest

from cladewalk.procedures.registry import walk_through
from cladewalk.steps.names import shortened
from cladewalk.steps.options import Options
from cladewalk.steps.panels import Legend
from tests.drawing.scenes import PRIMATES
from tests.steps.walks import example, matrix


def test_a_headline_has_whole_names_and_a_formula_those_of_the_columns():
    walk = example("bacteria-5s")
    step = walk.step("round-1-reduce")
    before = step.tables[0]
    assert step.headline == "Replace Bacillus subtilis and Bacillus stearothermophilus by one row, Node 6"
    assert [row.heading.text for row in before.rows[:2]] == ["B. subtilis", "B. stearothermophilus"]
    assert [column.text for column in before.columns[:3]] == ["B.sub.", "B.ste.", "L.vir."]
    equation = str(walk.working(step.results[0]).equations[0])
    assert "d(B.sub., L.vir.)" in equation
    assert "d(B.ste., L.vir.)" in equation


def test_a_very_long_name_ends_at_a_word():
    taxa = ["Salmonella enterica subsp. enterica serovar Typhimurium", "x" * 200]
    step = walk_through(matrix([6], taxa=taxa), Options()).step("round-1-pick")
    assert step.headline == f"Only S. enterica subsp. enterica… and {'x' * 14}… are left"


def test_the_legend_spells_out_a_column_that_has_no_row():
    step = walk_through(matrix(range(20, 41), taxa=PRIMATES), Options("nj")).step("round-1-pick")
    table = step.tables[-1]
    assert table.columns[-1].node not in [row.heading.node for row in table.rows]
    assert step.panel(Legend).meanings[table.columns[-1].text] == "Chlorocebus pygerythrus"


@pytest.mark.parametrize(
    ("names", "width", "expected"),
    [
        (["NC_001643.1_Pan", "NC_001644.1_Pan"], 5, ["…001643", "…001644"]),
        (["Yersinia pestis CO92", "Hospital patient 12"], 15, ["Y. pestis CO92", "Hospital…12"]),
    ],
)
def test_what_tells_names_apart_is_kept(names, width, expected):
    assert shortened(names, width) == expected


def test_the_tables_of_the_data_and_the_result_have_names_in_full():
    taxa = ["Salmonella enterica subsp. enterica serovar Typhimurium", "x" * 200]
    walk = walk_through(matrix([6], taxa=taxa), Options())
    assert [row.heading.text for row in walk.step("data").tables[0].rows] == taxa
    assert [row.cells[0].text for row in walk.step("result").tables[0].rows] == taxa
