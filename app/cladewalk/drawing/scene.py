"""What a picture of a tree should show, before any geometry."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from cladewalk.core.numbers import plain_decimal
from cladewalk.core.trees.tree import Tree

# The clusters being joined ("c" is the third of neighbor-joining's last round), and what they become.
Role: TypeAlias = Literal["a", "b", "c", "new"]
# "heights": all tips level, over an axis. "phylogram": rectangular, tips where their branches end.
# "unrooted": a star that resolves. `layout.clearest_shape` chooses between the last two.
Shape: TypeAlias = Literal["heights", "phylogram", "unrooted"]


@dataclass(frozen=True)
class Scene:
    """Nodes are numbered as in the tree, and may have any number of children.

    A branch is known by the node below it.
    """

    tree: Tree  # the finished tree, so that tips keep their places as it grows
    shape: Shape
    joins: int | None = None  # how many inner nodes are built, in node order; None for all
    similarity: float | None = None  # label the height axis in similarity, with the tips at this value
    number: Callable[[float], str] | None = plain_decimal  # writes a branch length; None to write none
    node_names: Mapping[int, str] = field(default_factory=dict, hash=False)  # inner nodes to label
    roles: Mapping[int, Role] = field(
        default_factory=dict, hash=False
    )  # by node; colours its label and the branch above
    lit: frozenset[int] = frozenset()  # nodes whose branch above is emphasised: selected, or on a path
    # Practice: nothing in the picture, its order and scale included, may depend on joins not yet built.
    secret: bool = False
    reach: float | None = None  # the least that the height axis spans, so that a secret scene keeps its scale
    full_heights: bool = False  # the axis says that a node stands at its joining distance, not at half
    cladogram: bool = False  # show the branching alone: the tree's lengths are ignored
    node_texts: Mapping[int, str] = field(
        default_factory=dict, hash=False
    )  # at tips too, such as a set of states
    branch_texts: Mapping[int, str] = field(
        default_factory=dict, hash=False
    )  # such as support, or a change of state
    cut: float | None = None  # the height of a line across a "heights" tree
    wrong: int | None = None  # the node whose group is marked as wrong
    # The scenes of one growing tree share this, so that its nodes and tips are placed only once.
    layouts: dict[Any, Any] | None = field(default=None, compare=False, repr=False)


def loose_subtrees(taxa: Sequence[str], joins: Sequence[Sequence[int]]) -> Scene:
    """A cladogram that is being put together. Each join lists the children of the next inner node."""
    children = [*(() for _ in taxa), *map(tuple, joins)]
    joined = {child for join in joins for child in join}
    loose = tuple(node for node in range(len(children)) if node not in joined)
    if len(loose) > 1:
        children.append(loose)
    tree = Tree(tuple(taxa), tuple(children), (0.0,) * len(children), rooted=True)
    return Scene(tree, "heights", len(joins), secret=True, reach=len(taxa) - 1, cladogram=True)
