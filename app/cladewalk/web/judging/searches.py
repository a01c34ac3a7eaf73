"""The slow answers. A view that searches ties or ranks trees is a long job."""

from hashlib import sha256

from cladewalk.core.clustering.tie_search import Outcome, TieOutcomes, search_ties
from cladewalk.core.distances.conditions import Breaches, breaches
from cladewalk.core.trees.splits import groups
from cladewalk.core.trees.topologies import MAX_RANKED_TAXA, Ranking, rank_topologies
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.web.runtime.services import services


def ties_of(walk: TreeBuilding) -> TieOutcomes:
    if not isinstance(walk, Calculation):
        return TieOutcomes((Outcome(walk.tree, {}),), frozenset(groups(walk.tree).values()), complete=True)
    method, notation = walk.method.name, walk.options.notation
    return search_ties(walk.distances, walk.taxa, method, paper=walk.paper, notation=notation)


def ranking_of(walk: TreeBuilding) -> Ranking | None:
    """The ranking of all trees, or None for too many taxa. It is kept, since a page shows only a few."""
    if len(walk.taxa) > MAX_RANKED_TAXA:
        return None
    key = ("ranking", walk.taxa, walk.distances.tobytes())
    return services().computed.get(key, lambda: rank_topologies(walk.distances, walk.taxa))


def breaches_of(walk: TreeBuilding) -> Breaches:
    """Kept, since the page of the fit asks again for each cell that is selected."""
    digest = sha256(walk.distances.tobytes()).digest()
    return services().computed.get(("breaches", digest), lambda: breaches(walk.distances))
