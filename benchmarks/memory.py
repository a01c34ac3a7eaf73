"""What a worker holds after large data. Linux only."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.client import Client, own_server
from benchmarks.inputs import Inputs
from benchmarks.report import MEGABYTE, Table, mb, verdict
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Options

_MOST_MEGABYTES = 500


def measure(inputs: Inputs) -> Iterator[Table]:
    cases = {
        "20 steps of a table of 60 taxa × 100,000 characters": _widest_table,
        "60 trees of 500 taxa and 12 alignments of 4 MB": _many_datasets,
    }
    rows = [[name, *_peaks(use, inputs)] for name, use in cases.items()]
    yield Table("Peak memory", ["After", "Worker", "Its background process", "Target"], rows)


def _widest_table(client: Client, inputs: Inputs) -> None:
    states = inputs.random.choice(["0", "1"], (60, 100_000))
    rows = "".join(f"Taxon{number} {''.join(row)}\n" for number, row in enumerate(states))
    client.submit(f"60 100000\n{rows}".encode(), kind="characters")
    for step in walk_through(inputs.characters(60, 200), Options()).outline[:20]:
        client.get(f"{client.folder}/{step.name}")


def _many_datasets(client: Client, inputs: Inputs) -> None:
    """Far more than the caches hold, so that anything which outlives them shows."""
    for _ in range(12):
        client.submit(inputs.table(500), method="nj")
        for method in ("upgma", "wpgma", "single", "complete"):
            client.get(f"{client.folder}/result?method={method}")
        client.submit(inputs.fasta(200, 20_000))


def _peaks(use: Callable[[Client, Inputs], None], inputs: Inputs) -> list[str]:
    with own_server(workers=1) as server:
        use(Client(server), inputs)
        [worker] = _children(server.process.pid)
        peaks = [*map(_peak_resident, (worker, *_children(worker)))]
    return [*map(mb, peaks), verdict(f"under {_MOST_MEGABYTES} MB", max(peaks) < _MOST_MEGABYTES * MEGABYTE)]


def _children(process: int) -> Iterator[int]:
    for children in Path(f"/proc/{process}/task").glob("*/children"):
        for child in children.read_text().split():
            if "resource_tracker" not in Path(f"/proc/{child}/cmdline").read_text():
                yield int(child)


def _peak_resident(process: int) -> int:
    [kilobytes] = re.findall(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{process}/status").read_text())
    return 1024 * int(kilobytes)
