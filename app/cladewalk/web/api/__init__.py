"""The JSON API. The body is a file, whatever its content type, and the query holds the options."""

from flask import Blueprint, Response, request

from cladewalk.core.data.dataset import Dataset
from cladewalk.formats.reader import read_text
from cladewalk.formats.tables.choices import Choices
from cladewalk.formats.trace_json import json_pieces
from cladewalk.procedures.registry import procedure_for
from cladewalk.steps.options import Options
from cladewalk.store import StoreUnavailableError
from cladewalk.web.runtime.services import services

blueprint = Blueprint("api", __name__)


def posted() -> tuple[Dataset, Options]:
    options = Options().updated(request.args)
    # A body that Flask cuts short is still longer than the readers accept.
    return read_text(request.get_data(), options.kind, Choices.from_query(request.args)), options


@blueprint.post("/api/trace")
def trace() -> Response:
    return Response(json_pieces(procedure_for(*posted()).record()), mimetype="application/json")


@blueprint.get("/healthz")
def health() -> tuple[dict[str, str], int]:
    try:
        services().store.check()
    except StoreUnavailableError:
        return {"status": "database unavailable"}, 503
    return {"status": "ok"}, 200
