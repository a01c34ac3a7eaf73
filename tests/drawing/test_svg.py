"""The markup of a tree in a page."""

import pytest

from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.layout import lay_out, lay_out_thumbnail
from cladewalk.drawing.scene import Scene
from tests.drawing.scenes import AWKWARD_NAMES, just_joined, parsed, simulated, thumbnail_svg, tree_svg

TREE = simulated(6, "upgma", names=AWKWARD_NAMES)


def test_names_stay_text_and_long_ones_are_kept_in_a_title():
    svg = parsed(tree_svg(lay_out(Scene(TREE, "heights")), '"><i>'))
    labels = svg.findall(".//g[@class='tips']/text")
    assert [labels[tip].text for tip in range(3)] == AWKWARD_NAMES[:3]
    assert labels[3].find("title").text == "W" * 200
    assert list(labels[4].itertext()) == [AWKWARD_NAMES[4], "E. coli"]
    assert (svg.get("role"), svg.get("aria-label")) == ("img", '"><i>')
    assert not svg.findall(".//*[@style]")


def test_built_branches_link_with_their_lengths():
    first, second = TREE.children[6]
    drawing = lay_out(just_joined(TREE, "phylogram", 1))
    svg = parsed(tree_svg(drawing, "Tree", lambda node: None if node == second else f"?a=1&cell=b.{node}"))
    (link,) = svg.iter("a")
    assert (link.get("id"), link.get("href")) == (f"branch-{first}", f"?a=1&cell=b.{first}")
    assert float(link.find("text").text) == round(TREE.lengths[first], 3)
    assert link.get("aria-label") == f"Branch to {TREE.taxa[first]}, length {link.find('text').text}"


def test_inner_nodes_link():
    svg = tree_svg(
        lay_out(Scene(TREE, "heights", 3)), "Tree", node_href=lambda n: None if n == 7 else "?turn"
    )
    assert [link.get("id") for link in parsed(svg).iter("a")] == ["fork-6", "fork-8"]


def test_a_thumbnail_is_a_named_picture():
    svg = parsed(thumbnail_svg(lay_out_thumbnail(Scene(TREE, "heights"), tip_labels=False), "Six taxa"))
    assert (svg.get("viewBox"), svg.get("aria-label")) == ("0 0 240 150", "Six taxa")
    assert svg.find("path[@class='limb']") is not None


@pytest.mark.parametrize(("shape", "method"), [("heights", "upgma"), ("phylogram", "nj"), ("unrooted", "nj")])
def test_five_hundred_taxa_stay_small(shape, method):
    tree = simulated(500, method)
    svg = tree_svg(lay_out(Scene(tree, shape)), "Tree", lambda node: f"?method={method}&cell=b.{node}")
    assert len(parsed(svg).findall(".//a")) == tree.root
    assert len(svg.encode()) < 170_000


def test_the_branching_is_told_in_words_as_far_as_it_is_built():
    tree = Tree(tuple("ABCD"), ((),) * 4 + ((0, 2), (4, 1), (5, 3)), (1, 3, 1, 5, 2, 2, 0), rooted=True)

    def words(joins):
        return parsed(tree_svg(lay_out(Scene(tree, "heights", joins)), "Tree")).find("desc").text

    first = "Node 5 joins A (length 1) and C (length 1)."
    assert words(1) == f"{first} Node 5, B and D are not yet joined."
    assert words(None) == (
        "Fork 1 joins A (length 1) and C (length 1). Fork 2 joins Fork 1 (length 2) and B (length 3). "
        "Fork 3 joins Fork 2 (length 2) and D (length 5)."
    )
