"""The students' ways in: the exercise's link, where they give a name or a code, and their personal links."""

import secrets
from collections.abc import Callable, Sequence

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.core.fields import COUNT
from cladewalk.exercises.drawing import draw
from cladewalk.exercises.students import LONGEST_NAME, Student, code_in, student_name
from cladewalk.practice.attempt import Attempt
from cladewalk.store import StoreFullError, submissions
from cladewalk.store.exercises import by_code, purge_previews, with_data
from cladewalk.store.posted import Posted
from cladewalk.store.students import by_personal_code, has_class_list
from cladewalk.web.errors import status_of
from cladewalk.web.exercises.outline import outline_of
from cladewalk.web.exercises.overview import Overview
from cladewalk.web.practice.problems import tasks_of, walk_of
from cladewalk.web.runtime.services import services
from cladewalk.web.walkthrough.sharing import Shared

blueprint = Blueprint("joining", __name__, url_prefix="/e")

_FULL = "This server has no room left for new attempts. Tell your instructor, and try again later."
_NO_SUCH_CODE = "No student has this personal code. Check its letters, or ask your instructor for a new one."


@blueprint.record_once
def purge_at_start(state: BlueprintSetupState) -> None:
    purge_previews(state.app.extensions["cladewalk"].store)


@blueprint.app_template_global()
def new_ticket() -> str:
    """A random text for a form to carry, by which a repeated submission is recognised."""
    return secrets.token_urlsafe(16)


def student_link(posted: Posted, personal: str = "") -> Shared:
    url = url_for("exercises.joining.welcome", code=posted.code, _external=True)
    return Shared(f"{url}/{personal}" if personal else url, f"Cladewalk: {posted.exercise.title}")


@blueprint.get("")
def ask_for_code() -> ResponseReturnValue:
    if code := code_in(request.args.get("code", "")):
        return redirect(url_for(".welcome", code=_posted(code).code))
    return render_template("exercises/code.html", typed="")


@blueprint.get("/<code>", strict_slashes=False)
def welcome(code: str) -> str:
    return _welcome(_posted(code))


@blueprint.post("/<code>", strict_slashes=False)
def start(code: str) -> ResponseReturnValue:
    posted, store = _posted(code), services().store
    if has_class_list(store, posted):
        _student(posted, personal := code_in(request.form.get("personal", "")))
        return redirect(url_for(".own_page", code=posted.code, personal=personal), 303)
    name, ticket = request.form.get("name", "") or "Preview" * posted.is_preview, request.form.get("ticket")
    return _start(
        posted,
        lambda drawn: submissions.start(store, posted, drawn, student_name(name), ticket or new_ticket()),
    )


@blueprint.get("/<code>/qr")
def qr_code(code: str) -> str:
    posted = _posted(code)
    return render_template("exercises/qr.html", posted=posted, shared=student_link(posted))


@blueprint.get("/<code>/state")
@blueprint.get("/<code>/<personal>/state")
def state(code: str, personal: str = "") -> str:
    posted = _posted(code)
    return posted.standing(_student(posted, personal) if personal else None)


@blueprint.get("/<code>/<personal>")
def own_page(code: str, personal: str) -> str:
    posted = _posted(code)
    return _welcome(posted, _student(posted, personal), code_in(personal))


@blueprint.post("/<code>/<personal>")
def start_own(code: str, personal: str) -> ResponseReturnValue:
    posted, personal, seen = _posted(code), code_in(personal), COUNT.or_default(request.form, "seen", 0)
    student, store = _student(posted, personal), services().store
    return _start(
        posted,
        lambda drawn: submissions.start_listed(store, posted, drawn, student, personal, seen),
        student,
        personal,
    )


def _start(
    posted: Posted,
    begin: Callable[[Sequence[Attempt]], str],
    student: Student | None = None,
    personal: str = "",
) -> ResponseReturnValue:
    if posted.state(student) != "open":
        return _welcome(posted, student, personal), 403
    try:
        drawn = draw(with_data(services().store, posted), new_ticket(), tasks_of)
        secret = begin(drawn)
    except InputError as error:
        message = _FULL if isinstance(error, StoreFullError) else str(error)
        return _welcome(posted, student, personal, message), status_of(error)
    if posted.exercise.sole_steps:
        return redirect(
            url_for("practice.answering.step", secret=secret, step_name=drawn[0].work.current), 303
        )
    return redirect(url_for("exercises.working.overview", secret=secret), 303)


def _welcome(posted: Posted, student: Student | None = None, personal: str = "", error: str = "") -> str:
    store, outline = services().store, outline_of(posted)
    own = submissions.secrets_of(store, posted, student, personal) if student else []
    return render_template(
        "exercises/welcome.html",
        posted=posted,
        exercise=posted.exercise,
        outline=outline,
        walk=walk_of(outline[0].problem) if posted.exercise.sole_steps else None,
        student=student,
        personal=personal,
        earlier=[
            Overview(secret, parts) for secret in own if (parts := submissions.load_submission(store, secret))
        ],
        asks_for_code=not student and has_class_list(store, posted),
        error=error,
        LONGEST_NAME=LONGEST_NAME,
    )


def _posted(code: str) -> Posted:
    return by_code(services().store, code) or abort(
        make_response(render_template("exercises/code.html", typed=code), 404)
    )


def _student(posted: Posted, personal: str) -> Student:
    return by_personal_code(services().store, posted, code_in(personal)) or abort(
        make_response(_welcome(posted, error=_NO_SUCH_CODE), 404)
    )
