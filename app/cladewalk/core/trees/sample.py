"""Many trees of the same taxa, such as the replicates of a bootstrap, held as the groups of each."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.numbers import Floats
from cladewalk.core.trees.consensus import Tally, support
from cladewalk.core.trees.splits import Group, clades, smaller_side, splits
from cladewalk.core.trees.tree import Tree

MOST_TALLIED = 1000  # groups; a majority has fewer than there are taxa


class Sample:
    """A place may stay without a tree, as when a replicate fails. It is then left out of all shares.

    Noisy data gives groups by the hundred thousand, so they are kept as bit masks of their taxa.
    """

    def __init__(self, taxa: tuple[str, ...], rooted: bool, size: int) -> None:
        self.taxa, self.rooted = taxa, rooted
        self.has_tree = np.zeros(size, bool)
        self._found = np.zeros((size, max(0, len(taxa) - 2)), np.int32)  # the numbers of each tree’s groups
        self._numbers = {0: 0}  # by mask; 0 pads a row of `_found`
        self._bits = {name: 1 << tip for tip, name in enumerate(taxa)}
        self._everyone = 2 ** len(taxa) - 1

    @classmethod
    def of(cls, trees: Sequence[Tree]) -> "Sample":
        """Clades are counted only if every tree is rooted, and otherwise splits."""
        sample = cls(trees[0].taxa, all(tree.rooted for tree in trees), len(trees))
        for place, tree in enumerate(trees):
            sample.record(place, {*map(sample._mask, (clades if sample.rooted else splits)(tree).values())})
        return sample

    def __len__(self) -> int:
        return len(self.has_tree)

    def record(self, place: int, masks: Iterable[int]) -> None:
        """Note the groups of one tree. Either side of a split will do."""
        numbers = [self._numbers.setdefault(self._known_as(mask), len(self._numbers)) for mask in masks]
        self._found[place, : len(numbers)] = numbers
        self.has_tree[place] = True

    def groups_in(self, place: int) -> list[Group]:
        masks = list(self._numbers)
        return [self._group(masks[number]) for number in self._found[place].tolist() if number]

    def having(self, group: Group) -> NDArray[np.bool_]:
        """Which trees have a group."""
        return np.asarray((self._found == self._number(group)).any(axis=1))

    def running_support(self, group: Group) -> Floats:
        """Its support after each tree; NaN before the first."""
        with np.errstate(invalid="ignore"):
            percents: Floats = support(self.having(group).cumsum(), self.has_tree.cumsum())
        return percents

    def tally(self, also: Iterable[Group] = ()) -> Tally:
        """Of the commonest groups, and of these."""
        masks, counts = (
            list(self._numbers),
            np.bincount(self._found.ravel(), minlength=len(self._numbers) + 1),
        )
        commonest = np.argsort(-counts[1:-1], kind="stable")[:MOST_TALLIED] + 1
        numbers = {self._group(masks[number]): number for number in commonest.tolist()}
        numbers |= {group: self._number(group) for group in also}
        by_group = {group: counts.item(number) for group, number in numbers.items()}
        return Tally(self.taxa, self.rooted, by_group, int(self.has_tree.sum()))

    def _number(self, group: Group) -> int:
        """One that no tree has gets the first unused number."""
        return self._numbers.get(self._known_as(self._mask(group)), len(self._numbers))

    def _known_as(self, mask: int) -> int:
        """A split is known by the side that lacks the first taxon."""
        return self._everyone - mask if mask & 1 and not self.rooted else mask

    def _mask(self, group: Group) -> int:
        return sum(map(self._bits.__getitem__, group))

    def _group(self, mask: int) -> Group:
        side = frozenset(name for name, bit in self._bits.items() if mask & bit)
        return side if self.rooted else smaller_side(side, frozenset(self.taxa) - side)
