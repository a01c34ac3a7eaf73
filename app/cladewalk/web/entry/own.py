"""The form for one's own data, and the preview that it comes back with when the reading is in doubt."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.formats.interpretation import Interpretation
from cladewalk.formats.packed import pack
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.tables.cells import as_line
from cladewalk.formats.tables.choices import CHOICES
from cladewalk.procedures.distances.starting_matrix import as_read, distances_of
from cladewalk.steps.options import Options
from cladewalk.steps.outline import FIRST
from cladewalk.web.addresses.address import DATA, Address, url_of_new
from cladewalk.web.addresses.tokens import inline_token
from cladewalk.web.entry.form import DataForm
from cladewalk.web.entry.preview import Preview
from cladewalk.web.errors import TOO_LARGE, status_of
from cladewalk.web.walkthrough.undefined_distances import ways_on

blueprint = Blueprint("own", __name__)

_LONGEST_SOURCE = 200_000  # letters
_WORD = re.compile(r"[^\W_]+")


@blueprint.get("/walk")
def blank() -> str:
    return _page(DataForm())


@blueprint.post("/walk")
def walk() -> ResponseReturnValue:
    try:
        sent = DataForm({**request.args, **request.form}, request.files.get("file"))
    except RequestEntityTooLarge:
        return _page(DataForm(), error=InputError(TOO_LARGE)), 413
    form = sent.as_pressed()
    try:
        if form["resize"] or form["move"]:
            return _page(form.moved() if form["move"] else form)
        found = form.interpretation()
    except InputError as error:
        return _page(form, error=error), status_of(error)
    wants_preview = form["change"] or form.has_stale_choices
    # A page cannot refill a file field, so a file comes back as its text.
    form = replace(form.changed({"data": found.text}), file=None) if form.file and found.text else form
    if found.error and not found.table and wants_preview and found.text:
        # No table is left to put right with a click, so the choice that led here is taken back.
        before = sent.without_choices() if sent.has_stale_choices else sent
        form = replace(before.changed({"data": found.text}), file=None)
        found = replace(form.interpretation(), dataset=None, doubts=(), error=found.error)
    if found.error or found.doubts:
        return _page(form, found), status_of(found.error) if found.error else 400
    return _page(form, found) if wants_preview else _begin(form, found)


@blueprint.get(f"{DATA}/edit")
def edit(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    return _page(DataForm.holding(as_read(address.dataset, address.options), address.options))


@blueprint.get(f"{DATA}/reading")
def reading(shelf: str, name: str) -> str:
    """From the text that was read if that was kept, and else from the data."""
    address = Address.requested(shelf, name)
    options, dataset = address.options, as_read(address.dataset, address.options)
    fields = {"data": as_text(dataset, half=True), "kind": ""}
    if dataset.reading.source and not (options.kind or options.scale or options.molecule):
        fields = {"data": dataset.reading.source, **dict(parse_qsl(dataset.reading.choices))}
    form = DataForm(options.query(Options()) | fields)
    return _page(form, replace(form.interpretation(), dataset=dataset))


def _begin(form: DataForm, found: Interpretation) -> ResponseReturnValue:
    """Go to the first step, or say what stands in the way while the form can still be put right."""
    dataset, options = _with_source(found, form), replace(form.options, kind=None)
    try:
        distances_of(dataset, options)
        return redirect(url_of_new(dataset, options, FIRST.name), 303)
    except UndefinedDistanceError as error:
        ways = [(title, {"model": way.model, "gaps": way.gaps}) for title, _, way in ways_on(error, options)]
        return _page(form, error=error, ways=ways), 400
    except InputError as error:
        return _page(form, error=error), status_of(error)


def _with_source(found: Interpretation, form: DataForm) -> Dataset:
    """Keep a table's text if the data alone would not show how it was read, and a link has room."""
    dataset = found.settled()
    chosen = {name: form[name] for name in ("kind", *CHOICES) if form[name]}
    if not found.table or found.table.is_verbatim or len(found.text) > _LONGEST_SOURCE:
        return dataset
    if _hides_something(found):
        return dataset
    if isinstance(dataset, Matrix) and not (dataset.reading.notes or chosen.keys() - {"kind"}):
        return dataset
    kept = replace(dataset, reading=replace(dataset.reading, source=found.text, choices=urlencode(chosen)))
    return kept if inline_token(pack(kept)) or not inline_token(pack(dataset)) else dataset


def _hides_something(found: Interpretation) -> bool:
    """Whether more was left out than the first step quotes. Links are shared, so they must not carry that."""
    if not (found.table and found.roles):
        return True
    notes, rows = " ".join(found.settled().reading.notes), found.table.rows
    is_quoted = all(f"“{as_line(rows[place])}”" in notes for place in found.roles.skipped_rows)
    # Splitting may drop text too, such as whatever follows a Python list.
    is_whole = set(_WORD.findall(found.text)) <= set(_WORD.findall(" ".join(map(as_line, rows))))
    return bool(found.roles.skipped_columns) or not (is_quoted and is_whole)


def _page(
    form: DataForm,
    found: Interpretation | None = None,
    error: InputError | None = None,
    ways: Sequence[tuple[str, object]] = (),
) -> str:
    """A question comes before an error, which may only follow from the wrong answer."""
    doubt = found.doubts[0] if found and found.doubts else None
    error = None if doubt else error or (found.error if found else None)
    faulty = list(doubt.cells if doubt else error.cells if error else ())
    preview = Preview(found.table, found.roles, faulty) if found and found.table and found.roles else None
    return render_template(
        "home/own.html",
        form=form,
        dataset=found and not form.uses_grid and found.dataset,
        doubt=doubt,
        error=error,
        ways=ways,
        faulty=faulty,
        preview=preview,
    )
