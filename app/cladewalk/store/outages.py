"""A database that is locked, full or out of reach."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, exc

PAUSE_SECONDS = 1.0
_log = logging.getLogger("cladewalk.store")


class StoreUnavailableError(Exception):
    """The transaction failed through no fault of its own, and may be tried again."""


class Transactions:
    """After a failure, refuses at once for a moment. Or each of a class would wait in turn to fail."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._paused_until = 0.0

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        if time.monotonic() < self._paused_until:
            raise StoreUnavailableError
        try:
            with self.engine.begin() as connection:
                yield connection
        except (exc.OperationalError, exc.TimeoutError) as error:
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            _log.error("The database cannot be used: %s", getattr(error, "orig", error))
            raise StoreUnavailableError from error
