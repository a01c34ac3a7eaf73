"""Packed data that is too large for a link, kept under its hash."""

from hashlib import sha256

from sqlalchemy import Connection, select

from cladewalk.store.database import Store
from cladewalk.store.quotas import ROW_BYTES, Quota
from cladewalk.store.tables import uploads


def save_upload(store: Store, packed: bytes) -> str:
    """Store the data, unless it is there already, and return the digest that names it."""
    digest = _digest(packed)
    with store.writing() as connection:
        if not _holds(connection, digest):
            store.reserve(connection, Quota.UPLOADS, ROW_BYTES + len(packed))
            connection.execute(uploads.insert().values(digest=digest, packed=packed))
    return digest


def load_upload(store: Store, digest: str) -> bytes | None:
    with store.reading() as connection:
        packed: bytes | None = connection.scalar(select(uploads.c.packed).where(uploads.c.digest == digest))
    return packed


def is_uploaded(store: Store, packed: bytes) -> bool:
    with store.reading() as connection:
        return _holds(connection, _digest(packed))


def _holds(connection: Connection, digest: str) -> bool:
    return bool(connection.scalar(select(uploads.c.digest).where(uploads.c.digest == digest)))


def _digest(packed: bytes) -> str:
    return sha256(packed).hexdigest()[:32]
