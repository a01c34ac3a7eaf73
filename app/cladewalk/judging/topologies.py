"""Every unrooted tree in order of fit or, for many taxa, how many trees that would be."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from cladewalk.core.trees.fit import fit
from cladewalk.core.trees.rooting import root_on_branch
from cladewalk.core.trees.splits import compare, splits
from cladewalk.core.trees.topologies import MAX_RANKED_TAXA, RankedTree, Ranking, count_rooted, count_unrooted
from cladewalk.core.wording import counted, large, listed, ordinal
from cladewalk.drawing.scene import Scene
from cladewalk.judging.report import Report, with_method
from cladewalk.procedures.registry import building_for
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Link

_RUNNERS_UP = 4  # a page
# By whether this walkthrough's tree is first, whether several trees are, and how many methods find one.
_HEADLINES = {
    (True, False, 1): "Of all {count:,} branchings, {finders} finds the one that fits best",
    (True, False, 2): "Of all {count:,} branchings, {finders} find the one that fits best",
    (True, True, 1): "Of all {count:,} branchings, {best:,} fit best, and {finders} finds one of them",
    (True, True, 2): "Of all {count:,} branchings, {best:,} fit best, and {finders} each find one of them",
    (
        False,
        False,
        1,
    ): "Of all {count:,} branchings, that of {method} comes {place}; {finders} finds the best",
    (False, False, 2): "Of all {count:,} branchings, that of {method} comes {place}; {finders} find the best",
    (False, True, 1): "Of all {count:,} branchings, that of {method} comes {place}; {finders} ties for best",
    (False, True, 2): "Of all {count:,} branchings, that of {method} comes {place}; {finders} tie for best",
}


class RankedPicture(NamedTuple):
    rank: str
    sum_of_squares: str
    scene: Scene  # lit where it differs from the best
    groups: str
    found_by: str


class MethodRank(NamedTuple):
    method: Link
    rank: str
    refitted: str  # the sum of squares with the best branch lengths
    own: str  # and with the method's


@dataclass(frozen=True)
class RankingReport(Report):
    ranking: Ranking
    skipped: int = 0  # runners-up on earlier pages

    @property
    def headline(self) -> str:
        count, ranked = self.ranking.count, self._methods[0][1]
        if count == 1:
            return f"{counted(len(self.walk.taxa), 'taxon').capitalize()} have only one unrooted tree"
        finders = [walk.method.in_sentence for walk, its in self._methods if its.rank == 1]
        method, place, best = (
            self.walk.method.in_sentence,
            _place(ranked).lower(),
            self._best[0].tie_count + 1,
        )
        if not finders:
            return f"Of all {count:,} branchings, that of {method} comes {place}"
        sentence = _HEADLINES[ranked.rank == 1, best > 1, min(len(finders), 2)]
        return sentence.format(count=count, best=best, finders=listed(finders), method=method, place=place)

    @property
    def lead(self) -> str:
        return (
            "Each unrooted branching gets the lengths, none below 0, that bring its paths closest to the "
            f"measured distances. The smallest sum of squares wins. {self.scale_note}"
        )

    @cached_property
    def pictures(self) -> list[RankedPicture]:
        return [
            RankedPicture(
                _place(ranked),
                self._sums.about(ranked.sum_of_squares),
                self._scene(ranked),
                "; ".join(self.groups(splits(ranked.tree).values())),
                ", ".join(by.method.title for by, its in self._methods if its == ranked),
            )
            for ranked in self._best
        ]

    @property
    def about_runners_up(self) -> str:
        outlier = self.walk.names[self._outlier]
        return f"The others, not to scale. They are unrooted too, and only drawn hanging from {outlier}."

    @property
    def pages(self) -> dict[str, int]:
        """How many runners-up each of the other pages skips."""
        last = (self.ranking.count - 2) // _RUNNERS_UP * _RUNNERS_UP
        earlier = {"Better trees": max(0, self.skipped - _RUNNERS_UP)} if self.skipped else {}
        later = {"More trees": self.skipped + _RUNNERS_UP, "The worst": last} if self.skipped < last else {}
        return later | earlier  # so that “More trees” stays under the pointer

    @property
    def method_ranks(self) -> list[MethodRank]:
        return [
            MethodRank(
                Link(walk.method.title, walk.options, "result"),
                _place(ranked),
                self._sums.about(ranked.sum_of_squares),
                self._sums.about(fit(walk.distance_tree, self.walk.distances).sum_of_squares),
            )
            for walk, ranked in self._methods
        ]

    @property
    def about_method_ranks(self) -> str:
        text = "A method’s branching is ranked with the best lengths for it. Its own may fit less well."
        if any(min(walk.distance_tree.lengths) < 0 for walk, _ in self._methods):
            return f"{text} They can fit better only by going below 0, which the ranking does not allow."
        return text

    def _scene(self, ranked: RankedTree) -> Scene:
        """Close trees differ in their shortest branches, so all but the best are drawn with even ones."""
        tree, best = ranked.tree, self._best[0].tree
        if tree == best:
            return self.scene(tree)
        hung = root_on_branch(tree, self._outlier).tree
        return replace(self.scene(hung, compare(hung, best).only_first), shape="heights", cladogram=True)

    @property
    def _outlier(self) -> int:
        """The taxon farthest from the rest. Trees that all hang from it are easy to compare."""
        return int(self.walk.distances.sum(axis=1).argmax())

    @cached_property
    def _best(self) -> list[RankedTree]:
        """The best tree, then this page's. This walkthrough's comes first if it shares the first place."""
        own, order = self._methods[0][1], list(range(self.ranking.count))
        if own.rank == 1:
            order.insert(0, order.pop(self.ranking.place_of(own.tree)))
        return [*map(self.ranking.at, (order[0], *order[1 + self.skipped :][:_RUNNERS_UP]))]

    @cached_property
    def _methods(self) -> list[tuple[TreeBuilding, RankedTree]]:
        """Each method with the rank of its tree, beginning with this walkthrough's if it is resolved."""
        walk = self.walk
        others = (name for name in ("upgma", "nj") if name != walk.method.name)
        walks = [walk, *(building_for(walk.dataset, with_method(walk.options, name)) for name in others)]
        resolved = (each for each in walks if len(set(splits(each.tree).values())) >= len(walk.taxa) - 3)
        return [(each, self.ranking.of(each.tree)) for each in resolved]

    @cached_property
    def _sums(self) -> NumberFormat:
        """The format for sums of squares, with decimals enough that different ranks never look tied."""
        shown = [*self._best, *(ranked for _, ranked in self._methods)]
        by_rank = {ranked.rank: ranked.sum_of_squares for ranked in shown}
        show = self.statistic
        for better, worse in pairwise(sorted(by_rank.values())):
            show = show.telling_apart(better, worse)
        return show


class CountReport(Report):
    @property
    def headline(self) -> str:
        count = len(self.walk.taxa)
        taxa = counted(count, "taxon").capitalize()
        return f"{taxa} have {large(count_unrooted(count))} possible trees: too many to try here"

    @property
    def lead(self) -> str:
        return (
            f"Cladewalk tries every tree for up to {MAX_RANKED_TAXA} taxa. Each further taxon can join any "
            "branch of any tree so far, so the count soon outruns every computer. That is why the methods "
            "build one tree, a join at a time."
        )

    @property
    def counts(self) -> list[tuple[int, str, str]]:
        """Taxa, unrooted trees and rooted trees."""
        sizes = sorted({4, 5, 6, MAX_RANKED_TAXA, 10, 20, 50, len(self.walk.taxa)})
        return [(size, large(count_unrooted(size)), large(count_rooted(size))) for size in sizes]


def _place(ranked: RankedTree) -> str:
    return f"Joint {ordinal(ranked.rank)}" if ranked.tie_count else ordinal(ranked.rank)
