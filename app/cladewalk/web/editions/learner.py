"""One learner's work in a course package. Only `course.js` asks for these addresses, within the browser."""

from typing import Any

from flask import Blueprint, current_app, redirect, request, url_for
from werkzeug import Response

from cladewalk.exercises.drawing import draw
from cladewalk.exercises.file import read_exercise
from cladewalk.exercises.students import LONGEST_NAME
from cladewalk.store.attempts import add_answers
from cladewalk.store.exercises import by_secret, create_exercise
from cladewalk.store.submissions import load_submission, start
from cladewalk.web.editions.suspend_data import ROOM, UnusableError, resumed, suspended
from cladewalk.web.exercises.overview import Overview
from cladewalk.web.runtime.services import services

blueprint = Blueprint("learner", __name__, url_prefix="/learner")


@blueprint.post("")
def begin() -> dict[str, bool]:
    """Set the exercise for this learner, with the answers that the course system has kept."""
    store, given = services().store, request.get_json()
    exercise = read_exercise(given["exercise"])
    posted = by_secret(store, create_exercise(store, exercise))
    assert posted
    drawn = draw(exercise, f"learner {given['id']}")
    secret = start(store, posted, drawn, given["name"][:LONGEST_NAME] or "You", ticket="")
    current_app.config.update(SUBMISSION=secret, ROOM=ROOM[given["scorm"]])
    try:
        kept = resumed(given["suspended"], drawn) if given["suspended"] else []
    except UnusableError:
        return {"isLost": True}
    for saved, answers in zip(load_submission(store, secret), kept, strict=False):
        if answers:
            add_answers(store, saved, answers)
    return {"isLost": False}


@blueprint.get("")
def standing() -> dict[str, Any]:
    """What the course system is told. Answers that are too many for it are withheld whole, never cut."""
    overview = _overview()
    submission, text = overview.submission, suspended([saved.attempt for saved in overview.attempts])
    return {
        "percent": round(100 * submission.points / submission.exercise.points, 2),
        "isFinished": submission.is_finished,
        "suspended": text if len(text) <= current_app.config["ROOM"] else None,
    }


@blueprint.before_app_request
def home_is_the_exercise() -> Response | None:
    if request.path != "/":
        return None
    return redirect(url_for("exercises.working.overview", secret=current_app.config["SUBMISSION"]))


def _overview() -> Overview:
    secret = current_app.config["SUBMISSION"]
    return Overview(secret, load_submission(services().store, secret))
