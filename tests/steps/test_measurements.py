import random

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

from cladewalk.core.data.measurements import Measurements
from cladewalk.core.errors import InputError
from cladewalk.formats.packed import pack, unpack
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.keys import Key, entry
from cladewalk.steps.options import Options
from tests.calculator import assert_checks_out
from tests.practice.students import Student
from tests.steps.walks import cells_of, steps_of
from tests.web.pages import folder_for, link

IN_SCIPY = {"euclidean": "euclidean", "manhattan": "cityblock", "bray-curtis": "braycurtis"}


def table(rows):
    names = tuple(f"variable {j}" for j in range(len(rows[0])))
    return Measurements(tuple(f"t{i}" for i in range(len(rows))), names, np.array(rows))


POINTS = table([[3, 2], [3, 5], [5, 3], [6, 4], [6, 7]])


def random_case(seed):
    draw = random.Random(seed)
    model, width = draw.choice(list(IN_SCIPY)), draw.choice([1, 2, 4, 6, 12])
    low, scale = 1 if model == "bray-curtis" else -500, draw.choice([1, 10, 1000])
    height = draw.choice([2, 3, 5, 12])
    columns = [draw.sample(range(low, 900), height) for _ in range(width)]
    standardise = model != "bray-curtis" and draw.random() < 0.5
    return table(np.array(columns).T / scale), Options(model=model, standardise=standardise)


def test_five_points():
    upper = [3, 2.2361, 3.6056, 5.831, 2.8284, 3.1623, 3.6056, 1.4142, 4.1231, 3]
    assert squareform(POINTS.distances()) == pytest.approx(upper, abs=5e-5)
    [equation] = walk_through(POINTS, Options()).working(entry(0, 2)).equations
    assert str(equation) == "d(t0, t2) = √(Σ(u − v)²) = √((3 − 5)² + (2 − 3)²) ≈ 2.236"


@pytest.mark.parametrize("seed", range(30))
def test_distances_agree_with_scipy_and_every_equation_checks_out(seed):
    data, options = random_case(seed)
    walk = walk_through(unpack(pack(data)), options)
    rows = zscore(data.values, ddof=1) if options.standardise else data.values
    assert squareform(walk.procedure.distances) == pytest.approx(
        pdist(rows, IN_SCIPY[options.model]), rel=1e-12
    )
    opening = steps_of(walk)[: 4 if options.standardise else 2]
    computed = {cell.key for step in opening for cell in cells_of(step) if cell.computed}
    assert computed
    for key in computed:
        assert_checks_out(walk.working(key).equations[0])


def test_on_paper_each_number_follows_from_the_rounded_ones_before_it():
    walk = walk_through(POINTS, Options(standardise=True, paper=1))
    # s = 1.5 and 1.9, so the first two points score (−1.1, −1.2) and (−1.1, 0.4).
    keys = Key("sd", (1,)), Key("z", (0, 1)), entry(0, 1)
    assert [walk.working(key).value for key in keys] == pytest.approx([1.9, -1.2, 1.6])


def test_a_variable_that_does_not_vary_adds_nothing():
    with_constant = table([[1, 0.1], [2, 0.1], [6, 0.1]]).distances(standardise=True)
    assert with_constant.tolist() == table([[1], [2], [6]]).distances(standardise=True).tolist()


def test_close_decimals_tie_exactly():
    distances = table([[52.52], [52.5201], [52.5202]]).distances("manhattan")
    assert distances[0, 1] == distances[1, 2] == 0.0001


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([[1, -2], [3, 4]], Options(model="bray-curtis"), "counts of 0 or more"),
        ([[1, 2], [3, 4]], Options(model="bray-curtis", standardise=True), "Do not standardise"),
        ([[0, 0], [0, 0], [1, 2]], Options(model="bray-curtis"), "nothing was counted"),
        ([[1, 2], [3, 4]], Options(model="jc69"), "cannot apply to measurements"),
        ([[0.1], [0.2]], Options(standardise=True, paper=0), "rounds to 0"),
    ],
)
def test_refusals(rows, options, message):
    with pytest.raises(InputError, match=message):
        walk_through(table(rows), options)


def test_practice_asks_for_each_kind_of_number():
    student = Student(POINTS, Options(standardise=True), level="unaided").work_until("round-1-pick")
    assert {answer.key.partition(".")[0] for answer in student.work.answers} == {
        "average",
        "sd",
        "z",
        "d",
    }


@pytest.mark.parametrize("query", ["", "standardise=yes", "model=bray-curtis&method=nj", "kind=characters"])
def test_every_page_opens(client, query):
    folder = folder_for(client, "plot,oak,ash\nNorth,12,0\nSouth,5,70\nEast,0,3\nWest,1,1")
    page = client.get(f"{folder}/data?{query}")
    while page.status_code == 200 and (following := link(page, 'rel="next"')):
        page = client.get(following)
    assert page.request.path.endswith("/result")
    others = ["result", "all", "edit", "reading", "fit", "practice", "teach", "worksheet", "matrix.csv"]
    others += [f"distances?cell={cell}&" for cell in ("x.9.9", "z.1", "sd.7", "z.3.1", "average.0")]
    statuses = {
        name: client.get(f"{folder}/{name}{'' if '?' in name else '?'}{query}").status_code for name in others
    }
    assert statuses == dict.fromkeys(others, 200)
