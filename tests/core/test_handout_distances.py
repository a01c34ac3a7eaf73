"""Counts, gaps as a state, Tamura–Nei and Jaccard: published values, counting by hand, and SciPy."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError
from cladewalk.examples import examples
from tests.core.samples import names


def table(*rows):
    return Characters(names(len(rows)), names(len(rows[0])), tuple(map(tuple, rows)))


@pytest.mark.parametrize(
    ("pair", "count", "tn93"),
    [(("Human", "Chimpanzee"), 78, 0.09635665), (("Gorilla", "Gibbon"), 169, 0.22909327)],
)
def test_hominoids_as_ape_has_them(pair, count, tn93):
    apes = examples()["hominoid-mtdna"].dataset
    cell = tuple(map(apes.taxa.index, pair))
    assert apes.distances("differences")[cell] == count
    assert apes.distances("tn93")[cell] == pytest.approx(tn93, abs=5e-9)


def test_a_gap_as_a_state():
    pair = Alignment("AB", ["ACGTACGTAC", "ACGT--GTAT"])
    assert pair.distances("p", "state")[0, 1] == pair.distances(None, "state")[0, 1] == 3 / 10
    with pytest.raises(InputError, match="cannot count a gap as a state"):
        pair.distances("jc69", "state")
    assert table("ab-", "a--").distances("p", "state")[0, 1] == 1 / 3


@pytest.mark.parametrize(("letters", "unknown"), [("ACGT", "N"), ("ACDEFGHIKL", "X")])
def test_gaps_as_a_state_equal_counting_site_by_site(letters, unknown):
    rows = ["".join(row) for row in np.random.default_rng(0).choice([*letters, "-", "-", unknown], (5, 80))]
    alignment = Alignment(names(5), rows)
    for i, j in combinations(range(5), 2):
        differs = [a != b for a, b in zip(rows[i], rows[j], strict=True) if unknown not in (a, b)]
        assert alignment.distances("differences", "state")[i, j] == sum(differs)
        assert alignment.distances("p", "state")[i, j] == pytest.approx(np.mean(differs))
        assert alignment.sites_compared(i, j, "state").sum() == len(differs)


@pytest.mark.parametrize(
    "words", [("0", "1"), ("No", "yes"), ("-", "+"), ("", "x"), ("0", "12"), ("absent", "present")]
)
def test_jaccard_and_counts_against_scipy(words):
    present = np.random.default_rng(1).random((7, 20)) < 0.4
    traits = table(*np.array(words)[present.astype(int)].tolist())
    assert traits.distances("jaccard") == pytest.approx(squareform(pdist(present, "jaccard")))
    if words[0] not in "-":
        assert traits.distances("differences") == pytest.approx(20 * squareform(pdist(present, "hamming")))


def test_jaccard_leaves_out_the_unknown_and_refuses_what_it_cannot_read():
    assert table("110?", "1001").distances("jaccard")[0, 1] == 1 / 2
    with pytest.raises(InputError, match="t1 has “red” for “t0”"):
        table(["1"], ["red"]).distances("jaccard")
    with pytest.raises(UndefinedDistanceError, match=r"t0–t1: nothing is present"):
        table("00", "00", "10").distances("jaccard")
