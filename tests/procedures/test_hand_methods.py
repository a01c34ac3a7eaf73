"""What holds for every procedure, tried on the methods and distances that handouts add."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.errors import InputError
from cladewalk.generator import generate
from cladewalk.practice.attempt import END
from cladewalk.practice.tasks import Tasks
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.keys import BRANCH, Key
from cladewalk.steps.options import Options
from cladewalk.steps.panels import Newick, TreePanel
from cladewalk.steps.terminal import steps_as_text
from cladewalk.steps.terms import evaluate
from tests.calculator import assert_checks_out
from tests.core.samples import names, parsed, random_matrix, tree_like
from tests.practice.students import Student
from tests.steps.walks import cells_of, example, matrix, steps_of


def on_a_tree(rng, count):
    return Matrix(names(count), tree_like(rng, count, clock=rng.random() < 0.3)[0] / rng.choice([1, 3, 700]))


def on_a_star(rng, count):
    limbs = rng.integers(0, 4, count)
    return Matrix(names(count), (limbs + limbs[:, None]) * (1.0 - np.eye(count)))


def noisy(rng, count):
    return Matrix(names(count), random_matrix(rng, count))


def dna(rng, count):
    rows = np.tile(rng.choice([*"AACGTT"], rng.choice([50, 150])), (count, 1))
    rows = np.where(rng.random(rows.shape) < 0.12, rng.choice([*"ACGT-N"], rows.shape), rows)
    return Alignment(names(count), ["".join(row) for row in rows])


def traits(rng, count):
    states = rng.choice(["1", "0", "1", "0", "?"], (count, size := rng.choice([9, 20])))
    states[:, 0] = "1"
    return Characters(names(count), names(size), tuple(map(tuple, states.tolist())))


def a_tree(rng, count):
    method = rng.choice(["upgma", "nj"])
    return Phylogeny(build_trace(tree_like(rng, count, clock=False)[0] / 3, names(count), method).tree)


CASES = [
    (a_tree, "method=nj"),
    (a_tree, "method=upgma paper=2"),
    (on_a_tree, "method=additive"),
    (on_a_star, "method=additive"),
    (noisy, "method=fitch-margoliash"),
    (noisy, "method=fitch-margoliash paper=2"),
    (noisy, "method=ward heights=full cut=2"),
    (noisy, "method=upgma heights=full paper=2"),
    (traits, "method=within view=similarity heights=full cut=2"),
    (noisy, "analysis=conditions"),
    (on_a_tree, "analysis=conditions"),
    (dna, "model=differences"),
    (dna, "model=differences gaps=state"),
    (dna, "gaps=state"),
    (dna, "model=tn93"),
    (dna, "model=tn93 gaps=complete paper=3"),
    (traits, "model=differences view=similarity"),
    (traits, "model=jaccard"),
    (traits, "model=jaccard view=similarity"),
    (traits, "model=jaccard paper=2"),
]


def options_of(text):
    return Options().updated(dict(part.split("=") for part in text.split()))


@pytest.mark.parametrize(("make", "settings"), CASES)
def test_every_number_is_explained_by_an_equation_that_checks_out(make, settings):
    checked = 0
    for seed in range(6):
        walk = walk_through(make(np.random.default_rng(seed), 2 + seed), options_of(settings))
        least = min(count for count in (walk.show.decimals, walk.options.paper) if count is not None)
        for entry, step in zip(walk.outline, steps_of(walk), strict=True):
            assert {walk.working(key).step for key in step.results} <= {entry.name}
            assert set(step.results) <= {cell.key for cell in cells_of(step)}
            for key in {cell.key for cell in cells_of(step) if cell.computed}:
                working = walk.working(key)
                for equation in working.equations:
                    assert_checks_out(equation, least)
                    checked += 1
                    if walk.options.paper is None:
                        assert evaluate(equation.term) == pytest.approx(working.value, rel=1e-9, abs=1e-12)
    assert checked > 200


@pytest.mark.parametrize("level", ["guided", "unaided"])
@pytest.mark.parametrize(("make", "settings"), CASES)
def test_a_student_who_is_right_finishes(make, settings, level):
    student = Student(make(np.random.default_rng(0), 5), options_of(settings), level=level).work_until(END)
    assert {answer.verdict for answer in student.work.answers} == {"right"}


@pytest.mark.parametrize(("make", "settings"), CASES)
def test_any_key_from_an_address_is_harmless(make, settings):
    walk, rng = (
        walk_through(make(np.random.default_rng(0), 5), options_of(settings)),
        np.random.default_rng(0),
    )
    kinds = {cell.key.kind for step in steps_of(walk) for cell in cells_of(step) if cell.key}
    for kind in sorted(kinds):
        for _ in range(60):
            key = Key(kind, tuple(rng.integers(0, 11, rng.integers(1, 6)).tolist()))
            assert (working := walk.working(key)) is None or working.key == key


def test_additive_phylogeny_on_the_rosalind_sample():
    text = "".join(steps_as_text(walk := example("limb-by-limb")))
    assert [walk.working(BRANCH(node)).value for node in range(5)] == [11, 2, 6, 7, 4]
    assert "bald(A, D) = d(A, D) − limb(D) = 22 − 7 = 15" in text
    assert "near(D) = x(D) − branch(A, node 6) = 15 − 11 = 4" in text


def test_a_student_goes_on_from_their_own_pair():
    student = Student(example("limb-by-limb").dataset, Options("additive"), level="unaided")
    student.work_until("round-1-pick").answer({"pair": "1.2"})
    assert student.work_until("round-1-trim").waiting["x.3"].value == 6  # from B, and not 15 from A
    assert student.work_until(END).walk.step("result").panel(Newick).text == "(A:11,B:2,(C:6,D:7):4);"


@pytest.mark.parametrize("seed", range(10))
def test_the_choice_of_pair_changes_no_count_of_questions(seed):
    data = on_a_star(np.random.default_rng(seed), 6)
    plans = [Tasks(walk_through(data, Options("additive", seed=draw)), "unaided").plan for draw in range(3)]
    assert plans[0] == plans[1] == plans[2]


@pytest.mark.parametrize(
    ("upper", "headline", "shown"),
    [
        ([4, 6, 3, 4, 6, 7], "A, B, C and D", ["11", "12", "7", "1"]),
        ([1, 1, 5], "A, B and C", ["1", "1", "5", "3"]),
    ],
)
def test_additive_phylogeny_shows_what_fails_and_gives_no_tree(upper, headline, shown):
    walk = walk_through(matrix(upper), Options("additive"))
    step = walk.step("result")
    assert headline in step.headline
    assert [cell.text for cell in step.tables[-1].rows[0].cells[:4]] == shown
    assert step.panel(Newick) is None
    assert step.notes[0][1].options.method == "nj"
    with pytest.raises(InputError, match="No tree fits"):
        dict(Tasks(walk, "guided").plan)


@pytest.mark.parametrize(
    ("upper", "clock", "tree"),
    [
        ([4, 10, 10, 10, 10, 8], True, True),
        ([8, 7, 4, 5, 6, 5], False, True),
        ([4, 6, 3, 4, 6, 7], False, False),
    ],
)
def test_the_two_conditions(upper, clock, tree):
    walk = walk_through(matrix(upper), Options(analysis="conditions"))
    record = walk.procedure.record()
    assert (record["clock"], record["tree"]) == (clock, tree)
    for name, count, holds in ("triples", 4, clock), ("quartets", 1, tree):
        rows = walk.step(name).tables[-1].rows
        assert (len(rows), all(row.cells[-1].text == "✓" for row in rows)) == (count, holds)
        for row in rows:
            marked = sorted(float(cell.text) for cell in row.cells if cell.is_best)
            assert marked == sorted(float(cell.text) for cell in row.cells[:3])[1:]


def test_a_question_on_the_conditions_shows_no_verdict():
    step = example("limb-by-limb", analysis="conditions").step("triples").held_back()
    assert not any(cell.is_best or "✓" in cell.text or "✗" in cell.text for cell in cells_of(step))
    assert step.panel(TreePanel).scene.joins == 0


def test_among_many_taxa_the_worst_quartet_is_listed():
    distances, _ = tree_like(np.random.default_rng(0), 30, clock=True)
    distances[20, 29] = distances[29, 20] = distances[20, 29] + 0.05
    step = walk_through(Matrix(names(30), distances), Options(analysis="conditions")).step("quartets")
    failing = [row.heading.text for row in step.tables[-1].rows if row.cells[-1].text != "✓"]
    assert failing
    assert all("t20" in text and "t29" in text for text in failing)


POINTS = Measurements(tuple("ABCDE"), ("x", "y"), np.array([[3, 2], [3, 5], [5, 3], [6, 4], [6, 7]]))


@pytest.mark.parametrize(
    ("data", "method", "heights", "clusters"),
    [
        (example("dendrogram").dataset, "complete", [0.3, 0.45, 0.8], [["1", "2"], ["3", "4"]]),
        (example("dendrogram").dataset, "single", [0.3, 0.4, 0.45], [["1", "2", "3"], ["4"]]),
        (POINTS, "ward", [1.414214, 3, 3.535534, 4.949747], None),
    ],
)
def test_full_heights_in_steps_record_and_newick(data, method, heights, clusters):
    walk = walk_through(data, Options(method, heights="full", cut=2))
    record, result = walk.procedure.record(), walk.step("result")
    shown = [walk.working(walk.step(f"round-{n + 1}-branches").results[0]).value for n in range(len(heights))]
    assert shown == [round_["height"] for round_ in record["rounds"]] == pytest.approx(heights, abs=5e-7)
    assert record["newick"] == result.panel(Newick).text
    assert parsed(record["newick"]).max_distance_from_root() == pytest.approx(heights[-1], abs=5e-7)
    assert heights[-2] < result.panel(TreePanel).scene.cut < heights[-1]
    assert clusters in (None, record["clusters"])
    assert record["fit"] == walk_through(data, Options(method)).procedure.record()["fit"]


@pytest.mark.parametrize(
    ("method", "in_scipy"), [("upgma", "average"), ("wpgma", "weighted"), ("ward", "ward")]
)
@pytest.mark.parametrize("seed", range(4))
def test_full_heights_are_scipys(seed, method, in_scipy):
    data = noisy(np.random.default_rng(seed), 8)
    rounds = walk_through(data, Options(method, heights="full")).procedure.record()["rounds"]
    assert [each["height"] for each in rounds] == pytest.approx(
        linkage(squareform(data.values), in_scipy)[:, 2]
    )


def test_full_heights_on_paper_are_not_halved_rounded_and_doubled():
    assert example("dendrogram", paper=1).step("round-1-branches").headline.endswith("height 0.3")


def test_the_other_convention_of_height_is_offered_and_costs_no_try():
    walk = example("dendrogram", heights="half")
    [(text, link)] = walk.step("round-1-branches").notes
    assert ("0.3?" in text, link.options.heights) == (True, "full")
    student = Student(walk.dataset, walk.options, level="unaided").work_until("round-1-branches")
    assert [answer.verdict for answer in student.answer({"h.4": "0.3"}).answers] == ["variant"]


def test_the_question_on_a_cut_shows_neither_line_nor_clusters():
    step = example("dendrogram").step("cut").held_back({Key("cluster", ())})
    assert (step.panel(TreePanel).scene.cut, cells_of(step)) == (None, [])


def test_generated_problems():
    verdicts = set()
    for seed in range(12):
        record = walk_through(generate(5, "unknown", seed), Options(analysis="conditions")).procedure.record()
        verdicts.add((record["clock"], record["tree"]))
        walk = walk_through(generate(6, "additive", seed, "additive"), Options("additive"))
        assert walk.procedure.record()["fit"]["sum_of_squares"] == 0
    assert verdicts == {(True, True), (False, True), (False, False)}
    with pytest.raises(InputError, match=r"needs another kind of data\. Choose “Distances that fit a tree"):
        generate(5, "noisy", 1, "additive")
