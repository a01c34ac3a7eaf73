"""Marks by hand, and their way back into the gradebook."""

from base64 import b64decode, b64encode
from binascii import Error as NotBase64
from io import BytesIO

from flask import make_response, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.core.fields import COUNT
from cladewalk.core.numbers import plain_decimal, round_half_up
from cladewalk.exercises.fields import Fields, number_between, within
from cladewalk.exercises.gradebooks.gradebook import Gradebook
from cladewalk.exercises.students import plain_text
from cladewalk.store.submissions import set_mark
from cladewalk.web.errors import status_of
from cladewalk.web.exercises.live import results_of, view_href
from cladewalk.web.exercises.private import access, private_blueprint
from cladewalk.web.exercises.results import results_page
from cladewalk.web.runtime.services import services

blueprint = private_blueprint("marking")

_LONGEST_COMMENT = 1000
_OUT_OF = number_between(0.01, 10_000)


@blueprint.app_template_filter()
def points(value: float | None) -> str:
    return "" if value is None else plain_decimal(float(round_half_up(value, 2)))


@blueprint.post("/")
def mark_texts() -> ResponseReturnValue:
    try:
        save_marks()
    except InputError as error:
        return make_response(results_page(str(error)), 400)
    return redirect(view_href(page=request.args.get("page")), 303)


def save_marks() -> None:
    """Save the marks and comments that the form changes, all or none. Other tabs' changes stand."""
    posted, form, changes = access().posted, request.form, []
    for mark in results_of(posted).students:
        for submission in mark.submissions:
            for part, result in zip(posted.exercise.parts, submission.parts, strict=True):
                typed = {name: form.get(f"{name}-{result.id}", "") for name in ("points", "comment")}
                if all(
                    text.split() == form.get(f"old-{name}-{result.id}", "").split()
                    for name, text in typed.items()
                ):
                    continue
                with within(mark.student.name):
                    if (
                        part.is_marked_by_hand
                        and COUNT.or_default(form, f"seen-{result.id}", None) != result.touched
                    ):
                        raise InputError(
                            "This text has changed since you opened it. Read it, and save again."
                        )
                    given = number_between(0, part.points).get(typed, "points", None)
                    comment = plain_text(Fields(typed).text("comment", _LONGEST_COMMENT))
                changes.append((result.id, given and given / part.points, comment))
    for change in changes:
        set_mark(services().store, posted, *change)


@blueprint.route("/gradebook", methods=["GET", "POST"])
def gradebook() -> ResponseReturnValue:
    """The file travels with the form between its two steps, so that its other marks are never stored."""
    if request.method == "GET":
        return _page()
    try:
        file = request.files.get("file")
        if not (data := file.read() if file else b64decode(request.form.get("gradebook", "").encode())):
            raise InputError("There is no file yet. Choose the one that your course system exported.")
        page = _page(data)
    except NotBase64:
        return _page(error="The file did not arrive whole. Choose it again."), 400
    except InputError as error:
        return _page(error=str(error)), status_of(error)
    try:
        return page if file else _filled(Gradebook(data))
    except InputError as error:
        return _page(data, str(error)), 400


def _filled(book: Gradebook) -> ResponseReturnValue:
    results, chosen = results_of(access().posted), request.form.get("column", "")
    exercise, rows = results.exercise, book.rows_of(mark.student for mark in results.students)
    column = next((each for each in book.columns if str(each.place) == chosen), None)
    if column is None and chosen != "new":
        raise InputError("Choose the column that the marks go into.")
    out_of = (column and column.out_of) or _OUT_OF.get(request.form, "out-of", exercise.points)
    marks = {
        rows[mark.student.id]: (mark.points or 0) / exercise.points * out_of
        for mark in results.students
        if mark.student.id in rows and (mark.points is not None or "zeros" in request.form)
    }
    book.fill(column.place if column else book.add_column(exercise.title, out_of), marks)
    name = " ".join(request.form.get("name", "").split()) or "gradebook.csv"
    return send_file(
        BytesIO(bytes(book.sheet)), "application/octet-stream", as_attachment=True, download_name=name
    )


def _page(data: bytes = b"", error: str = "") -> str:
    results, book = results_of(access().posted), Gradebook(data) if data else None
    file = request.files.get("file")
    return render_template(
        "exercises/gradebook.html",
        results=results,
        book=book,
        rows=book.rows_of(mark.student for mark in results.students) if book else {},
        carried={
            "gradebook": b64encode(data).decode(),
            "name": file.filename if file else request.form.get("name"),
        },
        error=error,
    )
