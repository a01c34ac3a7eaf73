from collections import Counter
from itertools import combinations
from math import log

import numpy as np
import pytest
from scipy.linalg import logm

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.distances import sites
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError, TooLargeError
from tests.core.samples import names


def aligned(*sequences, molecule=None):
    return Alignment(tuple("ABCDEFGH"[: len(sequences)]), sequences, molecule)


def related(seed, letters, missing, count=5, length=150):
    rng = np.random.default_rng(seed)
    rows = np.tile(rng.choice(list(letters), length), (count, 1))
    for pool, share in ((letters, 0.2), (missing, 0.05)):
        rows = np.where(rng.random(rows.shape) < share, rng.choice(list(pool), rows.shape), rows)
    return ["".join(row) for row in rows]


@pytest.mark.parametrize("gaps", ["pairwise", "complete"])
@pytest.mark.parametrize(("letters", "missing"), [("ACGT", "-?NRY"), ("ACDEFGHIKLMNPQRSTVWYUO", "-?XBZ*")])
def test_counts_equal_counting_site_by_site(monkeypatch, letters, missing, gaps):
    monkeypatch.setattr(sites, "BLOCK_CELLS", 200)
    sequences = related(0, letters, missing)
    alignment = aligned(*sequences)
    columns = [c for c in zip(*sequences, strict=True) if gaps == "pairwise" or set(c) <= set(letters)]
    for i, j in combinations(range(5), 2):
        seen = Counter(c[i] + c[j] for c in columns if c[i] in letters and c[j] in letters)
        differences = sum(count for (x, y), count in seen.items() if x != y)
        transitions = seen["AG"] + seen["GA"] + seen["CT"] + seen["TC"]
        kinds = [transitions, differences - transitions] if letters == "ACGT" else [0, 0]
        assert [count[j, i] for count in alignment.counts(gaps)] == [seen.total(), differences, *kinds]
        assert alignment.table(i, j, gaps).tolist() == [[seen[x + y] for y in letters] for x in letters]


@pytest.mark.parametrize("gaps", ["pairwise", "complete"])
@pytest.mark.parametrize("letters", ["ACGT", "AAAACGGT", "ACT", "AG"])
def test_gtr_equals_the_matrix_logarithm(letters, gaps):
    alignment = aligned(*related(1, letters, "-N"))
    for i, j in combinations(range(5), 2):
        table = alignment.table(i, j, gaps)
        f = (table + table.T) / (2 * table.sum())
        f = f[f.any(axis=0)][:, f.any(axis=0)]
        pi = np.diag(f.sum(axis=1))
        expected = -np.trace(pi @ logm(np.linalg.inv(pi) @ f))
        assert alignment.distances("gtr", gaps)[j, i] == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("model", ["p", "jc69", "k2p", "gtr"])
def test_the_same_sequence_is_at_exactly_zero(model):
    assert {str(value) for value in aligned("ACGTTGA", "acguuga").distances(model).flat} == {"0.0"}


@pytest.mark.parametrize(
    ("sequences", "model", "gaps", "expected"),
    [
        (["AAAACCCC", "GGGGCCCC"], None, "pairwise", 0.823959),
        (["ACGTACGTAC", "ACGT--GTAT"], "p", "pairwise", 1 / 8),
        (["ACGTACGTAC", "ACGTACGTGT", "ACGTACGT--"], "p", "pairwise", 0.2),
        (["ACGTACGTAC", "ACGTACGTGT", "ACGTACGT--"], "p", "complete", 0),
        (["MKLV", "MKEW"], None, "pairwise", log(2)),
    ],
)
def test_small_alignments_that_other_tools_get_wrong(sequences, model, gaps, expected):
    assert aligned(*sequences).distances(model, gaps)[0, 1] == pytest.approx(expected, abs=5e-7)


def test_saturation_names_the_pair_and_what_would_work():
    alignment = aligned("AAAACCCC", "GGGGCCCC", "AAGGCCCC")
    with pytest.raises(UndefinedDistanceError, match=r"A–B: .*saturated.*jc69") as caught:
        alignment.distances("k2p")
    assert caught.value.pairs == ((0, 1),)
    assert caught.value.remedies == (("p", "pairwise"), ("jc69", "pairwise"))
    assert np.argwhere(np.isnan(alignment.distances_or_nan("k2p"))).tolist() == [[0, 1], [1, 0]]


def test_the_limit_is_found_exactly_despite_binary_rounding():
    for length in range(1, 31):
        changes = [(p, q) for p in range(length + 1) for q in range(length + 1 - p)]
        sequences = ["A" * length] + [("G" * p + "C" * q).ljust(length, "A") for p, q in changes]
        alignment = Alignment(names(len(sequences)), sequences)
        jc69, k2p = (np.isnan(alignment.distances_or_nan(model)[0, 1:]).tolist() for model in ("jc69", "k2p"))
        assert jc69 == [4 * (p + q) >= 3 * length for p, q in changes]
        assert k2p == [max(2 * p + q, 2 * q) >= length for p, q in changes]


@pytest.mark.parametrize(
    ("sequences", "model"), [(["AAAACCCCGGGGTTTT", "ACGT" * 4], "gtr"), (["MKL", "EWF"], "poisson")]
)
def test_other_models_are_undefined_at_their_limit(sequences, model):
    with pytest.raises(UndefinedDistanceError, match="saturated"):
        aligned(*sequences).distances(model)


@pytest.mark.parametrize("model", ["p", "jc69", "k2p", "gtr"])
def test_no_shared_site(model):
    with pytest.raises(UndefinedDistanceError, match="A–B: no site is known in both") as caught:
        aligned("AC--", "--GT", "ACGT").distances(model)
    assert caught.value.remedies == ()
    with pytest.raises(UndefinedDistanceError, match="with pairwise deletion") as caught:
        aligned("AC-", "-CG", "A-G").distances(model, "complete")
    assert (model, "pairwise") in caught.value.remedies


@pytest.mark.parametrize(
    ("sequence", "molecule"),
    [
        ("acgu", "dna"),
        ("ACGTRYKMAC", "dna"),
        ("ANNNNNNNN-", "dna"),
        ("MKVW", "protein"),
        ("GAGAGSGAGE", "protein"),
    ],
)
def test_the_molecule_is_recognized(sequence, molecule):
    assert aligned(sequence, sequence).molecule == molecule


def test_a_stated_molecule_wins():
    assert aligned("ACGN", "acgt", molecule="protein").distances("p")[0, 1] == 0.25


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: aligned("ACGTACGTAC", "ACGTACGT"), r"10 letters, but B has 8\. Align"),
        (lambda: aligned("ACGTACGTAC", "ACGTECGTAC"), "B has “E” at site 5, which is not a DNA"),
        (lambda: aligned("ACGT", "AC1T"), "“1” at site 3"),
        (lambda: aligned("ACGT", "A..T"), "“.” at site 2"),
        (lambda: aligned("MKLV", "mkß名"), "“ß” at site 3"),
        (lambda: aligned("", ""), "no sites"),
        (lambda: Alignment("ABC", ["A", "A"]), "3 taxa"),
        (lambda: aligned("MKLV", "MKEW").distances("jc69"), "for DNA, and these sequences are protein"),
        (lambda: aligned("ACGT", "ACGT").distances("poisson"), "for protein"),
        (lambda: aligned("ACGT", "ACGT").distances("f81"), "no model “f81”"),
        (lambda: aligned("ACGT", "ACGT").distances(gaps="partial"), "pairwise, complete"),
    ],
)
def test_refusals(action, message):
    with pytest.raises(InputError, match=message):
        action()


def test_the_limit_on_sites():
    assert aligned("A" * 100_000, "A" * 99_999 + "C").distances("p")[0, 1] == 1e-5
    with pytest.raises(TooLargeError, match="100,001"):
        aligned("A" * 100_001, "A" * 100_001)
