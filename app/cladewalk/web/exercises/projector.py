"""The projector view: the class's progress, without names or controls."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from cladewalk.store.exercises import by_projector_key
from cladewalk.web.exercises.live import live_page
from cladewalk.web.runtime.services import services

blueprint = Blueprint("projector", __name__)


@blueprint.get("/projector/<key>")
def view(key: str) -> ResponseReturnValue:
    exercise = by_projector_key(services().store, key) or abort(
        404, "There is no projector view at this link. Open it again from the exercise’s results."
    )
    return live_page("exercises/projector.html", exercise)
