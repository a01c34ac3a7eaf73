"""The home page: the worked examples, and the way in for one's own data."""

from functools import cache

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out_thumbnail
from cladewalk.examples import Example, examples
from cladewalk.procedures.registry import building_for
from cladewalk.web.entry import demo
from cladewalk.web.entry.form import DataForm

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("home/index.html", cards=_cards(), form=DataForm(), showcase=demo)


@blueprint.get("/examples")
def to_examples() -> ResponseReturnValue:
    return redirect(url_for(".index", _anchor="examples"))


@cache
def _cards() -> list[tuple[Example, Drawing]]:
    return [(example, _thumbnail(example)) for example in examples().values()]


def _thumbnail(example: Example) -> Drawing:
    return lay_out_thumbnail(building_for(example.dataset, example.options).scene(), tip_labels=True)
