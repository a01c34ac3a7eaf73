"""Whether the cache of procedures is bounded: what it charges for its entries, against what they hold."""

import gc
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

from flask import Flask

from benchmarks.inputs import Inputs
from benchmarks.report import Table, mb, verdict
from cladewalk.core.data.dataset import Dataset
from cladewalk.formats.packed import pack
from cladewalk.formats.plain_text import as_text
from cladewalk.practice.attempt import Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.practice.tasks import Tasks
from cladewalk.steps.options import Options
from cladewalk.web import create_app
from cladewalk.web.practice.problems import task_of, walk_of
from cladewalk.web.runtime.cache import CAPACITY
from cladewalk.web.runtime.services import services
from cladewalk.web.settings import Settings

_MATRIX_PAGES = ("round-2-reduce", "result", "fit", "compare", "trace.json", "result?method=nj")
_MODELS = [
    f"result?model={model}&gaps={gaps}" for model in ("p", "k2p", "gtr") for gaps in ("pairwise", "complete")
]


def measure(inputs: Inputs) -> Iterator[Table]:
    cases: dict[str, tuple[Dataset, Sequence[str]]] = {
        "8 taxa, every step and search": (inputs.matrix(8), ("all", "all?method=nj", "ties", "topologies")),
        "100 taxa that all tie": (inputs.tied_matrix(100), (*_MATRIX_PAGES, "trace.json?method=nj")),
        "200 taxa": (inputs.matrix(200), (*_MATRIX_PAGES, "trace.json?method=nj")),
        "100 taxa, written as fractions": (inputs.fractions(100), _MATRIX_PAGES),
        "60 sequences of 2,000 sites, six ways": (inputs.alignment(60, 2000), _MODELS),
        "20 taxa with 1,000 characters": (inputs.characters(20, 1000), ("data", "similarities", "result")),
    }
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(f"sqlite:///{folder}/store.sqlite3"))
        with app.app_context(), closing(services().store):
            rows = [_row(name, partial(_browse, app, *case)) for name, case in cases.items()]
            rows.append(_row("12 taxa, every question of nj, unaided", partial(_practise, inputs.matrix(12))))
    yield Table(
        f"The cache of procedures, of {mb(CAPACITY)}",
        ["After", "Charged", "Held", "Target"],
        rows,
        is_detail=True,
    )


def _browse(app: Flask, dataset: Dataset, pages: Sequence[str]) -> None:
    client = app.test_client()
    folder = client.post("/walk", data={"data": as_text(dataset)}).location.rpartition("/")[0]
    for page in pages:
        assert client.get(f"{folder}/{page}", follow_redirects=True).status_code == 200, page


def _practise(dataset: Dataset) -> None:
    problem = Problem(pack(dataset), Options(method="nj"), Rules("unaided"))
    attempt = Attempt(problem, Work(Tasks(walk_of(problem), "unaided").plan))
    for step in attempt.work.plan:
        task_of(attempt, step)


def _row(name: str, fill: Callable[[], None]) -> list[str]:
    """What is held is what emptying the cache sets free."""
    tracemalloc.start()
    fill()
    entries = services().computed.entries
    charged, full = entries.currsize, _in_use()
    entries.clear()
    held = full - _in_use()
    tracemalloc.stop()
    return [name, mb(charged), mb(held), verdict("no more than charged", held <= charged)]


def _in_use() -> int:
    gc.collect()
    return tracemalloc.get_traced_memory()[0]
