"""The slow answers. A view that searches ties or ranks trees is a long job."""

from hashlib import sha256

from cladewalk.core.distances.conditions import Breaches, breaches
from cladewalk.core.trees.topologies import MAX_RANKED_TAXA, Ranking, rank_topologies
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.web.runtime.services import services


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
