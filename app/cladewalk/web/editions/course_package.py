"""An exercise as a SCORM package: one zip, which a course system plays in its own frame."""

import re
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

from flask import Blueprint, Response, current_app, render_template, request, send_file

from cladewalk.core.errors import InputError
from cladewalk.core.wording import quoted
from cladewalk.exercises.drawing import SAMPLE, checked_order, draw
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.file import exercise_text, read_exercise
from cladewalk.exercises.schedule import Schedule
from cladewalk.web.editions.archive import Files, shell_with_runtime
from cladewalk.web.editions.suspend_data import ROOM, likely_length
from cladewalk.web.runtime.long_jobs import long_job

blueprint = Blueprint("course_package", __name__)


def offer(exercise: Exercise) -> str:
    """The page that says what the package will hold and lack, and has the button."""
    packaged = _packaged(exercise)
    length = likely_length(draw(packaged, SAMPLE))
    return render_template(
        "editions/course_package.html",
        exercise=exercise,
        packaged=packaged,
        text=exercise_text(packaged),
        fits={version: length <= room for version, room in ROOM.items()},
    )


@blueprint.post("/teach/course-package")
@long_job
def download() -> Response:
    exercise, version = _packaged(read_exercise(request.form["exercise"])), request.form["version"]
    if version not in ROOM:
        raise InputError(f"There is no SCORM {quoted(version)}. Choose 1.2 or 2004.")
    text = exercise_text(exercise)
    files = shell_with_runtime("course", exercise.title, {}, _runtime(), exercise=text, scorm=version)
    manifest = render_template(
        "editions/imsmanifest.xml",
        version=version,
        identifier=sha256(text.encode()).hexdigest()[:16],
        title=" ".join(filter(str.isprintable, exercise.title.split()))[:100],
        files=files,
    )
    with ZipFile(content := BytesIO(), "w") as package:  # its large files are compressed already
        for name, file in {"imsmanifest.xml": manifest.encode(), **files}.items():
            package.writestr(name, file)
    stem = re.sub(r"[^a-z0-9]+", "-", exercise.title.lower()).strip("-") or "exercise"
    return send_file(BytesIO(content.getvalue()), as_attachment=True, download_name=f"{stem}-scorm.zip")


def _packaged(exercise: Exercise) -> Exercise:
    """Without what the instructor would mark, and without the terms, which are the course system's."""
    parts = tuple(part for part in exercise.parts if not part.is_marked_by_hand)
    if not any(part.points for part in parts):
        raise InputError(
            "A package cannot send you texts to mark, and no other part has points. Add another kind of part."
        )
    used = {part.data for part in parts}
    packaged = replace(
        exercise,
        parts=parts,
        data={name: source for name, source in exercise.data.items() if name in used},
        schedule=Schedule(),
        attempts=None,
        solution="at-the-end" if exercise.solution == "at-the-end" else "withheld",
    )
    checked_order(packaged)
    return packaged


def _runtime() -> Files:
    """In a browser, the one that is running."""
    running: Callable[[], Files] | None = current_app.extensions.get("runtime")
    if running:
        return running()
    from cladewalk.web.editions.runtime import build

    return build(current_app.jinja_env)
