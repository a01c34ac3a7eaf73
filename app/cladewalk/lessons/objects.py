"""A tree as Python objects."""

import inspect
from dataclasses import dataclass
from functools import cache

from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.node import Node
from cladewalk.lessons.pictures import Picture, letters, random_rooted
from cladewalk.lessons.question import SHOW, Number

_TREE = Tree(letters(4), ((), (), (), (), (0, 1), (4, 2), (5, 3)), (1, 1, 3, 7, 2, 4, 0), rooted=True)


@dataclass(frozen=True)
class Figure:
    node: int
    tree = _TREE

    @property
    def picture(self) -> Picture:
        scene = Scene(self.tree, "phylogram", lit=frozenset(_subtree(self.tree, self.node)))
        return Picture("The tree", scene)

    @property
    def session(self) -> str:
        """What Python answers about the selected node."""
        first, *steps = _path(self.tree, self.node)
        node = _objects(self.tree)[self.node]
        lines = [f">>> node = {first}", *(f">>> node = node{step}" for step in steps)]
        answers = {"length": node.length, "tips()": node.tips(), "total_length()": node.total_length()}
        return "\n".join([*lines, *(f">>> node.{asked}\n{answer!r}" for asked, answer in answers.items())])

    @property
    def definition(self) -> str:
        return _definition()

    @property
    def construction(self) -> str:
        return _construction(self.tree)


def ask(dice: Dice) -> Number:
    tree = random_rooted(dice, 5, (1, 2, 3))
    chosen = dice.between(len(tree.taxa), tree.root - 1)
    node = _objects(tree)[chosen]
    total = node.total_length()
    lengths = " + ".join(SHOW(tree.lengths[below]) for below in _subtree(tree, chosen))
    return Number(
        prompt="What does this print?",
        code=f"{_construction(tree)}\nnode = {''.join(_path(tree, chosen))}\nprint(node.total_length())",
        answer=total,
        slips={
            total - node.length: "That leaves out the node’s own branch, where the total starts.",
            node.length: "That is the node’s own branch alone. The method goes on to its children.",
        },
        why=f"Counting children from 0 leads to the node above {listed(node.tips())}. Its own branch and all "
        f"those below it make {lengths} = {SHOW(total)}.",
    )


@cache
def _definition() -> str:
    return f"from dataclasses import dataclass\n\n{inspect.getsource(Node)}"


def _objects(tree: Tree) -> list[Node]:
    nodes = [Node(name, length) for name, length in zip(tree.taxa, tree.lengths, strict=False)]
    for node in range(len(nodes), tree.root + 1):
        nodes.append(Node("", tree.lengths[node], tuple(nodes[child] for child in tree.children[node])))
    return nodes


def _construction(tree: Tree) -> str:
    def source(node: Node, indent: str) -> str:
        if not node.children:
            return f'Node("{node.name}", {SHOW(node.length)})'
        children = "".join(f"{indent}  {source(child, indent + '  ')},\n" for child in node.children)
        return f'Node("", {SHOW(node.length)}, (\n{children}{indent}))'

    return f"tree = {source(_objects(tree)[-1], '')}"


def _path(tree: Tree, node: int) -> list[str]:
    if node == tree.root:
        return ["tree"]
    parent = tree.parents[node]
    return [*_path(tree, parent), f".children[{tree.children[parent].index(node)}]"]


def _subtree(tree: Tree, node: int) -> list[int]:
    return [node, *(below for child in tree.children[node] for below in _subtree(tree, child))]


LESSON = Lesson(
    "objects",
    "A tree as Python objects",
    "A tree is a node that holds other nodes, so one small class can hold any tree.",
    [Knob("node", range(_TREE.root + 1), _TREE.root - 1)],
    Figure,
    ask,
)
