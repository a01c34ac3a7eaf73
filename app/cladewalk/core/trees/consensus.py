"""The groups that many trees agree on, and the one tree that those make."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from cladewalk.core.numbers import Value, round_half_up
from cladewalk.core.trees.splits import Group, groups
from cladewalk.core.trees.tree import Tree


def support(count: Value, trees: Value) -> Value:
    """The percentage of trees that have a group."""
    return 100 * count / trees


@dataclass(frozen=True)
class Tally:
    """How many of some trees have each group: each clade if they are rooted, and else each split."""

    taxa: tuple[str, ...]
    rooted: bool
    counts: Mapping[Group, int]
    total: int  # of trees

    @cached_property
    def ranked(self) -> list[Group]:
        """The commonest first; among equals, the smallest, and then in the order of the taxa."""
        place = {name: tip for tip, name in enumerate(self.taxa)}.__getitem__
        return sorted(self.counts, key=lambda it: (-self.counts[it], len(it), sorted(map(place, it))))

    @property
    def majority(self) -> list[Group]:
        """Any two of these stand together in some tree, so all of them fit into one."""
        return [group for group in self.ranked if 2 * self.counts[group] > self.total]

    @property
    def strict(self) -> list[Group]:
        return [group for group in self.ranked if self.counts[group] == self.total]

    def members(self, group: Group) -> list[str]:
        return [name for name in self.taxa if name in group]

    def percent(self, group: Group) -> float:
        return float(support(self.counts.get(group, 0), self.total))

    def labels(self, tree: Tree) -> dict[int, str]:
        """The support of each inner branch in whole percents, by the node below it."""
        return {node: f"{round_half_up(self.percent(group), 0):.0f}" for node, group in groups(tree).items()}

    def conflict(self, one: Group, other: Group) -> bool:
        """Whether no tree can have both groups."""
        overlap = bool(one & other and one - other and other - one)
        return overlap and (self.rooted or len(one | other) < len(self.taxa))

    def tree(self, chosen: Collection[Group] | None = None) -> Tree:
        """The tree with these groups and no other; by default the majority’s. Its lengths mean nothing."""
        return tree_with(self.taxa, self.majority if chosen is None else chosen, self.rooted)


def tree_with(taxa: tuple[str, ...], chosen: Iterable[Group], rooted: bool) -> Tree:
    """The smaller sides of splits that fit together nest as clades do, so they are built alike.

    >>> tree_with(tuple("ABCDE"), [frozenset("BC"), frozenset("BCE")], True).newick(lengths=False)
    '(A,((B,C),E),D);'
    """
    tops = {name: tip for tip, name in enumerate(taxa)}  # the highest node so far above each taxon
    forks = []
    for node, group in enumerate((*sorted(chosen, key=len), frozenset(taxa)), len(taxa)):
        forks.append(tuple(dict.fromkeys(tops[name] for name in taxa if name in group)))
        tops |= dict.fromkeys(group, node)
    return Tree.of_forks(taxa, forks, rooted)
