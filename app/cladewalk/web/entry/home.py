"""The home page: the worked examples, and the way in for one's own data."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out_thumbnail
from cladewalk.examples import Example, examples
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.procedures.registry import calculation_for
from cladewalk.steps.options import Options
from cladewalk.web.addresses.address import DATA, Address
from cladewalk.web.addresses.tokens import token_for
from cladewalk.web.entry.form import DataForm
from cladewalk.web.errors import TOO_LARGE, status_of
from cladewalk.web.runtime.services import services
from cladewalk.web.walkthrough.undefined_distances import ways_on

blueprint = Blueprint("home", __name__)

_KINDS = ("distance", "More different: distances"), ("similarity", "More alike: similarities")


@blueprint.get("/")
def index() -> str:
    return render_template("home/index.html", cards=_cards(), form=DataForm())


@blueprint.get("/examples")
def to_examples() -> ResponseReturnValue:
    return redirect(url_for(".index", _anchor="examples"))


@blueprint.get("/walk")
def blank() -> str:
    return _form(DataForm())


@blueprint.post("/walk")
def walk() -> ResponseReturnValue:
    try:
        form = DataForm({**request.args, **request.form}, request.files.get("file"))
    except RequestEntityTooLarge:
        return _form(DataForm(), TOO_LARGE), 413
    if form["resize"]:
        return _form(form)
    try:
        return _begin(form, form.dataset(), replace(form.options, kind=None))
    except InputError as error:
        return _form(replace(form, faulty_cells=error.cells), str(error)), status_of(error)


def _begin(form: DataForm, dataset: Dataset, options: Options) -> ResponseReturnValue:
    """Go to the first step, or ask while the form can still be put right."""
    try:
        dataset.distances(options.model, options.gaps)
    except UndefinedDistanceError as error:
        links = [(title, _first_step(dataset, way)) for title, _, way in ways_on(error, options)]
        return _form(form, str(error), links), 400
    if dataset.reading.assumed:
        links = [(text, _first_step(dataset, options.updated({"kind": kind}))) for kind, text in _KINDS]
        return _form(form, links=links), 400
    return redirect(_first_step(dataset, options), 303)


def _first_step(dataset: Dataset, options: Options) -> str:
    token = token_for(dataset, services().store)
    services().computed.get(("data", token), lambda: dataset)
    query = Address("walk", token, dataset, options).href("")
    return url_for("steps.step", shelf="walk", name=token, step_name="data") + query


@blueprint.get(f"{DATA}/edit")
def edit(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    return _form(DataForm.holding(as_read(address.dataset, address.options), address.options))


def _form(form: DataForm, error: str = "", links: Sequence[tuple[str, str]] = ()) -> str:
    return render_template("home/own.html", form=form, error=error, links=links)


@cache
def _cards() -> list[tuple[Example, Drawing]]:
    return [(example, _thumbnail(example)) for example in examples().values()]


def _thumbnail(example: Example) -> Drawing:
    scene, taxa = calculation_for(example.dataset, example.options).scene(None, []), example.dataset.taxa
    return lay_out_thumbnail(scene, tip_labels=len(taxa) <= 8 and max(map(len, taxa)) <= 12)
