"""The groups that a tree makes, and where two trees or two traces differ.

A clade is the taxa below a node. A split is the two sides that a branch parts, and is held as its smaller
side. A group is either: a clade in a rooted tree, and a split in an unrooted one.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from cladewalk.core.clustering.trace import Trace
from cladewalk.core.errors import InputError
from cladewalk.core.numbers import NOISE
from cladewalk.core.trees.tree import Tree

Group: TypeAlias = frozenset[str]


def clades(tree: Tree) -> dict[int, Group]:
    """The taxa below each inner node but the root."""
    return {node: frozenset(tree.taxa_below(node)) for node in tree.forks[:-1]}


def splits(tree: Tree) -> dict[int, Group]:
    """The smaller side of each inner branch, by the node below it. The root is ignored.

    Both branches at a two-way root are thus one split. Of equal sides, the first by name is given.
    """
    everyone = frozenset(tree.taxa)
    sides = {node: smaller_side(clade, everyone - clade) for node, clade in clades(tree).items()}
    return {node: side for node, side in sides.items() if len(side) > 1}


def groups(tree: Tree) -> dict[int, Group]:
    """Clades if the tree is rooted, and otherwise splits."""
    return clades(tree) if tree.rooted else splits(tree)


def smaller_side(one: Group, other: Group) -> Group:
    return min(one, other, key=min if len(one) == len(other) else len)


@dataclass(frozen=True)
class Comparison:
    rooted: bool  # whether the groups are clades, which takes two rooted trees, or splits
    shared: frozenset[Group]
    only_first: dict[int, Group]  # by node of that tree
    only_second: dict[int, Group]

    @property
    def robinson_foulds(self) -> int:
        """How many groups only one of the trees has (Robinson and Foulds 1981)."""
        return len({*self.only_first.values(), *self.only_second.values()})

    @property
    def largest_possible(self) -> int:
        return self.robinson_foulds + 2 * len(self.shared)


def compare(first: Tree, second: Tree) -> Comparison:
    if set(first.taxa) != set(second.taxa):
        odd = min(set(first.taxa) ^ set(second.taxa))
        raise InputError(f"Only one of the two trees has {odd}. Compare trees of the same taxa.")
    rooted = first.rooted and second.rooted
    both = [clades(tree) if rooted else splits(tree) for tree in (first, second)]
    shared = frozenset(both[0].values()) & frozenset(both[1].values())
    only_first, only_second = (
        {node: group for node, group in own.items() if group not in shared} for own in both
    )
    return Comparison(rooted, shared, only_first, only_second)


def robinson_foulds(first: Tree, second: Tree) -> int:
    return compare(first, second).robinson_foulds


class Parting(NamedTuple):
    number: int  # of the round
    at: Literal["pick", "lengths", "reduce"]


def first_parting(first: Trace, second: Trace) -> Parting | None:
    """Where two traces of the same data first differ: in the pair, its branch lengths or the new entries."""
    noise = NOISE * first.distances.max()
    for ours, theirs in zip(first.rounds, second.rounds, strict=False):
        if ours.joined != theirs.joined:
            return Parting(ours.number, "pick")
        if not np.allclose(ours.branch_lengths, theirs.branch_lengths, rtol=0, atol=noise):
            return Parting(ours.number, "lengths")
        if not np.allclose(ours.averaged, theirs.averaged, rtol=0, atol=noise):
            return Parting(ours.number, "reduce")
    return None


def first_other_join(first: Trace, second: Trace) -> int | None:
    """The first round in which two traces of the same data join different clusters.

    The last round of neighbor-joining takes three clusters, and agrees with a round that joins two of them.
    """
    for ours, theirs in zip(first.rounds, second.rounds, strict=False):
        if len(set(ours.joined) & set(theirs.joined)) < 2:
            return ours.number
    return None
