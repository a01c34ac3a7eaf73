"""The class list: adding students, handing out their links, and what is set for one of them."""

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.exercises.fields import number_between
from cladewalk.exercises.gradebooks.class_list import class_in_file, class_in_text
from cladewalk.exercises.gradebooks.gradebook import Gradebook
from cladewalk.exercises.schedule import TIME, instant
from cladewalk.exercises.students import Student, name_order
from cladewalk.exercises.tables import kept_as_text
from cladewalk.store import students
from cladewalk.web.errors import status_of
from cladewalk.web.exercises.joining import student_link
from cladewalk.web.exercises.marking import save_marks
from cladewalk.web.exercises.private import STUDENT, access, go_to, private_blueprint, student_numbered
from cladewalk.web.exercises.results import csv_file, student_page
from cladewalk.web.runtime.long_jobs import long_job
from cladewalk.web.runtime.services import services

blueprint = private_blueprint("class_list")


@blueprint.app_template_filter()
def grouped(code: str) -> str:
    """A personal code as it is printed."""
    return f"{code[:5]}-{code[5:]}"


@blueprint.get("/class")
def show() -> str:
    return _page()


@blueprint.post("/class")
def add() -> ResponseReturnValue:
    try:
        file = request.files.get("file")
        listed = class_in_file(file.read()) if file else class_in_text(request.form.get("names", ""))
        added = students.save_class(services().store, access().posted, access().secret, listed)
    except InputError as error:
        return _page(str(error)), status_of(error)
    return go_to("class_list.show", added=added, known=len(listed) - added)


@blueprint.route("/links.csv", methods=["GET", "POST"])
def mail_merge() -> Response | tuple[str, int]:
    """E-mail addresses are not stored, so they come from a gradebook that is sent along."""
    codes, emails = _codes(), {}
    try:
        if file := request.files.get("file"):
            gradebook = Gradebook(file.read())
            emails = {id_: gradebook.email(row) for id_, row in gradebook.rows_of(codes).items()}
    except InputError as error:
        return _page(str(error)), status_of(error)
    rows = (
        [
            *map(kept_as_text, (student.name, student.external_id, student.section)),
            emails.get(student.id, ""),
            *((student_link(access().posted, code).url, grouped(code)) if code else ("", "")),
        ]
        for student, code in codes.items()
    )
    return csv_file("links", [["Name", "ID", "Section", "Email", "Link", "Code"], *rows])


@blueprint.get("/slips")
@long_job
def slips() -> str:
    posted = access().posted
    by_section = sorted(_codes().items(), key=lambda item: name_order(item[0].section))
    slips = [(student, code, student_link(posted, code)) for student, code in by_section if code]
    return render_template("exercises/slips.html", slips=slips, shared=student_link(posted))


@blueprint.post(STUDENT)
def set_for_student(number: int) -> ResponseReturnValue:
    student, posted = student_numbered(number), access().posted
    exercise, changes = posted.exercise, dict[str, float | None]()
    try:
        if "extension" in request.form:
            until = TIME.get(request.form, "extension", None)
            end = instant(until, exercise.schedule.zone, later=True) if until else None
            changes["extension"] = end
            if end and end != student.extension and end <= (exercise.schedule.due or end):
                raise InputError("An extension must end after the due time.")
        # Twice the whole leaves room for a bonus, and still catches a percentage given for points.
        changes["points"] = number_between(0, 2 * exercise.points).get(request.form, "mark", None)
        save_marks()
    except InputError as error:
        return student_page(student, str(error)), 400
    students.update_student(services().store, posted, student, **changes)
    return go_to("results.student", number=number, saved="yes")


@blueprint.get(f"{STUDENT}/<any(reissue, remove):action>")
def confirm(number: int, action: str) -> str:
    return render_template(f"exercises/confirm_{action}.html", student=student_numbered(number))


@blueprint.post(f"{STUDENT}/reissue")
def reissue(number: int) -> ResponseReturnValue:
    if (student := student_numbered(number)).is_listed:
        students.reissue_code(services().store, access().posted, access().secret, student)
    return go_to("results.student", number=number, reissued="yes", _anchor="link")


@blueprint.post(f"{STUDENT}/remove")
def remove(number: int) -> ResponseReturnValue:
    students.remove_student(services().store, access().posted, student_numbered(number))
    return go_to("results.overview", part="all")


def _codes() -> dict[Student, str]:
    codes = students.personal_codes(services().store, access().posted, access().secret)
    return dict(sorted(codes.items(), key=lambda item: name_order(item[0].name)))


def _page(error: str = "") -> str:
    codes = _codes()
    return render_template("exercises/class.html", codes=codes, error=error)
