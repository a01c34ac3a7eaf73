"""Lets a worker's requests run one after another.

Threads share one GIL, so requests that run together all finish late, and one that writes keeps the store
locked for all that time. A turn lapses, so that nobody waits long behind a large tree or a stalled upload.
It must outlast an ordinary request on a busy machine, or turns lapse just when they are needed.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_TURN = "cladewalk.turn"  # in the WSGI environment


class InTurns:
    def __init__(self, app: WSGIApplication, seconds: float = 0.03) -> None:
        self._app, self._seconds = app, seconds
        self._queue = threading.Lock()  # held by the request that is next
        self._is_over = threading.Event()  # the latest turn
        self._lapses = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._queue:
            self._is_over.wait(self._lapses - time.monotonic())
            self._is_over = environ[_TURN] = mine = threading.Event()
            self._lapses = time.monotonic() + self._seconds
        try:
            return self._app(environ, start_response)
        finally:
            mine.set()


def end_turn(environ: WSGIEnvironment) -> None:
    """For a request that is about to wait."""
    if turn := environ.get(_TURN):
        turn.set()
