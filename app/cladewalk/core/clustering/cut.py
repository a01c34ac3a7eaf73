"""Cutting a dendrogram into a given number of clusters."""

from typing import NamedTuple

from cladewalk.core.clustering.trace import Trace
from cladewalk.core.errors import InputError
from cladewalk.core.numbers import NOISE


class Cut(NamedTuple):
    clusters: list[int]  # as nodes, in row order
    height: float | None  # of a line that leaves just these; None if tied or reversed heights allow none


def cut(trace: Trace, count: int) -> Cut:
    """Undo the last joins until `count` clusters are left, as R's `cutree` does.

    >>> from cladewalk.core.clustering.build import build_trace
    >>> cut(build_trace([[0, 2, 6], [2, 0, 6], [6, 6, 0]], "ABC"), 2)
    Cut(clusters=[3, 2], height=2.0)
    """
    if not 2 <= count <= len(trace.taxa):
        raise InputError(
            f"A cut of this tree leaves 2 to {len(trace.taxa)} clusters, not {count}.", options=["cut"]
        )
    kept = len(trace.taxa) - count
    heights = [round_.height or 0.0 for round_ in trace.rounds]
    below, above = max(heights[:kept], default=0.0), min(heights[kept:])
    return Cut(trace.rounds[kept].rows, (below + above) / 2 if above > below * (1 + NOISE) else None)
