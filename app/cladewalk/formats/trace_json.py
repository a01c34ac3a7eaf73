"""The trace as JSON: the documented form that the API, the command line and the download share."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cladewalk.core.clustering.trace import Round, Trace
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.numbers import Floats
from cladewalk.core.trees.fit import fit
from cladewalk.core.trees.tree import Tree

VERSION = 1
MOST_MATRIX_ROWS = 40


def json_pieces(record: dict[str, Any]) -> Iterator[str]:
    """A row or a round a piece: with many ties the whole can be far larger than the trace."""
    for place, (key, value) in enumerate(record.items()):
        yield f'{", " if place else "{"}"{key}": '
        if key in ("distances", "rounds"):
            yield from (f"{', ' if index else '['}{json.dumps(item)}" for index, item in enumerate(value))
            yield "]"
        else:
            yield json.dumps(value)
    yield "}"


def data_record(method: str, dataset: Dataset, distances: Floats) -> dict[str, Any]:
    """What every record starts with."""
    reading = dataset.reading
    return {
        "version": VERSION,
        "method": method,
        "kind": dataset.kind,
        "reading": {
            "format": reading.format,
            "layout": reading.layout,
            "notes": list(reading.notes),
            "kind_assumed": reading.assumed,
        },
        "taxa": list(dataset.taxa),
        "distances": json_numbers(distances),
    }


def tree_record(tree: Tree, distances: Floats) -> dict[str, Any]:
    quality = fit(tree, distances)
    return {
        "newick": tree.newick(),
        "fit": {
            "sum_of_squares": json_numbers(quality.sum_of_squares),
            "cophenetic_correlation": quality.cophenetic_correlation,
        },
    }


def round_records(trace: Trace, stretch: float = 1) -> list[dict[str, Any]]:
    """With each height and branch length times `stretch`."""
    members = [trace.tree.taxa_below(node) for node in range(trace.tree.root + 1)]
    return [_round_record(round_, members, stretch) for round_ in trace.rounds]


def json_numbers(numbers: ArrayLike | None) -> Any:
    """In full precision, except that a short decimal loses its floating-point noise.

    >>> json_numbers([0.175 - 0.1, 1 / 3])
    [0.075, 0.3333333333333333]
    """
    if numbers is None:
        return None
    exact = np.asarray(numbers, dtype=np.float64)
    short = exact.round(9)
    return np.where(abs(short - exact) <= 1e-14 * abs(exact), short, exact).tolist()


def _round_record(round_: Round, members: list[list[str]], stretch: float) -> dict[str, Any]:
    record = {
        "joined": [members[node] for node in round_.joined],
        "branch_lengths": json_numbers([stretch * length for length in round_.branch_lengths]),
        "ties": [[members[a], members[b]] for a, b in round_.ties],
        "tie_count": round_.tie_count,
        "node": round_.node,
        "height": json_numbers(round_.height and stretch * round_.height),
        "rows": round_.rows,
        "averaged": json_numbers(round_.averaged),
        "r": json_numbers(round_.divergence and round_.divergence.r),
    }
    if len(round_.rows) <= MOST_MATRIX_ROWS:
        record["matrix"] = json_numbers(round_.matrix)
        record["transformed"] = json_numbers(round_.transformed)
    return record
