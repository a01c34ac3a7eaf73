"""Other trees of the same taxa, and pictures that show branching alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cladewalk.core.trees.rooting import rotate
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.scene import Scene
from cladewalk.drills.drill import Option
from cladewalk.generator.dice import Dice
from cladewalk.lessons.pictures import Picture
from cladewalk.practice.tree_builder.sketch import Sketch, Subtree


def clades_of(tree: Tree) -> set[frozenset[int]]:
    return {frozenset(tree.tips[node]) for node in tree.forks[:-1]}


def clades_lost(tree: Tree, other: Tree) -> list[list[int]]:
    """Those that only the first has, the smallest first."""
    lost: list[list[int]] = sorted(sorted(clade) for clade in clades_of(tree) - clades_of(other))
    return sorted(lost, key=len)


def turned(dice: Dice, tree: Tree) -> Tree:
    return rotate(tree, [node for node in tree.forks if dice.between(0, 1)])


def with_tips_swapped(dice: Dice, tree: Tree) -> Tree:
    a, b, *_ = dice.shuffled(range(len(tree.taxa)))
    return tree.swapping(a, b)


def rebracketed(dice: Dice, tree: Tree) -> Tree:
    """With its tips in the same order, and neighbors joined at random."""
    pieces = [Subtree(tip=tip) for tip in tree.tips[tree.root]]
    while len(pieces) > 1:
        at = dice.between(0, len(pieces) - 2)
        pieces[at : at + 2] = [Subtree(tuple(pieces[at : at + 2]))]
    return Sketch(tuple(pieces), rooted=True).tree(tree.taxa)


def unrooted(tree: Tree) -> Tree:
    return Sketch.of(tree, rooted=False).tree(tree.taxa)


def quartet_trees(taxa: tuple[str, ...]) -> list[Tree]:
    """The first taxon with the second, the third and the fourth."""
    return [Sketch.read(text, 4, rooted=False).tree(taxa) for text in ("AB2CD3", "AC2BD3", "AD2BC3")]


def cladogram(
    caption: str, tree: Tree, node_names: Mapping[int, str] = {}, branch_texts: Mapping[int, str] = {}
) -> Picture:
    scene = Scene(tree, "heights" if tree.rooted else "unrooted", cladogram=True)
    return Picture(caption, replace(scene, node_names=node_names, branch_texts=branch_texts))


def to_choose_from(trees: Sequence[tuple[Tree, str]]) -> tuple[list[Option], list[Picture], str]:
    """Trees, each with its misconception, as options and pictures. Last comes the right one’s name."""
    options = [Option(f"Tree {number}", says) for number, (_, says) in enumerate(trees, 1)]
    pictures = [cladogram(option.text, tree) for option, (tree, _) in zip(options, trees, strict=True)]
    return options, pictures, next(option.text for option in options if not option.misconception)
