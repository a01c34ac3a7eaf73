"""Variants, blank sheets, their rules and their keys."""

import re

import numpy as np
import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.errors import TooLargeError
from cladewalk.drawing.layout import lay_out
from cladewalk.examples import examples
from cladewalk.generator import SHAPES
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.equations import plain
from cladewalk.steps.options import Options
from cladewalk.worksheets.answer_key import AnswerKey
from cladewalk.worksheets.rules import rules_of
from cladewalk.worksheets.sheets import WHOLE_STEP, blank_stages, data_tables, for_paper, variants, worksheets


def example(name, **options):
    found = examples()[name]
    return walk_through(found.dataset, found.options.updated(options))


def of_matrix(rows, method="upgma"):
    return walk_through(
        Matrix(tuple("ABCDEFGHIJKLMNOP"[: len(rows)]), np.array(rows, float)), Options(method)
    )


def cells_of(tables):
    return [cell for table in tables for row in table.rows for cell in row.cells]


def problems(walks):
    return [walk.procedure.distances.tolist() for walk in walks]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_hundred_variants_differ_and_keep_their_numbers(shape):
    many = problems(variants(4, shape, 5, 100, Options()))
    assert len(set(map(str, many))) == 100
    assert problems(variants(4, shape, 5, 30, Options())) == many[:30]
    assert problems(variants(4, shape, 6, 30, Options())) != many[:30]


def test_a_seed_gives_the_same_variants_in_every_release():
    assert [walk.procedure.distances[0].tolist() for walk in variants(4, "noisy", 1, 2, Options())] == [
        [0, 23, 16, 10],
        [0, 6, 15, 21],
    ]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("taxa", [4, 7])
def test_blanks_are_the_same_whatever_is_joined(method, taxa):
    # All of an alignment's tables are the student's to fill, so its blanks may depend on no number at all.
    walks = variants(taxa, "dna", 3, 8, Options(method))
    assert len({walk.procedure.tree.children for walk in walks}) > 1
    first, *others = (list(blank_stages(walk)) for walk in walks)
    assert all(stages == first for stages in others)
    assert {cell.text for stage in first for cell in cells_of(stage.tables)} == {""}


def test_each_sheet_of_a_set_has_its_own_first_round():
    walks = variants(5, "noisy", 3, 3, Options("nj"))
    for sheet, walk in zip(worksheets(walks), walks, strict=True):
        assert list(sheet.stages) == list(blank_stages(walk))
        first_row = sheet.stages[0].tables[0].rows[0]
        assert [float(cell.text) for cell in first_row.cells[1:5]] == walk.procedure.distances[0, 1:].tolist()


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        # The upper triangle of the matrix, then three heights and two branches.
        ("upgma", [[5], *([n * (n - 1) // 2, 5] for n in range(6, 1, -1))]),
        # The whole matrix with r and r/(N−2), the transformed triangle, then two branches.
        ("nj", [[14, 21, 2], [42, 15, 2], [30, 10, 2], [20, 6, 2, 3], [3]]),
    ],
)
def test_every_round_has_blanks_of_the_right_size(method, expected):
    [walk] = variants(7, "noisy", 1, 1, Options(method))
    counts = [
        [sum(cell.mark == "new" for cell in cells_of([table])) for table in stage.tables]
        for stage in blank_stages(walk)
    ]
    assert counts == expected


def test_the_empty_tree_spans_the_data_and_names_no_taxon():
    [sheet] = worksheets([example("bacteria-5s")])
    assert sheet.empty_tree.reach == 43 / 2
    assert not set(sheet.empty_tree.tree.taxa) & set(sheet.walk.taxa)


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if method.rooted])
@pytest.mark.parametrize("name", ["bacteria-5s", "saitou-nei", "carnivores"])
def test_the_empty_tree_has_room_for_the_root(name, method):
    [sheet] = worksheets([example(name, method=method)])
    assert sheet.walk.procedure.trace.rounds[-1].height <= sheet.empty_tree.reach


def test_the_empty_tree_is_drawn_alike_for_trees_of_other_shapes():
    ladder = of_matrix([[0, 2, 4, 8], [2, 0, 4, 8], [4, 4, 0, 8], [8, 8, 8, 0]])
    two_pairs = of_matrix([[0, 5, 1, 8], [5, 0, 6, 3], [1, 6, 0, 7], [8, 3, 7, 0]])
    first, second = (lay_out(sheet.empty_tree) for sheet in worksheets([ladder, two_pairs]))
    assert first == second


@pytest.mark.parametrize(
    ("name", "options", "formula"),
    [
        ("carnivores", {"method": "upgma"}, "(n(a) × d(a, k) + n(b) × d(b, k)) / (n(a) + n(b))"),
        ("carnivores", {"method": "wpgma"}, "(d(a, k) + d(b, k)) / 2"),
        ("carnivores", {"method": "nj"}, "d(a, b) − r(a) / (N − 2) − r(b) / (N − 2)"),
        ("carnivores", {"method": "nj", "notation": "q"}, "(N − 2) × d(a, b) − r(a) − r(b)"),
        ("six-taxa", {"method": "single"}, "min(d(a, k), d(b, k))"),
        ("six-taxa", {"method": "single", "view": "similarity"}, "max(s(a, k), s(b, k))"),
        ("six-taxa", {}, "1 − s(A, B)"),
    ],
)
def test_the_rules_give_the_formula_in_use(name, options, formula):
    rules = rules_of(example(name, **options))
    assert formula in [plain(equation.formula) for rule in rules for equation in rule.equations]


@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("name", examples())
def test_the_legend_explains_every_short_name(name, method):
    walk = for_paper(example(name, method=method))
    [sheet], key = worksheets([walk]), AnswerKey(walk)

    def short_names(stages):
        tables = [*data_tables(walk), *(table for stage in stages for table in stage.tables)]
        headings = (h for table in tables for h in (*table.columns, *(row.heading for row in table.rows)))
        return {heading.text for heading in headings if re.search(r"\w[.…]", heading.text)} - {*walk.taxa}

    assert short_names(sheet.stages) <= sheet.legend.keys()
    assert len(set(sheet.legend.values())) == len(sheet.legend)
    assert short_names(key.stages) <= {name for names in key.legend for name in names.split(" or ")}


def test_an_alignment_is_printed_whole():
    sequences = ["ACGT" * 16 + "A", "ACGT" * 16 + "G", "ACGA" * 16 + "-"]
    tables = data_tables(walk_through(Alignment("ABC", sequences), Options()))
    lines = zip(*(table.rows for table in tables), strict=True)
    assert ["".join(cell.text for row in rows for cell in row.cells) for rows in lines] == sequences


def test_a_long_alignment_is_worked_from_its_distances_as_printed():
    walk = for_paper(example("hominoid-mtdna", model="k2p"))
    assert data_tables(walk)[0].rows[0].cells[1].text == "0.0951"
    assert walk.procedure.distances[0, 1] == 0.0951


def test_too_many_taxa_are_refused():
    with pytest.raises(TooLargeError, match="15 taxa, and this data has 16"):
        for_paper(of_matrix(1 - np.eye(16)))


@pytest.mark.parametrize("name", examples())
@pytest.mark.parametrize("method", ["upgma", "within", "nj"])
def test_the_key_has_every_result_of_every_step(name, method):
    walk = for_paper(example(name, method=method))
    results = {key for place in walk.outline for key in place.build(WHOLE_STEP).results}
    assert results <= {cell.key for stage in AnswerKey(walk).stages for cell in cells_of(stage.tables)}


def test_the_key_says_where_each_tied_pair_leads():
    key = AnswerKey(example("six-taxa"))
    assert next(stage for stage in key.stages if stage.title == "Round 1").choices == [
        ("A + D", "taken here"),
        ("B + E", "the same tree"),
        ("C + E", "another tree"),
    ]
    [other] = key.other_trees
    assert ["C", "E"] in [other.tree.taxa_below(node) for node in range(6, 10)]


def test_the_tree_passed_over_is_also_right_when_the_key_takes_another_pair():
    [other] = AnswerKey(example("six-taxa", ties="1.2.4")).other_trees
    assert ["B", "E"] in [other.tree.taxa_below(node) for node in range(6, 10)]


def test_the_last_tie_of_neighbor_joining_gives_one_tree():
    key = AnswerKey(example("broken-clock", method="nj"))
    assert [outcome for _, outcome in next(key.stages).choices] == ["taken here", "the same tree"]
    assert key.other_trees == []


def test_a_key_with_too_many_right_trees_says_so():
    key = AnswerKey(of_matrix(1 - np.eye(5)))
    assert (len(key.other_trees), key.has_more_trees) == (12, True)
    assert not AnswerKey(example("vertebrates")).has_more_trees


@pytest.mark.parametrize(("heights", "title"), [("half", "half the distance"), ("full", "joining distance")])
def test_the_axis_to_draw_on_says_which_heights_are_meant(heights, title):
    [sheet] = worksheets([example("dendrogram", heights=heights)])
    assert title in str(lay_out(sheet.empty_tree, 600, 300))


def test_the_verdict_on_a_triple_has_a_blank():
    [sheet] = worksheets(variants(4, "noisy", 1, 1, Options(analysis="conditions")))
    tables = [table for stage in sheet.stages for table in stage.tables if table.columns[-1].text == "Holds"]
    assert {(row.cells[-1].text, row.cells[-1].mark) for table in tables for row in table.rows} == {
        ("", "new")
    }
