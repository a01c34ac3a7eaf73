"""The homework builder: several parts, their data, and the times and limits."""

from dataclasses import fields
from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.core.wording import counted, quoted
from cladewalk.drills import TOPICS
from cladewalk.examples import examples
from cladewalk.exercises.exercise import ATTEMPTS, MOST_PARTS, Exercise
from cladewalk.exercises.file import shipped
from cladewalk.exercises.parts import KINDS
from cladewalk.exercises.parts.steps import OPTIONS
from cladewalk.exercises.schedule import zones
from cladewalk.generator import SHAPES, TAXON_COUNTS
from cladewalk.practice.rules import MOST_TAXA, TRIES
from cladewalk.procedures.registry import ANALYSIS_TITLES
from cladewalk.steps.options import MOST_DECIMALS, Options
from cladewalk.web.entry.form import DataForm
from cladewalk.web.errors import status_of
from cladewalk.web.exercises.homework_form import HomeworkForm
from cladewalk.web.exercises.outlets import INTENTS

blueprint = Blueprint("homework", __name__, url_prefix="/teach/homework")


@blueprint.get("")
def blank() -> str:
    form = HomeworkForm()
    form.rearrange("add", "steps")
    return homework_page(form)


@blueprint.get("/<name>")
def ready_made(name: str) -> str:
    if name not in shipped():
        abort(404, f"There is no exercise called {quoted(name)}.")
    return homework_page(HomeworkForm.of(Exercise.read(shipped()[name])))


@blueprint.post("")
def submit() -> ResponseReturnValue:
    form, intent = HomeworkForm.sent(request.form), request.form.get("intent", "")
    try:
        form.take_files(request.files)
        if intent in INTENTS:
            return INTENTS[intent](form.exercise())
    except InputError as error:
        return homework_page(form, str(error)), status_of(error)
    form.rearrange(*intent.partition(":")[::2])
    return homework_page(form)


def homework_page(form: HomeworkForm, error: str = "") -> str:
    return render_template("exercises/homework.html", form=form, error=error, **choices())


def choices() -> dict[str, Any]:
    """What the lists in the builders offer."""
    return {
        "examples": [example for example in examples().values() if len(example.dataset.taxa) <= MOST_TAXA],
        "taxon_counts": [(count, count) for count in TAXON_COUNTS],
        "tries": [(count, count) for count in TRIES],
        "attempts": [(count, count) for count in ATTEMPTS],
        "decimals": [(count, counted(count, "decimal")) for count in range(MOST_DECIMALS + 1)],
        "models": DataForm.models.items(),
        "data_kinds": DataForm.kinds.items(),
        "analyses": list(ANALYSIS_TITLES.items()),
        "topics": [(name, f"{topic.group}: {topic.title}") for name, topic in TOPICS.items()],
        "options": {option.name: option.metadata for option in fields(Options) if option.name in OPTIONS},
        "zones": [(zone, zone.replace("_", " ")) for zone in zones()],
        "SHAPES": SHAPES,
        "KINDS": KINDS,
        "MOST_TAXA": MOST_TAXA,
        "MOST_PARTS": MOST_PARTS,
    }
