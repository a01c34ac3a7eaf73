"""A tree that was given as input. Its path lengths are its distances."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.models import check_gaps
from cladewalk.core.errors import InputError
from cladewalk.core.limits import LARGEST_VALUE, check_taxa
from cladewalk.core.numbers import NOISE, Floats, plain_decimal
from cladewalk.core.trees.fit import tree_distances
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed, quoted


class Branching(NamedTuple):
    """A tree without its names and lengths."""

    inner: tuple[tuple[int, ...], ...]  # the children of each inner node
    rooted: bool

    @classmethod
    def of(cls, tree: Tree) -> "Branching":
        return cls(tree.children[len(tree.taxa) :], tree.rooted)

    def with_tips(self, taxa: tuple[str, ...]) -> Tree:
        return Tree.of_forks(taxa, *self)


@dataclass(frozen=True, eq=False)
class Phylogeny:
    tree: Tree
    has_lengths: bool = True  # if not, every branch of `tree` is 1 long
    reading: Reading = field(default_factory=Reading)
    others: tuple[Branching, ...] = ()  # the further trees of its file, which only a consensus reads
    kind: ClassVar[Literal["tree"]] = "tree"
    models: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        check_taxa(self.taxa)
        if not all(abs(length) <= LARGEST_VALUE for length in self.tree.lengths):
            raise InputError(
                f"A branch length must be a number from −{LARGEST_VALUE:g} to {LARGEST_VALUE:g}."
            )

    @property
    def taxa(self) -> tuple[str, ...]:
        return self.tree.taxa

    @property
    def trees(self) -> list[Tree]:
        return [self.tree, *(other.with_tips(self.taxa) for other in self.others)]

    def distances(self, model: str | None = None, gaps: str = "pairwise") -> Floats:
        check_gaps(gaps)
        if model is not None:
            raise InputError(
                f"The model {quoted(model)} cannot apply to a tree. Choose no model.", options=["model"]
            )
        if self._paths.min() < 0:
            i, j = np.argwhere(self._paths < 0)[0].tolist()
            raise InputError(
                f"The path from {self.taxa[i]} to {self.taxa[j]} is {plain_decimal(self._paths[i, j])} long, "
                "and no distance can be negative. Correct its branch lengths."
            )
        return self._paths

    @cached_property
    def _paths(self) -> Floats:
        paths = tree_distances(self.tree)
        # A negative branch can cancel a positive one, and leave noise where 0 is meant.
        return np.where(abs(paths) > NOISE * max(map(abs, self.tree.lengths)), paths, 0.0)

    def of_taxa(self, taxa: Sequence[str]) -> "Phylogeny":
        """The same tree with the data's names for its tips, numbered in the data's order.

        Where no name matches exactly, case is ignored and an underscore counts as a space.
        """
        exact = {name: tip for tip, name in enumerate(taxa)}
        loose = {_loosely(name): tip for name, tip in exact.items() if name not in self.taxa}
        found = [exact[name] if name in exact else loose.pop(_loosely(name), None) for name in self.taxa]
        if strangers := [name for name, tip in zip(self.taxa, found, strict=True) if tip is None]:
            raise InputError(f"The tree has {listed(strangers)}, which the data lacks. Use the data’s names.")
        if absent := [name for name, tip in exact.items() if tip not in found]:
            raise InputError(f"The tree lacks {listed(absent)}. Give a tree of all the taxa of the data.")
        tree = self.tree
        numbers = [*(tip for tip in found if tip is not None), *tree.forks]
        children = tuple(tuple(numbers[child] for child in children) for children in tree.children)
        lengths = tuple(length for _, length in sorted(zip(numbers, tree.lengths, strict=True)))
        return replace(self, tree=Tree(tuple(taxa), children, lengths, tree.rooted), others=())


def _loosely(name: str) -> str:
    return re.sub(r"[\s_]+", " ", name.casefold())
