"""The home page: the worked examples, and the way in for one's own data."""

from functools import cache

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out_thumbnail
from cladewalk.examples import Example, examples
from cladewalk.procedures.registry import building_for
from cladewalk.web.entry.form import DataForm

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("home/index.html", cards=_cards(), form=DataForm())


@blueprint.get("/examples")
def to_examples() -> ResponseReturnValue:
    return redirect(url_for(".index", _anchor="examples"))


@cache
def _cards() -> list[tuple[Example, Drawing]]:
    return [(example, _thumbnail(example)) for example in examples().values()]


def _thumbnail(example: Example) -> Drawing:
    scene, taxa = building_for(example.dataset, example.options).scene(None, []), example.dataset.taxa
    return lay_out_thumbnail(scene, tip_labels=len(taxa) <= 8 and max(map(len, taxa)) <= 12)
