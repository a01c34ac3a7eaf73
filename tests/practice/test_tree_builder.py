"""The builder’s edits, through its form."""

import random

import pytest

from cladewalk.core.errors import InputError
from cladewalk.practice.tree_builder.answer import TreeAnswer
from cladewalk.practice.tree_builder.editor import Editor, Tips

TAXA = tuple("ABCDE")


def after(edits, rooted=True, editor=None, similarity=None, **typed):
    """Each edit goes through the form that the one before left."""
    tips = Tips(TAXA, TAXA, rooted, similarity)
    editor = editor or Editor.start(tips)
    for edit in edits.split():
        shown = {"tree": editor.newick} if editor.newick is not None else {}
        form = editor.numbers | editor.hidden | shown | {"edit": edit}
        editor = Editor.sent(tips, form | {name.replace("_", "-"): text for name, text in typed.items()})
    return editor


@pytest.mark.parametrize(
    ("edits", "newick"),
    [
        ("A C E D AC B ABC DE", "(((A,C),B),(D,E));"),
        ("A A A C E D AC B ABC DE", "(((A,C),B),(D,E));"),  # a second press deselects
        ("A C E D AC B ABC DE B E", "((A,C),(D,(E,B)));"),  # a move
        ("A C E D AC B ABC DE B E undo", "(((A,C),B),(D,E));"),
        ("A C E D AC B ABC DE ABC rotate", "((B,(A,C)),(D,E));"),
        ("A C E D AC B ABC DE C detach C ABDE", "(((A,B),(D,E)),C);"),
        ("A C AC detach A B AB C ABC D ABCD E clear undo", "((((A,B),C),D),E);"),
    ],
)
def test_edits(edits, newick):
    assert after(edits).answer().newick == newick


def test_without_a_root_the_last_three_pieces_meet_at_one_node():
    assert after("A B D E AB C", rooted=False).answer().newick == "((A,B),C,(D,E));"


@pytest.mark.parametrize("rooted", [True, False])
def test_no_run_of_edits_loses_a_taxon_or_makes_a_root(rooted):
    rng, editor = random.Random(1), after("", rooted)
    for _ in range(600):
        edit = rng.choice([*editor.sketch.nodes, *editor.sketch.nodes, "detach", "rotate", "undo", "x"])
        editor = after(edit, rooted, editor)
        pieces = editor.sketch.pieces
        assert sorted(tip for piece in pieces for tip in piece.tips) == [0, 1, 2, 3, 4]
        if editor.sketch.is_whole:
            assert len(pieces[0].children) == (2 if rooted else 3)


@pytest.mark.parametrize("sketch", ["AB2", "ABCDEF", "AABCD", "ABCDE9", "ABCDE1", "é", "A" * 999])
def test_a_spoiled_address_gives_loose_tips(sketch):
    assert str(Editor.sent(Tips(TAXA, TAXA, True), {"sketch": sketch}).sketch) == "ABCDE"


@pytest.mark.parametrize(
    ("similarity", "typed"), [(None, ["1", "0,5", "3/2", "4"]), (10, ["9", "9.5", "8.5", "6"])]
)
def test_heights_and_levels_become_lengths_and_come_back(similarity, typed):
    numbers = dict(zip(("height_AC", "height_DE", "height_ABC", "height_ABCDE"), typed, strict=True))
    editor = after("A C E D AC B ABC DE", similarity=similarity, **numbers)
    assert str(editor.answer()) == "[heights](((A:1,C:1):0.5,B:1.5):2.5,(D:0.5,E:0.5):3.5);"
    reopened = Editor.start(editor.tips).showing(TreeAnswer.read(str(editor.answer()), TAXA))
    assert all(reopened.holds_same(editor, name) for name in editor.fields)


def test_typed_newick_goes_into_the_builder_with_its_two_top_branches_as_one():
    editor = after("build", False, after("type", False), tree="((a:1,b:2):3,(c:4,(d:5,e:6):7):8)")
    assert editor.answer().newick == "((A:1,B:2):11,C:4,(D:5,E:6):7);"


def test_newick_that_cannot_be_read_is_not_thrown_away():
    assert after("type build", tree="((A,B)").newick == "((A,B)"


@pytest.mark.parametrize(
    ("edits", "typed", "says"),
    [
        ("A B", {}, "still in four pieces"),
        ("A C E D AC B ABC DE", {"height_AC": "1"}, "The height for A, C and B is still empty"),
        ("A C E D AC B ABC DE", {"height_AC": "1..2"}, "“1..2” cannot be read"),
    ],
)
def test_an_unfinished_tree_says_what_it_lacks(edits, typed, says):
    with pytest.raises(InputError, match=says):
        after(edits, **typed).answer()
