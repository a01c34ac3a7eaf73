"""Packed data that is too large for a link, kept under its hash."""

from sqlalchemy import Connection, select

from cladewalk.store.database import Store
from cladewalk.store.datasets import digest_of, exercise_data
from cladewalk.store.quotas import ROW_BYTES, Quota
from cladewalk.store.tables import uploads


def save_upload(store: Store, packed: bytes) -> str:
    """Store the data, unless it is there already, and return the digest that names it."""
    digest = digest_of(packed).hex()
    with store.writing() as connection:
        if not _holds(connection, digest):
            store.reserve(connection, Quota.UPLOADS, ROW_BYTES + len(packed))
            connection.execute(uploads.insert().values(digest=digest, packed=packed))
    return digest


def load_upload(store: Store, digest: str) -> bytes | None:
    """An exercise's data is found too, so that its solution needs no copy that would outlast it."""
    with store.reading() as connection:
        packed: bytes | None = connection.scalar(select(uploads.c.packed).where(uploads.c.digest == digest))
        return packed or exercise_data(connection, bytes.fromhex(digest))


def _holds(connection: Connection, digest: str) -> bool:
    return bool(connection.scalar(select(uploads.c.digest).where(uploads.c.digest == digest)))
