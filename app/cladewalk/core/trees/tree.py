"""A tree with branch lengths, held flat so that nothing has to recurse through 500 levels."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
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

    @property
    def root(self) -> int:
        return len(self.children) - 1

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

    def newick(self, labels: Mapping[int, str] | None = None, *, lengths: bool = True) -> str:
        """`labels` follow the brackets of inner nodes, as support values do."""
        texts = {tip: _newick_name(name) for tip, name in enumerate(self.taxa)}
        for node in range(len(self.taxa), len(self.children)):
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
