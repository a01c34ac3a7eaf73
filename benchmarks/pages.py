"""Each feature over HTTP, one request at a time, on data that the server has not seen."""

import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from benchmarks import visits
from benchmarks.client import Client, RefusedError, own_server
from benchmarks.inputs import Inputs
from benchmarks.report import Column, Table, ms
from benchmarks.students import solver
from benchmarks.timing import median_seconds, seconds
from cladewalk.formats.plain_text import as_text

_REPEATS = {6: 3, 50: 3, 500: 1}  # by number of taxa
_PAGES = {
    "A step": "round-2-reduce",
    "The result": "result",
    "All steps, to print": "all",
    "Share, with QR code": "share",
    "Fit": "fit",
    "Compare two methods": "compare",
    "Trees from ties": "ties",
    "Rank or count all trees": "topologies",
    "Root the tree": "tree",
    "Newick": "tree.nwk",
    "JSON trace": "trace.json",
    "Matrix as CSV": "matrix.csv",
    "Figure as SVG": "tree.svg",
    "Figure as PNG": "tree.png",
    "Figure as PDF": "tree.pdf",
}
_CLASS = 300


def measure(inputs: Inputs) -> Iterator[Table | Column]:
    with own_server(workers=1) as server:
        client = Client(server)
        _visit(client, inputs.table(6))  # loads templates and matplotlib
        columns = []
        for taxa, repeats in _REPEATS.items():
            taken = [_visit(client, inputs.table(taxa)) for _ in range(repeats)]
            columns.append({name: statistics.median(visit[name] for visit in taken) for name in taken[0]})
        yield Table(
            "HTTP: a matrix under nj",
            ["Request", *(f"{taxa} taxa" for taxa in _REPEATS)],
            [[name, *(ms(column[name]) for column in columns)] for name in columns[0]],
            is_detail=True,
        )
        rows = [*_teaching(client, inputs), *_class(client, Client(server, "identity"))]
        others = [[name, ms(taken)] for name, taken in rows]
        yield Table("HTTP: other pages", ["Request", "Time"], others, is_detail=True)
        visitor = _Visitor(server, "identity")
        yield Column("HTTP", [*visits.features(visitor, inputs), *visits.homework(visitor, inputs)])


class _Visitor(Client):
    @property
    def html(self) -> str:
        return self.body.decode()

    def go(self, address: str, fields: visits.Fields | None = None) -> float:
        """A form may come back with a question. Whoever goes knows a page by what it holds."""

        def send() -> None:
            with suppress(RefusedError):
                self.upload(address, fields) if fields else self.get(address)

        return seconds(send)

    def download(self, address: str, fields: visits.Fields | None = None) -> float:
        return seconds(partial(self.upload, address, fields) if fields else partial(self.get, address))


def _visit(client: Client, table: bytes) -> dict[str, float]:
    taken = {"Submit, and get the first step": seconds(partial(client.submit, table, method="nj"))}
    folder = client.folder
    for name, page in _PAGES.items():
        taken[name] = seconds(partial(client.get, f"{folder}/{page}?method=nj&step=result"))
    return taken | {"`POST /api/trace`": seconds(partial(client.send, "/api/trace?method=nj", table))}


def _teaching(client: Client, inputs: Inputs) -> Iterator[tuple[str, float]]:
    def get(address: str) -> Callable[[], None]:
        """An option that nothing reads keeps the page out of the cache."""
        address += f"{'&' if '?' in address else '?'}fresh={{seed}}"
        return lambda: client.get(address.format(seed=inputs.number(10**5)))

    def analyse(name: str) -> None:
        client.send(f"/api/{name}", inputs.fasta(8, 1000))

    requests: dict[str, Callable[[], object]] = {
        "Home page": get("/"),
        "Learn, with its paths": get("/learn"),
        **{f"The lesson “{name}”": get(f"/learn/{name}") for name in ("clock", "bootstrap", "parsimony")},
        "Generate a problem, 12 taxa": get("/practice/noisy/12/{seed}?method=nj"),
        "30 worksheets, 6 taxa": get("/worksheets?variants=30&seed={seed}"),
        "Their answer key": get("/worksheets/key?variants=30&seed={seed}"),
        "`POST /api/topologies`, 8 taxa": lambda: client.send("/api/topologies", inputs.table(8)),
        **{
            f"`POST /api/{name}`, 8 × 1,000 sites": partial(analyse, name)
            for name in ("parsimony", "bootstrap")
        },
        "`POST /api/ties`, 12 taxa that all tie": lambda: client.send(
            "/api/ties", as_text(inputs.tied_matrix(12)).encode()
        ),
    }
    for name, request in requests.items():
        yield name, median_seconds(request)

    taken = defaultdict(list)
    for page, fields in solver(inputs, "nj", 60):
        if page.startswith("/"):
            client.post(page, fields or {})
        elif fields:
            taken["Mark an answer"].append(seconds(partial(client.post, f"{client.folder}/{page}", fields)))
        else:
            taken["The next question"].append(seconds(partial(client.get, f"{client.folder}/{page}")))
    yield from ((name, statistics.median(values)) for name, values in taken.items())


def _class(client: Client, instructor: Client) -> Iterator[tuple[str, float]]:
    instructor.post("/teach", {"source": "generated", "taxa": 6})
    [link, *_], [results, *_] = (
        re.findall(pattern, instructor.body.decode()) for pattern in (r"/e/[\w-]+", r"/results/[\w-]+/")
    )
    joins = []
    for number in range(_CLASS):
        joins.append(seconds(partial(client.post, link, {"name": f"Student {number}"})))
        client.post(client.address, {"seen": 0, "help": "hint"})
    yield "Join an exercise", statistics.median(joins)
    yield f"Results of {_CLASS} students who have begun", median_seconds(partial(client.get, results))
    yield "Their gradebook", median_seconds(partial(client.get, f"{results}results.csv"))
