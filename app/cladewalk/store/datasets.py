"""The data of exercises and attempts. Each exercise, and self-study as a whole, keeps one copy of it."""

from hashlib import sha256

from sqlalchemy import Connection, bindparam, func, select

from cladewalk.store.database import Store
from cladewalk.store.quotas import ROW_BYTES, Quota
from cladewalk.store.tables import attempts, datasets

_SELF_STUDY = 0
OF_ATTEMPT = (datasets.c.digest == attempts.c.digest) & (
    datasets.c.owner == func.coalesce(attempts.c.exercise_id, _SELF_STUDY)
)
_KEPT = select(datasets.c.digest).filter_by(digest=bindparam("digest"), owner=bindparam("owner"))


def digest_of(packed: bytes) -> bytes:
    return sha256(packed).digest()[:16]


def quota_of(exercise_id: int | None) -> Quota:
    return Quota.SELF_STUDY if exercise_id is None else Quota.EXERCISES


def keep_data(
    store: Store, connection: Connection, exercise_id: int | None, packed: bytes, *, is_source: bool = False
) -> bytes:
    """Store the data unless its owner has it already, and return its digest."""
    key = {"digest": (digest := digest_of(packed)), "owner": exercise_id or _SELF_STUDY}
    if not connection.scalar(_KEPT, key):
        store.reserve(connection, quota_of(exercise_id), ROW_BYTES + len(packed))
        connection.execute(datasets.insert(), key | {"packed": packed, "is_source": is_source})
    return digest


def exercise_data(connection: Connection, digest: bytes) -> bytes | None:
    query = select(datasets.c.packed).where(datasets.c.digest == digest, datasets.c.owner != _SELF_STUDY)
    packed: bytes | None = connection.scalar(query.limit(1))
    return packed


def drop_unused_data(
    store: Store, connection: Connection, exercise_id: int | None, *, sources_too: bool = False
) -> None:
    in_use = select(attempts.c.digest).where(
        attempts.c.exercise_id == exercise_id, attempts.c.digest.is_not(None)
    )
    unused = (datasets.c.owner == (exercise_id or _SELF_STUDY)) & datasets.c.digest.not_in(in_use)
    if not sources_too:
        unused &= ~datasets.c.is_source
    if size := connection.scalar(select(func.sum(ROW_BYTES + func.length(datasets.c.packed))).where(unused)):
        connection.execute(datasets.delete().where(unused))
        store.release(connection, quota_of(exercise_id), int(size))
