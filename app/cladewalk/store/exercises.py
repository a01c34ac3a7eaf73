"""Exercises. A code leads students to one; the secrets of its results and projector are kept as hashes."""

import json
import re
import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.exc import IntegrityError

from cladewalk.practice.attempt import Attempt, Problem
from cladewalk.store.attempts import (
    delete_attempts,
    description_of,
    hashed,
    load_attempt,
    problem_from,
    start_attempt,
)
from cladewalk.store.database import Store
from cladewalk.store.quotas import ROW_BYTES, Quota
from cladewalk.store.tables import attempts, exercises

_CODE_LETTERS = "23456789bcdfghjkmnpqrstvwxz"  # none that looks like another, and no vowels to spell words
_CODE_LENGTH = 6


@dataclass(frozen=True)
class Exercise:
    id: int
    code: str
    problem: Problem  # with its own copy of the data; if that is generated, a sample that no student is given
    is_closed: bool


def create_exercise(store: Store, problem: Problem) -> str:
    """Store an exercise and return the secret that opens its results."""
    secret, description = secrets.token_urlsafe(16), description_of(problem)
    size = ROW_BYTES + len(problem.packed) + len(json.dumps(description))
    row = {"packed": problem.packed, "problem": description, "size": size, "created": int(time.time())}
    with store.writing() as connection:
        store.reserve(connection, Quota.EXERCISES, size)
        while connection.scalar(select(exercises.c.id).where(exercises.c.code == (code := _new_code()))):
            pass
        connection.execute(exercises.insert().values(code=code, closed=False, **row, **_hashes(secret)))
    return secret


def projector_key(secret: str) -> str:
    """The key in the projector view's address. The results' secret cannot be worked out from it."""
    return _derived("projector", secret)


def by_code(store: Store, code: str) -> Exercise | None:
    return _found(store, exercises.c.code == code.lower()) if re.fullmatch("[0-9a-zA-Z]+", code) else None


def by_secret(store: Store, secret: str) -> Exercise | None:
    return _found(store, exercises.c.results_hash == hashed(secret))


def by_attempt_secret(store: Store, secret: str) -> Exercise | None:
    """An attempt's secret starts with its exercise's code, so it leads there even after a deletion."""
    return by_code(store, secret.rpartition(".")[0])


def by_projector_key(store: Store, key: str) -> Exercise | None:
    return _found(store, exercises.c.projector_hash == hashed(key))


def join_exercise(store: Store, exercise: Exercise, attempt: Attempt, student: str, ticket: str) -> str:
    """Start a student's attempt and return its secret.

    `ticket` is a random text from the form, so that a double click starts only one attempt. If that attempt
    has an answer already, another is started: the next student may have the same form on screen.
    """
    secret = f"{exercise.code}.{_derived('attempt', exercise.code, student, ticket)}"
    while (saved := load_attempt(store, secret, days=0)) and saved.attempt.work.answers:
        secret = f"{exercise.code}.{_derived(secret, ticket)}"
    if saved is None:
        with suppress(IntegrityError):  # the other click came first
            start_attempt(store, attempt, exercise.id, student, secret)
    return secret


def replace_secret(store: Store, secret: str, ticket: str) -> str:
    """Replace the results' secret. The same ticket returns the same new one, in case of a double click."""
    new = _derived("results", secret, ticket)
    with store.writing() as connection:
        connection.execute(exercises.update().where(exercises.c.results_hash == hashed(secret)), _hashes(new))
    return new


def reissue_secret(store: Store, exercise: Exercise) -> str:
    """Replace a results secret that is lost, and return the new one."""
    secret = secrets.token_urlsafe(16)
    with store.writing() as connection:
        connection.execute(exercises.update().where(_is(exercise)), _hashes(secret))
    return secret


def set_closed(store: Store, exercise: Exercise, is_closed: bool) -> None:
    with store.writing() as connection:
        connection.execute(exercises.update().where(_is(exercise)).values(closed=is_closed))


def delete_attempt(store: Store, exercise: Exercise, attempt_id: int) -> None:
    with store.writing() as connection:
        delete_attempts(store, connection, exercise.id, attempt_id)


def delete_exercise(store: Store, exercise: Exercise) -> None:
    """Delete an exercise and all its attempts."""
    with store.writing() as connection:
        if size := connection.scalar(select(exercises.c.size).where(_is(exercise))):
            delete_attempts(store, connection, exercise.id)
            connection.execute(exercises.delete().where(_is(exercise)))
            store.release(connection, Quota.EXERCISES, size)


def revision_of(store: Store, exercise: Exercise) -> str:
    """A text that changes whenever the results do. It reads sizes, since every answer adds to one."""
    totals = select(func.count(), func.max(attempts.c.id), func.sum(attempts.c.size))
    with store.reading() as connection:
        row = connection.execute(totals.where(attempts.c.exercise_id == exercise.id)).one()
    return "-".join(str(int(number or 0)) for number in (*row, exercise.is_closed))


def _found(store: Store, chosen: ColumnElement[bool]) -> Exercise | None:
    with store.reading() as connection:
        row = connection.execute(select(exercises).where(chosen)).first()
    if row is None:
        return None
    return Exercise(row.id, row.code, problem_from(row.packed, row.problem), row.closed)


def _is(exercise: Exercise) -> ColumnElement[bool]:
    return exercises.c.code == exercise.code  # SQLite may give a deleted one's id to the next


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _hashes(secret: str) -> dict[str, str]:
    return {"results_hash": hashed(secret), "projector_hash": hashed(projector_key(secret))}


def _derived(*parts: str) -> str:
    """Hash the parts into a secret. Projector links depend on it: never change it."""
    return urlsafe_b64encode(sha256(json.dumps(parts).encode()).digest()[:16]).decode().rstrip("=")
