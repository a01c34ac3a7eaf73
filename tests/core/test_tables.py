"""Character tables and matrices, on their way to distances."""

from fractions import Fraction
from itertools import combinations
from math import log

import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.core.numbers import Rounding
from tests.core.exact import State
from tests.core.samples import names


def table(*rows):
    return Characters(names(len(rows)), names(len(rows[0])), rows)


def pair(value, **options):
    return Matrix(("A", "B"), np.array([[0, value], [value, 0]]), **options)


def test_states_are_numbered_as_they_appear():
    coded = table(("Yes", "?", "2"), ("no", "warm", "-"), (" YES", "cold", ""), ("maybe", "Warm", "0"))
    assert coded.codes.tolist() == [[0, -1, 0], [1, 0, -1], [0, 1, -1], [2, 0, 1]]


def test_matches_equal_counting_one_by_one():
    rows = np.random.default_rng(0).choice(["a", "A", "b", "c", "?"], (6, 40)).tolist()
    characters = table(*rows)
    for i, j in combinations(range(6), 2):
        same = [x.lower() == y.lower() for x, y in zip(rows[i], rows[j], strict=True) if "?" not in (x, y)]
        assert (characters.matches[i, j], characters.compared[i, j]) == (sum(same), len(same))
        assert characters.distances()[j, i] == pytest.approx(same.count(False) / len(same))


def test_a_pair_with_nothing_to_compare_is_named():
    with pytest.raises(UndefinedDistanceError, match="t0–t1: no character") as caught:
        table("a?", "?b", "ab").distances()
    assert caught.value.pairs == ((0, 1),)


@pytest.mark.parametrize(
    ("value", "scale", "distance"), [(0.8, None, 0.2), (80, None, 0.2), (8, 10, 0.2), (1, None, 0)]
)
def test_similarities_become_distances(value, scale, distance):
    distances = pair(value, kind="similarity", scale=scale).distances()
    np.testing.assert_allclose(distances, [[0, distance], [distance, 0]])


def test_a_model_takes_a_matrix_as_raw_proportions():
    assert pair(0.5).distances("jc69")[0, 1] == pytest.approx(0.75 * log(3))
    assert pair(0.5).distances("poisson")[0, 1] == pytest.approx(log(2))
    assert pair(7).distances("p")[0, 1] == 7


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: table("ab", "a"), "t1 has 1 states, but there are 2"),
        (lambda: table("", ""), "no characters"),
        (lambda: table("ab", "ab").distances("jc69"), "table of characters"),
        (lambda: table("ab", "a?").distances(gaps="complete"), "pair by pair"),
        (lambda: table("ab", "ab").distances(gaps="none"), "pairwise, complete"),
        (lambda: pair(0.75).distances("jc69"), r"undefined for A–B.*use the model Raw proportion \(p\)"),
        (lambda: pair(7).distances("jc69"), "row A, column B holds 7"),
        (lambda: pair(0.5).distances("k2p"), "needs the sequences"),
        (lambda: pair(0.5).distances("f81"), "no model “f81”"),
        (lambda: pair(0.5).distances(gaps="none"), "pairwise, complete"),
        (lambda: pair(0.5, kind="similarity").distances("jc69"), "these are similarities"),
        (lambda: pair(11, kind="similarity", scale=10), "can exceed 10"),
    ],
)
def test_refusals(action, message):
    with pytest.raises(InputError, match=message):
        action()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("decimals", [None, 3])
def test_ties_survive_among_nearly_identical_taxa(method, decimals):
    rng = np.random.default_rng(1)
    for _ in range(30):
        upper = np.triu(rng.integers(1, 6, (7, 7)), 1)
        steps = upper + upper.T
        percent = Matrix(names(7), (100_000 - steps) / 1000 * (steps > 0), "similarity")
        ours = build_trace(percent.distances(), names(7), method, paper=Rounding(decimals, 100)).rounds
        exact = (steps * Fraction(1, 100_000)).tolist()
        state = State.start(exact, method, decimals=decimals, similarity=100)
        for round_ in ours[:4]:
            assert round_.tie_count == len(state.tied()) - 1
            state = state.join(*state.tied()[0])
