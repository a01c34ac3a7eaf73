"""Varied data keeps its tree, by SciPy's and DendroPy's account."""

import io
from itertools import combinations

import dendropy
import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from cladewalk.core.errors import InputError
from cladewalk.exercises.drawing import checked_order, draw
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.sources import example_data
from cladewalk.formats.packed import unpack
from cladewalk.formats.reader import read_text
from tests.classroom import UNEVEN

ADDITIVE = "\ta\tb\tc\td\na\t0\t13\t21\t22\nb\t13\t0\t12\t13\nc\t21\t12\t0\t13\nd\t22\t13\t13\t0\n"
CLOCK = "\ta\tb\tc\td\na\t0\t4\t10\t10\nb\t4\t0\t10\t10\nc\t10\t10\t0\t8\nd\t10\t10\t8\t0\n"
PERCENT = ",a,b,c,d\na,100,60,55,80\nb,60,100,90,50\nc,55,90,100,45\nd,80,50,45,100\n"


def varied(source, *methods, count=8):
    parts = [{"data": "own", "method": method, "level": "pairs"} for method in methods]
    exercise = Exercise.read({"parts": parts, "data": {"own": source | {"vary": True}}})
    checked_order(exercise)
    return [unpack(draw(exercise, f"student {number}")[0].problem.packed) for number in range(count)]


def upgma_joins(dataset):
    return linkage(squareform(dataset.distances()), "average")[:, :2].tolist()


def nj_splits(dataset):
    names = [f"t{number}" for number in range(len(dataset.taxa))]
    rows = [
        ["", *names],
        *([name, *map(str, row)] for name, row in zip(names, dataset.distances(), strict=True)),
    ]
    tree = dendropy.PhylogeneticDistanceMatrix.from_csv(io.StringIO("\n".join(map(",".join, rows)))).nj_tree()
    sides = ({leaf.taxon.label for leaf in node.leaf_iter()} for node in tree)
    return {frozenset(side if "t0" in side else set(names) - side) for side in sides}


@pytest.mark.parametrize("name", ["bacteria-5s", "carnivores", "hominoid-mtdna"])
def test_students_get_other_numbers_with_the_same_names_and_both_trees(name):
    original, copies = example_data(name), varied({"example": name}, "upgma", "nj")
    for copy in copies:
        assert (copy.taxa, upgma_joins(copy), nj_splits(copy)) == (
            original.taxa,
            upgma_joins(original),
            nj_splits(original),
        )
        assert "not real measurements" in copy.reading.notes[0]
    tables = [squareform(each.distances()) for each in (original, *copies)]
    assert np.mean([one == other for one, other in combinations(tables, 2)]) < 0.2


def largest_two_are_equal(values):
    return sorted(values)[-1] == sorted(values)[-2]


def test_what_fits_a_tree_or_a_clock_still_does_in_whole_numbers():
    for d in (copy.distances() for copy in varied({"text": ADDITIVE}, "nj")):
        assert largest_two_are_equal([d[0, 1] + d[2, 3], d[0, 2] + d[1, 3], d[0, 3] + d[1, 2]])
        assert (d == d.round()).all()
    for d in (copy.distances() for copy in varied({"text": CLOCK}, "upgma")):
        assert all(
            largest_two_are_equal([d[i, j], d[i, k], d[j, k]]) for i, j, k in combinations(range(4), 3)
        )


def test_a_small_matrix_has_enough_versions_for_a_class():
    copies = varied({"text": UNEVEN}, "upgma", count=30)
    assert len({copy.values.tobytes() for copy in copies}) > 24


def test_similarities_keep_their_scale():
    for copy in varied({"text": PERCENT}, "upgma"):
        assert (copy.kind, copy.self_similarity) == ("similarity", 100)
        assert upgma_joins(copy) == upgma_joins(read_text(PERCENT))


@pytest.mark.parametrize("name", ["six-taxa", "broken-clock", "saitou-nei"])
def test_data_with_ties_keeps_them(name):
    def tied_cells(dataset):
        cells = squareform(dataset.distances()).round(9)
        return (cells[:, None] == cells.min()).tolist()

    copies = varied({"example": name}, "upgma", "nj", count=4)
    assert all(tied_cells(copy) == tied_cells(example_data(name)) for copy in copies)
    assert len({copy.values.tobytes() for copy in copies}) == 4


def test_the_most_parsimonious_tree_stays_the_best():
    source = {"example": "hominoid-mtdna", "vary": True}
    exercise = Exercise.read({"parts": [{"data": "a", "analysis": "parsimony"}], "data": {"a": source}})
    for key in "abcd":
        sites = list(zip(*unpack(draw(exercise, key)[0].problem.packed).sequences, strict=True))
        # Human, Chimpanzee and Gorilla come first. With the other two set apart, three trees are left.
        costs = [
            sum(fitch(((site[a], site[b]), site[c]), site[3:]) for site in sites)
            for a, b, c in ((1, 2, 0), (0, 1, 2), (0, 2, 1))
        ]
        assert costs[0] == min(costs)


def fitch(*halves):
    def up(node):
        if isinstance(node, str):
            return {node}, 0
        (left, one), (right, other) = map(up, node)
        return left & right or left | right, one + other + (not left & right)

    return up(halves)[1]


def test_measurements_keep_their_dendrogram():
    points = "point,x,y\nP,3,2\nQ,3,5\nR,5,3\nS,6,4\nT,6,8\n"
    copies = varied({"text": points, "kind": "measurements"}, "upgma")
    assert len({copy.values.tobytes() for copy in copies}) == len(copies)
    assert all(upgma_joins(copy) == upgma_joins(read_text(points, "measurements")) for copy in copies)


def test_data_that_cannot_be_varied_is_refused():
    traits = "taxon,wings,fur\na,yes,no\nb,yes,yes\nc,no,yes\n"
    with pytest.raises(InputError, match="too few other versions"):
        varied({"text": traits, "kind": "characters"}, "upgma")
    long = "".join(f">t{n}\n{'A' * (20_000 - n * n) + 'C' * n * n}\n" for n in range(4))
    with pytest.raises(InputError, match="up to 50,000 letters"):
        varied({"text": long}, "upgma")
