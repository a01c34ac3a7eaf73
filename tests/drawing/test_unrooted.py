"""What the labels of an unrooted tree can be taken to belong to."""

from dataclasses import replace

import numpy as np
import pytest

from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.scene import Scene
from cladewalk.steps.panels import TreePanel
from tests.drawing.scenes import PRIMATES, simulated
from tests.steps.walks import example

NAMES = {
    "letters": list("ABCDEFGHIJ"),
    "primates": PRIMATES,
    "strains": [f"A/{place}/{row}/2002(H3N2)" for row, place in enumerate(["Fujian", "Hong Kong"] * 4)],
}


@pytest.fixture(params=[(names, seed) for names in NAMES for seed in range(6)], ids=str)
def drawing(request):
    names, seed = request.param
    tree = simulated(len(NAMES[names]), "nj", seed, NAMES[names])
    return lay_out(Scene(tree, "unrooted", number="{:.4f}".format, stretched=True), 480, 500)


def distance(point, line):
    return abs(np.linspace(line[0], line[-1], 400) - point).min()


def crosses(one, other):
    def parts(line, ends):
        first, second = (((end - line[0]) / (line[-1] - line[0])).imag for end in (ends[0], ends[-1]))
        return first * second < -1e-9

    return parts(one, other) and parts(other, one)


def test_a_length_is_clearly_nearest_to_its_branch_or_on_a_short_leader_from_it(drawing):
    lines = {branch.node: branch.line for branch in drawing.branches}
    leaders = drawing.leaders.get(None, [])
    assert len(drawing.lengths) > len(lines) / 2
    for node, label in drawing.lengths.items():
        is_led = any(
            distance(start, lines[node]) < 1 and abs(end - start) < 56 and abs(end - label.at) < 15
            for start, end in leaders
        )
        nearest_other = min(distance(label.at, line) for other, line in lines.items() if other != node)
        assert is_led or nearest_other > 1.4 * distance(label.at, lines[node])


def test_no_leader_crosses_a_branch(drawing):
    leaders = drawing.leaders.get(None, [])
    assert not any(crosses(leader, branch.line) for leader in leaders for branch in drawing.branches)


def test_long_names_leave_the_tree_half_of_the_sheet(drawing):
    ends = np.array([branch.line[-1] for branch in drawing.branches])
    assert max(np.ptp(ends.real), np.ptp(ends.imag)) > drawing.width / 2


@pytest.mark.parametrize("name", ["carnivores", "hominoid-mtdna", "six-taxa", "saitou-nei"])
def test_the_result_has_every_length_and_node_number(name):
    scene = example(name, method="nj").step("result").panel(TreePanel).scene
    drawing = lay_out(scene, 600, 500)
    assert not drawing.omits_lengths
    assert {label.node for label in drawing.labels if label.kind == "name"} == set(scene.node_names)


def test_a_result_that_can_be_read_to_scale_stays_so():
    scene = example("saitou-nei", method="nj").step("result").panel(TreePanel).scene
    assert lay_out(scene, 600, 500) == lay_out(replace(scene, stretched=False), 600, 500)
