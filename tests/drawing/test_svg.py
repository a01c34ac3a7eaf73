"""The markup of a tree in a page."""

import pytest

from cladewalk.drawing.layout import lay_out, lay_out_thumbnail
from cladewalk.drawing.scene import Scene
from tests.drawing.scenes import AWKWARD_NAMES, just_joined, parsed, simulated, thumbnail_svg, tree_svg

TREE = simulated(6, "upgma", names=AWKWARD_NAMES)


def test_names_stay_text_and_long_ones_are_kept_in_a_title():
    svg = parsed(tree_svg(lay_out(Scene(TREE, "heights")), '"><i>'))
    labels = {int(text.get("data-node")): text for text in svg.iterfind(".//text[@data-node]")}
    assert [labels[tip].text for tip in range(3)] == AWKWARD_NAMES[:3]
    assert labels[3].find("title").text == "W" * 200
    assert "".join(labels[4].itertext()) == AWKWARD_NAMES[4]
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
    assert len(parsed(svg).findall("a")) == tree.root
    assert len(svg.encode()) < 170_000
