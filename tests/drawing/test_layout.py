"""Tree geometry, as numbers."""

from dataclasses import replace
from itertools import combinations

import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.layout import lay_out, lay_out_thumbnail
from cladewalk.drawing.scene import Scene
from tests.drawing.scenes import (
    METHOD_FOR,
    PRIMATES,
    awkward_scenes,
    caterpillar,
    just_joined,
    simulated,
    three_decimals,
)

# (((A:1,B:1):1,C:2):4,D:6)
LADDER = build_trace([[0, 2, 4, 10], [2, 0, 4, 10], [4, 4, 0, 16], [10, 10, 16, 0]], "ABCD").tree
# ((A:−1,B:3):3,C:1,D:1)
NEGATIVE = build_trace([[0, 2, 3, 3], [2, 0, 7, 7], [3, 7, 0, 2], [3, 7, 2, 0]], "ABCD", "nj").tree

every_shape = pytest.mark.parametrize("shape", METHOD_FOR)


def notes(drawing):
    return {label.text.lines[0]: label.at for label in drawing.labels if label.kind == "note"}


def tips(drawing):
    return {label.node: label for label in drawing.labels if label.kind == "tip"}


def test_nodes_stand_over_their_heights_on_the_axis():
    drawing = lay_out(Scene(LADDER, "heights"))
    ticks = notes(drawing)
    assert [fork.at.real for fork in drawing.forks] == pytest.approx([ticks[height].real for height in "126"])
    assert [tip.real for tip in drawing.points[:4]] == pytest.approx([ticks["0"].real] * 4)
    assert "node height (half the distance)" in ticks


@pytest.mark.parametrize(("top", "title"), [(100, "% similarity"), (10, "similarity")])
def test_a_similarity_axis_counts_down_from_the_tips(top, title):
    drawing = lay_out(Scene(LADDER, "heights", similarity=top))
    ticks = notes(drawing)
    assert ticks[str(top)].real == pytest.approx(drawing.points[0].real)
    assert ticks[str(top - 6)].real == pytest.approx(drawing.forks[-1].at.real)
    assert title in ticks


@pytest.mark.parametrize("shape", ["phylogram", "unrooted"])
@pytest.mark.parametrize(("count", "joins"), [(2, 1), (7, 3), (7, 5), (60, 58)])
def test_branches_agree_with_the_scale_bar(shape, count, joins):
    tree = simulated(count, "nj")
    drawing = lay_out(Scene(tree, shape, joins))
    start, end = drawing.axis[0]
    scale = abs(end - start) / float(next(iter(notes(drawing))))
    for branch in drawing.branches:
        run = branch.line[-1] - branch.line[0]
        if branch.built:
            drawn = abs(run) if shape == "unrooted" else run.real
            assert drawn == pytest.approx(abs(tree.lengths[branch.node]) * scale)


@every_shape
def test_tips_keep_their_places_as_the_tree_grows(shape):
    tree = simulated(9, METHOD_FOR[shape])
    finished = {
        tip: label.at for tip, label in tips(lay_out(Scene(tree, shape, number=three_decimals))).items()
    }
    for joins in range(7):
        drawing = lay_out(just_joined(tree, shape, joins))
        assert {tip: label.at for tip, label in tips(drawing).items()} == finished
        built = {branch.node for branch in drawing.branches if branch.built}
        assert built == {child for children in tree.children[: 9 + joins] for child in children}


@pytest.mark.parametrize("seed", range(5))
def test_unrooted_branches_never_cross(seed):
    def side(line, point):
        return round(((point - line[0]) / (line[-1] - line[0])).imag, 9)

    drawing = lay_out(Scene(simulated(15, "nj", seed), "unrooted"))
    for a, b in combinations((branch.line for branch in drawing.branches), 2):
        assert side(a, b[0]) * side(a, b[-1]) >= 0 or side(b, a[0]) * side(b, a[-1]) >= 0


@every_shape
@pytest.mark.parametrize("reach", [None, 9])
def test_a_secret_scene_does_not_depend_on_later_joins(shape, reach):
    start = ((),) * 5 + ((1, 3),)
    one = Tree(tuple("ABCDE"), (*start, (0, 4), (6, 5), (7, 2)), (2, 1, 5, 1, 2, 2, 1, 2, 0), True)
    other = Tree(tuple("ABCDE"), (*start, (5, 4), (0, 2), (7, 6)), (7, 1, 7, 1, 9, 8, -1, 1, 0), True)
    for joins in (0, 1):
        scenes = [just_joined(tree, shape, joins, reach=reach) for tree in (one, other)]
        assert lay_out(scenes[0]) != lay_out(scenes[1])
        assert lay_out(replace(scenes[0], secret=True)) == lay_out(replace(scenes[1], secret=True))


def test_a_secret_scene_orders_tips_by_the_joins_so_far():
    tree = build_trace([[0, 9, 2, 5], [9, 0, 9, 9], [2, 9, 0, 5], [5, 9, 5, 0]], "ABCD").tree

    def order(joins):
        labels = tips(lay_out(Scene(tree, "heights", joins, secret=True))).values()
        return "".join(label.text.lines[0] for label in sorted(labels, key=lambda label: label.at.imag))

    assert [order(joins) for joins in range(3)] == ["ABCD", "ACBD", "ACDB"]


@pytest.mark.parametrize("shape", ["phylogram", "unrooted"])
def test_a_negative_branch_is_a_zigzag_that_is_explained(shape):
    drawing = lay_out(Scene(NEGATIVE, shape))
    assert [branch.node for branch in drawing.branches if len(branch.line) > 3] == [0]
    assert drawing.lengths[0].text.lines == ("−1",)
    assert "A zigzag is a negative length." in notes(drawing)


def test_numbered_nodes_are_circled_so_as_not_to_be_read_as_lengths():
    drawing = lay_out(Scene(LADDER, "heights", node_names={4: "1", 5: "ABC"}))
    frames = {label.node: label.frame for label in drawing.labels if label.kind == "name"}
    assert frames == {4: "circle", 5: None}


@pytest.mark.parametrize("shape", ["heights", "phylogram"])
def test_a_figure_has_every_length(shape):
    scenes = [scene for _, scene in awkward_scenes(shape) if len(scene.tree.taxa) <= 20]
    scenes += [
        Scene(simulated(10, METHOD_FOR[shape], seed), shape, number="{:.4f}".format) for seed in range(20)
    ]
    for scene in scenes:
        drawing = lay_out(scene, in_full=True)
        assert set(drawing.lengths) == {branch.node for branch in drawing.branches if branch.built}


@every_shape
@pytest.mark.parametrize("count", [20, 60, 200])
def test_what_the_step_is_about_is_always_written(shape, count):
    tree = simulated(count, METHOD_FOR[shape])
    for joins in (1, count // 2, count - 2):
        scene = just_joined(tree, shape, joins, lit=frozenset(tree.children[count]))
        drawing, new = lay_out(scene), count + joins - 1
        assert set(drawing.lengths) >= {*tree.children[new], *scene.lit}
        assert [label.node for label in drawing.labels if label.kind == "name"] == [new]


@pytest.mark.parametrize("shape", ["heights", "phylogram"])
def test_twenty_taxa_fit_and_more_grow_rather_than_shrink(shape):
    for name, scene in awkward_scenes(shape):
        if len(scene.tree.taxa) <= 20:
            drawing = lay_out(scene)
            assert (drawing.overflows, drawing.height <= 560) == (False, True), name
    drawing = lay_out(Scene(caterpillar(500), shape))
    assert drawing.overflows
    assert len(drawing.branches) == 998
    assert min(label.text.size for label in drawing.labels) >= 13


@every_shape
@pytest.mark.parametrize("unit", [1e-100, 1e-9, 1e12, 1e100])
def test_the_unit_of_length_does_not_change_the_shape(shape, unit):
    scaled = replace(LADDER, lengths=tuple(length * unit for length in LADDER.lengths))
    expected, found = (
        [fork.at for fork in lay_out(Scene(tree, shape, number=None)).forks] for tree in (LADDER, scaled)
    )
    assert found == pytest.approx(expected)


@every_shape
def test_a_thumbnail_has_only_the_tree(shape):
    named = lay_out_thumbnail(Scene(LADDER, shape, node_names={4: "AB"}), tip_labels=True)
    assert sorted(label.text.lines[0] for label in named.labels) == list("ABCD")
    assert not named.axis
    bare = lay_out_thumbnail(Scene(caterpillar(500), shape), tip_labels=False)
    assert (bare.width, bare.height, bare.labels) == (240, 150, [])
    assert all(0 < point.real < 240 and 0 < point.imag < 150 for b in bare.branches for point in b.line)


def test_tips_have_their_short_names_and_keep_their_own():
    labels = tips(lay_out(Scene(simulated(7, "upgma", names=PRIMATES), "heights")))
    assert " ".join(labels[1].text.lines) == "P. troglodytes"
    assert [labels[tip].text.full for tip in range(7)] == PRIMATES


def test_a_length_with_no_room_is_left_out_with_a_note_unless_it_is_selected():
    scene = Scene(simulated(40, "nj"), "phylogram", number="{:.4f}".format)
    drawing = lay_out(scene)
    assert "Labels that have no room are left out." in notes(drawing)
    left_out = min(set(range(scene.tree.root)) - set(drawing.lengths))
    assert left_out in lay_out(replace(scene, lit=frozenset([left_out]))).lengths


@pytest.mark.parametrize("rooted", [False, True])
def test_a_rectangular_tree_with_no_root_says_so_in_every_round(rooted):
    for joins in (0, 1, None):
        drawing = lay_out(Scene(replace(NEGATIVE, rooted=rooted), "phylogram", joins))
        assert any(note.startswith("No root") for note in notes(drawing)) != rooted


def test_the_forks_of_a_large_tree_are_numbered_on_from_its_tips():
    drawing = lay_out(Scene(caterpillar(101), "heights", joins=100))
    assert [fork.name for fork in drawing.forks[:2]] == ["Node 102", "Node 103"]
