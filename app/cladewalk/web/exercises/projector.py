"""The projector view: the class's progress, without names or controls."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from cladewalk.core.fields import COUNT
from cladewalk.exercises.parts import Steps
from cladewalk.store.exercises import by_projector_key
from cladewalk.web.exercises.live import live_page
from cladewalk.web.runtime.services import services

blueprint = Blueprint("projector", __name__)


@blueprint.get("/projector/<key>")
def view(key: str) -> ResponseReturnValue:
    posted = by_projector_key(services().store, key) or abort(
        404, "There is no projector view at this link. Open it again from the exercise’s results."
    )
    parts, asked = posted.exercise.parts, COUNT.or_default(request.args, "part", 0) - 1
    first = next((index for index, part in enumerate(parts) if isinstance(part, Steps)), 0)
    return live_page("exercises/projector.html", posted, index=asked if 0 <= asked < len(parts) else first)
