"""The subtrees that have been built so far."""

from dataclasses import dataclass
from functools import cached_property

from cladewalk.core.trees.tree import Tree


@dataclass(frozen=True)
class Forest:
    """The clusters built so far, numbered as in `Tree`. Until the last join they hang from an extra hub."""

    tip_count: int
    children: tuple[tuple[int, ...], ...]
    lengths: tuple[float, ...]
    loose: tuple[int, ...]  # the clusters that hang from the hub; none once the tree is finished

    @property
    def root(self) -> int:
        return len(self.children) - 1

    @property
    def forks(self) -> range:
        """The inner nodes, without the hub."""
        return range(self.tip_count, len(self.children) - bool(self.loose))

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        """Each (parent, child), from the root down and in drawing order."""
        edges, waiting = [], [(self.root, child) for child in reversed(self.children[-1])]
        while waiting:
            edges.append(edge := waiting.pop())
            node = edge[1]
            waiting += [(node, child) for child in reversed(self.children[node])]
        return edges

    @cached_property
    def order(self) -> list[int]:
        return [node for _, node in self.edges if node < self.tip_count]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """For each node, where its first and last tips stand in `order`."""
        spans = [(0, 0)] * self.tip_count
        for place, tip in enumerate(self.order):
            spans[tip] = place, place
        for children in self.children[self.tip_count :]:
            spans.append((spans[children[0]][0], spans[children[-1]][1]))
        return spans

    @cached_property
    def extents(self) -> list[float]:
        """For each node, how far its farthest tip is drawn from it."""
        extents = [0.0] * self.tip_count
        for children in self.children[self.tip_count :]:
            extents.append(max(extents[child] + abs(self.lengths[child]) for child in children))
        return extents

    def below(self, top: int) -> list[int]:
        """A node and all that descend from it."""
        nodes = [top]
        for node in nodes:
            nodes += self.children[node]
        return nodes

    def after(self, joins: int | None, secret: bool) -> "Forest":
        """Its first `joins`. Clusters stand in their final order, or if that is secret in row order."""
        if joins is None or self.tip_count + joins > self.root:
            return self
        children = self.children[: self.tip_count + joins]
        joined = {child for pair in children for child in pair}
        loose = sorted(
            (node for node in range(len(children)) if node not in joined),
            key=lambda node: min(self.below(node)) if secret else self.spans[node][0],
        )
        lengths = tuple([self.lengths[node] if node in joined else 0.0 for node in range(len(children) + 1)])
        return Forest(self.tip_count, (*children, tuple(loose)), lengths, tuple(loose))


def forest_of(tree: Tree) -> Forest:
    return Forest(len(tree.taxa), tree.children, tree.lengths, ())
