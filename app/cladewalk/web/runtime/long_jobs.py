"""Sends the work on large data to the background process, while the worker serves other requests."""

from collections.abc import Callable
from functools import partial
from typing import AnyStr, TypeVar

from flask import request

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind
from cladewalk.steps.options import Options
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.runtime.services import services
from cladewalk.web.runtime.turns import end_turn

_QUICKLY_READ = 100_000  # bytes: a matrix of about 120 taxa
_QUICKLY_TRACED = 200  # taxa
T = TypeVar("T")


def in_background(job: Callable[[], T]) -> T:
    end_turn(request.environ)
    return services().background.run(job)


def read_upload(read: Callable[[AnyStr, Kind | None], Dataset], data: AnyStr, kind: Kind | None) -> Dataset:
    return read(data, kind) if len(data) <= _QUICKLY_READ else in_background(partial(read, data, kind))


def work_through(dataset: Dataset, options: Options) -> Walkthrough:
    if len(dataset.taxa) <= _QUICKLY_TRACED:
        return Walkthrough(dataset, options)
    return Walkthrough(dataset, options, in_background)
