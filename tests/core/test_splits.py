from itertools import combinations

import dendropy
import numpy as np
import pytest
from dendropy.calculate.treecompare import symmetric_difference

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.errors import InputError
from cladewalk.core.trees.splits import compare, first_other_join, first_parting, robinson_foulds
from tests.core.samples import names, parsed, random_matrix, square


@pytest.mark.parametrize("count", [4, 5, 6, 7, 8, 13, 30])
def test_robinson_foulds_agrees_with_dendropy(count):
    rng = np.random.default_rng(count)
    distances, trees = random_matrix(rng, count), []
    for method in METHODS:
        order = rng.permutation(count)
        trees.append(build_trace(distances[order][:, order], np.array(names(count))[order], method).tree)
    for pair in combinations(trees, 2):
        namespace, rooted = dendropy.TaxonNamespace(), all(tree.rooted for tree in pair)
        expected = symmetric_difference(*(parsed(tree.newick(), rooted, namespace) for tree in pair))
        assert robinson_foulds(*pair) == expected
        assert compare(*pair).largest_possible == 2 * (count - (2 if rooted else 3))


def test_differing_groups_are_given_by_node():
    data = square("AB=2 BC=2 AC=6 AD=9 BD=9 CD=9")
    found = compare(build_trace(*data).tree, build_trace(*data, choices={1: (1, 2)}).tree)
    assert (found.only_first, found.only_second) == ({4: set("AB")}, {4: set("BC")})
    assert found.shared == {frozenset("ABC")}


def test_trees_of_other_taxa_are_refused():
    with pytest.raises(InputError, match="has B"):
        compare(build_trace(*square("AB=1")).tree, build_trace(*square("AC=1")).tree)


@pytest.mark.parametrize(
    ("cells", "other", "parting", "other_join"),
    [
        ("AB=2 AC=4 BC=4 AD=10 BD=10 CD=16", "upgma", None, None),
        ("AB=2 AC=4 BC=4 AD=10 BD=10 CD=16", "wpgma", (2, "reduce"), None),
        ("AB=2 AC=4 BC=5 AD=7 BD=8 CD=7", "nj", (1, "lengths"), None),
        ("AB=3 AC=5 BC=6 AD=6 BD=5 CD=9", "nj", (1, "pick"), 1),
        ("AB=1 AC=2 BC=8 AD=9 BD=9 CD=3", "single", (1, "reduce"), 2),
    ],
)
def test_where_another_method_parts_from_upgma(cells, other, parting, other_join):
    traces = build_trace(*square(cells)), build_trace(*square(cells), other)
    assert (first_parting(*traces), first_other_join(*traces)) == (parting, other_join)
