"""Which branch a length can be taken to belong to, and which shape shows them best."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.drawing.geometry import distance
from cladewalk.drawing.layout import clearest_shape, lay_out
from cladewalk.drawing.scene import Scene
from cladewalk.examples import examples
from cladewalk.formats.reader import read_text
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Options
from cladewalk.steps.step import Focus
from cladewalk.web.rendering.fitting import PRESENTING, READING
from cladewalk.web.rendering.step_view import StepView
from tests.browser.real_names import SPECIES, genbank_titles, table_of
from tests.drawing.scenes import just_joined, simulated, three_decimals

OWN = {"8 binomials": SPECIES[:8], "10 titles": genbank_titles(10), "12 binomials": SPECIES[:12]}
DATA = ["carnivores", "vertebrates", "hominoid-mtdna", "saitou-nei", "six-taxa", "bacteria-5s", *OWN]


def example_tree(name, method):
    dataset = examples()[name].dataset
    return build_trace(dataset.distances(), dataset.taxa, method).tree


def pictures(data, method, presented=False):
    """The drawing of each step that has a tree, by the step's name."""
    dataset = read_text(table_of(OWN[data])) if data in OWN else examples()[data].dataset
    walk, focus = walk_through(dataset, Options(method=method)), Focus(large=presented)
    views = (
        StepView(walk, name, walk.step(name, focus), focus=focus, room=PRESENTING if presented else READING)
        for name in walk.positions
    )
    return {view.name: view.drawing(view.tree) for view in views if view.tree}


def faults(drawing):
    """Lengths that are missing or could be another branch's, and labels on a line or on each other."""
    runs = {branch.node: branch.run for branch in drawing.branches}
    found = [
        f"{each.name} is missing"
        for each in drawing.branches
        if each.built and each.node not in drawing.lengths
    ]
    for node, label in drawing.lengths.items():
        if label.pointer:
            name = next((tip for tip in drawing.labels if tip.kind == "tip" and tip.node == node), None)
            follows_name = name and abs(complex(name.box[2], name.at.imag) - label.pointer[0]) < 2
            is_clear = follows_name or distance(label.pointer[0], *runs[node]) < 6
        else:
            rivals = (distance(label.at, *run) for other, run in runs.items() if other != node)
            is_clear = min(rivals) > 1.4 * distance(label.at, *runs[node])
        found += [] if is_clear else [f"{label.text.lines} is unclear"]
    for one, other in combinations(drawing.labels, 2):
        if all(
            one.box[axis] < other.box[axis + 2] - 1 and other.box[axis] < one.box[axis + 2] - 1
            for axis in (0, 1)
        ):
            found.append(f"{one.text.lines} meets {other.text.lines}")
    ink = [(b.node, np.linspace(*part, 150)) for b in drawing.branches for part in pairwise(b.line)]
    owners, dots = np.repeat([node for node, _ in ink], 150), np.array([dots for _, dots in ink]).ravel()
    for label in drawing.labels:
        left, top, right, bottom = label.box
        under = (
            (left + 1 < dots.real)
            & (dots.real < right - 1)
            & (top + 1 < dots.imag)
            & (dots.imag < bottom - 1)
        )
        if set(owners[under]) - ({label.node} if label.frame == "gap" else set()):
            found.append(f"{label.text.lines} lies on a branch")
    return found


@pytest.mark.parametrize("method", ["nj", "upgma"])
@pytest.mark.parametrize("data", DATA)
def test_every_step_has_every_length_and_each_is_clearly_of_its_branch(data, method):
    for step, drawing in pictures(data, method).items():
        assert faults(drawing) == [], step
        assert drawing.width <= 430, step  # so that a phone shows its lengths at 12 px


@pytest.mark.parametrize("method", ["nj", "upgma"])
@pytest.mark.parametrize("count", [4, 5, 6, 8, 12])
def test_so_has_the_default_picture_of_any_small_tree(count, method):
    for seed in range(10):
        tree = simulated(count, method, seed, SPECIES[:count] if seed % 2 else None)
        shape = "heights" if tree.rooted else clearest_shape(Scene(tree, "unrooted", number=three_decimals))
        for joins in (count // 2, len(tree.children) - count):
            assert faults(lay_out(just_joined(tree, shape, joins), 430, 540)) == [], seed


def test_the_check_sees_each_kind_of_fault():
    found = faults(lay_out(Scene(simulated(30, "nj"), "unrooted", number=three_decimals)))
    assert any("is missing" in fault for fault in found)
    drawing = lay_out(Scene(example_tree("carnivores", "upgma"), "heights", number=three_decimals))
    drawing.labels = [label._replace(at=drawing.points[0]) for label in drawing.labels]
    assert all(fault in " ".join(faults(drawing)) for fault in ("is unclear", "meets", "lies on a branch"))


@pytest.mark.parametrize("presented", [False, True])
@pytest.mark.parametrize("method", ["nj", "upgma"])
@pytest.mark.parametrize("data", ["carnivores", "vertebrates", "bacteria-5s", *OWN])
def test_tips_keep_their_places_through_all_rounds(data, method, presented):
    rounds = [
        drawing for step, drawing in pictures(data, method, presented).items() if step.startswith("round")
    ]
    places = {(each.width, *(label.at for label in each.labels if label.kind == "tip")) for each in rounds}
    assert len(places) == 1


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("saitou-nei", "unrooted"),
        ("hominoid-mtdna", "unrooted"),
        *((name, "unrooted") for name in ("six-taxa", "half-sum-trap", "negative-branch", "three-points")),
        ("carnivores", "phylogram"),  # branches of 1.6 and 101
        ("vertebrates", "phylogram"),  # branches of 0
    ],
)
def test_a_tree_is_spread_out_only_if_that_is_legible_to_scale(name, shape):
    assert clearest_shape(Scene(example_tree(name, "nj"), "unrooted", number=three_decimals)) == shape
