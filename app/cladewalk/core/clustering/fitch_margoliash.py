"""Fitch and Margoliash's (1967) method as it is worked by hand: UPGMA's joins, with three-point lengths.

PHYLIP's `fitch` is something else: a search for the tree with the least weighted squares.
"""

import numpy as np

from cladewalk.core.clustering.linkage import closest_pair
from cladewalk.core.clustering.recorder import Pick, Recorder, merged
from cladewalk.core.formulas import branch_between, distance_to_fork, node_height, weighted_mean
from cladewalk.core.numbers import NOISE, Floats, Rounding


def mean_to_rest(row: Floats, sizes: Floats, paper: Rounding) -> float:
    """From one cluster to the taxa of some others, given its distances to those and their sizes."""
    return float(paper(row @ sizes / sizes.sum()))


def three_point(d_kx: float, d_ky: float, d_xy: float, paper: Rounding) -> float:
    """The mean distance from k's taxa to the node where k, x and y meet."""
    return paper.length(distance_to_fork(d_kx, d_ky, d_xy))


def join_by_three_points(recorder: Recorder) -> None:
    paper, count = recorder.node_distances.paper, len(recorder.matrix)
    sizes, depths = np.ones(count), np.zeros(count)  # a depth is the mean distance from a node to its taxa

    def branches(slots: tuple[int, ...], reaches: list[float]) -> list[float]:
        lengths = (
            branch_between(reach, depths.item(slot)) for slot, reach in zip(slots, reaches, strict=True)
        )
        return [length if abs(length) > NOISE * recorder.largest / 10 else 0.0 for length in lengths]

    while len(matrix := recorder.matrix) > 3:
        pick = closest_pair(recorder)
        a, b = pick.slots
        rest = np.delete(np.arange(len(matrix)), pick.slots)
        d_ab, n_a, n_b = matrix.item(a, b), sizes.item(a), sizes.item(b)
        d_ax, d_bx = (mean_to_rest(matrix[slot, rest], sizes[rest], paper) for slot in pick.slots)
        to_a, to_b = three_point(d_ab, d_ax, d_bx, paper), three_point(d_ab, d_bx, d_ax, paper)

        row = paper(weighted_mean(matrix[a], matrix[b], n_a, n_b))
        recorder.join(pick, branches(pick.slots, [to_a, to_b]), row)
        sizes = merged(sizes, a, b, n_a + n_b)
        depths = merged(depths, a, b, paper(weighted_mean(to_a, to_b, n_a, n_b)))

    slots, d = tuple(recorder.in_row_order(range(len(matrix)))), matrix.item
    if len(slots) == 2:
        reaches = [paper.length(node_height(d(0, 1)))] * 2
    else:
        a, b, c = slots
        reaches = [
            three_point(d(k, x), d(k, y), d(x, y), paper) for k, x, y in ((a, b, c), (b, a, c), (c, a, b))
        ]
    recorder.record(Pick(slots), branches(slots, reaches))
