"""How SQLite and PostgreSQL are made to behave alike: many readers, and one writer at a time."""

import sqlite3
import time
from functools import partial
from importlib.util import find_spec
from math import ceil
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from cladewalk.core.errors import InputError

_WRITE_LOCK = int.from_bytes(b"cladewlk")  # PostgreSQL names its advisory locks by number
_EXAMPLES = "Write it as sqlite:////folder/file.sqlite3 or as postgresql://user:password@host/database."


def checked_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise InputError(f"The database address cannot be read. {_EXAMPLES}") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        if not find_spec("psycopg"):
            raise InputError(
                "PostgreSQL needs a driver that is not installed. "
                'In Cladewalk’s folder, run: pip install ".[postgresql]"'
            )
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise InputError(f"The database must be an SQLite file or PostgreSQL. {_EXAMPLES}")
    return url


def engine_for(url: URL, patience: float, *, writes: bool) -> Engine:
    """It waits `patience` seconds for a connection, and as long for a lock."""
    sqlite, milliseconds = url.drivername == "sqlite", round(1000 * patience)
    connecting: dict[str, object] = {"timeout": patience, "isolation_level": None}
    if not sqlite:
        # With no encoding named, the driver gives bytes for the text of an SQL_ASCII database.
        connecting = {
            "connect_timeout": ceil(patience),
            "tcp_user_timeout": milliseconds,
            "client_encoding": "utf8",
        }
    engine = create_engine(
        url,
        # A process has one connection that writes. Its threads queue for it, rather than poll the database.
        pool_size=1 if writes else 8,
        max_overflow=0,
        pool_timeout=patience,
        pool_pre_ping=not sqlite,
        hide_parameters=True,  # names and secrets stay out of tracebacks
        connect_args=connecting,
    )
    if sqlite:
        event.listen(engine, "do_connect", lambda *_: _make_folder(url))
        event.listen(
            engine, "connect", partial(_prepare_sqlite_writer, patience) if writes else _prepare_sqlite_reader
        )
        opening = "BEGIN IMMEDIATE" if writes else "BEGIN"
    elif writes:
        # The first timeout frees the lock if the machine that holds it disappears.
        opening = f"""SET LOCAL idle_in_transaction_session_timeout = '60s';
            SET LOCAL lock_timeout = {milliseconds};
            SELECT pg_advisory_xact_lock({_WRITE_LOCK})"""
    else:
        opening = f"""SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;
            SET LOCAL lock_timeout = {milliseconds}"""

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(opening)

    return engine


def _make_folder(url: URL) -> None:
    Path(str(url.database)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)


def _prepare_sqlite_reader(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA query_only = ON")


def _prepare_sqlite_writer(patience: float, connection: sqlite3.Connection, _: object) -> None:
    # Unlike other statements, the switch to WAL fails at once if another process is making it too.
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {setting}")
