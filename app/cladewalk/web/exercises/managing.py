"""What the instructor does to the exercise: hand out links, edit, close, and delete."""

from dataclasses import replace

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.store import exercises
from cladewalk.store.students import has_class_list
from cladewalk.store.submissions import delete_submission
from cladewalk.web.exercises import outlets
from cladewalk.web.exercises.homework import choices, homework_page
from cladewalk.web.exercises.homework_form import HomeworkForm
from cladewalk.web.exercises.joining import new_ticket, student_link
from cladewalk.web.exercises.links import builder_href, sample_problem, self_contained_url
from cladewalk.web.exercises.live import results_of
from cladewalk.web.exercises.outline import outline_of
from cladewalk.web.exercises.private import (
    ATTEMPT,
    access,
    attempt_numbered,
    forget,
    go_to,
    no_results,
    private_blueprint,
    secret_behind,
)
from cladewalk.web.practice.problems import dataset_of
from cladewalk.web.runtime.services import services

blueprint = private_blueprint("managing")
# The second click of two finds the old secret gone, and must still lead to the new one. So it admits anyone.
replacing = Blueprint("replacing", __name__)


@blueprint.get("/links")
def links() -> str:
    store, posted, secret = services().store, access().posted, access().secret
    exercise, outline = exercises.with_data(store, posted), outline_of(posted)
    self_contained = exercise.sole_steps and self_contained_url(sample_problem(exercise))
    assistant = exercises.assistant_secret(posted, secret)
    notes = (
        note for part in outline if part.problem.packed for note in dataset_of(part.problem).reading.notes
    )
    return render_template(
        "exercises/links.html",
        exercise=exercise,
        outline=outline,
        notes=list(dict.fromkeys(notes)),
        shared=student_link(posted),
        has_list=has_class_list(store, posted),
        results_link=url_for("exercises.results.overview", key=secret, _external=True),
        assistant_link=assistant and url_for("exercises.results.overview", key=assistant, _external=True),
        self_contained=self_contained,
        builder=builder_href(self_contained) if self_contained else url_for(".copy"),
        is_replaced="replaced" in request.args,
    )


@blueprint.post("/preview")
def as_a_student() -> ResponseReturnValue:
    posted = access().posted
    return outlets.preview(exercises.with_data(services().store, posted), posted.code)


@blueprint.get("/exercise.toml")
def file() -> ResponseReturnValue:
    return outlets.save(exercises.with_data(services().store, access().posted))


@blueprint.get("/copy")
def copy() -> str:
    return homework_page(HomeworkForm.of(exercises.with_data(services().store, access().posted)))


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    posted, error = access().posted, ""
    form = HomeworkForm.of(replace(posted.exercise, data={}))
    if request.method == "POST":
        sent = HomeworkForm.sent(request.form)
        parts = [stored | typed for stored, typed in zip(form.parts, sent.parts, strict=False)]
        form = HomeworkForm(sent.terms, parts + form.parts[len(parts) :])
        try:
            exercises.edit_exercise(services().store, posted, posted.exercise.edited(form.description()))
            return go_to("results.overview")
        except InputError as refusal:
            error = str(refusal)
    page = render_template(
        "exercises/edit.html", exercise=posted.exercise, form=form, error=error, **choices()
    )
    return page, 400 if error else 200


@blueprint.post("/<any(close, reopen):action>")
def set_closed(action: str) -> ResponseReturnValue:
    exercises.set_closed(services().store, access().posted, action == "close")
    return go_to("results.overview")


@blueprint.post("/assistants/<any(allow, withdraw):action>")
def set_assistants(action: str) -> ResponseReturnValue:
    posted = access().posted
    if action == "withdraw" or not posted.assistant_salt:
        exercises.set_assistants(services().store, posted, access().secret, action == "allow")
    return go_to("managing.links", _anchor="assistants")


@blueprint.get("/replace")
def ask_to_replace() -> str:
    return render_template("exercises/confirm_replace.html")


@replacing.post("/results/<key>/replace")
def replace_link(key: str) -> ResponseReturnValue:
    store, ticket = services().store, request.form.get("ticket") or new_ticket()
    new = exercises.replace_secret(store, secret_behind(key), ticket)
    return (
        go_to("managing.links", key=new, replaced="yes")
        if exercises.by_secret(store, new)
        else no_results(key)
    )


@blueprint.get("/delete")
def ask_to_delete() -> str:
    count = sum(len(mark.submissions) for mark in results_of(access().posted).students)
    return render_template("exercises/confirm_delete.html", count=count)


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    exercises.delete_exercise(services().store, access().posted)
    return forget(go_to("builder.deleted"))


@blueprint.get(f"{ATTEMPT}/delete")
def ask_to_delete_attempt(number: int) -> str:
    return render_template("exercises/confirm_delete_attempt.html", saved=attempt_numbered(number))


@blueprint.post(f"{ATTEMPT}/delete")
def delete_attempt(number: int) -> ResponseReturnValue:
    delete_submission(services().store, access().posted, number)
    return go_to("results.overview")
