"""The trees of two methods side by side."""

from dataclasses import dataclass, replace
from functools import cached_property

from cladewalk.core.errors import blaming
from cladewalk.core.trees import splits
from cladewalk.core.trees.rooting import root_at_midpoint
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Scene
from cladewalk.judging.causes import Cause
from cladewalk.judging.report import Report, with_method
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.given_tree.procedure import GivenTree
from cladewalk.procedures.linkage.working import LINKAGES
from cladewalk.procedures.registry import building_of, method_named, nearest_step
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.options import Link, Options
from cladewalk.steps.step import Note
from cladewalk.steps.walkthrough import Walkthrough

_CAUSES = {
    Cause.ROUNDING: "The difference comes from rounding as on paper: without it, the two trees can agree.",
    Cause.TIE: "The difference comes from a tie: with other choices there, both find the same groups.",
    Cause.UNTRIED_TIES: "The ties are too many to try every choice, and they may explain the difference.",
    Cause.CLOCK: "That is why the trees differ: taxa that changed little can pass for relatives.",
    Cause.MISFIT: "Nor does any real tree fit them exactly, so the cause may be uneven rates or noise.",
    Cause.ARITHMETIC: "The difference comes from the methods’ own arithmetic, not from ties or rounding.",
}
# Each with the task of the step that shows it.
_PARTINGS = {
    "pick": ("pick", "In round {number} they pick different pairs."),
    "finish": (
        "branches",
        "In round {number} one joins a pair, and the other joins its last three rows at once.",
    ),
    "lengths": ("branches", "In round {number} they join the same pair with different branch lengths."),
    "reduce": ("reduce", "In round {number} they work out different entries for the new row."),
}


@dataclass(frozen=True)
class ComparedTree(Report):
    own: frozenset[splits.Group]  # the groups that the other tree lacks
    by_clades: bool

    @cached_property
    def tree(self) -> Tree:
        """An unrooted tree is drawn from its midpoint, so that uneven rates show as uneven tips."""
        tree = self.walk.distance_tree
        return tree if tree.rooted else root_at_midpoint(tree).tree

    @property
    def picture(self) -> Scene:
        scene = self.scene(self.tree, self._marked)
        if self.walk.assumes_clock:
            return scene
        return replace(scene, tree=replace(self.tree, rooted=self.walk.tree.rooted), shape="phylogram")

    @cached_property
    def as_drawn(self) -> list[splits.Group]:
        """The groups that only this tree has, each as the clade drawn for it (of two, the smaller)."""
        tips = self.tree.tips
        found: dict[splits.Group, splits.Group] = {}
        for node in sorted(self._marked, key=lambda node: (len(tips[node]), min(tips[node]))):
            found.setdefault(self._marked[node], frozenset(self.tree.taxa_below(node)))
        return list(found.values())

    @property
    def size(self) -> tuple[int, int]:
        """No wider than a phone can show with legible type."""
        return 420, min(140 + 44 * len(self.tree.taxa), 540)

    @property
    def assumption(self) -> str:
        if isinstance(self.walk, GivenTree):
            return "As given."
        return "Assumes a clock." if self.walk.assumes_clock else "Lets rates differ."

    @property
    def reach(self) -> str:
        depths, about = self._depths, self.show.about
        if self.walk.assumes_clock:
            return f"Every tip must end level, {about(max(depths))} from the root."
        top = "root" if self.walk.tree.rooted else "midpoint"
        if self.show.same(min(depths), max(depths)):
            return f"Yet all tips end {about(max(depths))} from the {top}."
        return f"Tips end {about(min(depths))} to {about(max(depths))} from the {top}."

    @cached_property
    def _marked(self) -> dict[int, splits.Group]:
        groups = (splits.clades if self.by_clades else splits.splits)(self.tree)
        return {node: group for node, group in groups.items() if group in self.own}

    @cached_property
    def _depths(self) -> list[float]:
        tree = self.tree
        depths = [0.0] * len(tree.children)
        for node in reversed(range(tree.root)):
            depths[node] = depths[tree.parents[node]] + tree.lengths[node]
        return depths[: len(tree.taxa)]


@dataclass(frozen=True)
class ComparisonReport:
    first: Walkthrough
    second: Walkthrough
    fits_a_clock: bool
    cause: Cause | None  # None if the trees have the same groups

    @cached_property
    def comparison(self) -> splits.Comparison:
        return splits.compare(*(each.distance_tree for each in self._buildings))

    @cached_property
    def trees(self) -> tuple[ComparedTree, ComparedTree]:
        found = self.comparison
        first, second = self._buildings
        return (
            ComparedTree(first, frozenset(found.only_first.values()), found.rooted),
            ComparedTree(second, frozenset(found.only_second.values()), found.rooted),
        )

    @property
    def headline(self) -> str:
        one, other = self.first.method.title, self.second.method.in_sentence
        if not self.comparison.robinson_foulds:
            return f"{one} and {other} find the same groups"
        ours, theirs = self.trees
        if not ours.own:  # a node of the first has more than two children
            return f"{one} lacks {counted(len(theirs.own), 'group')} that {other} finds"
        if len(ours.own) == len(theirs.own) == 1 and max(map(len, ours.as_drawn + theirs.as_drawn)) <= 3:
            our_group, their_group = (tree.groups(tree.as_drawn)[0] for tree in self.trees)
            return f"{one} groups {our_group}, but {other} groups {their_group}"
        return f"{one} finds {counted(len(ours.own), 'group')} that {other} does not"

    @property
    def lead(self) -> str:
        first, second = self._buildings
        if isinstance(first, GivenTree) or isinstance(second, GivenTree):
            return "One tree was given, and the other is built from the distances."
        cause = [_CAUSES[self.cause]] if self.cause else []
        rules = [f"{method.title}: {method.arithmetic}." for method in (first.method, second.method)]
        if first.assumes_clock == second.assumes_clock:
            return " ".join([*rules, *cause])
        rooted = (first if first.assumes_clock else second).method
        sentences = [
            f"{rooted.title} assumes a molecular clock: that every lineage changes at one rate.",
            "These data fit a clock." if self.fits_a_clock else "These data do not fit a clock.",
            *(cause or ["Here the groups come out the same with that assumption and without it."]),
        ]
        return " ".join(sentences + rules if self.cause is Cause.ARITHMETIC else sentences)

    @property
    def distance(self) -> str:
        found = self.comparison
        if not found.largest_possible:
            return "So few taxa can be grouped in one way only, so the distance is 0."
        kind = (
            "A group is all the taxa below one node."
            if found.rooted
            else "Roots are ignored: a tree has a group if one branch parts it from the rest."
        )
        return (
            f"It counts the groups that only one of the trees has: {found.robinson_foulds} here, "
            f"of at most {found.largest_possible}. {kind}"
        )

    @property
    def sums_of_squares(self) -> list[str]:
        first, second = (tree.fit.sum_of_squares for tree in self.trees)
        show = self.trees[0].statistic
        show = show if show.same(first, second) else show.telling_apart(first, second)
        return [show.about(first), show.about(second)]

    @property
    def partings(self) -> list[Note]:
        traces = [each.trace for each in self._buildings if isinstance(each, Calculation)]
        if len(traces) < 2:
            return []
        if (parting := splits.first_parting(*traces)) is None:
            return [("They never part: every round gives the same pair and the same numbers.",)]
        ends_early = any(len(trace.rounds[parting.number - 1].joined) == 3 for trace in traces)
        task, sentence = _PARTINGS["finish" if parting.at == "pick" and ends_early else parting.at]
        notes: list[Note] = [(sentence.format(number=parting.number), *self._links(parting.number, task))]
        if (number := splits.first_other_join(*traces)) and number != parting.number:
            notes.append(
                (f"In round {number} they first pick different pairs.", *self._links(number, "pick"))
            )
        return notes

    @property
    def _buildings(self) -> list[TreeBuilding]:
        return [building_of(walk.procedure) for walk in (self.first, self.second)]

    def _links(self, number: int, task: str) -> list[Link]:
        name = f"round-{number}-{task}"
        return [
            Link(
                f"See it in {walk.method.in_sentence}",
                walk.options,
                name if name in walk.positions else nearest_step(walk, name),
            )
            for walk in (self.first, self.second)
        ]


def methods_compared(options: Options, other: str | None) -> tuple[Options, Options]:
    """Give options for both methods, rounded alike. By default a rooted one meets an unrooted one."""
    options = replace(options, analysis=None)
    if not other or other == options.method:
        other = "nj" if options.method in LINKAGES else "upgma"
    with blaming("with"):
        second = with_method(options, method_named(other).name)
    return replace(options, paper=second.paper), second
