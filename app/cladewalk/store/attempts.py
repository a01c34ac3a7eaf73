"""Attempts and their answers. The secret in an attempt's address is kept only as a hash."""

import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from cladewalk.practice.attempt import Answer, Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.steps.options import Options
from cladewalk.store.database import Store
from cladewalk.store.quotas import ROW_BYTES, Quota
from cladewalk.store.tables import answers, attempts, exercises

_VERSION = 1  # of the JSON that describes a problem
_DAY = 24 * 60 * 60

# Every answer runs these, and building a statement takes longer than running it.
_WITH_EXERCISE = attempts.outerjoin(exercises)
_WHOLE = select(attempts, exercises.c.packed.label("shared"), exercises.c.closed).select_from(_WITH_EXERCISE)
_BY_SECRET = _WHOLE.where(attempts.c.secret_hash == bindparam("hash"))
_ANSWERS = select(answers).where(answers.c.attempt_id == bindparam("attempt")).order_by(answers.c.sequence)
_PLAN = select(attempts.c.plan).where(attempts.c.id == bindparam("attempt"))
_COUNT = select(func.count()).where(answers.c.attempt_id == attempts.c.id).scalar_subquery()
_STATE = (
    select(exercises.c.closed, _COUNT)
    .select_from(_WITH_EXERCISE)
    .where(attempts.c.id == bindparam("attempt"))
)
_TOUCH = (
    attempts.update()
    .where(attempts.c.id == bindparam("attempt"))
    .values(touched=bindparam("now"), size=attempts.c.size + bindparam("more"))
)


@dataclass(frozen=True)
class SavedAttempt:
    """An attempt, and what the store knows about it."""

    id: int
    attempt: Attempt
    exercise_id: int | None
    student: str
    is_closed: bool  # its exercise takes no more answers

    def with_answers(self, given: Sequence[Answer]) -> "SavedAttempt":
        return replace(self, attempt=self.attempt.with_answers(given))


class AttemptHeader(NamedTuple):
    """An attempt without its problem or answers."""

    id: int  # never given to another attempt
    student: str
    started: int  # seconds since 1970
    touched: int
    size: int  # grows with every answer


def start_attempt(
    store: Store, attempt: Attempt, exercise_id: int | None = None, student: str = "", secret: str = ""
) -> str:
    """Store an attempt and return the secret that opens it. Data that its exercise holds is not copied."""
    secret, now, problem = secret or secrets.token_urlsafe(16), int(time.time()), attempt.problem
    described, plan = description_of(problem), list(attempt.work.plan.items())
    with store.writing() as connection:
        shared = connection.scalar(select(exercises.c.packed).where(exercises.c.id == exercise_id))
        packed = None if shared == problem.packed else problem.packed
        size = ROW_BYTES + len(packed or b"") + len(json.dumps([described, plan, student]))
        store.reserve(connection, _quota(exercise_id), size)
        row = {"secret_hash": hashed(secret), "exercise_id": exercise_id, "student": student, "size": size}
        work = {"packed": packed, "problem": described, "plan": plan, "started": now, "touched": now}
        connection.execute(attempts.insert().values(**row, **work))
    return secret


def load_attempt(store: Store, secret: str, days: int) -> SavedAttempt | None:
    """Find an attempt by its secret. One outside an exercise expires `days` after its last answer."""
    with store.reading() as connection:
        row = connection.execute(_BY_SECRET, {"hash": hashed(secret)}).first()
        if row is None or (row.exercise_id is None and row.touched < time.time() - days * _DAY):
            return None
        return _saved(connection, row)


def load_attempt_in(store: Store, exercise_id: int, attempt_id: int) -> SavedAttempt | None:
    """Find an exercise's attempt by its id, for the instructor, who does not have its secret."""
    with store.reading() as connection:
        query = _WHOLE.where(attempts.c.id == attempt_id, attempts.c.exercise_id == exercise_id)
        row = connection.execute(query).first()
        return None if row is None else _saved(connection, row)


def add_answers(store: Store, saved: SavedAttempt, new: Sequence[Answer]) -> bool:
    """Store the answers. Return False instead if the attempt has changed, closed or gone meanwhile."""
    first = len(saved.attempt.work.answers)
    rows = [
        answer._asdict() | {"mistakes": " ".join(answer.mistakes), "attempt_id": saved.id, "sequence": place}
        for place, answer in enumerate(new, first)
    ]
    size = sum(ROW_BYTES + len(answer.text.encode()) for answer in new)
    with store.writing() as connection:
        state = connection.execute(_STATE, {"attempt": saved.id}).first()
        if state is None or state.closed or state[1] != first:
            return False
        # Tries and hints are limited, so an attempt can overrun its quota by only so much.
        store.reserve(connection, _quota(saved.exercise_id), size, past_cap=True)
        connection.execute(answers.insert(), rows)
        connection.execute(_TOUCH, {"attempt": saved.id, "now": int(time.time()), "more": size})
    return True


def attempt_headers(store: Store, exercise_id: int) -> list[AttemptHeader]:
    """All the attempts at an exercise, oldest first."""
    query = select(*(attempts.c[name] for name in AttemptHeader._fields)).order_by(attempts.c.id)
    with store.reading() as connection:
        rows = connection.execute(query.where(attempts.c.exercise_id == exercise_id))
        return [AttemptHeader(*row) for row in rows]


def load_work(store: Store, attempt_id: int) -> Work | None:
    """What was asked and answered, without the problem."""
    with store.reading() as connection:
        plan = connection.scalar(_PLAN, {"attempt": attempt_id})
        return None if plan is None else _work(connection, attempt_id, plan)


def delete_attempts(
    store: Store, connection: Connection, exercise_id: int, attempt_id: int | None = None
) -> None:
    """Delete one attempt at an exercise, or all, in the caller's transaction."""
    chosen = attempts.c.exercise_id == exercise_id
    if attempt_id is not None:
        chosen &= attempts.c.id == attempt_id
    _delete(store, connection, Quota.EXERCISES, chosen)


def purge_attempts(store: Store, days: int) -> None:
    """Delete the attempts that have expired."""
    expired = attempts.c.exercise_id.is_(None) & (attempts.c.touched < int(time.time()) - days * _DAY)
    with store.writing() as connection:
        _delete(store, connection, Quota.SELF_STUDY, expired)


def _delete(store: Store, connection: Connection, quota: Quota, chosen: ColumnElement[bool]) -> None:
    if size := connection.scalar(select(func.sum(attempts.c.size)).where(chosen)):
        connection.execute(attempts.delete().where(chosen))
        store.release(connection, quota, int(size))


def _quota(exercise_id: int | None) -> Quota:
    return Quota.SELF_STUDY if exercise_id is None else Quota.EXERCISES


def hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def description_of(problem: Problem) -> dict[str, Any]:
    fields = {name: value for name, value in asdict(problem).items() if name != "packed"}
    return fields | {"version": _VERSION, "options": problem.options.query(Options())}


def problem_from(packed: bytes, description: dict[str, Any]) -> Problem:
    fields = {name: value for name, value in description.items() if name != "version"}
    fields |= {"options": Options().updated(fields["options"]), "rules": Rules(**fields["rules"])}
    return Problem(packed, **fields)


def _saved(connection: Connection, row: Row[Any]) -> SavedAttempt:
    attempt = Attempt(
        problem_from(row.packed or row.shared, row.problem), _work(connection, row.id, row.plan)
    )
    return SavedAttempt(row.id, attempt, row.exercise_id, row.student, bool(row.closed))


def _work(connection: Connection, attempt_id: int, plan: Sequence[tuple[str, int]]) -> Work:
    rows = connection.execute(_ANSWERS, {"attempt": attempt_id}).all()
    given = (
        Answer(step, key, text, verdict, tuple(names.split())) for *_, step, key, text, verdict, names in rows
    )
    return Work(dict(plan), tuple(given))
