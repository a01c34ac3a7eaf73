"""The mistakes that students make in parsimony. A wrong set of states or sites is a set of their places."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from cladewalk.core.numbers import Floats, Indices
from cladewalk.core.parsimony.fitch import FitchSite, fitch_site
from cladewalk.core.parsimony.sankoff import SankoffSite, least_states
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.tree import Tree
from cladewalk.procedures.parsimony import kinds
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import Catalog, WrongAnswer

W = TypeVar("W", FitchSite, SankoffSite)
Wrong: TypeAlias = Iterator[WrongAnswer]


@dataclass(frozen=True)
class AtSite(Generic[W]):
    tree: Tree
    table: StateTable
    site: int
    worked: W
    key: Key  # of what is asked for

    @property
    def node(self) -> int:
        return self.key.at[0]

    @property
    def children(self) -> list[int]:
        return list(self.tree.children[self.node])


SITES: Catalog[tuple[StateTable, range]] = Catalog()  # at a stretch of sites
FITCH: Catalog[AtSite[FitchSite]] = Catalog()
SANKOFF: Catalog[AtSite[SankoffSite]] = Catalog()
TOTALS: Catalog[tuple[StateTable, Floats | Indices]] = Catalog()  # with each site’s score


@SITES.add(
    "variable-for-informative",
    "Variable taken for informative",
    "A state that only one taxon has needs one change on any tree.",
    at=[kinds.INFORMATIVE.kind],
)
def variable_for_informative(at: tuple[StateTable, range]) -> Wrong:
    table, shown = at
    varying = frozenset(np.flatnonzero(table.varies[shown]).tolist())
    yield WrongAnswer(varying, "$answer are all those in which the taxa differ.")


@SITES.add(
    "missing-as-state",
    "Missing data counted as a state",
    "A gap or a ? may be any state, so it never needs a change.",
    at=[kinds.INFORMATIVE.kind],
)
def missing_as_state(at: tuple[StateTable, range]) -> Wrong:
    table, shown = at
    informative = replace(table, codes=table.codes[:, shown] + 1).informative
    yield WrongAnswer(
        frozenset(np.flatnonzero(informative).tolist()), "$answer takes what is missing for a state."
    )


@FITCH.add(
    "union-for-intersection",
    "Union despite a shared state",
    "Take all the children’s states only if they share none.",
    at=[kinds.SET, kinds.CHANGES],
)
def union_for_intersection(at: AtSite[FitchSite]) -> Wrong:
    sets = [at.worked.sets[child] for child in at.children]
    if at.key.kind == kinds.SET:
        yield WrongAnswer(frozenset.union(*sets), "$answer holds every state of every child.")
    elif len(set(sets)) > 1:
        yield WrongAnswer(len(set(sets)) - 1, "$answer counts a change just because the sets differ.")


@FITCH.add(
    "empty-set",
    "Empty set kept",
    "Where the children share nothing, a change is needed, and any of their states will do.",
    at=[kinds.SET, kinds.CHANGES],
)
def empty_set(at: AtSite[FitchSite]) -> Wrong:
    if at.key.kind == kinds.SET:
        yield WrongAnswer(frozenset(), "$answer leaves the ancestor without a state.")
    else:
        yield WrongAnswer(0, "$answer would do only if all the children shared a state.")


@FITCH.add(
    "chosen-too-early",
    "State chosen on the way up",
    "Keep every state that is as good. The choice is made on the way down.",
    at=[kinds.SET],
)
def chosen_too_early(at: AtSite[FitchSite]) -> Wrong:
    says = "$answer is possible, but it is not the only state that is."
    return (WrongAnswer(frozenset([state]), says) for state in at.worked.sets[at.node])


@FITCH.add(
    "parent-ignored",
    "Parent’s state ignored",
    "On the way down, a node’s state depends on both its own row and its parent’s state.",
    at=[kinds.STATE],
)
def parent_ignored(at: AtSite[FitchSite]) -> Wrong:
    says = "$answer is in the node’s set, but needs a change that another state avoids."
    return (WrongAnswer(frozenset([state]), says) for state in at.worked.sets[at.node])


@SANKOFF.add(
    "cheapest-state-taken",
    "Cheapest state taken regardless",
    "On the way down, add the cost of the change from the parent’s state first.",
    at=[kinds.STATE],
)
def cheapest_state_taken(at: AtSite[SankoffSite]) -> Wrong:
    says = "$answer is the cheapest state in the node’s own row."
    return (WrongAnswer(frozenset([state]), says) for state in least_states(at.worked.costs[at.node]))


@FITCH.add(
    "states-less-one",
    "Tree ignored",
    "A tree may need one state to arise twice. Count the unions on the way up.",
    at=[kinds.SCORE],
)
def states_less_one(at: AtSite[FitchSite]) -> Wrong:
    yield WrongAnswer(at.table.fewest_changes.item(at.site), "$answer is the number of states less one.")


@FITCH.add(
    "tips-counted",
    "Tips counted, not changes",
    "One change in an ancestor explains all the tips below it.",
    at=[kinds.SCORE],
)
def tips_counted(at: AtSite[FitchSite]) -> Wrong:
    column = at.table.codes[:, at.site]
    counts = np.bincount(column[column >= 0], minlength=1)
    yield WrongAnswer(
        int(counts.sum() - counts.max()), "$answer counts the taxa that lack the commonest state."
    )


@SANKOFF.add(
    "change-cost-forgotten",
    "Cost of the change left out",
    "Add the cost of the change to each of a child’s costs before you take the least.",
    at=[kinds.COST],
)
def change_cost_forgotten(at: AtSite[SankoffSite]) -> Wrong:
    least = at.worked.costs[at.children].min(axis=1).sum()
    yield WrongAnswer(float(least), "$answer adds the children’s least costs, with no change to reach them.")


@SANKOFF.add(
    "same-state-only",
    "Only the same state tried",
    "A child may have any state, if the change to it is paid for.",
    at=[kinds.COST],
)
def same_state_only(at: AtSite[SankoffSite]) -> Wrong:
    costs, state = at.worked.costs[at.children], at.key.at[1]
    same = np.where(
        np.isfinite(costs[:, state]), costs[:, state], (at.worked.changes[state] + costs).min(axis=1)
    )
    yield WrongAnswer(float(same.sum()), "$answer keeps the same state in a child that has a cheaper way.")


@SANKOFF.add(
    "one-child-only",
    "One child left out",
    "Take the least within each child, and then add the children.",
    at=[kinds.COST],
)
def one_child_only(at: AtSite[SankoffSite]) -> Wrong:
    ways = (at.worked.changes[at.key.at[1]] + at.worked.costs[at.children]).min(axis=1)
    return (WrongAnswer(way, "$answer is what just one of the children adds.") for way in ways.tolist())


@SANKOFF.add(
    "costs-ignored",
    "Changes counted, not costed",
    "Each change costs what the cost table says.",
    at=[kinds.SCORE],
)
def costs_ignored(at: AtSite[SankoffSite]) -> Wrong:
    yield WrongAnswer(
        sum(fitch_site(at.tree, at.table, at.site).changes), "$answer counts every change as 1."
    )


@SANKOFF.add(
    "root-costs-added",
    "Root’s costs added up",
    "The root has only one state, so only its cheapest counts.",
    at=[kinds.SCORE],
)
def root_costs_added(at: AtSite[SankoffSite]) -> Wrong:
    yield WrongAnswer(float(at.worked.costs[-1].sum()), "$answer is the sum of the root’s row.")


@TOTALS.add(
    "informative-only",
    "Uninformative sites left out",
    "They cannot choose a tree, but their changes still count in its score.",
    at=[kinds.TOTAL.kind],
)
def informative_only(at: tuple[StateTable, Floats | Indices]) -> Wrong:
    table, scores = at
    variant = "Some notes score only those."
    yield WrongAnswer(
        scores[table.informative].sum().item(), "$answer adds only the informative ones.", variant
    )


@TOTALS.add(
    "sites-counted",
    "Sites counted, not changes",
    "A site can add more than 1 to the score.",
    at=[kinds.TOTAL.kind],
)
def sites_counted(at: tuple[StateTable, Floats | Indices]) -> Wrong:
    yield WrongAnswer(int(at[0].varies.sum()), "$answer is how many of them vary.")
