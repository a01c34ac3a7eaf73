"""A lecture hall: 300 students, each on their own problem, each making one move a second."""

import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from benchmarks.client import Client, RefusedError, own_server
from benchmarks.inputs import Inputs
from benchmarks.report import MEGABYTE, Table, mb, ms, verdict
from benchmarks.students import Move, reader, solver
from benchmarks.timing import percentile, seconds
from tests.servers import Server

STUDENTS = 300
ARRIVING, QUIET, DISTURBED = 10, 10, 20  # seconds
_END = ARRIVING + QUIET + DISTURBED
_UPLOAD_EVERY, _FIGURE_EVERY = 4, 1  # seconds
_LARGE_DATASETS = 12
_MEMORY_COLUMNS = ["Process", "Resident", "At its peak", "Target"]


class Wait(NamedTuple):
    due: float  # seconds into the run
    seconds: float  # from when it was due, so that a slow answer also counts against the moves behind it
    has_failed: bool


def measure(inputs: Inputs) -> Iterator[Table]:
    kinds = [(reader, "upgma"), (reader, "nj"), (solver, "upgma"), (solver, "nj")] * (STUDENTS // 4)
    arrivals = inputs.random.random(STUDENTS) * ARRIVING
    scripts = [
        kind(inputs, method, _END - int(at)) for (kind, method), at in zip(kinds, arrivals, strict=True)
    ]
    uploads = [inputs.table(500) for _ in range(DISTURBED // _UPLOAD_EVERY)]
    with own_server() as server, ThreadPoolExecutor(STUDENTS + 2) as pool:
        start, used = time.perf_counter() + 0.5, time.process_time()
        students = [
            pool.submit(_attend, server, script, start, at)
            for script, at in zip(scripts, arrivals, strict=True)
        ]
        uploader = pool.submit(_upload, server, uploads, start + ARRIVING + QUIET)
        downloader = pool.submit(_download, server, inputs.table(12), start + ARRIVING + QUIET)
        waits = [wait for student in students for wait in student.result()]
        others = {"Submitting 500 taxa": uploader.result(), "Downloading a figure": downloader.result()}
        share = (time.process_time() - used) / _END
        memory = list(_memory(server))

    rows = [
        _row("Arriving at a server that has just started", waits, 0, ARRIVING),
        _row("All at work", waits, ARRIVING, ARRIVING + QUIET),
        _row("While others submit 500 taxa and download figures", waits, ARRIVING + QUIET, _END),
        *(
            [f"({name}, meanwhile)", str(len(taken)), ms(percentile(taken, 50)), "", "", "", ""]
            for name, taken in others.items()
        ),
    ]
    yield Table(
        f"{STUDENTS} students, two workers (the load generator took {share:.0%} of a core)",
        ["When", "Moves", "Median", "p95", "p99", "Errors", "Target"],
        rows,
    )
    yield Table("Memory after that run", _MEMORY_COLUMNS, memory)
    yield _after_large_data(inputs)


def _after_large_data(inputs: Inputs) -> Table:
    """Far more than the caches hold, so that anything which outlives them shows."""
    with own_server(workers=1) as server:
        client = Client(server)
        for _ in range(_LARGE_DATASETS):
            client.submit(inputs.table(500), method="nj")
            for method in ("upgma", "wpgma", "single", "complete"):
                client.get(f"{client.folder}/result?method={method}")
            client.submit(inputs.fasta(200, 20_000))
        title = (
            f"Memory after {5 * _LARGE_DATASETS} trees of 500 taxa and {_LARGE_DATASETS} alignments of 4 MB"
        )
        return Table(title, _MEMORY_COLUMNS, list(_memory(server)))


def _attend(server: Server, script: Sequence[Move], start: float, arrival: float) -> list[Wait]:
    client, waits = Client(server), []
    for second, (page, fields) in enumerate(script):
        due, has_failed = arrival + second, False
        _sleep_until(start + due)
        address = page if page.startswith("/") else f"{client.folder}/{page}"
        try:
            client.post(address, fields) if fields else client.get(address)
        except (OSError, HTTPException, RefusedError):
            has_failed = True
        waits.append(Wait(due, time.perf_counter() - start - due, has_failed))
        if time.perf_counter() > start + _END + 10:  # give up on a server that has fallen far behind
            return waits + [Wait(arrival + late, 10, True) for late in range(second + 1, len(script))]
    return waits


def _upload(server: Server, tables: Sequence[bytes], start: float) -> list[float]:
    taken = []
    for number, table in enumerate(tables):
        _sleep_until(start + number * _UPLOAD_EVERY)
        taken.append(seconds(partial(Client(server).submit, table, method="nj")))
    return taken


def _download(server: Server, table: bytes, start: float) -> list[float]:
    """Each on a new connection, so that both workers get some."""
    _sleep_until(start)
    (owner := Client(server)).submit(table)
    taken = []
    for number in range(DISTURBED // _FIGURE_EVERY):
        _sleep_until(start + number * _FIGURE_EVERY)
        address = f"{owner.folder}/tree.{('png', 'svg', 'pdf')[number % 3]}"
        taken.append(seconds(partial(Client(server).get, address)))
    return taken


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.perf_counter()))


def _row(title: str, waits: Sequence[Wait], start: float, end: float) -> list[str]:
    chosen = [wait for wait in waits if start <= wait.due < end]
    median, p95, p99 = (percentile([wait.seconds for wait in chosen], percent) for percent in (50, 95, 99))
    errors = sum(wait.has_failed for wait in chosen)
    target = verdict("p95 under 50 ms, no errors", p95 < 0.05 and not errors) if start else ""
    return [title, f"{len(chosen):,}", ms(median), ms(p95), ms(p99), str(errors), target]


def _memory(server: Server) -> Iterator[list[str]]:
    for number, worker in enumerate(_children(server.process.pid), 1):
        now, peak = _resident(worker)
        yield [f"Worker {number}", mb(now), mb(peak), verdict("under 300 MB", now < 300 * MEGABYTE)]
        for child in _children(worker):
            yield ["Its background process", *map(mb, _resident(child)), ""]


def _children(process: int) -> Iterator[int]:
    for children in Path(f"/proc/{process}/task").glob("*/children"):
        for child in children.read_text().split():
            if "resource_tracker" not in Path(f"/proc/{child}/cmdline").read_text():
                yield int(child)


def _resident(process: int) -> tuple[int, int]:
    """In bytes: now, and at the peak."""
    status = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{process}/status").read_text()))
    return 1024 * int(status["VmRSS"]), 1024 * int(status["VmHWM"])
