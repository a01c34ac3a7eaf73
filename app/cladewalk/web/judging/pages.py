"""The pages behind the result step."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.drawing.layout import lay_out_thumbnail
from cladewalk.judging.causes import cause_of_difference
from cladewalk.judging.comparison import ComparisonReport, methods_compared
from cladewalk.judging.conditions import clock_check, tree_check
from cladewalk.judging.fit import FitReport
from cladewalk.judging.report import with_method
from cladewalk.judging.rooting import ArrangedTree, Arrangement
from cladewalk.judging.ties import TiesReport
from cladewalk.judging.topologies import CountReport, RankingReport
from cladewalk.procedures.dead_end import NoTreeError
from cladewalk.steps.outline import LAST
from cladewalk.web.addresses.address import DATA, Address, requested_focus, requested_position
from cladewalk.web.judging.searches import breaches_of, ranking_of
from cladewalk.web.judging.tree_page import TreePage, requested_tree
from cladewalk.web.rendering.fitting import SCROLLING
from cladewalk.web.rendering.step_view import StepView
from cladewalk.web.runtime.long_jobs import long_job

blueprint = Blueprint("pages", __name__)
blueprint.context_processor(lambda: {"lay_out_thumbnail": lay_out_thumbnail, "with_method": with_method})


@blueprint.errorhandler(NoTreeError)
def no_tree(error: NoTreeError) -> ResponseReturnValue:
    """There is nothing to judge, so go to the step that says why, or asks for the tree."""
    address = Address.requested(**request.view_args or {})
    return redirect(
        address.href(LAST.name, replace(with_method(address.options, error.method), analysis=None))
    )


@blueprint.get(f"{DATA}/fit")
def fit(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    building, focus = address.building(), requested_focus()
    report, found = FitReport(building, focus), breaches_of(building)
    select = address.href("", row=focus.row, column=focus.column) + "&cell="
    return render_template(
        "judging/fit.html",
        address=address,
        report=report,
        view=StepView(address.walk, "fit", report.step, report.working, address, focus, select, SCROLLING),
        checks=[clock_check(report, found), tree_check(report, found)],
    )


@blueprint.get(f"{DATA}/compare")
@long_job
def compare(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    both = methods_compared(address.options, request.args.get("with"))
    first, second = map(address.walk_with, both)
    unrounded = [address.building(replace(options, paper=None)) for options in both]
    fits_a_clock = breaches_of(unrounded[0]).triple is None
    cause = cause_of_difference([*map(address.building, both)], unrounded)
    report = ComparisonReport(first, second, fits_a_clock, cause)
    return render_template("judging/compare.html", address=address, report=report)


@blueprint.get(f"{DATA}/ties")
@long_job
def ties(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    found = address.building().tie_outcomes()
    report = TiesReport(address.building(), found, min(requested_position("from"), len(found.outcomes) - 1))
    return render_template("judging/ties.html", address=address, report=report)


@blueprint.get(f"{DATA}/topologies")
@long_job
def topologies(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    if ranking := ranking_of(address.building()):
        skipped = max(0, min(requested_position("from"), ranking.count - 2))
        report = RankingReport(address.building(), ranking, skipped)
        return render_template("judging/ranking.html", address=address, report=report)
    return render_template("judging/count.html", address=address, report=CountReport(address.building()))


@blueprint.get(f"{DATA}/tree")
def tree(shelf: str, name: str) -> tuple[str, int]:
    address = Address.requested(shelf, name)
    try:
        page = TreePage(address, requested_tree(address))
    except InputError as error:
        page = TreePage(address, ArrangedTree(address.building(), Arrangement()), str(error))
    return render_template("judging/tree.html", address=address, page=page), 400 if page.problem else 200
