"""How the reader has rooted and rotated a tree, and how that is written in an address.

A node is named by its taxa, counted from 0: `2` is a tip, and `0.3` is the node where taxa 0 and 3 meet.
"""

import re
from dataclasses import replace
from functools import cached_property
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import NOISE
from cladewalk.core.trees.fit import path_between, tree_distances
from cladewalk.core.trees.rooting import (
    Rooting,
    branches,
    farthest_tips,
    root_at_midpoint,
    root_on_branch,
    root_on_outgroup,
    rotate,
)
from cladewalk.core.trees.splits import splits
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted, large, quoted
from cladewalk.drawing.canvas import MANY_TAXA
from cladewalk.drawing.scene import Scene
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.tables import WHOLE

MIDPOINT = "midpoint"


class Arrangement(NamedTuple):
    root: str = ""  # "midpoint", or the node below the branch, in the tree as it was built
    outgroup: str = ""  # tips, with "-" between them
    rotate: str = ""  # likewise, inner nodes of the tree once it is rooted


class ArrangedTree:
    """A walkthrough's tree, rooted and rotated as asked, on the scale that its steps were shown on."""

    def __init__(self, walk: TreeBuilding, arrangement: Arrangement) -> None:
        self.walk = walk
        self.arrangement = arrangement
        self.outgroup = sorted(_nodes_named(walk.tree, arrangement.outgroup))
        self.rooting = self._rooting()
        self._unrotated = self.rooting.tree if self.rooting else walk.tree
        self.rotated = _nodes_named(self._unrotated, arrangement.rotate)
        self.tree = rotate(self._unrotated, self.rotated)

    @property
    def is_changed(self) -> bool:
        return bool(self.rooting or self.rotated)

    @property
    def is_small(self) -> bool:
        return len(self.tree.taxa) <= WHOLE

    @property
    def outgroups(self) -> dict[str, str]:
        """Each taxon and, in a small tree, each group: as an address names it, and in words."""
        taxa = self.tree.taxa
        groups = splits(self.walk.tree).values() if self.is_small else ()
        choices = [[tip] for tip in range(len(taxa))] + [sorted(map(taxa.index, group)) for group in groups]
        return {"-".join(map(str, tips)): self.walk.names.phrase(tips) for tips in choices}

    @property
    def scene(self) -> Scene:
        scene = replace(self.walk.scene(None, []), tree=self.tree)
        return replace(scene, shape="phylogram") if self.rooting else scene

    @property
    def as_built(self) -> Scene:
        """The tree as it was built, with the branch that now holds the root lit."""
        return replace(
            self.walk.scene(None, []), lit=frozenset([self.rooting.branch] if self.rooting else ())
        )

    def rotating(self, node: int) -> Arrangement:
        return self.arrangement._replace(
            rotate="-".join(self._names_as_rooted[node] for node in sorted(self.rotated ^ {node}))
        )

    def rooting_above(self, node: int) -> Arrangement:
        """Give the arrangement that puts the root above a node of the tree as it is now drawn."""
        if rooting := self.rooting:
            parent = self.tree.parents[node]
            ends = rooting.original[node], rooting.original[parent]
            node = rooting.branch if parent == self.tree.root else min(ends)
        return Arrangement(root=self._names_as_built[node])

    @property
    def headline(self) -> str:
        if self.rooting:
            return self._rooted_headline(self.rooting)
        if self.rotated:
            return f"With {counted(len(self.rotated), 'node')} rotated, it is still the same tree"
        if self.tree.rooted:
            orders = large(prod(factorial(len(children)) for children in self.tree.children))
            return f"This one tree can be drawn with its tips in {orders} orders"
        if (count := len(branches(self.tree))) > 1:
            return f"The root could lie on any of these {count} branches"
        return "The root could lie on this one branch"

    @property
    def lead(self) -> str:
        if self.walk.assumes_clock:
            idea = "The order of the tips means nothing: only the joins do."
        elif self.tree.rooted:
            idea = "The root decides which groups are clades."
        else:
            idea = "Distances cannot say where the root is."
        if not self.offers_branches:
            return f"{idea} Select a ring to rotate."
        if not self.offers_inner_nodes:
            return f"{idea} Select a branch or its length to put the root there."
        return f"{idea} Select a branch or its length to put the root there, or a ring to rotate."

    @property
    def offers_branches(self) -> bool:
        """A large tree offers either its branches or its inner nodes, which keeps its page small."""
        return not self.walk.assumes_clock and (not self.tree.rooted or len(self.tree.taxa) <= MANY_TAXA)

    @property
    def offers_inner_nodes(self) -> bool:
        return self.tree.rooted or len(self.tree.taxa) <= MANY_TAXA

    @property
    def check(self) -> str:
        """Say how many paths keep their length, measured on both trees rather than taken on trust."""
        before, after = tree_distances(self.walk.tree), tree_distances(self.tree)
        same = np.triu(abs(after - before) <= NOISE * abs(before).max(), 1).sum()
        return f"Paths between two tips that are as long as before: {same:,} of {comb(len(before), 2):,}."

    @cached_property
    def _names_as_rooted(self) -> list[str]:
        return _node_names(self._unrotated)

    @cached_property
    def _names_as_built(self) -> list[str]:
        return _node_names(self.walk.tree)

    def _rooted_headline(self, rooting: Rooting) -> str:
        tree, names = self.walk.tree, self.walk.names
        if self.outgroup:
            outgroup = names.phrase(self.outgroup, most=4)
            return f"Rooted on the outgroup {outgroup}, the tree keeps every distance"
        if self.arrangement.root == MIDPOINT:
            return f"Rooted midway between {names.phrase(farthest_tips(tree))}, the tree keeps every distance"
        below = set(tree.tips[rooting.branch])
        side = min(below, set(range(len(tree.taxa))) - below, key=len)
        return f"Rooted on the branch to {names.phrase(sorted(side), most=4)}, the tree keeps every distance"

    def _rooting(self) -> Rooting | None:
        tree, root = self.walk.tree, self.arrangement.root
        if not (root or self.outgroup):
            return None
        if self.walk.assumes_clock:
            raise InputError(
                f"{self.walk.method.title} places its own root. Switch to neighbor-joining to choose one."
            )
        if self.outgroup:
            return root_on_outgroup(tree, self.outgroup)
        return root_at_midpoint(tree) if root == MIDPOINT else root_on_branch(tree, _node_named(tree, root))


def _node_names(tree: Tree) -> list[str]:
    """An inner node goes by the first taxa of two of its children, which rotation does not change."""
    firsts = list(range(len(tree.taxa)))
    names = list(map(str, firsts))
    for children in tree.children[len(firsts) :]:
        first, second, *_ = sorted(firsts[child] for child in children)
        firsts.append(first)
        names.append(f"{first}.{second}")
    return names


def _nodes_named(tree: Tree, names: str) -> set[int]:
    return {_node_named(tree, name) for name in set(names.split("-")) if name}


def _node_named(tree: Tree, name: str) -> int:
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", name):
        tips = [int(tip) for tip in name.split(".")]
        if max(tips) < len(tree.taxa):
            return max(path_between(tree, tips[0], tips[-1]))
    raise InputError(
        f"This tree has no node {quoted(name)}. Name a tip by its row, from 0 to {len(tree.taxa) - 1}, "
        "or an inner node by two tips that meet there, as in 0.1."
    )
