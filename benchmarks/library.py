"""The Python interface, and how its time and memory grow."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from benchmarks.features import FEATURES, Call
from benchmarks.inputs import Inputs
from benchmarks.report import Column, Table, mb, ms, times
from benchmarks.timing import median_seconds, peak_bytes, seconds
from cladewalk import build_trace, read
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.trees.fit import fit
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.reader import read_text
from cladewalk.formats.trace_json import json_pieces
from cladewalk.procedures.registry import procedure_for
from cladewalk.steps.options import Options

Jobs = dict[str, Callable[[], Any]]


def measure(inputs: Inputs) -> Iterator[Table | Column]:
    small, large = (_on_matrices(inputs.matrix(taxa), inputs.tied_matrix(taxa)) for taxa in (50, 500))
    yield _growth("Python: from 50 to 500 taxa, which is 100× the cells", small, large)
    small, large = (_on_sequences(inputs.alignment(100, sites)) for sites in (10_000, 100_000))
    yield _growth("Python: 100 sequences, from 10,000 to 100,000 sites", small, large)
    yield Column(
        "Python", [each.timed(inputs, partial(_read_and, each.call)) for each in FEATURES if each.call]
    )


def _read_and(call: Call, data: bytes) -> float:
    with NamedTemporaryFile() as file:
        Path(file.name).write_bytes(data)
        return seconds(lambda: call(read(file.name)))


def _on_matrices(matrix: Matrix, tied: Matrix) -> Jobs:
    def traced(data: Matrix, method: str) -> Any:
        return build_trace(data.values, data.taxa, method)

    def as_json(data: Matrix) -> int:
        return sum(map(len, json_pieces(procedure_for(data, Options("nj")).record())))

    tree = traced(matrix, "nj").tree
    return {
        "Read a table": partial(read_text, as_text(matrix).encode()),
        **{f"Trace, {method}": partial(traced, matrix, method) for method in ("upgma", "within", "nj")},
        **{f"Trace, {method}, all tied": partial(traced, tied, method) for method in ("upgma", "nj")},
        "Trace and JSON, nj": partial(as_json, matrix),
        "Trace and JSON, nj, all tied": partial(as_json, tied),
        "Fit": lambda: fit(tree, matrix.values).sum_of_squares,
    }


def _on_sequences(alignment: Alignment) -> Jobs:
    def distances(model: str) -> Any:
        return Alignment(alignment.taxa, alignment.sequences, "dna").distances(model)

    return {
        "Read FASTA": partial(read_text, as_text(alignment).encode()),
        **{f"Distances, {model}": partial(distances, model) for model in ("jc69", "k2p", "gtr")},
    }


def _growth(title: str, small: Jobs, large: Jobs) -> Table:
    rows = []
    for name in small:
        quick, slow = (median_seconds(jobs[name], 0.15) for jobs in (small, large))
        little, much = (peak_bytes(jobs[name]) for jobs in (small, large))
        rows.append(
            [name, ms(quick), ms(slow), times(slow / quick), mb(little), mb(much), times(much / little)]
        )
    columns = ["Job", "Small", "Large", "Growth", "Peak memory, small", "Large", "Growth"]
    return Table(title, columns, rows, is_detail=True)
