"""The cause that Compare states, against every choice at the ties and how the data was made."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.trees.splits import compare
from cladewalk.judging.causes import Cause, cause_of_difference
from cladewalk.procedures.registry import calculation_for
from cladewalk.steps.options import Options

TAXA = tuple("ABCDEF")


def clock_like(rng):
    distances, clusters, apart = np.zeros((6, 6)), [[tip] for tip in range(6)], 2
    while len(clusters) > 1:
        one, other = (clusters.pop(rng.integers(len(clusters))) for _ in range(2))
        apart += rng.integers(4)
        distances[np.ix_(one, other)] = distances[np.ix_(other, one)] = apart
        clusters.append(one + other)
    return distances


def uneven(rng):
    longer = rng.integers(0, 9, 6)
    return (clock_like(rng) + longer + longer[:, None]) * (1 - np.eye(6))


def noisy(rng):
    upper = np.triu(rng.integers(3, 12, (6, 6)), 1)
    return (upper + upper.T).astype(float)


def every_tree(walk, choices=None, start=1):
    trace = build_trace(walk.distances, TAXA, walk.method.name, choices=choices, paper=walk.paper)
    yield trace.tree
    for round_ in trace.rounds[start - 1 :]:
        for pair in round_.ties:
            yield from every_tree(
                walk, {**(choices or {}), round_.number: trace.choice_of(pair)}, round_.number + 1
            )


def can_agree(walks):
    return any(not compare(*trees).robinson_foulds for trees in product(*map(every_tree, walks)))


def fits_a_tree(d):
    sums = (
        sorted([d[a, b] + d[c, e], d[a, c] + d[b, e], d[a, e] + d[b, c]])
        for a, b, c, e in combinations(range(6), 4)
    )
    return all(second == largest for _, second, largest in sums)


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (clock_like, {Cause.TIE, Cause.ARITHMETIC}),
        (uneven, {Cause.CLOCK}),
        (noisy, {Cause.TIE, Cause.ROUNDING, Cause.MISFIT, Cause.ARITHMETIC}),
    ],
)
def test_the_stated_cause_is_true(make, expected):
    rng, seen = np.random.default_rng(0), set()
    for _ in range(120):
        data, paper = Matrix(TAXA, make(rng)), rng.choice([None, 0])
        methods = rng.choice([name for name in METHODS if name != "nj"]), rng.choice(["nj", "nj", "upgma"])
        walks = [calculation_for(data, Options(str(method), paper=paper)) for method in methods]
        unrounded = [calculation_for(data, replace(walk.options, paper=None)) for walk in walks]
        seen.add(cause := cause_of_difference(walks, unrounded))

        assert (cause is None) == (not compare(*(walk.trace.tree for walk in walks)).robinson_foulds)
        if cause is Cause.TIE:
            assert can_agree(walks)
        elif cause is Cause.ROUNDING:
            assert paper is not None
            assert can_agree(unrounded)
        elif cause:
            assert not can_agree(walks)
            assert not can_agree(unrounded)
        if cause in (Cause.CLOCK, Cause.MISFIT):
            assert make is not clock_like
            assert fits_a_tree(unrounded[0].distances) == (cause is Cause.CLOCK)
    assert seen >= expected


def test_ties_that_were_not_all_tried_are_not_ruled_out():
    data = Matrix(TAXA, noisy(np.random.default_rng(1)) // 4 + 1 - np.eye(6))
    walks = [calculation_for(data, Options(method)) for method in ("single", "nj")]
    assert cause_of_difference(walks, walks, max_work=1) is Cause.UNTRIED_TIES
