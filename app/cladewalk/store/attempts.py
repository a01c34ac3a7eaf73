"""Attempts and their answers. The secret in an attempt's address is kept only as a hash."""

import json
import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from cladewalk.exercises.parts import Part, Steps
from cladewalk.exercises.schedule import State
from cladewalk.exercises.students import Student
from cladewalk.practice.attempt import Answer, Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.steps.options import Options
from cladewalk.store.database import Store
from cladewalk.store.datasets import OF_ATTEMPT, drop_unused_data, keep_data, quota_of
from cladewalk.store.posted import Posted, is_released, posted_in, student_from
from cladewalk.store.quotas import ROW_BYTES
from cladewalk.store.secrecy import hashed
from cladewalk.store.tables import answers, attempts, datasets, exercises, students

_VERSION = 1  # of the JSON that describes a problem
DAY = 24 * 60 * 60

# Every answer runs these, and building a statement takes longer than running it.
WHOLE = select(attempts, datasets.c.packed).select_from(attempts.outerjoin(datasets, OF_ATTEMPT))
_BY_SECRET = WHOLE.where(attempts.c.secret_hash == bindparam("hash"))
_EXERCISE = select(exercises).where(exercises.c.id == bindparam("id"))
_STUDENT = select(students).where(students.c.id == bindparam("id"))
_ANSWERS = (
    select(answers)
    .where(answers.c.attempt_id.in_(bindparam("ids", expanding=True)))
    .order_by(answers.c.attempt_id, answers.c.sequence)
)
_COUNT = select(func.count()).where(answers.c.attempt_id == attempts.c.id).scalar_subquery()
_STATE = (
    select(_COUNT, exercises.c.revision)
    .select_from(attempts.outerjoin(exercises))
    .where(attempts.c.id == bindparam("attempt"))
)
_TOUCH = (
    attempts.update()
    .where(attempts.c.id == bindparam("attempt"))
    .values(touched=bindparam("now"), size=attempts.c.size + bindparam("more"))
)


@dataclass(frozen=True)
class Placement:
    """Where an attempt stands in its exercise."""

    posted: Posted
    student: Student
    number: int  # of its submission
    index: int  # of its part
    state: State
    is_released: bool  # the deadline has brought out the solutions
    waits_for: Sequence[int]  # the unfinished parts that it would give away
    mark: float | None
    comment: str

    @property
    def part(self) -> Part:
        return self.posted.exercise.parts[self.index]


@dataclass(frozen=True)
class SavedAttempt:
    """An attempt, and what the store knows about it."""

    id: int
    attempt: Attempt
    student: str
    placement: Placement | None  # None for self-study

    @property
    def exercise_id(self) -> int | None:
        return self.placement.posted.id if self.placement else None

    @property
    def is_closed(self) -> bool:
        """Whether it takes no answers now."""
        return bool(self.placement and (self.placement.state != "open" or self.placement.waits_for))

    def with_answers(self, given: Sequence[Answer]) -> "SavedAttempt":
        return replace(self, attempt=self.attempt.with_answers(given))


def start_attempt(store: Store, attempt: Attempt) -> str:
    """Store an attempt outside any exercise, and return the secret that opens it."""
    secret = secrets.token_urlsafe(16)
    with store.writing() as connection:
        insert_attempt(store, connection, attempt, secret)
    return secret


def insert_attempt(
    store: Store, connection: Connection, attempt: Attempt, secret: str, **columns: Any
) -> None:
    problem, now, owner = attempt.problem, int(time.time()), columns.get("exercise_id")
    row = {
        "student": "",
        "problem": _description_of(problem),
        "plan": list(attempt.work.plan.items()),
    } | columns
    size = ROW_BYTES + len(json.dumps(row))
    store.reserve(connection, quota_of(owner), size)
    digest = keep_data(store, connection, owner, problem.packed) if problem.packed else None
    row |= {"secret_hash": hashed(secret), "digest": digest, "size": size, "started": now, "touched": now}
    connection.execute(attempts.insert(), row)


def load_attempt(store: Store, secret: str, days: int) -> SavedAttempt | None:
    """Find an attempt by its secret. One outside an exercise expires `days` after its last answer."""
    with store.reading() as connection:
        row = connection.execute(_BY_SECRET, {"hash": hashed(secret)}).first()
        if row is None or (row.exercise_id is None and row.touched < time.time() - days * DAY):
            return None
        return saved_from(connection, [row])[0]


def load_attempt_in(store: Store, exercise_id: int, attempt_id: int) -> SavedAttempt | None:
    """Find an exercise's attempt by its id, for the instructor, who does not have its secret."""
    with store.reading() as connection:
        query = WHOLE.where(attempts.c.id == attempt_id, attempts.c.exercise_id == exercise_id)
        row = connection.execute(query).first()
        return None if row is None else saved_from(connection, [row])[0]


def add_answers(store: Store, saved: SavedAttempt, new: Sequence[Answer]) -> bool:
    """Store the answers. Return False instead if the attempt has changed, closed or gone meanwhile."""
    first = len(saved.attempt.work.answers)
    rows = [
        {"attempt_id": saved.id, "sequence": place, "step": answer.step, "key": answer.key}
        | {"text": answer.text, "verdict": answer.stored_verdict, "mistakes": " ".join(answer.mistakes)}
        for place, answer in enumerate(new, first)
    ]
    with store.writing() as connection:
        if not takes_answers(connection, saved):
            return False
        connection.execute(answers.insert(), rows)
        touch(store, connection, saved, sum(ROW_BYTES + len(answer.text.encode()) for answer in new))
    return True


def takes_answers(connection: Connection, saved: SavedAttempt) -> bool:
    """Whether it is open, and has just the answers that it was loaded with."""
    state = connection.execute(_STATE, {"attempt": saved.id}).first()
    if state is None or state[0] != len(saved.attempt.work.answers) or saved.is_closed:
        return False
    if not saved.placement or state.revision == saved.placement.posted.revision:
        return True
    posted, student = _context(connection, saved.placement.posted.id, saved.placement.student.id)
    return posted.state(student) == "open"


def touch(store: Store, connection: Connection, saved: SavedAttempt, more: int) -> None:
    # Tries and hints are limited, so an attempt can overrun its quota by only so much.
    store.reserve(connection, quota_of(saved.exercise_id), more, past_cap=True)
    connection.execute(_TOUCH, {"attempt": saved.id, "now": int(time.time()), "more": more})


def purge_attempts(store: Store, days: int) -> None:
    """Delete the attempts that have expired."""
    with store.writing() as connection:
        delete_attempts(store, connection, None, attempts.c.touched < int(time.time()) - days * DAY)


def delete_attempts(
    store: Store, connection: Connection, exercise_id: int | None, *conditions: ColumnElement[bool]
) -> None:
    """Delete them, and the data that only they used, in the caller's transaction."""
    chosen = (attempts.c.exercise_id == exercise_id, *conditions)
    if size := connection.scalar(select(func.sum(attempts.c.size)).where(*chosen)):
        connection.execute(attempts.delete().where(*chosen))
        store.release(connection, quota_of(exercise_id), int(size))
        drop_unused_data(store, connection, exercise_id)


def works_of(connection: Connection, rows: Sequence[Any]) -> list[Work]:
    """What was asked and answered in each attempt, given its id and plan."""
    given = defaultdict(list)
    for id_, _, step, key, text, verdict, names in connection.execute(
        _ANSWERS, {"ids": [row.id for row in rows]}
    ):
        given[id_].append(Answer.stored(step, key, text, verdict, tuple(names.split())))
    return [Work(dict(row.plan), tuple(given[row.id])) for row in rows]


def saved_from(connection: Connection, rows: Sequence[Row[Any]]) -> list[SavedAttempt]:
    """For one attempt, or several of one submission."""
    first, found = rows[0], []
    loaded = [
        Attempt(_problem_from(row), work) for row, work in zip(rows, works_of(connection, rows), strict=True)
    ]
    if first.exercise_id is None:
        return [SavedAttempt(first.id, loaded[0], "", None)]
    posted, student = _context(connection, first.exercise_id, first.student_id)
    state, released = posted.state(student), is_released(connection, posted)
    for row, attempt in zip(rows, loaded, strict=True):
        waits_for = (
            [] if released or attempt.work.answers else _unfinished(connection, row, posted.order[row.part])
        )
        placement = Placement(
            posted, student, row.number, row.part, state, released, waits_for, row.mark, row.comment
        )
        found.append(SavedAttempt(row.id, _as_set_now(attempt, placement), row.student, placement))
    return found


def _context(connection: Connection, exercise_id: int, student_id: int) -> tuple[Posted, Student]:
    posted = posted_in(connection, _EXERCISE, id=exercise_id)
    assert posted
    return posted, student_from(connection.execute(_STUDENT, {"id": student_id}).one())


def _unfinished(connection: Connection, row: Row[Any], parts: Sequence[int]) -> list[int]:
    if not parts:
        return []
    query = select(attempts.c.id, attempts.c.plan, attempts.c.part).where(attempts.c.part.in_(parts))
    others = connection.execute(query.filter_by(student_id=row.student_id, number=row.number)).all()
    works = works_of(connection, others)
    return sorted(other.part for other, work in zip(others, works, strict=True) if not work.is_finished)


def _as_set_now(attempt: Attempt, placement: Placement) -> Attempt:
    """With the words and terms that its exercise has today, since those can be edited."""
    exercise, part = placement.posted.exercise, placement.part
    words = (
        exercise.instructions if exercise.sole_steps else "",
        part.prompt if isinstance(part, Steps) else "",
    )
    problem = replace(
        attempt.problem,
        title=exercise.title_of(placement.index),
        instructions="\n\n".join(filter(None, words)),
        rules=replace(
            attempt.problem.rules, solution=exercise.solution == "at-the-end" or placement.is_released
        ),
    )
    return replace(attempt, problem=problem)


def _description_of(problem: Problem) -> dict[str, Any]:
    fields = {name: value for name, value in asdict(problem).items() if name != "packed"}
    return fields | {"version": _VERSION, "options": problem.options.query(Options())}


def _problem_from(row: Row[Any]) -> Problem:
    fields = {name: value for name, value in row.problem.items() if name != "version"}
    fields |= {"options": Options().updated(fields["options"]), "rules": Rules(**fields["rules"])}
    return Problem(row.packed or b"", **fields)
