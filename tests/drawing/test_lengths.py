"""Which branch a length can be taken to belong to, and which shape shows them best."""

import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.drawing.layout import clearest_shape, lay_out
from cladewalk.drawing.scene import Scene
from cladewalk.examples import examples
from tests.drawing.scenes import METHOD_FOR, PRIMATES, simulated, three_decimals


def example_tree(name, method):
    dataset = examples()[name].dataset
    return build_trace(dataset.distances(), dataset.taxa, method).tree


def distance(point, run):
    return abs(np.linspace(*run, 400) - point).min()


@pytest.mark.parametrize("shape", METHOD_FOR)
@pytest.mark.parametrize("size", [(430, 560), (480, 380)])
def test_a_length_is_clearly_nearest_to_its_branch_or_boxed_on_a_leader_from_it(shape, size):
    method = METHOD_FOR[shape]
    trees = [example_tree(name, method) for name in ("carnivores", "vertebrates", "hominoid-mtdna")]
    trees += [simulated(7, method, seed, PRIMATES) for seed in range(4)]
    trees += [simulated(count, method) for count in (10, 20)]
    for tree in trees:
        drawing = lay_out(Scene(tree, shape, number=three_decimals), *size)
        runs = {branch.node: branch.run for branch in drawing.branches}
        assert drawing.lengths
        for node, label in drawing.lengths.items():
            if label.leader:
                assert label.frame == "box"
                assert distance(label.leader[0], runs[node]) < 1
                continue
            left, top, right, bottom = label.box
            middle = complex(left + right, top + bottom) / 2
            nearest_other = min(distance(middle, run) for other, run in runs.items() if other != node)
            assert nearest_other > 1.4 * distance(middle, runs[node])


@pytest.mark.parametrize("size", [(420, 480), (480, 500), (560, 500), (600, 540)])
def test_a_boxed_length_does_not_stand_on_another_branch(size):
    drawing = lay_out(Scene(example_tree("carnivores", "nj"), "phylogram", number=three_decimals), *size)
    boxed = {node: label.box for node, label in drawing.lengths.items() if label.leader}
    assert boxed
    for node, (left, _, right, bottom) in boxed.items():
        for start, end in (branch.run for branch in drawing.branches if branch.node != node):
            assert not (start.real < (left + right) / 2 < end.real and 0 < start.imag - bottom < 12), node


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("saitou-nei", "unrooted"),
        ("hominoid-mtdna", "unrooted"),
        ("carnivores", "phylogram"),  # branches of 1.6 and 101
        ("vertebrates", "phylogram"),  # branches of 0
    ],
)
def test_a_tree_is_spread_out_only_if_that_is_legible_to_scale(name, shape):
    assert clearest_shape(Scene(example_tree(name, "nj"), "unrooted", number=three_decimals)) == shape
