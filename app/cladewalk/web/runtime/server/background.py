"""A second process for long jobs, which in a worker would hold the GIL while a class waits for its steps."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache

from flask import Flask
from flask_compress import Compress

from cladewalk.web import create_app
from cladewalk.web.runtime.server.messages import Environ, Reply


@cache
def served_app() -> Flask:
    """This process's copy of the application, with compression."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    app = create_app()
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_ALGORITHM_STREAMING=["br", "deflate"],
        # Every step pays for compression, and higher levels save it only a few percent.
        COMPRESS_LEVEL=3,
        COMPRESS_BR_LEVEL=3,
    )
    Compress(app)
    return app


def reply_to(environ: Environ) -> Reply:
    return Reply.of(served_app(), environ)


class Background:
    """Answers requests one at a time, in the order in which they came."""

    def __init__(self) -> None:
        self._pool = _new_pool()
        self.started = self._pool.submit(os.getpid)  # a pool starts its process with the first job

    async def reply_to(self, environ: Environ) -> Reply:
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(reply_to, environ))
        except BrokenExecutor:  # the process was killed, as when memory runs out
            if self._pool is pool:
                self._pool = _new_pool()
            return await asyncio.wrap_future(self._pool.submit(reply_to, environ))


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    served_app()


def _end_with_parent() -> None:
    """A process that outlived a killed server would keep its memory, and a worker its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
