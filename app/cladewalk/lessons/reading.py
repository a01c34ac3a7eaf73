"""Reading a tree: turning a node changes the drawing and nothing else."""

from dataclasses import dataclass, replace
from functools import cached_property

from cladewalk.core.trees.rooting import rotate
from cladewalk.core.trees.splits import clades, compare
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, ape_tree, random_rooted
from cladewalk.lessons.question import Choice

SAME, DIFFERENT = "The same tree", "Different trees"


@dataclass(frozen=True)
class Figure:
    turned: int  # one bit for each fork

    @cached_property
    def tree(self) -> Tree:
        tree = ape_tree("upgma")
        return rotate(tree, [node for bit, node in enumerate(tree.forks) if self.turned >> bit & 1])

    @property
    def picture(self) -> Picture:
        return Picture("Five apes, from their mitochondrial DNA", Scene(self.tree, "heights", number=None))

    @property
    def order(self) -> list[str]:
        return self.tree.taxa_below(self.tree.root)

    @property
    def clades(self) -> list[str]:
        return _spelled(self.tree)

    @property
    def drawings(self) -> int:
        return 1 << len(self.tree.forks)

    def turning(self, node: int) -> int:
        return self.turned ^ 1 << self.tree.forks.index(node)


def ask(dice: Dice) -> Choice:
    first, is_same = random_rooted(dice, dice.between(5, 6)), dice.between(0, 1)
    while True:
        taxa = list(first.taxa)
        if not is_same:
            one, other, *_ = dice.shuffled(range(len(taxa)))
            taxa[one], taxa[other] = taxa[other], taxa[one]
        turned = dice.shuffled(first.forks)[: dice.between(2, 3)]
        second = rotate(replace(first, taxa=tuple(taxa)), turned)
        missing = compare(first, second).only_first
        if is_same or missing:
            break
    return Choice(
        prompt="Are these two the same tree?",
        pictures=[
            Picture(f"Tree {number}", Scene(tree, "heights", number=None))
            for number, tree in enumerate((first, second), 1)
        ],
        answer=SAME if is_same else DIFFERENT,
        choices={
            SAME: "" if is_same else "They have the same shape, but the taxa stand in other places on it.",
            DIFFERENT: "The tips come in another order, but order means nothing." if is_same else "",
        },
        why=(
            f"They are the same tree, with some nodes turned. Both have these clades: "
            f"{'; '.join(_spelled(first))}."
            if is_same
            else f"They are different: {listed(sorted(missing[min(missing)]))} form a clade in tree 1 "
            "but not in tree 2, and no turning can break up a clade."
        ),
    )


def _spelled(tree: Tree) -> list[str]:
    return [" + ".join(sorted(clade, key=tree.taxa.index)) for clade in clades(tree).values()]


LESSON = Lesson(
    "reading",
    "Reading a tree",
    "A tree says who shares an ancestor with whom; the order of its tips says nothing.",
    [Knob("turned", range(16), 0)],
    Figure,
    ask,
)
