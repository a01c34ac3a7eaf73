"""Submissions: one student's go at an exercise, with an attempt at each of its parts."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select

from cladewalk.core.errors import InputError
from cladewalk.core.wording import counted
from cladewalk.exercises.parts.one_question import STEP
from cladewalk.exercises.students import Student
from cladewalk.practice.attempt import Answer, Attempt
from cladewalk.store.attempts import (
    WHOLE,
    SavedAttempt,
    add_answers,
    delete_attempts,
    insert_attempt,
    saved_from,
    takes_answers,
    touch,
)
from cladewalk.store.database import Store
from cladewalk.store.posted import Posted, change, row_of
from cladewalk.store.quotas import Quota
from cladewalk.store.secrecy import derived, hashed, part_secret, submission_secret_for
from cladewalk.store.students import delete_students, student_named
from cladewalk.store.tables import answers, attempts, exercises, students

# A whole class runs these at once, and building a statement takes longer than running it.
_FIRST = attempts.alias()
_IDS = select(attempts.c.id).where(
    _FIRST.c.secret_hash == bindparam("hash"),
    _FIRST.c.part == 0,
    attempts.c.student_id == _FIRST.c.student_id,
    attempts.c.number == _FIRST.c.number,
)
_PARTS = WHOLE.where(attempts.c.id.in_(_IDS.correlate(None))).order_by(attempts.c.part)
_NUMBERS = (
    select(attempts.c.number).filter_by(student_id=bindparam("student"), part=0).order_by(attempts.c.number)
)


def start(store: Store, posted: Posted, drawn: Sequence[Attempt], name: str, ticket: str) -> str:
    """Start a submission under a typed name, and return its secret.

    `ticket` is a random text from the form, so that a double click starts only one. If that has an answer
    already, another is started: the next student may have the same form on screen.
    """
    secret = f"{posted.code}.{derived('attempt', posted.code, name, ticket)}"
    with store.writing() as connection:
        _check_posted(connection, posted)
        while ids := connection.scalars(_IDS, {"hash": hashed(secret)}).all():
            if not connection.execute(select(answers).where(answers.c.attempt_id.in_(ids)).limit(1)).first():
                return secret
            secret = f"{posted.code}.{derived(secret, ticket)}"
        student = student_named(store, connection, posted, name)
        _insert(store, connection, posted, drawn, student, name, secret)
    return secret


def start_listed(
    store: Store, posted: Posted, drawn: Sequence[Attempt], student: Student, code: str, seen: int
) -> str:
    """Start a submission by personal code. If the form has not `seen` them all, lead to the latest."""
    with store.writing() as connection:
        _check_posted(connection, posted)
        numbers = _numbers(connection, student)
        if len(numbers) > seen:
            return submission_secret_for(posted.code, code, numbers[-1])
        if not connection.scalar(select(students.c.id).filter_by(code_hash=hashed(code))):
            raise InputError("This link has just been replaced. Ask your instructor for the new one.")
        secret = submission_secret_for(posted.code, code, max(numbers, default=0) + 1)
        _insert(store, connection, posted, drawn, student, student.name, secret)
    return secret


def secrets_of(store: Store, posted: Posted, student: Student, code: str) -> list[str]:
    """Of a listed student's submissions, oldest first."""
    with store.reading() as connection:
        return [submission_secret_for(posted.code, code, number) for number in _numbers(connection, student)]


def load_submission(store: Store, secret: str) -> list[SavedAttempt]:
    """Its attempts in the order of the parts, or none."""
    with store.reading() as connection:
        rows = connection.execute(_PARTS, {"hash": hashed(secret)}).all()
        return saved_from(connection, rows) if rows else []


def attempts_at_same_part(store: Store, saved: SavedAttempt) -> list[SavedAttempt]:
    """This one, and those of the student's other submissions."""
    with store.reading() as connection:
        this = connection.execute(
            select(attempts.c.student_id, attempts.c.part).filter_by(id=saved.id)
        ).first()
        if this is None:
            return []
        query = WHOLE.where(attempts.c.student_id == this.student_id, attempts.c.part == this.part)
        return [each for row in connection.execute(query).all() for each in saved_from(connection, [row])]


def save_text(store: Store, saved: SavedAttempt, text: str) -> bool:
    """Hand in a text, or replace the one handed in. False if that is closed or has been marked meanwhile."""
    if not saved.attempt.work.answers:
        return add_answers(store, saved, [Answer(STEP, STEP, text, "written")])
    assert saved.placement
    with store.writing() as connection:
        is_marked = connection.scalar(select(attempts.c.mark).filter_by(id=saved.id)) is not None
        if is_marked or not takes_answers(connection, saved):
            return False
        before = connection.execute(select(answers.c.text).filter_by(attempt_id=saved.id)).scalar_one()
        connection.execute(answers.update().filter_by(attempt_id=saved.id), {"text": text})
        touch(store, connection, saved, len(text.encode()) - len(before.encode()))
        change(connection, saved.placement.posted)
    return True


def set_mark(store: Store, posted: Posted, attempt_id: int, mark: float | None, comment: str) -> None:
    """Give one part a share of its points, or with None go back to what it earned."""
    this = (attempts.c.id == attempt_id) & (attempts.c.exercise_id == posted.id)
    with store.writing() as connection:
        if (before := connection.scalar(select(attempts.c.comment).where(this))) is None:
            return
        more = len(comment.encode()) - len(before.encode())
        store.reserve(connection, Quota.EXERCISES, more, past_cap=True)
        connection.execute(
            attempts.update().where(this).values(mark=mark, comment=comment, size=attempts.c.size + more)
        )
        change(connection, posted)


def delete_submission(store: Store, posted: Posted, attempt_id: int) -> None:
    """The one that this attempt is part of. A typed name goes with the last submission under it."""
    with store.writing() as connection:
        query = select(attempts.c.student_id, attempts.c.number).filter_by(
            id=attempt_id, exercise_id=posted.id
        )
        if row := connection.execute(query).first():
            own = attempts.c.student_id == row.student_id
            delete_attempts(store, connection, posted.id, own, attempts.c.number == row.number)
            if not connection.scalar(select(func.count()).where(own)):
                delete_students(
                    store, connection, posted.id, students.c.id == row.student_id, students.c.salt.is_(None)
                )
            change(connection, posted)


def _check_posted(connection: Connection, posted: Posted) -> None:
    if not connection.scalar(select(exercises.c.id).where(row_of(posted))):
        raise InputError("This exercise has just been deleted.")


def _insert(
    store: Store,
    connection: Connection,
    posted: Posted,
    drawn: Sequence[Attempt],
    student: Student,
    name: str,
    secret: str,
) -> None:
    numbers, most = _numbers(connection, student), posted.exercise.attempts
    if most and len(numbers) >= most:
        raise InputError(
            f"This exercise allows {counted(most, 'attempt')}, and {name} has no more. "
            "Go on from your own link, or ask your instructor."
        )
    columns = {"exercise_id": posted.id, "student": name, "student_id": student.id}
    for part, attempt in enumerate(drawn):
        place = {"number": max(numbers, default=0) + 1, "part": part}
        insert_attempt(store, connection, attempt, part_secret(secret, part), **columns, **place)


def _numbers(connection: Connection, student: Student) -> Sequence[int]:
    return connection.scalars(_NUMBERS, {"student": student.id}).all()
