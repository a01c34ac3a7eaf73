"""Each promise is checked in whole numbers or exact fractions, with none of the app's own tree building."""

import hashlib
import math
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

from cladewalk import InputError
from cladewalk.core.clustering.methods import METHODS
from cladewalk.generator import SHAPES, generate
from tests.core.exact import HAIR, State, root
from tests.core.samples import as_splits

SIZES = range(4, 13)
SEEDS = 8  # for each size and method, no two problems with one seed
every_method = pytest.mark.parametrize("method", METHODS)


def problems(shape, method):
    for size in SIZES:
        first = 1000 * size + 100 * list(METHODS).index(method)
        for seed in range(first, first + SEEDS):
            problem = generate(size, shape, seed, method)
            assert problem.taxa == tuple("ABCDEFGHIJKL"[:size])
            yield problem


def matrices(shape, method):
    for problem in problems(shape, method):
        rows = problem.distances().tolist()
        assert all(rows[i][j] in range(1, 100) for i, j in permutations(range(len(rows)), 2))
        rows = [[int(value) for value in row] for row in rows]
        assert all(rows[i][j] <= rows[i][k] + rows[k][j] for i, j, k in permutations(range(len(rows)), 3))
        yield rows


def fits_a_clock(rows):
    triples = (sorted([rows[i][j], rows[i][k], rows[j][k]]) for i, j, k in combinations(range(len(rows)), 3))
    return all(middle == largest for _, middle, largest in triples)


def pair_sums(rows, a, b, c, d):
    return [rows[a][b] + rows[c][d], rows[a][c] + rows[b][d], rows[a][d] + rows[b][c]]


def fits_a_tree(rows):
    sums = (sorted(pair_sums(rows, *quartet)) for quartet in combinations(range(len(rows)), 4))
    return all(middle == largest for _, middle, largest in sums)


def is_a_true_split(rows, group):
    rest = set(range(len(rows))) - set(group)
    sums = (
        pair_sums(rows, *ours, *theirs)
        for ours, theirs in product(combinations(group, 2), combinations(rest, 2))
    )
    return all(within < min(across) for within, *across in sums)


def new_entry(method, rows, table, a, b, k):
    ak, bk = table[a][k], table[b][k]
    match method:
        case "upgma":
            return Fraction(sum(rows[i][j] for i in a + b for j in k)) / (len(a + b) * len(k))
        case "within":
            return Fraction(sum(rows[i][j] for i, j in combinations(a + b + k, 2))) / math.comb(
                len(a + b + k), 2
            )
        case "ward":
            return root(
                (len(a + k) * ak**2 + len(b + k) * bk**2 - len(k) * table[a][b] ** 2) / len(a + b + k)
            )
        case "nj" | "nj-half-sum":
            return (ak + bk - table[a][b]) / 2
    return {"wpgma": (ak + bk) / 2, "single": min(ak, bk), "complete": max(ak, bk)}[method]


def three_point_paths(state, tolerance, shortest=math.inf):
    if not state.has_choice:
        yield as_splits(state.heights, range(len(state.original))), min(shortest, *state.last_lengths())
        return
    least = state.d[state.tied()[0]]
    for pair in (pair for pair in combinations(state.rows, 2) if state.d[pair] <= least + tolerance):
        yield from three_point_paths(
            state.join(*pair), tolerance, min(shortest, *state.branch_lengths(*pair))
        )


def outcomes(rows, method, tolerance=0):
    """Follow every tie. For each path, give the groups made and the shortest branch."""
    if method == "fitch-margoliash":
        return list(three_point_paths(State.start(rows, method), tolerance))
    neighbors, everyone = method.startswith("nj"), frozenset(range(len(rows)))

    def paths(table, heights, groups, shortest):
        size = len(table)
        if neighbors and size == 3:
            last = [(table[a][b] + table[a][c] - table[b][c]) / 2 for a, b, c in permutations(table)]
            yield (
                frozenset(group if 0 in group else everyone - group for group in groups),
                min(shortest, *last),
            )
            return
        if size == 1:
            yield frozenset(groups), shortest
            return
        r = {a: sum(row.values()) if neighbors else Fraction(0) for a, row in table.items()}
        divisor = size - 2 if method == "nj" else 2
        scores = {(a, b): table[a][b] - (r[a] + r[b]) / divisor for a, b in combinations(table, 2)}
        limit = min(scores.values()) + tolerance + HAIR
        for a, b in (pair for pair, score in scores.items() if score <= limit):
            half = table[a][b] / 2
            branch = half - (abs(r[a] - r[b]) / (2 * size - 4) if neighbors else max(heights[a], heights[b]))
            new = {k: new_entry(method, rows, table, a, b, k) for k in table if k not in (a, b)}
            reduced = {k: {j: table[k][j] for j in new} | {a + b: new[k]} for k in new} | {
                a + b: new | {a + b: 0}
            }
            yield from paths(
                reduced, heights | {a + b: half}, [*groups, frozenset(a + b)], min(shortest, branch)
            )

    start = {(i,): {(j,): Fraction(value) for j, value in enumerate(row)} for i, row in enumerate(rows)}
    return list(paths(start, dict.fromkeys(start, 0), [], math.inf))


def only_tree(rows, method, tolerance=0):
    found = outcomes(rows, method, tolerance)
    assert all(shortest > tolerance for _, shortest in found)
    [groups] = {groups for groups, _ in found}
    return groups


@every_method
def test_clock(method):
    for rows in matrices("clock", method):
        assert fits_a_clock(rows)
        only_tree(rows, method)


@every_method
def test_additive(method):
    for rows in matrices("additive", method):
        assert fits_a_tree(rows)
        assert not fits_a_clock(rows)
        only_tree(rows, method)


@every_method
def test_noisy(method):
    for rows in matrices("noisy", method):
        assert not fits_a_tree(rows)
        only_tree(rows, method)


def test_noisy_tells_the_weighted_from_the_plain_mean():
    def mean(rows, ours, theirs):
        return Fraction(sum(rows[i][j] for i in ours for j in theirs), len(ours) * len(theirs))

    for size, seed in product(range(5, 13), range(25)):
        rows = generate(size, "noisy", seed).distances().astype(int).tolist()
        clusters, gaps = [(tip,) for tip in range(size)], []
        while len(clusters) > 2:
            a, b = min(combinations(clusters, 2), key=lambda pair: mean(rows, *pair))
            clusters = [k for k in clusters if k not in (a, b)]
            gaps += [abs(mean(rows, a + b, k) - (mean(rows, a, k) + mean(rows, b, k)) / 2) for k in clusters]
            clusters.append(a + b)
        assert max(gaps) > 0.04


@every_method
def test_upgma_fails(method):
    for rows in matrices("upgma-fails", method):
        assert fits_a_tree(rows)
        only_tree(rows, "upgma" if method == "fitch-margoliash" else method)  # it makes UPGMA's joins
        for groups, _ in outcomes(rows, "upgma"):
            assert not all(is_a_true_split(rows, group) for group in groups)


@every_method
def test_tie(method):
    for rows in matrices("tie", method):
        found = outcomes(rows, method)
        assert len({groups for groups, _ in found}) == 2
        assert all(shortest >= 0 for _, shortest in found)


def changes(first, second):
    """The shares of transitions and of transversions."""
    sites = [{x, y} for x, y in zip(first, second, strict=True) if "-" not in (x, y)]
    transitions = sum(site in ({"A", "G"}, {"C", "T"}) for site in sites)
    return transitions / len(sites), (sum(len(site) == 2 for site in sites) - transitions) / len(sites)


@every_method
def test_dna(method):
    for problem in problems("dna", method):
        letters = "".join(problem.sequences)
        assert set(letters) <= set("ACGT-")
        assert letters.count("-") in (1, 2)
        assert 20 <= problem.length <= 5 * len(problem.taxa)
        shares = [[changes(first, second) for second in problem.sequences] for first in problem.sequences]
        assert any(p for row in shares for p, _ in row)
        assert any(q for row in shares for _, q in row)
        jc69 = [[-0.75 * math.log(1 - 4 * (p + q) / 3) for p, q in row] for row in shares]
        k2p = [[-math.log(1 - 2 * p - q) / 2 - math.log(1 - 2 * q) / 4 for p, q in row] for row in shares]
        only_tree(jc69, method, tolerance=1e-13)
        only_tree(k2p, method, tolerance=1e-13)


@every_method
def test_presences(method):
    for problem in problems("presences", method):
        had = [{column for column, state in enumerate(row) if state == "1"} for row in problem.states]
        only_tree([[1 - Fraction(len(a & b), len(a | b)) for b in had] for a in had], method)


@every_method
def test_tree(method):
    for rows in matrices("tree", method):
        assert fits_a_tree(rows)
        only_tree(rows, method)


def as_text(problem):
    if problem.kind == "alignment":
        return " ".join(problem.sequences)
    return " ".join(f"{value:g}" for value in problem.distances().flat)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_class_gets_different_problems_even_with_four_taxa(shape):
    assert len({as_text(generate(4, shape, seed)) for seed in range(100)}) > 85


# Never change these: links, exercises and printed worksheets name their problems by seed.
PINNED_METHODS = ("upgma", "wpgma", "nj", "single", "complete", "within", "nj-half-sum")
PINNED = {
    "clock": "cdf7c10cf3e78e84",
    "additive": "1ade0ae979f4432a",
    "noisy": "7a6b1708e20a4781",
    "upgma-fails": "4f0df551784b70ed",
    "tie": "15ffba261910b4cf",
    "dna": "5d671db6d49e0cc8",
    "unknown": "271da4152de6162c",
    "homoplasy": "e867f47010d82363",
    "presences": "e4afc46c5da1e373",
    "tree": "aa27d9b33476434c",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_seed_gives_the_same_problem_in_every_release(shape):
    cases = product(SIZES, PINNED_METHODS, (0, 1, 2, 2**64))
    text = "\n".join(as_text(generate(size, shape, seed, method)) for size, method, seed in cases)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == PINNED[shape]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((3, "clock", 1), "4 to 12 taxa, not 3"),
        ((13, "dna", 1), "4 to 12 taxa, not 13"),
        ((5, "round", 1), "no shape “round”. Choose from clock"),
        ((5, "clock", 1, "median"), "method cannot be “median”. Use one of upgma"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        generate(*arguments)
