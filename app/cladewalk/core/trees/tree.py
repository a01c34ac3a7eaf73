"""A tree with branch lengths, held flat so that nothing has to recurse through 500 levels."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from cladewalk.core.numbers import plain_decimal


@dataclass(frozen=True)
class Tree:
    """Nodes are numbered: the tips first, in the order of `taxa`, then each node after its children.

    An unrooted tree hangs from its last node, which has three children.
    """

    taxa: tuple[str, ...]
    children: tuple[tuple[int, ...], ...]  # for each node; empty for a tip
    lengths: tuple[float, ...]  # of the branch above each node; 0 for the root
    rooted: bool

    @classmethod
    def of_forks(cls, taxa: tuple[str, ...], forks: Iterable[tuple[int, ...]], rooted: bool) -> "Tree":
        """From the children of each inner node, with every branch 1 long."""
        children = ((),) * len(taxa) + tuple(forks)
        return cls(taxa, children, (1.0,) * (len(children) - 1) + (0.0,), rooted)

    @property
    def root(self) -> int:
        return len(self.children) - 1

    @property
    def forks(self) -> range:
        """The inner nodes, with the root last."""
        return range(len(self.taxa), len(self.children))

    @cached_property
    def parents(self) -> dict[int, int]:
        return {child: node for node, children in enumerate(self.children) for child in children}

    @cached_property
    def tips(self) -> tuple[tuple[int, ...], ...]:
        """The tips below each node, in drawing order."""
        tips: list[tuple[int, ...]] = []
        for node, children in enumerate(self.children):
            tips.append(sum((tips[child] for child in children), ()) or (node,))
        return tuple(tips)

    def taxa_below(self, node: int) -> list[str]:
        return [self.taxa[tip] for tip in self.tips[node]]

    def ancestor_of(self, *tips: int) -> int:
        """The most recent one that they have in common."""
        return next(node for node, below in enumerate(self.tips) if set(tips) <= set(below))

    def swapping(self, a: int, b: int) -> "Tree":
        """With two tips in each other’s places."""
        swap = {a: b, b: a}
        return replace(self, children=tuple(tuple(swap.get(n, n) for n in each) for each in self.children))

    def newick(self, labels: Mapping[int, str] | None = None, *, lengths: bool = True) -> str:
        """`labels` follow the brackets of inner nodes, as support values do."""
        texts = {tip: _newick_name(name) for tip, name in enumerate(self.taxa)}
        for node in self.forks:
            branches = (
                texts.pop(child) + (f":{plain_decimal(self.lengths[child])}" if lengths else "")
                for child in self.children[node]
            )
            texts[node] = f"({','.join(branches)}){labels.get(node, '') if labels else ''}"
        return f"{texts[self.root]};"


def _newick_name(name: str) -> str:
    # PHYLIP and ape keep quotes as part of a name, so an underscore stays bare, though the standard reads
    # it as a space. NEXUS readers split on the last few marks too.
    if re.search(r"""[\s()\[\]':;,"{}=\\]""", name):
        return "'" + name.replace("'", "''") + "'"
    return name
