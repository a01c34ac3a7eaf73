"""Why two methods give different trees, found by taking away one possible cause at a time."""

from collections.abc import Sequence
from enum import Enum, auto

from cladewalk.core.clustering.tie_search import MAX_WORK, TieOutcomes
from cladewalk.core.trees.fit import fit
from cladewalk.core.trees.splits import clades, compare, splits
from cladewalk.procedures.tree_building import TreeBuilding

# On data that fit a clock, each of these finds the clock's tree.
_RIGHT_UNDER_A_CLOCK = {"upgma", "wpgma", "single", "complete", "nj", "additive"}


class Cause(Enum):
    ROUNDING = auto()
    TIE = auto()
    UNTRIED_TIES = auto()  # too many to rule them out
    CLOCK = auto()  # the data fit the unrooted tree exactly, but its rates are uneven
    MISFIT = auto()  # the data fit no tree, so uneven rates cannot be told from noise
    ARITHMETIC = auto()


def cause_of_difference(
    walks: Sequence[TreeBuilding], unrounded: Sequence[TreeBuilding], max_work: int = MAX_WORK
) -> Cause | None:
    """Takes two walkthroughs, and the same two without rounding as on paper. None if the groups agree."""
    if _agree(walks):
        return None
    if _agree(unrounded):
        return Cause.ROUNDING
    searched = [walk.tie_outcomes(max_work) for walk in walks]
    if _can_agree(walks, searched):
        return Cause.TIE
    searched_unrounded = [walk.tie_outcomes(max_work) for walk in unrounded]
    if _can_agree(unrounded, searched_unrounded):
        return Cause.ROUNDING
    if not all(found.complete for found in searched + searched_unrounded):
        return Cause.UNTRIED_TIES
    unrooted = [walk for walk in unrounded if not walk.assumes_clock]
    if len(unrooted) != 1 or not {walk.method.name for walk in walks} <= _RIGHT_UNDER_A_CLOCK:
        return Cause.ARITHMETIC
    tree, distances = unrooted[0].distance_tree, unrooted[0].distances
    return Cause.MISFIT if fit(tree, distances).residuals.any() or min(tree.lengths) < 0 else Cause.CLOCK


def _agree(walks: Sequence[TreeBuilding]) -> bool:
    return not compare(*(walk.distance_tree for walk in walks)).robinson_foulds


def _can_agree(walks: Sequence[TreeBuilding], searched: Sequence[TieOutcomes]) -> bool:
    """Whether some choices at the ties give both methods the same groups."""
    groups_of = clades if all(walk.tree.rooted for walk in walks) else splits
    first, second = (
        {frozenset(groups_of(outcome.tree).values()) for outcome in found.outcomes} for found in searched
    )
    return bool(first & second)
