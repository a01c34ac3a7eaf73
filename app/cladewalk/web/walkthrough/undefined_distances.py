"""The page for data in which some pairs have no distance."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from cladewalk.core.distances.models import MODELS
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.procedures.distances.starting_matrix import RoundedToLimitError
from cladewalk.steps.options import Options
from cladewalk.web.addresses.address import Address
from cladewalk.web.errors import bad_input

blueprint = Blueprint("undefined_distances", __name__)

_MOST_PAIRS = 30  # named on the page about undefined distances


@blueprint.app_errorhandler(UndefinedDistanceError)
def undefined(error: UndefinedDistanceError) -> ResponseReturnValue:
    """Name the pairs, and lead to the same page under options that define every distance."""
    route = request.view_args or {}
    if "shelf" not in route or request.method != "GET":
        return bad_input(error)
    address = Address.requested(route["shelf"], route["name"])
    ways = ways_on(error, replace(address.options, ties=()))
    taxa = address.dataset.taxa
    pairs = [f"{taxa[i]} and {taxa[j]}" for i, j in error.pairs[:_MOST_PAIRS]]
    return render_template("steps/undefined.html", error=error, address=address, pairs=pairs, ways=ways), 400


def ways_on(error: UndefinedDistanceError, options: Options) -> list[tuple[str, str, Options]]:
    """The options that define every distance, each after its title and a few words on it."""
    if isinstance(error, RoundedToLimitError):
        detail = "the exact proportions are short of the limit"
        return [("Stop rounding as on paper", detail, replace(options, paper=None))]
    return [
        (
            MODELS[model].title + ("" if gaps == options.gaps else f", with {gaps} deletion"),
            MODELS[model].arithmetic,
            options.updated({"model": model, "gaps": gaps}),
        )
        for model, gaps in error.remedies
    ]
