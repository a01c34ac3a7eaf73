"""Turns nodes and the branches between them into a tree."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from cladewalk.core.trees.tree import Tree

Node = TypeVar("Node", bound=Hashable)
Neighbors: TypeAlias = Mapping[Node, Mapping[Node, float]]  # each node's branches, with their lengths


def hung_from(
    top: Node, neighbors: Neighbors[Node], tips: Sequence[Node], taxa: Sequence[str], *, rooted: bool
) -> tuple[Tree, dict[Node, int]]:
    """Give the tree, and the number that each node has in it. A node that does not branch is passed over.

    >>> hung_from("u", {"u": {"a": 1, "v": 2}, "v": {"b": 3}, "a": {}, "b": {}}, "ab", "AB", rooted=True)[0]
    Tree(taxa=('A', 'B'), children=((), (), (0, 1)), lengths=(1, 5, 0.0), rooted=True)
    """
    below: dict[Node, dict[Node, float]] = {}
    waiting = [top]
    while waiting:
        node = waiting.pop()
        below[node] = {other: length for other, length in neighbors[node].items() if other not in below}
        waiting += below[node]

    numbers = {tip: number for number, tip in enumerate(tips)}
    children: list[tuple[int, ...]] = [()] * len(tips)
    lengths: list[float] = [0] * len(tips)
    for node, branches in reversed(below.items()):
        for child, length in branches.items():
            lengths[numbers[child]] += length
        if len(branches) == 1:
            numbers[node] = numbers[next(iter(branches))]
        elif branches:
            numbers[node] = len(children)
            children.append(tuple(numbers[child] for child in branches))
            lengths.append(0)
    return Tree(tuple(taxa), tuple(children), (*lengths[:-1], 0.0), rooted), numbers
