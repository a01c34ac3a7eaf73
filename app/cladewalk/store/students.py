"""An exercise's students: those on its class list, each with a personal code, and those who typed a name."""

import secrets
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from cladewalk.exercises.gradebooks.class_list import identity
from cladewalk.exercises.students import Student, as_spoken
from cladewalk.store.attempts import delete_attempts
from cladewalk.store.database import Store
from cladewalk.store.posted import Posted, change, student_from
from cladewalk.store.quotas import Quota
from cladewalk.store.secrecy import hashed, masked, part_secret, personal_code, submission_secret_for
from cladewalk.store.tables import attempts, students

_STUDENT_BYTES = 1000  # charged for each, whatever the length of the name


def save_class(store: Store, posted: Posted, secret: str, listed: Sequence[Student]) -> int:
    """Add the new students and update the others, whose links stay. Return how many are new."""
    with store.writing() as connection:
        if not change(connection, posted):
            return 0
        known = {row.identity: row for row in connection.execute(_of(posted))}
        new = []
        for student in listed:
            values = {"name": student.name, "external_id": student.external_id, "section": student.section}
            if (row := known.get(key := " ".join(identity(student)))) is None:
                new.append(
                    values | {"exercise_id": posted.id, "identity": key} | _new_code(posted, secret)[1]
                )
            elif any(getattr(row, name) != value for name, value in values.items()):
                connection.execute(students.update().where(students.c.id == row.id), values)
                connection.execute(
                    attempts.update().where(attempts.c.student_id == row.id), {"student": student.name}
                )
        if new:
            store.reserve(connection, Quota.EXERCISES, _STUDENT_BYTES * len(new))
            connection.execute(students.insert(), new)
    return len(new)


def student_named(store: Store, connection: Connection, posted: Posted, name: str) -> Student:
    """The one who types this name, however they spell it. They are added if they are new."""
    # The students of 0.2.0 are known by their own spelling.
    key, spelled = f"typed {as_spoken(name)}", f"typed {name.casefold()}"
    query = _of(posted).where(students.c.identity.in_([key, spelled]))
    query = query.order_by(students.c.identity == key).limit(1)
    if not connection.execute(query).first():
        store.reserve(connection, Quota.EXERCISES, _STUDENT_BYTES)
        row = {"exercise_id": posted.id, "identity": key, "name": name, "external_id": "", "section": ""}
        connection.execute(students.insert(), row)
    return student_from(connection.execute(query).one())


def has_class_list(store: Store, posted: Posted) -> bool:
    return bool(_found(store, posted, students.c.salt.is_not(None)))


def by_personal_code(store: Store, posted: Posted, code: str) -> Student | None:
    return _found(store, posted, students.c.code_hash == hashed(code))


def by_id(store: Store, posted: Posted, id_: int) -> Student | None:
    return _found(store, posted, students.c.id == id_)


def students_of(connection: Connection, posted: Posted) -> list[Student]:
    return [*map(student_from, connection.execute(_of(posted).order_by(students.c.id)))]


def personal_codes(store: Store, posted: Posted, secret: str) -> dict[Student, str]:
    """For all on the list. A code is empty if it was made under a results link that was then lost."""
    seed = masked(secret, posted.mask)
    with store.reading() as connection:
        rows = connection.execute(_of(posted).where(students.c.salt.is_not(None))).all()
    codes = ((row, personal_code(seed, row.salt)) for row in rows)
    return {student_from(row): code if hashed(code) == row.code_hash else "" for row, code in codes}


def reissue_code(store: Store, posted: Posted, secret: str, student: Student) -> None:
    """Give a student a new link to the same work. The old one, and all that it led to, stop opening."""
    code, columns = _new_code(posted, secret)
    with store.writing() as connection:
        connection.execute(students.update().where(students.c.id == student.id), columns)
        own = select(attempts.c.id, attempts.c.number, attempts.c.part).filter_by(student_id=student.id)
        for id_, number, part in connection.execute(own).all():
            new = part_secret(submission_secret_for(posted.code, code, number), part)
            connection.execute(attempts.update().where(attempts.c.id == id_), {"secret_hash": hashed(new)})


def update_student(store: Store, posted: Posted, student: Student, **values: float | None) -> None:
    """Set a student's `extension` or `points`."""
    with store.writing() as connection:
        change(connection, posted)
        connection.execute(students.update().where(students.c.id == student.id), values)


def remove_student(store: Store, posted: Posted, student: Student) -> None:
    with store.writing() as connection:
        change(connection, posted)
        delete_attempts(store, connection, posted.id, attempts.c.student_id == student.id)
        delete_students(store, connection, posted.id, students.c.id == student.id)


def delete_students(
    store: Store, connection: Connection, exercise_id: int, *conditions: ColumnElement[bool]
) -> None:
    deleted = connection.execute(students.delete().where(students.c.exercise_id == exercise_id, *conditions))
    store.release(connection, Quota.EXERCISES, _STUDENT_BYTES * deleted.rowcount)


def _of(posted: Posted) -> Any:
    return select(students).where(students.c.exercise_id == posted.id)


def _found(store: Store, posted: Posted, chosen: ColumnElement[bool]) -> Student | None:
    with store.reading() as connection:
        row = connection.execute(_of(posted).where(chosen).limit(1)).first()
    return student_from(row) if row else None


def _new_code(posted: Posted, secret: str) -> tuple[str, dict[str, Any]]:
    salt = secrets.token_hex(16)
    code = personal_code(masked(secret, posted.mask), salt)
    return code, {"salt": salt, "code_hash": hashed(code)}
