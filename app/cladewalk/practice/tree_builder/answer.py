"""A tree as an answer. Its text is Newick, led by a comment if it was given by its heights."""

from dataclasses import dataclass
from functools import cached_property

from cladewalk.core.errors import InputError
from cladewalk.core.trees.tree import Tree
from cladewalk.formats.trees.newick import newick_tree

BY_HEIGHTS = "[heights]"
LONGEST = 5000  # characters


@dataclass(frozen=True)
class TreeAnswer:
    tree: Tree  # with the data’s taxa, in the data’s order
    has_lengths: bool = True
    by_heights: bool = False

    @classmethod
    def read(cls, text: str, taxa: tuple[str, ...]) -> "TreeAnswer":
        if len(text) > LONGEST:
            raise InputError(f"A tree may take up to {LONGEST:,} characters. Leave out decimals or comments.")
        given = newick_tree(text).of_taxa(taxa)
        return cls(given.tree, given.has_lengths, given.has_lengths and text.startswith(BY_HEIGHTS))

    def __str__(self) -> str:
        return f"{BY_HEIGHTS if self.by_heights else ''}{self.newick}"

    @property
    def newick(self) -> str:
        return self.tree.newick(lengths=self.has_lengths)

    @cached_property
    def heights(self) -> list[float]:
        return heights_in(self.tree)


def heights_in(tree: Tree) -> list[float]:
    """Of each node, above the first of its tips."""
    heights = [0.0] * len(tree.taxa)
    for first, *_ in tree.children[len(heights) :]:
        heights.append(heights[first] + tree.lengths[first])
    return heights
