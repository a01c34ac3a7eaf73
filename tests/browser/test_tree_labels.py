"""Tree labels as a real browser sets them: apart, whole and clear of the branches."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import cladewalk
from cladewalk.drawing.layout import lay_out, lay_out_thumbnail
from cladewalk.drawing.scene import Scene
from cladewalk.paths import ROOT
from tests.drawing.scenes import METHOD_FOR, awkward_scenes, just_joined, simulated, three_decimals, tree_svg

EXAMPLES = ["six-taxa", "carnivores", "bacteria-5s", "saitou-nei", "vertebrates-printed", "negative-branch"]

# Gives, for each picture, the labels that are cut off, overlap or lie on a branch.
FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
  const { width, height } = svg.viewBox.baseVal, faults = [];
  const report = (fault, ...labels) =>
    faults.push(`${svg.ariaLabel}: ${labels.map((label) => label.name).join(" and ")} ${fault}`);
  const labels = [...svg.querySelectorAll("text")].map((text) => {
    const box = text.getBBox(), turn = text.transform.baseVal.consolidate()?.matrix ?? svg.createSVGMatrix();
    const corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([right, down]) =>
      new DOMPoint(box.x + right * box.width, box.y + down * box.height).matrixTransform(turn));
    const isFramed = text.previousElementSibling?.matches(".gap"); // in a gap of its own branch
    return { name: text.textContent, corners, box, back: turn.inverse(), isFramed };
  });
  // Two boxes are apart if, in the frame of either, the other lies wholly to one side.
  const clears = ({ box, back }, points, slack) => {
    const seen = points.map((point) => point.matrixTransform(back));
    return seen.every(({ x }) => x <= box.x + slack) || seen.every(({ x }) => x >= box.x + box.width - slack)
      || seen.every(({ y }) => y <= box.y + slack) || seen.every(({ y }) => y >= box.y + box.height - slack);
  };
  const ink = svg.closest(".roomy") ? [...svg.querySelectorAll(".limb, .spoke")].flatMap((path) =>
    Array.from({ length: path.getTotalLength() / 6 }, (_, step) =>
      DOMPoint.fromPoint(path.getPointAtLength(step * 6)))) : [];
  labels.forEach((label, index) => {
    if (label.corners.some(({ x, y }) => x < 0 || y < 0 || x > width || y > height)) {
      report("is cut off", label);
    }
    if (!label.isFramed && ink.some((point) => !clears(label, [point], 0))) report("lies on a branch", label);
    for (const other of labels.slice(0, index)) {
      const apart = clears(label, other.corners, 0.5) || clears(other, label.corners, 0.5);
      if (!apart) report("overlap", label, other);
    }
  });
  return faults;
})"""


def show(page, pictures, font="system-ui"):
    page.set_content(f'<html lang="en"><title>Trees</title><main><h1>Trees</h1>{"".join(pictures)}</main>')
    page.add_style_tag(path=ROOT / "static/css/tree.css")
    page.add_style_tag(
        content=f"body {{ font-family: {font}; --accent: green }} div {{ width: max-content }}"
    )


def picture(name, drawing, roomy=False, **links):
    """In a roomy picture no label has the excuse of having had to cover a line."""
    return f'<div class="{"roomy" * roomy}">{tree_svg(drawing, name, **links)}</div>'


def example_scenes(shape):
    for name in EXAMPLES:
        dataset = cladewalk.read(ROOT / "worked_examples" / f"{name}.tsv")
        tree = cladewalk.build_trace(dataset.distances(), dataset.taxa, METHOD_FOR[shape]).tree
        rounds = len(tree.children) - len(tree.taxa)
        for joins in (rounds // 2, rounds):
            yield f"{name}, {joins} joins", just_joined(tree, shape, joins)
        numbers = {node: str(node) for node in range(len(tree.taxa), len(tree.children))}
        yield f"{name}, numbered", Scene(tree, shape, number=three_decimals, node_names=numbers)


@pytest.mark.parametrize("family", ["'DejaVu Sans', Verdana", "'Liberation Sans', Arial"])
@pytest.mark.parametrize("shape", METHOD_FOR)
def test_labels_are_apart_whole_and_off_the_branches(page, shape, family):
    pictures = [picture("200 taxa", lay_out(just_joined(simulated(200, METHOD_FOR[shape]), shape, 190)))]
    for name, scene in [*example_scenes(shape), *awkward_scenes(shape)]:
        pictures += [
            picture(name, lay_out(scene), roomy=len(scene.tree.taxa) <= 10),
            picture(f"{name}, small", lay_out(scene, 380, 320)),
            picture(f"{name}, thumbnail", lay_out_thumbnail(scene, tip_labels=True)),
        ]
    show(page, pictures, family)
    assert page.evaluate(FAULTS) == []


def test_the_check_sees_each_kind_of_fault(page):
    show(page, [picture("huge type", lay_out(Scene(simulated(10, "upgma"), "heights")), roomy=True)])
    page.add_style_tag(content="text { font-size: 60px }")
    faults = " ".join(page.evaluate(FAULTS))
    assert all(fault in faults for fault in ("is cut off", "lies on a branch", "overlap"))


def test_branches_and_forks_are_reached_by_pointer_and_keyboard(page):
    drawing = lay_out(just_joined(simulated(5, "upgma"), "heights", 4))
    show(page, [picture("Tree", drawing, branch_href="#b{}".format, node_href="#n{}".format)])
    assert Axe().run(page).response["violations"] == []

    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == f"branch-{drawing.branches[0].node}"
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"


def test_the_nearest_target_wins(page):
    dataset = cladewalk.read(ROOT / "worked_examples/carnivores.tsv")
    drawing = lay_out(Scene(cladewalk.build_trace(dataset.distances(), dataset.taxa, "nj").tree, "phylogram"))
    show(page, [picture("Tree", drawing, branch_href="#b{}".format, node_href="#n{}".format)])
    page.add_script_tag(path=ROOT / "static/js/nearest.js", type="module")
    page.evaluate(
        "addEventListener('click', (e) => { e.preventDefault(); window.hit = e.target.closest('a').id })"
    )
    svg = page.locator("svg").bounding_box()

    def clicked(point):
        page.mouse.click(svg["x"] + point.real, svg["y"] + point.imag)
        return page.evaluate("hit")

    for branch in drawing.branches:
        if branch.node < 8:
            assert clicked(branch.run[1] - 2 + 4j) == f"branch-{branch.node}"
    for fork in drawing.forks:
        assert [clicked(fork.at + miss) for miss in (10j, -10j)] == [f"fork-{fork.node}"] * 2
