"""The walkthrough: one step a page, or all on one."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from cladewalk.core.limits import MOST_TAXA_IN_FILE
from cladewalk.core.wording import quoted
from cladewalk.drawing.canvas import FEW_TAXA
from cladewalk.procedures.registry import nearest_step
from cladewalk.steps.step import Focus
from cladewalk.steps.tables import WHOLE
from cladewalk.web.addresses.address import DATA, Address, requested_focus, requested_position
from cladewalk.web.errors import Way, not_found
from cladewalk.web.rendering.fitting import PRINTING
from cladewalk.web.rendering.printing import printable
from cladewalk.web.rendering.step_view import StepView, explained
from cladewalk.web.runtime.long_jobs import long_job
from cladewalk.web.walkthrough.step_page import StepPage

blueprint = Blueprint("steps", __name__)
blueprint.context_processor(lambda: {"MOST_TAXA_IN_FILE": MOST_TAXA_IN_FILE})

_STEPS_A_PRINT = 40  # of a walkthrough too large to print whole


@blueprint.get(f"{DATA}/")
@blueprint.get(DATA)
@blueprint.get(f"{DATA}/<step_name>")
def step(shelf: str, name: str, step_name: str = "") -> ResponseReturnValue:
    present = request.args.get("present", "")
    kept = {"present": present} if present in ("on", "ask") else {}
    if kept and (enlarge := request.args.get("enlarge")) in ("numbers", "tree"):
        kept["enlarge"] = enlarge
    if present == "ask" and request.args.get("held"):
        kept["held"] = "1"  # so that only a link which says otherwise shows the answer
    address = replace(
        Address.requested(shelf, name),
        folder="" if step_name or request.path.endswith("/") else f"{name}/",
        kept=kept,
    )
    step_name = step_name or "data"
    if step_name not in address.walk.positions:
        return redirect(address.href(_nearest(address, step_name)))
    page = StepPage(address, step_name, requested_focus()._replace(large=bool(kept)))
    return render_template("steps/step.html", page=page)


def _nearest(address: Address, step_name: str) -> str:
    return nearest_step(address.walk, step_name) or not_found(
        f"The data is all there, but it has no page called {quoted(step_name)}. The link may be cut short.",
        Way("Go to its first step", address.href("data")),
    )


@blueprint.get(f"{DATA}/all")
@long_job
def all_steps(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    walk = address.walk
    is_whole = len(walk.taxa) <= WHOLE
    start = min(requested_position("from"), len(walk.outline) - 1)
    stop = len(walk.outline) if is_whole else start + _STEPS_A_PRINT
    steps = [(entry, _printed(address, entry.name, is_whole)) for entry in walk.outline[start:stop]]
    more = address.href("all", None, **{"from": stop}) if stop < len(walk.outline) else None
    return render_template("steps/all.html", address=address, steps=steps, more=more, is_whole=is_whole)


def _printed(address: Address, name: str, is_whole: bool) -> StepView:
    step = printable(address.walk.step(name, Focus(everything=is_whole)))
    view = StepView(address.walk, name, step, explained(address.walk, step), address, room=PRINTING)
    count = len(address.walk.taxa)
    width = 680 if view.is_last or count > FEW_TAXA else 400  # under the tables, or beside them
    return replace(view, picture_size=(width, min(max(120 + 44 * count, 340), 640)))
