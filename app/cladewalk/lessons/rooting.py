"""Rooted and unrooted: one set of connections, and a different history for each place of the root."""

from dataclasses import dataclass
from functools import cached_property

from cladewalk.core.trees.rooting import branches, root_on_branch
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, ape_tree, random_unrooted
from cladewalk.lessons.question import Choice


@dataclass(frozen=True)
class Figure:
    branch: int

    @property
    def unrooted(self) -> Picture:
        scene = Scene(ape_tree("nj"), "unrooted", number=None, lit=frozenset({self.branch}))
        return Picture("Unrooted", scene)

    @cached_property
    def rooted(self) -> Picture:
        tree = root_on_branch(ape_tree("nj"), self.branch).tree
        lit = frozenset(tree.children[tree.root])
        return Picture("Rooted on the marked branch", Scene(tree, "phylogram", number=None, lit=lit))

    @property
    def places(self) -> dict[int, str]:
        """Each branch, named by the smaller of the two sides that it parts."""
        tree = ape_tree("nj")
        return {branch: " + ".join(_sides(tree, branch)[0]) for branch in branches(tree)}

    @property
    def first_split(self) -> list[str]:
        return [listed(side) for side in _sides(ape_tree("nj"), self.branch)]

    @property
    def our_sisters(self) -> str:
        tree = self.rooted.scene.tree
        return listed(_sisters(tree, tree.taxa.index("Human")))


def ask(dice: Dice) -> Choice:
    # The sister group of a tip with a fork on either side depends on where the root is.
    while True:
        tree = random_unrooted(dice, dice.between(5, 7))
        tips = range(len(tree.taxa))
        forks = [tree.parents[tip] for tip in tips]
        if lone := [tip for tip in tips if forks.count(forks[tip]) == 1]:
            break
    tip = dice.one_of(lone)
    outgroup = dice.one_of([other for other in tips if other != tip])
    name, outsider = tree.taxa[tip], tree.taxa[outgroup]
    sisters = _sisters(root_on_branch(tree, outgroup).tree, tip)
    rootward = sorted(set(tree.taxa) - {name, *sisters})
    part, cousin = dice.one_of(sisters), dice.one_of([other for other in rootward if other != outsider])
    choices = {
        listed(sisters): "",
        listed(rootward): f"That side holds the outgroup, so it is where {name}’s ancestors came from.",
        listed(sorted((part, cousin))): f"{part} is close kin, but {cousin} split off earlier.",
        f"{part} alone": f"{listed(sisters)} are all equally close kin of {name}.",
        f"{cousin} alone": f"{cousin} is on the side of the root, so it split off earlier.",
    }
    return Choice(
        prompt=f"Root this tree with {outsider} as the outgroup. "
        f"Which are then the closest relatives of {name}?",
        pictures=[Picture("An unrooted tree", Scene(tree, "unrooted", number=None))],
        answer=listed(sisters),
        choices=dict(sorted(choices.items())),
        why=f"Time runs away from the root, which is on the branch to {outsider}. At the node where {name} "
        f"splits off, the other way onward leads to {listed(sisters)}: they are its sister group.",
    )


def _sides(tree: Tree, branch: int) -> list[list[str]]:
    """The taxa on either side of a branch, the fewer first."""
    below = tree.taxa_below(branch)
    sides = ([name for name in tree.taxa if (name in below) == side] for side in (True, False))
    return sorted(sides, key=len)


def _sisters(tree: Tree, tip: int) -> list[str]:
    return [tree.taxa[other] for other in sorted(tree.tips[tree.parents[tip]]) if other != tip]


LESSON = Lesson(
    "rooting",
    "Rooted and unrooted",
    "An unrooted tree shows how taxa are connected; only a root says which way time runs.",
    [Knob("branch", range(7), 4)],
    Figure,
    ask,
)
