"""A class moves in bursts, when the instructor says "now"."""

import re
from collections.abc import Callable, Iterator, Sequence

from playwright.sync_api import sync_playwright

from benchmarks import browser, crowd
from benchmarks.client import Client, own_server
from benchmarks.crowd import Script, Wait, every, failures, p95
from benchmarks.inputs import Inputs
from benchmarks.report import Table, ms, short, verdict
from benchmarks.students import Move, reader
from benchmarks.timing import percentile
from cladewalk.examples import examples
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.file import shipped
from cladewalk.procedures.registry import walk_through
from cladewalk.web.exercises.homework_form import HomeworkForm
from tests.chromium import launch_chromium
from tests.servers import Server

CLASS, LECTURE_HALL, ASKERS = 300, 1000, 100
_BYSTANDERS = 8  # so that both workers get some
_FRAME = 1 / 60


def measure(inputs: Inputs) -> Iterator[Table]:
    with own_server() as server:
        rows = [*_starting(server, inputs), _pasting(server, inputs), _following(server, inputs)]
        rows += _long_jobs(server, inputs)
        rows.append(_key_press(server, inputs))
    yield Table("A class in bursts, on two workers", ["When", "Measured", "Errors", "Target"], rows)


def _starting(server: Server, inputs: Inputs) -> Iterator[list[str]]:
    """Of the problems that the builder offers and the homeworks that come with it, these cost the most."""
    problem = {"source": "generated", "taxa": 12, "method": "nj", "level": "unaided"}
    exercises = {
        "a 12-taxon `tie` exercise under `nj`, unaided": problem | {"shape": "tie"},
        "12 taxa by additive phylogeny, unaided": problem | {"shape": "additive", "method": "additive"},
        "the homework “From DNA to a tree with support”, of four parts": _homework("dna-to-support"),
    }
    for name, fields in exercises.items():
        instructor, is_homework = Client(server, "identity"), "source" not in fields
        instructor.post("/teach/homework" if is_homework else "/teach", fields)
        onward = [Move("/attempts/*")] if is_homework else []
        [link, *_] = re.findall(r"/e/\w+", instructor.body.decode())
        students = [
            every(0, 5 * inputs.random.random(), [Move(link), Move(link, {"name": f"Student {n}"}), *onward])
            for n in range(CLASS)
        ]
        waits, others = crowd.run(server, students, _bystanders(inputs))
        moves = len(students[0])
        started = p95(waits[moves - 1 :: moves])
        yield _row(
            f"{CLASS} students open and start, within 5 s, {name}",
            f"p95 {ms(started)} to the first question; a bystander’s step {ms(p95(others))}",
            [*waits, *others],
            "p95 under 500 ms",
            started < 0.5,
        )


def _homework(name: str) -> dict[str, object]:
    """A ready-made homework, as its form sends it."""
    form = HomeworkForm.of(Exercise.read(shipped()[name]))
    fields = {
        f"{table}-{place}-{field}": text
        for table, rows in (("part", form.parts), ("data", form.data))
        for place, row in enumerate(rows)
        for field, text in row.items()
    }
    return {**form.terms, **fields}


def _pasting(server: Server, inputs: Inputs) -> list[str]:
    moves = 9
    students = [
        every(1, 3 * inputs.random.random(), reader(inputs, method, moves, taxa=8))
        for method in ("upgma", "nj") * (CLASS // 2)
    ]
    waits, _ = crowd.run(server, students)
    return _row(
        f"{CLASS} students paste their own 8 taxa within 3 s, then step once a second",
        f"p95 {ms(p95(waits))}; of the pasting alone {ms(p95(waits[::moves]))}",
        waits,
        "p95 under 50 ms",
        p95(waits) < 0.05,
    )


def _following(server: Server, inputs: Inputs) -> list[str]:
    example = examples()["saitou-nei"]
    steps = walk_through(example.dataset, example.options).outline[:7]
    moves = [Move(f"/examples/{example.name}/{step.name}") for step in steps]
    waits, _ = crowd.run(server, [every(2, inputs.random.random(), moves) for _ in range(LECTURE_HALL)])
    return _row(
        f"{LECTURE_HALL:,} students follow one example, a step every 2 s, all within 1 s",
        f"p95 {ms(p95(waits))}",
        waits,
        "p95 under 50 ms",
        p95(waits) < 0.05,
    )


def _long_jobs(server: Server, inputs: Inputs) -> Iterator[list[str]]:
    """Everyone has data of their own, so that no two can share a job."""
    jobs: dict[str, tuple[Callable[[], bytes], str]] = {
        "All steps of 12 taxa": (lambda: inputs.table(12), "all?method=nj"),
        "a PNG of 12 taxa": (lambda: inputs.table(12), "tree.png"),
        "every tree of 8 taxa": (lambda: inputs.table(8), "topologies"),
        "1,000 bootstrap replicates of 12 × 1,000 sites": (
            lambda: inputs.fasta(12, 1000),
            "result?method=nj&analysis=bootstrap&replicates=1000",
        ),
    }
    for name, (data, page) in jobs.items():
        owner, askers = Client(server), []
        for _ in range(ASKERS):
            owner.submit(data())
            askers.append([(1.0, Move(f"{owner.folder}/{page}"))])
        waits, others = crowd.run(server, askers, _bystanders(inputs))
        meanwhile = [wait for wait in others if wait.due >= 1]
        last, silence = max(wait.seconds for wait in waits), max(wait.silence for wait in waits)
        yield _row(
            f"{ASKERS} at once ask for {name}",
            f"A bystander’s step: p95 {ms(p95(meanwhile))}, at most {ms(max(w.seconds for w in meanwhile))}. "
            f"Progress every {short(silence)} s at least; the last result after {short(last)} s",
            [*waits, *others],
            "bystander under 200 ms",
            p95(meanwhile) < 0.2,
        )


def _key_press(server: Server, inputs: Inputs) -> list[str]:
    with sync_playwright() as playwright, browser.tab(launch_chromium(playwright), server.url) as page:
        page.wait_for_timeout(3000)  # Chromium is still busy with its own start
        waits = [wait for method in ("upgma", "nj") for wait in browser.key_presses(page, inputs, 12, method)]
    median = percentile(waits, 50)
    measured = f"Median {ms(median)}, p95 {ms(percentile(waits, 95))}"
    return _row(
        "Key press to next step, 12 taxa, animated", measured, [], "median within a frame", median < _FRAME
    )


def _bystanders(inputs: Inputs) -> list[Script]:
    """No cache has the pages that they ask for."""
    return [
        every(
            0.5,
            number / _BYSTANDERS / 2,
            [move for _ in range(3) for move in reader(inputs, "nj", 45, taxa=12)],
        )
        for number in range(_BYSTANDERS)
    ]


def _row(title: str, measured: str, waits: Sequence[Wait], target: str, is_met: bool) -> list[str]:
    return [title, measured, str(failures(waits)), verdict(target, is_met and not failures(waits))]
