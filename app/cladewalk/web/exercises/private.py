"""What the pages behind a results link have in common."""

from flask import Blueprint, Response, abort

from cladewalk.store.attempts import SavedAttempt, load_attempt_in
from cladewalk.store.exercises import Exercise, by_secret
from cladewalk.web.runtime.services import services

ATTEMPT = f"/attempts/<int(max={2**31 - 1}):number>"


def private_blueprint(name: str) -> Blueprint:
    """A blueprint under the results link. Its pages use relative links, to keep the secret out of them."""
    blueprint = Blueprint(name, __name__, url_prefix="/results/<secret>")
    blueprint.after_request(_keep_out_of_frames)
    return blueprint


def exercise_of(secret: str) -> Exercise:
    return by_secret(services().store, secret) or abort(
        404,
        "There are no results at this link. It may have been cut short or replaced, or its exercise deleted.",
    )


def attempt_in(exercise: Exercise, number: int) -> SavedAttempt:
    return load_attempt_in(services().store, exercise.id, number) or abort(
        404, "This exercise has no such attempt. It may have been deleted."
    )


def _keep_out_of_frames(response: Response) -> Response:
    response.headers["X-Frame-Options"] = "DENY"
    return response
