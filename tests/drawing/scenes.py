"""Scenes and their markup, for the tests of tree pictures."""

from xml.etree import ElementTree

import numpy as np
from jinja2 import Environment, FileSystemLoader

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.geometry import path_data
from cladewalk.drawing.scene import Scene
from cladewalk.paths import ROOT

_TEMPLATES = Environment(
    loader=FileSystemLoader(ROOT / "templates"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["path_data"] = path_data
_MACROS = _TEMPLATES.get_template("tree.svg").module
tree_svg, thumbnail_svg = _MACROS.tree_svg, _MACROS.thumbnail_svg

METHOD_FOR = {"heights": "upgma", "phylogram": "nj", "unrooted": "nj"}
AWKWARD_NAMES = [
    '<b>&"',
    "$x^2$",
    "名前",
    "W" * 200,
    "Escherichia coli O157:H7 strain Sakai",
    "東京都の長い名前" * 4,
]
PRIMATES = [
    "Homo sapiens neanderthalensis",
    "Pan troglodytes verus",
    "Gorilla beringei graueri",
    "Pongo pygmaeus wurmbii",
    "Symphalangus syndactylus",
    "Macaca fascicularis",
    "Chlorocebus pygerythrus",
]


def three_decimals(length):
    return f"{round(length, 3):g}"


def simulated(count, method, seed=0, names=None):
    """The tree of points scattered in space."""
    points = np.random.default_rng(seed).random((count, 4))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    return build_trace(distances, names or [f"t{tip + 1}" for tip in range(count)], method).tree


def caterpillar(count):
    children = [()] * count + [(0, 1)] + [(count + step, step + 2) for step in range(count - 2)]
    lengths = [1, *range(1, count)] + [1] * (count - 2) + [0]
    return Tree(tuple(f"t{tip}" for tip in range(count)), tuple(children), tuple(lengths), rooted=True)


def just_joined(tree, shape, joins, **options):
    """The scene of a step that has just made join number `joins`."""
    if not joins:
        return Scene(tree, shape, joins, number=three_decimals, **options)
    node = len(tree.taxa) + joins - 1
    roles = dict(zip(tree.children[node], "abc", strict=False)) | {node: "new"}
    return Scene(
        tree, shape, joins, number=three_decimals, roles=roles, node_names={node: f"Node {joins}"}, **options
    )


def awkward_scenes(shape):
    """What breaks pictures of trees, by name: each part-built and finished."""
    method = METHOD_FOR[shape]

    def built(distances, method=method):
        return build_trace(distances, "ABCDEFGH"[: len(distances)], method).tree

    line = np.array([0, 1e-6, 3e-6, 7e-6, 5, 5.00001])
    trees = {
        "two": built([[0, 6], [6, 0]]),
        "three": built([[0, 3, 4], [3, 0, 5], [4, 5, 0]]),
        "all zero": built(np.zeros((6, 6))),
        "tiny beside long": built(abs(line[:, None] - line)),
        "negative": built([[0, 2, 3, 3], [2, 0, 7, 7], [3, 7, 0, 2], [3, 7, 2, 0]], "nj"),
        "awkward names": simulated(6, method, names=AWKWARD_NAMES),
        "ten": simulated(10, method),
        "twenty": simulated(20, method),
        "twenty long names": simulated(20, method, names=[f"Drosophila melanogaster {n}" for n in range(20)]),
        "sixty": simulated(60, method),
    }
    if shape == "heights":
        trees["negative"] = Tree(
            tuple("ABCD"), ((),) * 4 + ((0, 1), (4, 2), (5, 3)), (3, 3, 2, 5, -1, 3, 0), True
        )
    for name, tree in trees.items():
        rounds = len(tree.children) - len(tree.taxa)
        for joins in sorted({0, rounds // 2, rounds}):
            yield f"{name}, {joins} joins", just_joined(tree, shape, joins)


def parsed(markup):
    return ElementTree.fromstring(str(markup))
