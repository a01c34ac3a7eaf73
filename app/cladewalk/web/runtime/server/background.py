"""A second process for long jobs, which in a worker would hold the GIL while a class waits for its steps."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from ctypes import c_double
from functools import cache, partial

from flask import Flask
from flask_compress import Compress

from cladewalk.core import progress
from cladewalk.web import create_app
from cladewalk.web.runtime.long_jobs import Progress
from cladewalk.web.runtime.server.messages import Environ, Reply, address_of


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
        self._line: list[str] = []  # their addresses
        self._fraction = multiprocessing.RawValue(c_double)  # of the first in line, shared with the process
        self._pool = _new_pool(self._fraction)
        self.started = self._pool.submit(os.getpid)  # a pool starts its process with the first job

    async def reply_to(self, environ: Environ) -> Reply:
        pool = self._pool
        self._line.append(address_of(environ))
        try:
            return await asyncio.wrap_future(pool.submit(_job, environ))
        except BrokenExecutor:  # the process was killed, as when memory runs out
            if self._pool is pool:
                self._pool = _new_pool(self._fraction)
            return await asyncio.wrap_future(self._pool.submit(_job, environ))
        finally:
            self._line.remove(address_of(environ))

    def progress_of(self, address: str) -> Progress | None:
        if address not in self._line:
            return None
        ahead = self._line.index(address)
        return Progress(ahead, 0 if ahead else self._fraction.value)


def _new_pool(fraction: c_double) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare, (fraction,))


def _prepare(fraction: c_double) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    progress.listener.set(partial(setattr, fraction, "value"))
    served_app()


def _job(environ: Environ) -> Reply:
    progress.report_progress(0)
    return reply_to(environ)


def _end_with_parent() -> None:
    """A process that outlived a killed server would keep its memory, and a worker its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
