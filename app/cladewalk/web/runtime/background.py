"""A second process for long jobs, which in a worker would hold the GIL while a class waits for its steps."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")


class Background:
    """Until it is started, jobs run in the caller's thread."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def start(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        self._pool.submit(os.getpid).result()  # a pool starts its process with the first job

    def run(self, job: Callable[[], T]) -> T:
        """Wait for the job's result or exception. Job and outcome must be picklable."""
        if (pool := self._pool) is None:
            return job()
        try:
            return pool.submit(job).result()
        except BrokenExecutor:  # the process was killed, as when memory runs out
            if self._pool is pool:
                self.start()
            return job()


def end_with_parent() -> None:
    """A process that outlived a killed server would keep its memory, and a worker its port."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _prepare() -> None:
    end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    import_module("matplotlib.figure")  # or the first download would take half a second longer
    if hasattr(os, "nice"):
        os.nice(10)
