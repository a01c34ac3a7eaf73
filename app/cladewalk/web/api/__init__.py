"""The JSON API. The body is a file, whatever its content type, and the query holds the options."""

from flask import Blueprint, Response, request

from cladewalk.formats.reader import read_bytes
from cladewalk.formats.tables.choices import Choices
from cladewalk.formats.trace_json import trace_json
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.registry import calculation_for
from cladewalk.steps.options import Options

blueprint = Blueprint("api", __name__)


def posted() -> Calculation:
    options = Options().updated(request.args)
    # A body that Flask cuts short is still longer than the readers accept.
    dataset = read_bytes(request.get_data(), options.kind, Choices.from_query(request.args))
    return calculation_for(dataset, options)


@blueprint.post("/api/trace")
def trace() -> Response:
    walk = posted()
    return Response(trace_json(walk.trace, walk.dataset), mimetype="application/json")


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}
