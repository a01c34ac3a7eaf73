"""UPGMA and its relatives: join the closest two clusters, then average their rows."""

import numpy as np

from cladewalk.core.clustering.methods import Linkage
from cladewalk.core.clustering.recorder import Recorder
from cladewalk.core.formulas import branch_between, node_height
from cladewalk.core.numbers import NOISE, Floats, Indices


def link(recorder: Recorder, method: Linkage) -> None:
    paper, count = recorder.node_distances.paper, len(recorder.nodes)
    sizes, heights = [1] * count, [0.0] * count
    within = _WithinGroups(recorder.node_distances.between) if method.average is None else None
    # Averages lose nothing to cancellation, but a caller's 1 − similarity may have lost this much.
    floor = 1e-15 * min(1.0, recorder.largest)

    while len(matrix := recorder.matrix) > 1:
        nearest = matrix.min(axis=1)
        limit = nearest.min() * (1 + NOISE) + floor
        pick = recorder.pick(matrix, (nearest <= limit).nonzero()[0].tolist(), limit)
        a, b = pick.slots
        node_a, node_b = recorder.nodes.item(a), recorder.nodes.item(b)

        height = paper.length(node_height(matrix.item(a, b)))
        lengths = [branch_between(height, heights[child]) for child in (node_a, node_b)]
        lengths = [length if abs(length) > height * NOISE + floor else 0.0 for length in lengths]
        node = recorder.record(pick, lengths, height)

        if within:
            row = within.join(node_a, node_b, node, recorder.nodes)
        elif method.average:
            row = method.average(matrix[a], matrix[b], sizes[node_a], sizes[node_b])
        recorder.reduce(a, b, node, paper(row))
        sizes.append(sizes[node_a] + sizes[node_b])
        heights.append(height)


class _WithinGroups:
    """Running sums of original distances, so that a mean over all pairs does not visit each pair."""

    def __init__(self, between: Floats) -> None:
        self._across = between.copy()
        self._inside = np.zeros(len(between))
        self._sizes = np.ones(len(between))

    def join(self, a: int, b: int, node: int, others: Indices) -> Floats:
        across, inside, sizes = self._across, self._inside, self._sizes
        across[node] = across[:, node] = across[a] + across[b]
        inside[node] = inside[a] + inside[b] + across[a, b]
        sizes[node] = sizes[a] + sizes[b]
        together = sizes[node] + sizes[others]
        pair_counts = together * (together - 1) / 2
        means: Floats = (inside[node] + inside[others] + across[node, others]) / pair_counts
        return means
