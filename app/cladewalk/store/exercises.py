"""Exercises. A code leads students to one, and secrets lead to its results."""

import json
import re
import secrets
import time
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, func, select

from cladewalk.exercises.drawing import checked_order
from cladewalk.exercises.exercise import Exercise
from cladewalk.store.attempts import DAY, delete_attempts
from cladewalk.store.database import Store
from cladewalk.store.datasets import drop_unused_data, exercise_data, keep_data
from cladewalk.store.posted import Posted, change, definition_of, posted_in, row_of
from cladewalk.store.quotas import ROW_BYTES, Quota
from cladewalk.store.secrecy import LETTERS, derived, hashed, masked
from cladewalk.store.students import delete_students
from cladewalk.store.tables import attempts, exercises

_CODE_LENGTH = 6


def create_exercise(store: Store, exercise: Exercise, preview_of: str | None = None) -> str:
    """Check and store an exercise, and return the secret that opens its results.

    A preview lasts a day. `preview_of` is the code of its original, or empty if that is not posted yet.
    """
    secret, definition = secrets.token_urlsafe(16), definition_of(exercise, checked_order(exercise))
    size = ROW_BYTES + len(json.dumps(definition))
    row = {"definition": definition, "size": size, "created": int(time.time()), "preview_of": preview_of}
    purge_previews(store)
    with store.writing() as connection:
        store.reserve(connection, Quota.EXERCISES, size)
        while connection.scalar(select(exercises.c.id).where(exercises.c.code == (code := _new_code()))):
            pass
        connection.execute(exercises.insert().values(code=code, closed=False, **row, **_hashes(secret)))
        id_ = connection.scalar(select(exercises.c.id).where(exercises.c.code == code))
        for source in exercise.data.values():
            if source.packed:
                keep_data(store, connection, id_, source.packed, is_source=True)
    return secret


def with_data(store: Store, posted: Posted) -> Exercise:
    if not posted.digests:
        return posted.exercise
    with store.reading() as connection:
        packed = {name: exercise_data(connection, digest) for name, digest in posted.digests.items()}
    data = {
        name: replace(source, packed=packed.get(name) or b"") for name, source in posted.exercise.data.items()
    }
    return replace(posted.exercise, data=data)


def edit_exercise(store: Store, posted: Posted, edited: Exercise) -> None:
    with store.writing() as connection:
        if row := connection.execute(select(exercises).where(row_of(posted))).first():
            definition = row.definition | {"exercise": replace(edited, data={}).described()}
            size = ROW_BYTES + len(json.dumps(definition))
            store.reserve(connection, Quota.EXERCISES, size - row.size, past_cap=True)
            change(connection, posted, definition=definition, size=size)


def set_closed(store: Store, posted: Posted, is_closed: bool) -> None:
    with store.writing() as connection:
        change(connection, posted, closed=is_closed)


def delete_exercise(store: Store, posted: Posted) -> None:
    """Delete an exercise with its previews, students, attempts and data."""
    with store.writing() as connection:
        _delete(store, connection, row_of(posted) | (exercises.c.preview_of == posted.code))


def purge_previews(store: Store) -> None:
    with store.writing() as connection:
        _delete(
            store, connection, exercises.c.preview_of.is_not(None) & (exercises.c.created < time.time() - DAY)
        )


def revision_of(store: Store, posted: Posted) -> str:
    """A text that changes whenever the results do. It reads sizes, since every answer adds to one."""
    totals = select(func.count(), func.max(attempts.c.id), func.sum(attempts.c.size))
    with store.reading() as connection:
        row = connection.execute(totals.where(attempts.c.exercise_id == posted.id)).one()
    return "-".join([*(str(int(number or 0)) for number in (*row, posted.revision)), posted.state()])


# The ways to an exercise


def by_code(store: Store, code: str) -> Posted | None:
    return _found(store, exercises.c.code == code.lower()) if re.fullmatch("[0-9a-zA-Z]+", code) else None


def by_secret(store: Store, secret: str) -> Posted | None:
    return _found(store, exercises.c.results_hash == hashed(secret))


def by_assistant_secret(store: Store, secret: str) -> Posted | None:
    return _found(store, exercises.c.assistant_hash == hashed(secret))


def by_attempt_secret(store: Store, secret: str) -> Posted | None:
    """An attempt's secret starts with its exercise's code, so it leads there even after a deletion."""
    return by_code(store, secret.partition(".")[0])


def by_projector_key(store: Store, key: str) -> Posted | None:
    return _found(store, exercises.c.projector_hash == hashed(key))


def projector_key(secret: str) -> str:
    """The key in the projector view's address. The results' secret cannot be worked out from it."""
    return derived("projector", secret)


def assistant_secret(posted: Posted, secret: str) -> str | None:
    return posted.assistant_salt and derived("assistant", secret, posted.assistant_salt)


def set_assistants(store: Store, posted: Posted, secret: str, are_allowed: bool) -> None:
    """Make a new link for assistants, or withdraw the one that there is."""
    salt = secrets.token_hex(16) if are_allowed else None
    link = assistant_secret(replace(posted, assistant_salt=salt), secret)
    with store.writing() as connection:
        change(connection, posted, assistant_salt=salt, assistant_hash=link and hashed(link))


def replace_secret(store: Store, secret: str, ticket: str) -> str:
    """Replace the results' secret. The same ticket returns the same new one, in case of a double click."""
    new = derived("results", secret, ticket)
    with store.writing() as connection:
        if posted := posted_in(
            connection, select(exercises).where(exercises.c.results_hash == hashed(secret))
        ):
            change(connection, posted, mask=masked(new, masked(secret, posted.mask)), **_hashes(new))
    return new


def reissue_secret(store: Store, posted: Posted) -> str:
    """Replace a results secret that is lost. Personal links still open, but can no longer be listed."""
    secret = secrets.token_urlsafe(16)
    with store.writing() as connection:
        change(connection, posted, **_hashes(secret))
    return secret


def _found(store: Store, chosen: ColumnElement[bool]) -> Posted | None:
    with store.reading() as connection:
        return posted_in(connection, select(exercises).where(chosen))


def _delete(store: Store, connection: Connection, chosen: ColumnElement[bool]) -> None:
    for id_, size in connection.execute(select(exercises.c.id, exercises.c.size).where(chosen)).all():
        delete_attempts(store, connection, id_)
        delete_students(store, connection, id_)
        drop_unused_data(store, connection, id_, sources_too=True)
        connection.execute(exercises.delete().where(exercises.c.id == id_))
        store.release(connection, Quota.EXERCISES, size)


def _new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(_CODE_LENGTH))


def _hashes(secret: str) -> dict[str, str | None]:
    """The assistants' link follows from the old secret too, so it ends with it."""
    own = {"results_hash": hashed(secret), "projector_hash": hashed(projector_key(secret))}
    return {**own, "assistant_hash": None, "assistant_salt": None}
