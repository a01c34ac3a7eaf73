"""Parsimony and the bootstrap: their API, and the forms of their steps. Their pages are ordinary steps."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from cladewalk.core.bootstrap.draws import with_columns
from cladewalk.core.fields import whole_number
from cladewalk.core.limits import MAX_REPLICATES
from cladewalk.core.parsimony.sankoff import Costs
from cladewalk.core.parsimony.states import StateTable
from cladewalk.formats.trees.reader import read_tree
from cladewalk.procedures.bootstrap.replicate import replicate_of
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.procedures.parsimony.kinds import COST_TABLE
from cladewalk.procedures.parsimony.records import best_record, score_record
from cladewalk.steps.outline import FIRST
from cladewalk.web.addresses.address import DATA, Address, url_of_new, walk_in_its_turn
from cladewalk.web.api import posted
from cladewalk.web.runtime.long_jobs import long_job

blueprint = Blueprint("support", __name__)


@blueprint.post("/api/parsimony")
@long_job
def parsimony() -> dict[str, Any]:
    dataset, options = posted()
    table = StateTable.of(as_read(dataset, options), options.gaps)
    costs = Costs.read(table, options.costs)
    if options.newick:
        return score_record(table, costs, read_tree(options.newick).of_taxa(table.taxa).tree)
    return best_record(table, costs)


@blueprint.post("/api/bootstrap")
def bootstrap() -> dict[str, Any]:
    dataset, options = posted()
    return walk_in_its_turn(dataset, replace(options, analysis="bootstrap")).procedure.record()


@blueprint.get(f"{DATA}/cost-table")
def cost_table(shelf: str, name: str) -> ResponseReturnValue:
    address = Address.requested(shelf, name)
    options = address.options.updated({"costs": ",".join(request.args.getlist("cost"))})
    return redirect(
        replace(address, options=options).url(COST_TABLE.name, present=request.args.get("present"))
    )


@blueprint.post(f"{DATA}/replicate")
def replicate(shelf: str, name: str) -> ResponseReturnValue:
    """A replicate becomes data like any other, which may need room in the store."""
    address = Address.requested(shelf, name)
    number = whole_number(range(1, MAX_REPLICATES + 1)).get(request.form, "number", 1)
    data, options = replicate_of(
        with_columns(as_read(address.dataset, address.options)), address.options, number
    )
    return redirect(url_of_new(data, options, FIRST.name), 303)
