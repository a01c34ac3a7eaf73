"""Reads a whole class's results."""

from collections import defaultdict
from typing import TypeAlias

from sqlalchemy import select

from cladewalk.exercises.class_results import ClassResults
from cladewalk.exercises.marks import PartResult, StudentMark, Submission
from cladewalk.exercises.results import Progress
from cladewalk.store.attempts import works_of
from cladewalk.store.database import Store
from cladewalk.store.posted import Posted
from cladewalk.store.students import students_of
from cladewalk.store.tables import answers, attempts

Known: TypeAlias = dict[int, tuple[int, Progress]]  # by attempt: its size, which every answer adds to
_AT_ONCE = 500
_HEADERS = select(
    *(attempts.c[name] for name in ("id", "student_id", "number", "size", "student")),
    *(attempts.c[name] for name in ("started", "touched", "mark", "comment")),
).order_by(attempts.c.number, attempts.c.part)


def class_results(store: Store, posted: Posted, known: Known) -> ClassResults:
    """Only the answers of attempts that have changed are read, and `known` is brought up to date."""
    with store.reading() as connection:
        headers = connection.execute(_HEADERS.where(attempts.c.exercise_id == posted.id)).all()
        current = {row.id: each for row in headers if (each := known.get(row.id)) and each[0] == row.size}
        changed = [row.id for row in headers if row.id not in current]
        for start in range(0, len(changed), _AT_ONCE):
            chosen = attempts.c.id.in_(changed[start : start + _AT_ONCE])
            rows = connection.execute(
                select(attempts.c.id, attempts.c.plan, attempts.c.size).where(chosen)
            ).all()
            for row, work in zip(rows, works_of(connection, rows), strict=True):
                current[row.id] = known[row.id] = (row.size, Progress.of(work))
        students = students_of(connection, posted)
    parts: dict[int, dict[int, list[PartResult]]] = defaultdict(lambda: defaultdict(list))
    for id_, student_id, number, _, name, started, touched, mark, comment in headers:
        parts[student_id][number].append(
            PartResult(id_, name, started, touched, current[id_][1], mark, comment)
        )
    exercise = posted.exercise
    marks = [
        StudentMark(exercise, student, [Submission(exercise, each) for each in parts[student.id].values()])
        for student in students
    ]
    return ClassResults(exercise, marks)


def first_answers(store: Store, posted: Posted, part: int) -> dict[int, str]:
    """What was first given at a part, by attempt. A text has only its latest form."""
    query = select(attempts.c.id, answers.c.text).join_from(attempts, answers).where(answers.c.sequence == 0)
    with store.reading() as connection:
        rows = connection.execute(query.where(attempts.c.exercise_id == posted.id, attempts.c.part == part))
        return {row.id: row.text for row in rows}
