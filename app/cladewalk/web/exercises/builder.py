"""The quick builder, where an instructor sets one problem, or opens a whole homework."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from cladewalk.core.errors import InputError
from cladewalk.exercises.file import read_exercise, shipped
from cladewalk.web.addresses.address import DATA, Address
from cladewalk.web.errors import TOO_LARGE, status_of
from cladewalk.web.exercises.form import BuilderForm
from cladewalk.web.exercises.homework import choices, homework_page
from cladewalk.web.exercises.homework_form import HomeworkForm
from cladewalk.web.exercises.links import builder_href, sample_problem, worksheet_url
from cladewalk.web.exercises.outlets import INTENTS, create

blueprint = Blueprint("builder", __name__)


@blueprint.get("/teach")
@blueprint.get("/practice/<shape>/<taxa>/teach")
def blank(**recipe: str) -> str:
    return _page(BuilderForm(request.args.to_dict() | recipe))


@blueprint.get(f"{DATA}/teach")
def on_data(shelf: str, name: str) -> str:
    return _page(BuilderForm.on(Address.requested(shelf, name)))


@blueprint.post("/teach")
def submit() -> ResponseReturnValue:
    try:
        form = BuilderForm(request.form.to_dict(), request.files.get("file"))
    except RequestEntityTooLarge:
        return _page(BuilderForm(), TOO_LARGE), 413
    try:
        form = form.with_file_as_text()
        if form.opens_link:
            return redirect(f"{builder_href(form['link'])}&opened=yes", 303)
        if file := request.files.get("exercise"):
            return homework_page(HomeworkForm.of(read_exercise(file.read())))
        if form["intent"] == "open":
            raise InputError("There is no file yet. Choose an exercise’s file, then press Open.")
        exercise = form.exercise()
        if form["intent"] == "more":
            return homework_page(HomeworkForm.of(replace(exercise, title=form["title"])))
        if form["intent"] == "print":
            return redirect(worksheet_url(sample_problem(exercise), form["title"]), 303)
        return INTENTS.get(form["intent"], create)(exercise)
    except InputError as error:
        return _page(form, str(error)), status_of(error)


@blueprint.get("/teach/deleted")
def deleted() -> str:
    return render_template("exercises/deleted.html")


def _page(form: BuilderForm, error: str = "") -> str:
    return render_template(
        "exercises/builder.html",
        form=form,
        error=error,
        shipped=shipped(),
        **choices(),
    )
