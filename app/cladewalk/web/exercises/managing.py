"""What the instructor does: hand out links, close, replace the results link, and delete."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cladewalk.store import exercises
from cladewalk.store.attempts import attempt_headers
from cladewalk.store.uploads import is_uploaded
from cladewalk.web.exercises.joining import new_ticket, preview, student_link
from cladewalk.web.exercises.links import builder_href, self_contained_url
from cladewalk.web.exercises.private import ATTEMPT, attempt_in, exercise_of, private_blueprint
from cladewalk.web.practice.problems import walk_of
from cladewalk.web.runtime.services import services

blueprint = private_blueprint("managing")


@blueprint.get("/links")
def links(secret: str) -> str:
    exercise = exercise_of(secret)
    self_contained = self_contained_url(exercise.problem)
    return render_template(
        "exercises/links.html",
        exercise=exercise,
        walk=walk_of(exercise.problem),
        shared=student_link(exercise),
        results_link=url_for("exercises.results.overview", secret=secret, _external=True),
        self_contained=self_contained,
        builder=self_contained and builder_href(self_contained),
        is_replaced="replaced" in request.args,
    )


@blueprint.route("/preview", methods=["GET", "POST"])
def as_a_student(secret: str) -> ResponseReturnValue:
    return preview(exercise_of(secret).problem, {})


@blueprint.post("/<any(close, reopen):action>")
def set_closed(secret: str, action: str) -> ResponseReturnValue:
    exercises.set_closed(services().store, exercise_of(secret), action == "close")
    return _to_results(secret)


@blueprint.get("/replace")
def ask_to_replace(secret: str) -> str:
    return render_template("exercises/confirm_replace.html", exercise=exercise_of(secret))


@blueprint.post("/replace")
def replace(secret: str) -> ResponseReturnValue:
    # The second click of two finds the old secret gone, and must still lead to the new one.
    new = exercises.replace_secret(services().store, secret, request.form.get("ticket") or new_ticket())
    exercise_of(new)
    return redirect(url_for(".links", secret=new, replaced="yes"), 303)


@blueprint.get("/delete")
def ask_to_delete(secret: str) -> str:
    exercise = exercise_of(secret)
    count = len(attempt_headers(services().store, exercise.id))
    data_stays = is_uploaded(services().store, exercise.problem.packed)
    return render_template(
        "exercises/confirm_delete.html", exercise=exercise, count=count, data_stays=data_stays
    )


@blueprint.post("/delete")
def delete(secret: str) -> ResponseReturnValue:
    exercises.delete_exercise(services().store, exercise_of(secret))
    return redirect(url_for("exercises.builder.deleted"), 303)


@blueprint.get(f"{ATTEMPT}/delete")
def ask_to_delete_attempt(secret: str, number: int) -> str:
    exercise = exercise_of(secret)
    saved = attempt_in(exercise, number)
    return render_template("exercises/confirm_delete_attempt.html", exercise=exercise, saved=saved)


@blueprint.post(f"{ATTEMPT}/delete")
def delete_attempt(secret: str, number: int) -> ResponseReturnValue:
    exercises.delete_attempt(services().store, exercise_of(secret), number)
    return _to_results(secret)


def _to_results(secret: str) -> ResponseReturnValue:
    return redirect(url_for("exercises.results.overview", secret=secret), 303)
