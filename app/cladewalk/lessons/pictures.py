"""The trees that lessons draw."""

from dataclasses import dataclass, replace
from functools import cache
from string import ascii_uppercase

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out, lay_out_thumbnail
from cladewalk.drawing.scene import Scene
from cladewalk.examples import examples
from cladewalk.generator.dice import Dice
from cladewalk.generator.trees import clock_tree, path_lengths

MOST_NAMED = 8  # tips of a small picture


@dataclass(frozen=True)
class Picture:
    caption: str
    scene: Scene

    def drawing(self, width: int = 330, height: int = 260) -> Drawing:
        return lay_out(self.scene, width, height)

    def thumbnail(self) -> Drawing:
        return lay_out_thumbnail(self.scene, tip_labels=len(self.scene.tree.taxa) <= MOST_NAMED)

    @property
    def description(self) -> str:
        """The branching in brackets, for those who cannot see it."""
        tree = self.scene.tree
        texts = list(tree.taxa)
        for children in tree.children[len(texts) :]:
            texts.append(f"({', '.join(texts[child] for child in children)})")
        return f"{self.caption}: {texts[-1]}"


def apes() -> Dataset:
    return examples()["hominoid-mtdna"].dataset


@cache
def ape_tree(method: str) -> Tree:
    dataset = apes()
    return build_trace(dataset.distances("jc69"), dataset.taxa, method).tree


def random_rooted(dice: Dice, count: int, steps: tuple[int, ...] = (1,)) -> Tree:
    return build_trace(path_lengths(clock_tree(dice, count, steps)), letters(count)).tree


def random_unrooted(dice: Dice, count: int) -> Tree:
    """With all branches as long, so that only the branching shows."""
    tree = build_trace(path_lengths(clock_tree(dice, count, (1,))), letters(count), "nj").tree
    return replace(tree, lengths=(1.0,) * tree.root + (0.0,))


def letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])
