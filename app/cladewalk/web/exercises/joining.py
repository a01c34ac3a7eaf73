"""The student link, where a student gives a name and starts."""

import secrets
from collections.abc import Mapping

from flask import Blueprint, abort, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.exercises.exercise import LONGEST_NAME, code_in, problem_for_student, student_name
from cladewalk.practice.attempt import Attempt, Problem, Work
from cladewalk.practice.tasks import plan_of
from cladewalk.store import StoreFullError
from cladewalk.store.exercises import Exercise, by_code, join_exercise
from cladewalk.web.errors import status_of
from cladewalk.web.practice.problems import begin, walk_of
from cladewalk.web.runtime.services import services
from cladewalk.web.walkthrough.sharing import Shared

blueprint = Blueprint("joining", __name__, url_prefix="/e")

_FULL = "This server has no room left for new attempts. Tell your instructor, and try again later."


@blueprint.app_template_global()
def new_ticket() -> str:
    """A random text for a form to carry, by which a repeated submission is recognised."""
    return secrets.token_urlsafe(16)


def student_link(exercise: Exercise) -> Shared:
    url = url_for("exercises.joining.welcome", code=exercise.code, _external=True)
    return Shared(url, f"Cladewalk: {exercise.problem.title}")


@blueprint.get("")
def ask_for_code() -> ResponseReturnValue:
    if code := code_in(request.args.get("code", "")):
        return redirect(url_for(".welcome", code=_exercise(code).code))
    return render_template("exercises/code.html", typed="")


@blueprint.get("/<code>", strict_slashes=False)
def welcome(code: str) -> str:
    exercise = _exercise(code)
    return _welcome(exercise.problem, is_closed=exercise.is_closed)


@blueprint.post("/<code>", strict_slashes=False)
def start(code: str) -> ResponseReturnValue:
    exercise = _exercise(code)
    if exercise.is_closed:
        return _welcome(exercise.problem, is_closed=True), 403
    try:
        student, problem = student_name(request.form.get("name", "")), problem_for_student(exercise.problem)
        attempt = Attempt(problem, Work(plan_of(walk_of(problem), problem.rules.level)))
        ticket = request.form.get("ticket") or new_ticket()
        secret = join_exercise(services().store, exercise, attempt, student, ticket)
    except InputError as error:
        message = _FULL if isinstance(error, StoreFullError) else str(error)
        return _welcome(exercise.problem, error=message), status_of(error)
    return redirect(url_for("practice.answering.step", secret=secret, step_name=attempt.work.current), 303)


@blueprint.get("/<code>/qr")
def qr_code(code: str) -> str:
    exercise = _exercise(code)
    return render_template("exercises/qr.html", exercise=exercise, shared=student_link(exercise))


def preview(problem: Problem, fields: Mapping[str, str]) -> ResponseReturnValue:
    """Show the students' first page, or start an attempt outside any exercise. Start resends `fields`."""
    if request.form.get("intent") == "start":
        return begin(problem_for_student(problem))
    return _welcome(problem, carried={**fields, "intent": "start"})


def _welcome(problem: Problem, **state: object) -> str:
    walk = walk_of(problem)
    return render_template(
        "exercises/welcome.html",
        problem=problem,
        walk=walk,
        questions=sum(plan_of(walk, problem.rules.level).values()),
        LONGEST_NAME=LONGEST_NAME,
        **{"is_closed": False, "error": "", "carried": {}} | state,
    )


def _exercise(code: str) -> Exercise:
    return by_code(services().store, code) or abort(
        make_response(render_template("exercises/code.html", typed=code), 404)
    )
