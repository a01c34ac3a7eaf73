"""UPGMA and its relatives: join the closest two clusters, then average their rows."""

import numpy as np

from cladewalk.core.clustering.methods import Linkage
from cladewalk.core.clustering.recorder import Pick, Recorder, merged
from cladewalk.core.formulas import branch_between, node_height
from cladewalk.core.numbers import NOISE, Floats


def link(recorder: Recorder, method: Linkage) -> None:
    paper, count = recorder.node_distances.paper, len(recorder.matrix)
    sizes, heights = np.ones(count), np.zeros(count)
    within = _WithinGroups(recorder.matrix) if method.average is None else None
    floor = _noise_floor(recorder)

    while len(matrix := recorder.matrix) > 1:
        pick = closest_pair(recorder)
        a, b = pick.slots

        height = paper.length(node_height(matrix.item(a, b)))
        lengths = [branch_between(height, heights.item(child)) for child in (a, b)]
        lengths = [length if abs(length) > height * NOISE + floor else 0.0 for length in lengths]

        if within:
            row = within.join(a, b, sizes)
        elif method.average:
            row = method.average(matrix[a], matrix[b], sizes.item(a), sizes.item(b), sizes, matrix.item(a, b))
        recorder.join(pick, lengths, paper(row), height)
        sizes = merged(sizes, a, b, sizes.item(a) + sizes.item(b))
        heights = merged(heights, a, b, height)


def closest_pair(recorder: Recorder) -> Pick:
    nearest = recorder.matrix.min(axis=1)
    limit = nearest.item(nearest.argmin()) * (1 + NOISE) + _noise_floor(recorder)
    return recorder.pick(recorder.matrix, (nearest <= limit).nonzero()[0].tolist(), limit)


def _noise_floor(recorder: Recorder) -> float:
    """Averages lose nothing to cancellation, but a caller's 1 − similarity may have lost this much."""
    return 1e-15 * min(1.0, recorder.largest)


class _WithinGroups:
    """Running sums of original distances, so that a mean over all pairs does not visit each pair."""

    def __init__(self, distances: Floats) -> None:
        self._across = distances.copy()
        self._inside = np.zeros(len(distances))
        np.fill_diagonal(self._across, 0)

    def join(self, a: int, b: int, sizes: Floats) -> Floats:
        """Give the mean over all pairs in a, b and one other cluster together, for each slot."""
        across = self._across[a] + self._across[b]
        inside = self._inside[a] + self._inside[b] + self._across[a, b]
        together = sizes[a] + sizes[b] + sizes
        means: Floats = (inside + self._inside + across) / (together * (together - 1) / 2)
        self._across, self._inside = merged(self._across, a, b, across), merged(self._inside, a, b, inside)
        return means
