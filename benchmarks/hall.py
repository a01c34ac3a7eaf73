"""A lecture hall: 300 students, each on their own problem, each making one move a second."""

from collections.abc import Iterator, Sequence

from benchmarks import crowd
from benchmarks.client import own_server
from benchmarks.crowd import Wait, every, failures
from benchmarks.inputs import Inputs
from benchmarks.report import Table, ms, verdict
from benchmarks.students import Move, reader, solver
from benchmarks.timing import percentile

STUDENTS = 300
ARRIVING, QUIET, DISTURBED = 10, 10, 20  # seconds
_END = ARRIVING + QUIET + DISTURBED
_UPLOAD_EVERY = 4  # seconds


def measure(inputs: Inputs) -> Iterator[Table]:
    kinds = [(reader, "upgma"), (reader, "nj"), (solver, "upgma"), (solver, "nj")] * (STUDENTS // 4)
    students = [
        every(1, arrival, kind(inputs, method, _END - int(arrival)))
        for (kind, method), arrival in zip(kinds, inputs.random.random(STUDENTS) * ARRIVING, strict=True)
    ]
    uploads = [
        Move("/walk", {"data": inputs.table(500), "method": "nj"}) for _ in range(DISTURBED // _UPLOAD_EVERY)
    ]
    figures = [Move(f"tree.{('png', 'svg', 'pdf')[n % 3]}?fresh={n}") for n in range(DISTURBED)]
    others = [
        every(_UPLOAD_EVERY, ARRIVING + QUIET, uploads),
        every(1, ARRIVING + QUIET, [Move("/walk", {"data": inputs.table(12)}), *figures]),
    ]
    with own_server() as server:
        waits, _ = crowd.run(server, students, others)
    rows = [
        _row("Arriving at a server that has just started", waits, 0, ARRIVING),
        _row("All at work", waits, ARRIVING, ARRIVING + QUIET),
        _row("While others submit 500 taxa and download figures", waits, ARRIVING + QUIET, _END),
    ]
    columns = ["When", "Moves", "Median", "p95", "p99", "Errors", "Target"]
    yield Table(f"{STUDENTS} students at a move a second, on two workers", columns, rows)


def _row(title: str, waits: Sequence[Wait], start: float, end: float) -> list[str]:
    chosen = [wait for wait in waits if start <= wait.due < end]
    median, p95, p99 = (percentile([wait.seconds for wait in chosen], percent) for percent in (50, 95, 99))
    target = verdict("p95 under 50 ms", p95 < 0.05 and not failures(chosen)) if start else ""
    return [title, f"{len(chosen):,}", ms(median), ms(p95), ms(p99), str(failures(chosen)), target]
