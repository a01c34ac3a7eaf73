"""What can be done with an exercise that is ready: each builder has a button for each."""

import re
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO

from flask import redirect, send_file, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.exercises.drawing import checked_order
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.file import exercise_text
from cladewalk.exercises.schedule import Schedule
from cladewalk.store.exercises import by_secret, create_exercise
from cladewalk.web.editions import course_package
from cladewalk.web.exercises.paper import papers
from cladewalk.web.runtime.services import services


def create(exercise: Exercise) -> ResponseReturnValue:
    if exercise.schedule.state(time.time()) == "late":
        raise InputError("The due time has passed already. Choose a later one, or none.")
    secret = create_exercise(services().store, exercise)
    return redirect(url_for("exercises.managing.links", key=secret), 303)


def preview(exercise: Exercise, original: str = "") -> ResponseReturnValue:
    """A copy that is open at any time, and whose results nobody can read."""
    store = services().store
    secret = create_exercise(store, replace(exercise, schedule=Schedule(), attempts=None), original)
    posted = by_secret(store, secret)
    assert posted
    return redirect(url_for("exercises.joining.welcome", code=posted.code), 303)


def save(exercise: Exercise) -> ResponseReturnValue:
    checked_order(exercise)
    name = re.sub(r"\W+", "-", exercise.title.lower()).strip("-") or "exercise"
    content = BytesIO(exercise_text(exercise).encode())
    return send_file(content, "application/toml", as_attachment=True, download_name=f"{name}.toml")


def print_with_key(exercise: Exercise) -> ResponseReturnValue:
    checked_order(exercise)
    return papers(exercise, secrets.token_hex(), 1, with_sheets=True, with_keys=True)


INTENTS: dict[str, Callable[[Exercise], ResponseReturnValue]] = {
    "": create,
    "preview": preview,
    "save": save,
    "print": print_with_key,
    "package": course_package.offer,
}
