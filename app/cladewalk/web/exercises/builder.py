"""Where an instructor makes an exercise."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from cladewalk.core.errors import InputError
from cladewalk.core.wording import counted
from cladewalk.examples import examples
from cladewalk.generator import SHAPES, TAXON_COUNTS
from cladewalk.practice.rules import MOST_TAXA, TRIES
from cladewalk.steps.options import MOST_DECIMALS
from cladewalk.store.exercises import create_exercise
from cladewalk.web.addresses.address import DATA, Address
from cladewalk.web.errors import TOO_LARGE, status_of
from cladewalk.web.exercises.form import BuilderForm
from cladewalk.web.exercises.joining import preview
from cladewalk.web.exercises.links import builder_href, worksheet_url
from cladewalk.web.runtime.services import services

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
        if form["intent"] in ("preview", "start"):
            return preview(form.problem(), form.fields)
        if form["intent"] == "print":
            return redirect(worksheet_url(form.problem(), form["title"]), 303)
        secret = create_exercise(services().store, form.problem())
    except InputError as error:
        return _page(form, str(error)), status_of(error)
    return redirect(url_for("exercises.managing.links", secret=secret), 303)


@blueprint.get("/teach/deleted")
def deleted() -> str:
    return render_template("exercises/deleted.html")


def _page(form: BuilderForm, error: str = "") -> str:
    return render_template(
        "exercises/builder.html",
        form=form,
        error=error,
        examples=[example for example in examples().values() if len(example.dataset.taxa) <= MOST_TAXA],
        SHAPES=SHAPES,
        MOST_TAXA=MOST_TAXA,
        taxon_counts=[(count, count) for count in TAXON_COUNTS],
        tries=[(count, count) for count in TRIES],
        decimals=[(count, counted(count, "decimal", "decimals")) for count in range(MOST_DECIMALS + 1)],
    )
