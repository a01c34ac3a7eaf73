"""What the instructor and the assistants read: the class, each part, each student and their working."""

from collections.abc import Iterable
from io import BytesIO

from flask import Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.fields import whole_number
from cladewalk.exercises.parts import Steps
from cladewalk.exercises.students import Student
from cladewalk.exercises.tables import attempts_table, marks_table
from cladewalk.formats.spreadsheet_csv import spreadsheet_csv
from cladewalk.store.exercises import projector_key, with_data
from cladewalk.store.results import first_answers
from cladewalk.store.students import personal_codes
from cladewalk.web.exercises.joining import student_link
from cladewalk.web.exercises.live import live_page, results_of
from cladewalk.web.exercises.outline import outline_of
from cladewalk.web.exercises.paper import papers
from cladewalk.web.exercises.private import (
    ATTEMPT,
    STUDENT,
    access,
    attempt_numbered,
    forget,
    go_to,
    private_blueprint,
    student_numbered,
)
from cladewalk.web.exercises.working import asked_in, question_page
from cladewalk.web.practice.page import AttemptPage
from cladewalk.web.runtime.long_jobs import long_job
from cladewalk.web.runtime.services import services
from cladewalk.worksheets.sheets import VARIANT_COUNTS

blueprint = private_blueprint("results", for_assistants=True)


@blueprint.get("/")
def overview() -> ResponseReturnValue:
    return results_page()


def results_page(error: str = "") -> ResponseReturnValue:
    """One part, or with `part=all` the marks. An exercise of one problem opens on that."""
    posted = access().posted
    parts, asked = posted.exercise.parts, request.args.get("part", "1" if posted.exercise.sole_steps else "")
    number = whole_number(range(1, len(parts) + 1)).or_default({"part": asked}, "part", None)
    index = number and number - 1
    key = projector_key(access().secret) if access().is_instructor else None
    return live_page(
        "exercises/results.html",
        posted,
        index=index,
        order=request.args.get("order", "name"),
        projector=key and url_for("exercises.projector.view", key=key, part=index + 1 if index else None),
        first_answers=lambda: first_answers(services().store, posted, index or 0),
        error=error,
    )


@blueprint.get("/results.csv")
def download() -> Response:
    posted = access().posted
    plans = [list(part.plan) for part in outline_of(posted)]
    return csv_file("results", attempts_table(results_of(posted), plans))


@blueprint.get("/marks.csv")
def download_marks() -> Response:
    return csv_file("marks", marks_table(results_of(access().posted)))


def csv_file(name: str, rows: Iterable[Iterable[str | float]]) -> Response:
    table, code = BytesIO(spreadsheet_csv(rows)), access().posted.code
    return send_file(table, "text/csv", as_attachment=True, download_name=f"{name}-{code}.csv")


@blueprint.get("/<any(worksheet, key):what>")
@long_job
def on_paper(what: str) -> str:
    exercise = with_data(services().store, access().posted)
    count = whole_number(VARIANT_COUNTS).get(request.args, "variants", 1)
    return papers(
        exercise,
        f"paper/{access().posted.code}",
        count,
        with_sheets=what == "worksheet",
        with_keys=what == "key",
    )


@blueprint.get(STUDENT)
def student(number: int) -> str:
    return student_page(student_numbered(number))


def student_page(student: Student, error: str = "") -> str:
    posted = access().posted
    [mark] = [each for each in results_of(posted).students if each.student.id == student.id]
    codes = personal_codes(services().store, posted, access().secret) if access().is_instructor else {}
    return render_template(
        "exercises/student.html",
        exercise=posted.exercise,
        student=student,
        mark=mark,
        answers_of=_answers_given,
        code=(code := codes.get(student)),
        link=student_link(posted, code or "").url,
        error=error,
    )


def _answers_given(attempt_id: int) -> list[str]:
    saved = attempt_numbered(attempt_id)
    question = asked_in(saved).question
    return [question.quoted(each.text) if question else each.text for each in saved.attempt.work.answers]


@blueprint.get(f"{ATTEMPT}/<step_name>")
def working(number: int, step_name: str) -> ResponseReturnValue:
    saved = attempt_numbered(number)
    if saved.placement and not isinstance(saved.placement.part, Steps):
        return question_page(saved)
    page = AttemptPage(saved, step_name)
    return page.render() if page.is_reached else redirect(page.current)


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    return forget(go_to("builder.blank"))
