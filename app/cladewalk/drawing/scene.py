"""What a picture of a tree should show, before any geometry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cladewalk.core.numbers import plain_decimal
from cladewalk.core.trees.tree import Tree

# The clusters being joined ("c" is the third of neighbor-joining's last round), and what they become.
Role: TypeAlias = Literal["a", "b", "c", "new"]
# "heights": all tips level, over an axis. "phylogram": rectangular, tips where their branches end.
# "unrooted": a star that resolves.
Shape: TypeAlias = Literal["heights", "phylogram", "unrooted"]


@dataclass(frozen=True)
class Scene:
    tree: Tree  # the finished tree, so that tips keep their places as it grows
    shape: Shape
    joins: int | None = None  # how many inner nodes are built, in node order; None for all
    similarity: float | None = None  # label the height axis in similarity, with the tips at this value
    number: Callable[[float], str] | None = plain_decimal  # writes a branch length; None to write none
    node_names: Mapping[int, str] = field(default_factory=dict)  # inner nodes to label
    roles: Mapping[int, Role] = field(default_factory=dict)  # by node; colours its label and the branch above
    lit: frozenset[int] = frozenset()  # nodes whose branch above is emphasised: selected, or on a path
    # Draw the short branches of an unrooted tree longer, so that each can be seen and selected.
    stretched: bool = False
    # Practice: nothing in the picture, its order and scale included, may depend on joins not yet built.
    secret: bool = False
    reach: float | None = None  # the least that the height axis spans, so that a secret scene keeps its scale
