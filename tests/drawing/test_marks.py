"""What a scene can add to a plain tree: texts, a cut, a wrong group, and branching without lengths."""

import pytest

from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.scene import Scene, loose_subtrees
from tests.drawing.scenes import METHOD_FOR, simulated
from tests.drawing.test_layout import LADDER, notes

# ((A,B,C),D,E)
BUSH = Tree(tuple("ABCDE"), ((),) * 5 + ((0, 1, 2), (5, 3, 4)), (0.0,) * 7, rooted=True)


def written(drawing, kind):
    return {label.node: " ".join(label.text.lines) for label in drawing.labels if label.kind == kind}


@pytest.mark.parametrize("shape", METHOD_FOR)
@pytest.mark.parametrize("count", [5, 12])
def test_texts_are_all_written_at_the_size_asked_for(shape, count):
    tree = simulated(count, METHOD_FOR[shape])
    sets = dict.fromkeys(range(tree.root + 1), "{A, G}")
    changes = dict.fromkeys(range(0, tree.root, 3), "no hair → hair")
    drawing = lay_out(Scene(tree, shape, cladogram=True, node_texts=sets, branch_texts=changes))
    assert (written(drawing, "node-text"), written(drawing, "branch-text")) == (sets, changes)
    assert drawing.width == 430


def test_a_cladogram_has_level_tips_and_neither_lengths_nor_axis():
    drawing = lay_out(Scene(BUSH, "phylogram", cladogram=True))
    *tips, inner, root = (point.real for point in drawing.points)
    assert len(set(tips)) == 1
    assert root < inner < tips[0]
    assert (drawing.lengths, drawing.axis) == ({}, [])
    assert drawing.in_words == "Fork 1 joins A, B and C. Fork 2 joins Fork 1, D and E."


def test_loose_subtrees_have_only_the_branches_that_were_made():
    drawing = lay_out(loose_subtrees("ABCDE", [(0, 3)]))
    assert sorted(branch.node for branch in drawing.branches) == [0, 3]
    assert drawing.in_words.endswith("Node 6, B, C and E are not yet joined.")


def test_a_cut_stands_at_its_height_on_an_axis_of_full_heights():
    drawing = lay_out(Scene(LADDER, "heights", cut=4, full_heights=True))
    assert drawing.cut[0][0].real == pytest.approx(notes(drawing)["4"].real)
    assert {"cut at 4", "node height (the joining distance)"} <= set(notes(drawing))


def test_a_wrong_group_is_marked_by_more_than_colour():
    drawing = lay_out(Scene(LADDER, "heights", wrong=4))
    assert {branch.node for branch in drawing.branches if branch.role == "wrong"} == {0, 1, 4}
    assert written(drawing, "name") == {4: "×"}
    assert drawing.in_words.endswith("The group at Fork 1 is marked as wrong.")
