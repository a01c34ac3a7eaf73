"""What taxa and clusters are called: one name each, in rows, columns, equations, sentences and trees."""

import re
from collections.abc import Iterable, Sequence

from cladewalk.core.data.short_names import short_names
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.steps.panels.table import Heading

NODE_WORDS = ("Node", "Fork", "Inner node")  # the first that no taxon uses is taken
_LONGEST_RUN_OF_LETTERS = 6
_FEW_TAXA = 12  # with more, a legend has many clusters to explain, and is brief


class Names:
    """Index it by node."""

    def __init__(self, taxa: Sequence[str], tree: Tree | None = None) -> None:
        """Clusters are named after the nodes of `tree`."""
        self._tree = tree = tree or Tree(tuple(taxa), ((),) * len(taxa), (0.0,) * len(taxa), rooted=True)
        self.of_taxa = short_names(tree.taxa)
        self._are_letters = all(len(name) == 1 and name.isalpha() for name in tree.taxa)
        # An inner node must not get the name of a taxon.
        taken = {match[1] for name in self.of_taxa if (match := re.fullmatch(r"(\w+) \d+", name))}
        self._word = next(word for word in NODE_WORDS if word not in taken)

    def __getitem__(self, node: int) -> str:
        if node < len(self.of_taxa):
            return self.of_taxa[node]
        if self._spells_members(node):
            return "".join(self._tree.taxa_below(node))
        return f"{self._word} {node + 1}"

    def full(self, node: int) -> str:
        return self._tree.taxa[node] if node < len(self.of_taxa) else self[node]

    def of(self, nodes: Iterable[int]) -> tuple[str, ...]:
        return tuple(self[node] for node in nodes)

    def phrase(self, nodes: Iterable[int], most: int = 6) -> str:
        """As in "cat, dog and Node 9"."""
        return listed(self.of(nodes), most)

    def meaning(self, node: int) -> str:
        """What the name stands for, unless it says so itself."""
        if node < len(self.of_taxa):
            return "" if self[node] == self.full(node) else self.full(node)
        most = 8 if len(self._tree.taxa) <= _FEW_TAXA else 3
        return "" if self._spells_members(node) else self.phrase(self._tree.tips[node], most)

    def heading(self, node: int) -> Heading:
        return Heading(self[node], self.meaning(node), node)

    @property
    def key(self) -> dict[str, str]:
        """What the shortened names of taxa stand for."""
        return {
            short: full for short, full in zip(self.of_taxa, self._tree.taxa, strict=True) if short != full
        }

    def _spells_members(self, node: int) -> bool:
        return self._are_letters and len(self._tree.tips[node]) <= _LONGEST_RUN_OF_LETTERS
