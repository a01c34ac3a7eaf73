"""The mistakes that students make in finding groups in a replicate’s tree."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from cladewalk.core.trees.splits import Group, clades, groups
from cladewalk.core.trees.tree import Tree
from cladewalk.procedures.consensus import kinds
from cladewalk.steps.mistakes import Catalog, WrongAnswer

Ticking: TypeAlias = tuple[Tree, Sequence[Group]]  # a wrong answer is a set of places among these groups

TICKS: Catalog[Ticking] = Catalog()


@TICKS.add(
    "neighbors-for-group",
    "Neighbors taken for a group",
    "Tips can be drawn side by side without being a group. One branch must part them from all the others.",
    at=[kinds.TICKS.kind],
)
def neighbors_for_group(at: Ticking) -> Iterator[WrongAnswer]:
    tree, asked = at
    order, own = tree.taxa_below(tree.root), set(groups(tree).values())
    runs = {frozenset(order[start:stop]) for stop in range(len(order) + 1) for start in range(stop)}
    ticked = frozenset(place for place, group in enumerate(asked) if group in runs | own)
    yield WrongAnswer(ticked, "$answer includes taxa that merely stand next to each other.")


@TICKS.add(
    "other-side-missed",
    "Other side of a branch missed",
    "Without a root, the taxa on either side of a branch are a group, however the tree is drawn.",
    at=[kinds.TICKS.kind],
)
def other_side_missed(at: Ticking) -> Iterator[WrongAnswer]:
    tree, asked = at
    ticked = frozenset(place for place, group in enumerate(asked) if group in clades(tree).values())
    yield WrongAnswer(ticked, "$answer has only the groups that hang below a node in this drawing.")
