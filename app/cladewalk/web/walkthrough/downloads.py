"""A walkthrough's files: Newick, JSON, a step's matrix, and the tree as a figure."""

from collections.abc import Iterator
from typing import Literal

from flask import Blueprint, Response, abort, render_template

from cladewalk.drawing import figure, palette
from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.scene import Scene
from cladewalk.formats.spreadsheet_csv import spreadsheet_csv
from cladewalk.formats.trace_json import json_pieces
from cladewalk.formats.trees.edge_list import edge_rows
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.outline import LAST
from cladewalk.steps.panels import Newick, TreePanel
from cladewalk.web.addresses.address import DATA, Address, requested_focus, requested_step
from cladewalk.web.editions.one_file import one_file
from cladewalk.web.judging.tree_page import requested_tree
from cladewalk.web.runtime.long_jobs import long_job

blueprint = Blueprint("downloads", __name__)
_FIGURE_TYPES = {"png": "image/png", "pdf": "application/pdf"}


@blueprint.get(f"{DATA}/tree.nwk")
def newick(shelf: str, name: str) -> Response:
    address = Address.requested(shelf, name)
    return _file(address, ".nwk", f"{_newick(address)}\n", "text/plain")


@blueprint.get(f"{DATA}/edges.csv")
def edges(shelf: str, name: str) -> Response:
    address = Address.requested(shelf, name)
    return _file(address, "-edges.csv", spreadsheet_csv(edge_rows(requested_tree(address).tree)), "text/csv")


@blueprint.get(f"{DATA}/trace.json")
@long_job
def trace(shelf: str, name: str) -> Response:
    address = Address.requested(shelf, name)
    return _file(address, ".json", json_pieces(address.walk.procedure.record()), "application/json")


@blueprint.get(f"{DATA}/steps.html")
@long_job
def web_page(shelf: str, name: str) -> Response:
    address = Address.requested(shelf, name)
    return _file(address, ".html", one_file(address), "text/html")


@blueprint.get(f"{DATA}/matrix.csv")
def matrix(shelf: str, name: str) -> Response:
    address = Address.requested(shelf, name)
    step_name = requested_step(address.walk)
    if (spreadsheet := address.walk.step(step_name).spreadsheet) is None:
        abort(404, "This step has no matrix.")
    rows, columns, values = spreadsheet()
    lines = [["", *columns], *([label, *line] for label, line in zip(rows, values.tolist(), strict=True))]
    return _file(address, f"-{step_name}.csv", spreadsheet_csv(lines), "text/csv")


@blueprint.get(f"{DATA}/tree.svg")
def tree_svg(shelf: str, name: str) -> Response:
    address = Address.requested(shelf, name)
    step_name = requested_step(address.walk)
    drawing, title = _drawing(address, step_name), f"{address.title}: {address.walk.method.title}"
    markup = render_template("tree_file.svg", drawing=drawing, title=title, palette=palette)
    return _file(address, f"-{step_name}.svg", markup, "image/svg+xml")


@blueprint.get(f"{DATA}/tree.<any(png, pdf):format>")
@long_job
def tree_figure(shelf: str, name: str, format: Literal["png", "pdf"]) -> Response:
    address = Address.requested(shelf, name)
    step_name = requested_step(address.walk)
    picture = figure.render(_drawing(address, step_name), format)
    return _file(address, f"-{step_name}.{format}", picture, _FIGURE_TYPES[format])


def _newick(address: Address) -> str:
    """An analysis may end in a tree of its own."""
    if address.options.analysis and (panel := address.walk.step(LAST.name).panel(Newick)):
        return panel.text
    return requested_tree(address).tree.newick()


def _drawing(address: Address, step_name: str) -> Drawing:
    return lay_out(_scene(address, step_name), 640, 520, in_full=True)


def _scene(address: Address, step_name: str) -> Scene:
    """The tree that the step shows. A finished one is rotated and rooted as the address says."""
    is_finished = step_name == LAST.name and isinstance(address.walk.procedure, TreeBuilding)
    if is_finished and (arranged := requested_tree(address)).is_changed:
        return arranged.scene
    focus = requested_focus()
    if (panel := address.walk.step(step_name, focus).panel(TreePanel)) is None:
        abort(404, "This step has no tree.")
    return panel.with_selected(focus.selected)


def _file(address: Address, ending: str, content: str | bytes | Iterator[str], mimetype: str) -> Response:
    response = Response(content, mimetype=mimetype)
    stem = address.name if address.example else "cladewalk"
    filename = f"{stem}-{address.options.method}{ending}"
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response
