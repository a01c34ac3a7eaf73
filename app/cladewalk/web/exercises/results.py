"""What the instructor reads: the class, the gradebook, and each student's working."""

from datetime import UTC, datetime
from io import BytesIO

from flask import Response, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from cladewalk.exercises.gradebook import gradebook
from cladewalk.formats.spreadsheet_csv import spreadsheet_csv
from cladewalk.store.exercises import projector_key
from cladewalk.web.exercises.live import live_page, results_of
from cladewalk.web.exercises.private import ATTEMPT, attempt_in, exercise_of, private_blueprint
from cladewalk.web.practice.page import AttemptPage

blueprint = private_blueprint("results")


@blueprint.app_template_filter()
def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


@blueprint.get("/")
def overview(secret: str) -> ResponseReturnValue:
    return live_page(
        "exercises/results.html",
        exercise_of(secret),
        order=request.args.get("order", "name"),
        projector=url_for("exercises.projector.view", key=projector_key(secret)),
    )


@blueprint.get("/results.csv")
def download(secret: str) -> Response:
    exercise = exercise_of(secret)
    table = BytesIO(spreadsheet_csv(gradebook(results_of(exercise))))
    return send_file(table, "text/csv", as_attachment=True, download_name=f"results-{exercise.code}.csv")


@blueprint.get(f"{ATTEMPT}/<step_name>")
def working(secret: str, number: int, step_name: str) -> ResponseReturnValue:
    page = AttemptPage(attempt_in(exercise_of(secret), number), step_name)
    return page.render() if page.is_reached else redirect(page.work.current)
