"""Neighbor-joining: join the pair that is close to each other and far from the rest."""

import numpy as np

from cladewalk.core.clustering.methods import Criterion
from cladewalk.core.clustering.recorder import Pick, Recorder
from cladewalk.core.formulas import (
    distance_to_fork,
    first_branch,
    node_height,
    q_value,
    second_branch,
)
from cladewalk.core.numbers import NOISE, Floats


def join_neighbors(recorder: Recorder, criterion: Criterion) -> None:
    paper = recorder.node_distances.paper
    # Differences cancel here, so noise grows with the largest distance rather than with the result.
    noise = NOISE * recorder.largest

    def length(value: float) -> float:
        return paper.length(value) if abs(value) > noise / 10 else 0.0

    while (size := len(matrix := recorder.matrix)) > 3:
        totals = recorder.node_distances.divergence(recorder.row_totals())
        scores = recorder.node_distances.scores(criterion, matrix, totals)
        pick = _pick_lowest(recorder, scores, noise * (size - 2 if criterion is q_value else 1))

        a, b = pick.slots
        d_ab = matrix.item(a, b)
        x = length(first_branch(d_ab, totals.share.item(a), totals.share.item(b)))
        y = length(second_branch(d_ab, x))
        recorder.join(pick, (x, y), paper(distance_to_fork(matrix[a], matrix[b], d_ab)))

    slots = recorder.in_row_order(range(size))
    if size == 2:
        lengths = [length(node_height(matrix.item(0, 1)))] * 2
    else:
        a, b, c = slots
        turns = ((a, b, c), (b, a, c), (c, a, b))
        lengths = [length(distance_to_fork(matrix[k, x], matrix[k, y], matrix[x, y])) for k, x, y in turns]
    recorder.record(Pick(tuple(slots)), lengths)


def _pick_lowest(recorder: Recorder, scores: Floats, tolerance: float) -> Pick:
    lowest = int(scores.argmin())
    limit = scores.item(lowest) + tolerance
    tied = scores <= limit
    # Counting is far quicker than going row by row, and mostly finds one pair, in its two cells.
    if np.count_nonzero(tied) <= 2:
        return recorder.pick(scores, list(divmod(lowest, len(scores))), limit)
    return recorder.pick(scores, np.flatnonzero(tied.any(axis=0)).tolist(), limit)
