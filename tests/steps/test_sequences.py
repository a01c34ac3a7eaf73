import math
import random
from fractions import Fraction

import numpy as np
import pytest
from scipy.linalg import logm

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.drawing.plot import MOST_DOTS, Axis, Plot, lay_out_plot
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.keys import Key, entry
from cladewalk.steps.options import Options
from cladewalk.steps.panels import PlotPanel
from cladewalk.steps.panels.taxon_pair import SequencePair
from cladewalk.steps.step import Focus
from cladewalk.steps.terms import evaluate
from tests.calculator import assert_checks_out, half_up
from tests.steps.walks import cells_of, example, matrix, opening_of


def walk_of(*sequences, **options):
    return walk_through(
        Alignment([f"t{row}" for row in range(len(sequences))], sequences), Options(**options)
    )


def related(seed, count, length, letters="ACGT"):
    draw = random.Random(seed)
    ancestor = draw.choices(letters, k=length)
    return [
        "".join(draw.choice(letters + "-") if draw.random() < 0.15 else old for old in ancestor)
        for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("model", "other", "distance"),
    [
        ("p", 1, 0.087054),
        ("jc69", 1, 0.092534),
        ("k2p", 1, 0.095084),
        ("gtr", 1, 0.096242),
        ("gtr", 4, 0.21452),
    ],
)
def test_hominoid_distances(model, other, distance):
    [equation] = example("hominoid-mtdna", model=model, decimals=6).working(entry(0, other)).equations
    assert float(equation.result) == distance


def test_hominoids_open_on_kimura_and_neighbor_joining():
    walk = example("hominoid-mtdna")
    assert [text for _, text in walk.step("data").panel(SequencePair).tally] == [
        "73 transitions",
        "5 transversions",
        "896 sites used",
    ]
    assert walk.step("proportions").results[:2] == [Key("ts", (0, 1)), Key("tv", (0, 1))]
    assert set(walk.procedure.tree.taxa_below(5)) == {"Orangutan", "Gibbon"}


@pytest.mark.parametrize(("gaps", "last"), [("pairwise", "transition"), ("complete", "dropped")])
def test_each_site_of_the_selected_pair_has_its_verdict(gaps, last):
    walk = walk_of("AAAAACCUNAG", "AAAAAAAAAA-", "AAAGCTGTAAA", model="p", gaps=gaps)
    assert walk.step("proportions", Focus(Key("p", (0, 2)))).panel(SequencePair).comparisons[2:] == [
        *("same", "transition", "transversion", "transition", "transversion"),
        *("same", "dropped", "same", last),
    ]


@pytest.mark.parametrize(("site", "first", "last"), [(0, 1, 60), (861, 861, 896), (5000, 837, 896)])
def test_a_window_shows_its_own_sites(site, first, last):
    walk = example("hominoid-mtdna")
    step = walk.step("data", Focus(site=site))
    assert str(step.panel(SequencePair).window) == f"Sites {first}–{last} of 896"
    assert step.panel(SequencePair).others[-1].states == walk.dataset.sequences[-1][first - 1 : last]


@pytest.mark.parametrize("paper", [None, 1, 3])
@pytest.mark.parametrize("model", ["p", "jc69", "k2p", "gtr", "poisson"])
def test_every_printed_equation_evaluates_to_its_printed_result(model, paper):
    for seed in range(12):
        letters = "ACDEFGHIKLMNPQRSTVWY" if model == "poisson" else ["ACGT", "ACG", "A"][seed % 3]
        sequences = related(seed, 3, 70 + 40 * seed, letters)
        walk = walk_of(*sequences, model=model, paper=paper, gaps=["pairwise", "complete"][seed % 2])
        steps = [*map(walk.step, opening_of(walk))]
        computed = {cell.key for step in steps for cell in cells_of(step) if cell.computed}
        assert len(computed) >= 3
        for working in map(walk.working, computed):
            assert_checks_out(working.equations[0], paper or 0)
            if paper is None:  # the formula shown is the formula run
                assert evaluate(working.equations[0].term) == pytest.approx(working.value, abs=1e-12)


def test_on_paper_the_model_takes_the_rounded_proportions():
    p, q = (float(half_up(Fraction(count, 896), 2)) for count in (73, 5))
    by_hand = -math.log(1 - 2 * p - q) / 2 - math.log(1 - 2 * q) / 4
    [equation] = example("hominoid-mtdna", paper=2).working(entry(0, 1)).equations
    assert "ln(1 − 2 × 0.08 − 0.01)" in str(equation)
    assert float(equation.result) == round(by_hand, 2)
    # Unrounded, 0.26 of the sites would give 0.3, not 0.4.
    assert walk_of("A" * 50, "A" * 37 + "C" * 13, paper=1).procedure.value(entry(0, 1)) == 0.4


def test_rounding_up_to_saturation_is_refused_as_such():
    sequences = "A" * 1000, "A" * 253 + "C" * 747
    assert walk_of(*sequences, paper=3).procedure.value(entry(0, 1)) == pytest.approx(
        -0.75 * math.log(0.004), abs=1e-3
    )
    with pytest.raises(
        UndefinedDistanceError, match=r"t0–t1: rounding as on paper .* round to more decimals"
    ):
        walk_of(*sequences, paper=2)


def test_the_table_of_bases_and_its_logarithm():
    walk = example("hominoid-mtdna", model="gtr")
    sites = list(zip(walk.dataset.sequences[0], walk.dataset.sequences[4], strict=True))
    counts = np.array([[sites.count((a, b)) for b in "ACGT"] for a in "ACGT"])
    shown = walk.step("base-pairs", Focus(entry(0, 4))).tables[0]
    assert [[int(cell.text) for cell in row.cells] for row in shown.rows] == counts.tolist()
    both = counts + counts.T
    logs = [walk.working(Key("log", (0, 4, base))).value for base in range(4)]
    assert logs == pytest.approx(logm(both / both.sum(axis=1, keepdims=True)).diagonal())


@pytest.mark.parametrize("key", ["f.0.1.16", "f.1.0.2", "pi.0.9.1", "ts.0.1", "p.1.1", "s.0.1", "p.0"])
def test_a_number_that_does_not_exist_has_no_working(key):
    assert example("hominoid-mtdna", model="gtr").working(Key.parse(key)) is None


@pytest.mark.parametrize(
    "walk",
    [
        example("hominoid-mtdna", model="jc69"),
        example("hominoid-mtdna", model="k2p"),
        example("hominoid-mtdna", model="tn93"),
        walk_of("MKLV", "MKEW", "MKLW"),
        walk_through(matrix([0.1, 0.7, 0.3]), Options(model="jc69")),
    ],
)
def test_the_selected_pair_is_plotted_on_the_curve_and_short_of_the_limit(walk):
    plot = walk.step("distances", Focus(entry(0, 2))).panel(PlotPanel).plot
    _, curve, limit = plot.curves
    assert plot.marked.y == walk.procedure.value(entry(0, 2))
    assert np.interp(plot.marked.x, curve.x, curve.y) == pytest.approx(plot.marked.y, rel=0.01)
    assert plot.marked.x < curve.x[-1] == pytest.approx(limit.x[0])
    drawing = lay_out_plot(plot)
    for point in (drawing.marked, *drawing.dots, *(point for line in drawing.curves for point in line)):
        assert drawing.origin.real <= point.real <= drawing.corner.real
        assert drawing.corner.imag <= point.imag <= drawing.origin.imag


def test_a_crowded_plot_keeps_few_dots_and_its_outlier():
    x, y = np.random.default_rng(0).random((2, 100_000)) * 0.8
    x[500] = y[500] = 1
    drawing = lay_out_plot(Plot("", Axis("", 1), Axis("", 1), x, y))
    assert 500 < len(drawing.dots) <= MOST_DOTS
    assert drawing.corner in drawing.dots


def test_held_back_steps_give_the_data_and_no_result():
    short = walk_of("ACGTACGTACGT", "ACGT--GTATGT").step("proportions").held_back()
    assert short.panel(SequencePair) is None
    assert [cell.text for cell in short.tables[0].rows[1].cells] == ["ACGT--GTAT", "GT"]
    walk = example("hominoid-mtdna")
    assert {"73/896", "5/896"} <= {cell.text for cell in cells_of(walk.step("proportions").held_back())}
    assert walk.step("distances").held_back().panel(PlotPanel) is None


def test_sequences_can_be_read_as_protein_or_as_characters():
    walk = walk_of("ACGTAC", "ACGTAT")
    _, protein, characters, _ = walk.step("data").notes[0]
    assert walk_through(walk.dataset, protein.options).procedure.value(entry(0, 1)) == pytest.approx(
        -math.log(5 / 6)
    )
    assert walk_through(walk.dataset, characters.options).procedure.value(entry(0, 1)) == pytest.approx(1 / 6)
    assert [link.text for link in walk_of("MKLV", "MKEW").step("data").notes[0][1:-1]] == [
        "Read as characters"
    ]


def test_the_api_names_an_undefined_pair_and_what_would_work(client):
    response = client.post("/api/trace?model=k2p", data=">x\nAAAACCCC\n>y\nGGGGCCCC\n")
    assert response.status_code == 400
    assert "x–y" in response.json["error"]["message"]
    assert "use the model Jukes–Cantor (jc69)" in response.json["error"]["message"]


@pytest.mark.parametrize(("count", "length"), [(500, 300), (3, 100_000)])
def test_steps_stay_small_however_large_the_alignment(client, count, length):
    fasta = "".join(f">Sample {row}\n{text}\n" for row, text in enumerate(related(0, count, length)))
    folder = client.post("/walk", data={"data": fasta}).location.rpartition("/")[0]
    pages = [
        "data",
        "proportions",
        "distances",
        *(f"{name}?kind=characters" for name in ("coded", "similarities")),
    ]
    for page in pages:
        response = client.get(f"{folder}/{page}")
        assert response.status_code == 200
        assert len(response.data) < 300_000
