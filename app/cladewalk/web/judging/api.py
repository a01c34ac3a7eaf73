"""The searches, as JSON."""

from typing import Any

from flask import Blueprint

from cladewalk.core.trees.topologies import count_unrooted
from cladewalk.formats.trace_json import json_numbers
from cladewalk.procedures.registry import building_for
from cladewalk.web.api import posted
from cladewalk.web.judging.searches import ranking_of
from cladewalk.web.runtime.long_jobs import long_job

blueprint = Blueprint("api", __name__)


@blueprint.post("/api/ties")
@long_job
def ties() -> dict[str, Any]:
    found = building_for(*posted()).tie_outcomes()
    return {"trees": [outcome.tree.newick() for outcome in found.outcomes], "complete": found.complete}


@blueprint.post("/api/topologies")
@long_job
def topologies() -> dict[str, Any]:
    walk, best = building_for(*posted()), None
    if ranking := ranking_of(walk):
        first = ranking.at(0)
        best = {"newick": first.tree.newick(), "sum_of_squares": json_numbers(first.sum_of_squares)}
    return {"count": count_unrooted(len(walk.taxa)), "best": best}
