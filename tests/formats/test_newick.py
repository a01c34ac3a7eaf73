"""Newick, against DendroPy's reading of the same text."""

import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.formats.trees.newick import is_newick, newick_tree, newick_trees
from cladewalk.formats.trees.newick_syntax import NewickError
from tests.core.samples import branch_lengths, names, path_lengths, random_matrix


@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("seed", range(8))
def test_our_own_export_reads_back(seed, method):
    awkward = ("sea lion", "O'Brien", "a_b", "x:(1,2)", "back\\", "'", "[c]", "猫", '"q"', "7")[: seed + 3]
    built = build_trace(random_matrix(np.random.default_rng(seed), len(awkward)), awkward, method).tree
    read = newick_tree(built.newick()).of_taxa(awkward)
    assert (read.tree.newick(), read.tree.rooted) == (built.newick(), built.rooted)
    assert read.distances() == pytest.approx(path_lengths(built))


@pytest.mark.parametrize(
    "text",
    [
        "((A:1,B:2)95:3,(C:4,D:5,E:6)0.7:1e-2)root:0.0;",
        "[a comment] (\n A : 1 ,\n (B[&rate=1,2]:[&x]2., C:.5):-0.25\n);",
        "(((A:1):2,B:2):1,((C:1,D:1):2):3);",
    ],
)
def test_as_dendropy_reads_it(text):
    theirs = branch_lengths(text, True)
    assert branch_lengths(newick_tree(text).tree.newick(), True) == pytest.approx(theirs)


def test_as_people_type_it():
    read = newick_tree('(( sea lion , "harbor seal"), ((St John’s wort)))')
    assert (read.taxa, read.has_lengths) == (("sea lion", "harbor seal", "St John’s wort"), False)
    assert read.distances()[0].tolist() == [0, 2, 3]


def test_rooting():
    trees = newick_trees("((A,B),C); (A,B,C); [&U] ((A,B),(C,D)); [&R] (A,B,C);")
    assert [each.tree.rooted for each in trees] == [True, False, False, True]


@pytest.mark.parametrize(
    ("marked", "fault"),
    [
        ("^((A,B),C;", "never closed"),
        ("(A,^(B,C", "never closed"),
        ("(A,B)^),C;", "closes nothing"),
        ("(A,B)^,C;", "outside all brackets"),
        ("((A,B)^(C,D));", "comma is missing"),
        ("(A:1 ^B:2);", "comma is missing"),
        ("(A,^,B);", "name is missing"),
        ("(A^:x,B:1);", "branch length"),
        ("(A^:1e999,B:1);", "branch length"),
        ("(A:1^:2,B:1);", "already has"),
        ("(A,^'B);", "quote"),
        ("(A,B^[x);", "comment"),
        ("((A,B),^A);", "twice"),
        ("(A:0,^5,B:0,3);", "point for decimals"),
        ("(A:1,^5,B:1,5);", "point for decimals"),
        ("^A,B", "opening bracket"),
    ],
)
def test_an_error_points_at_its_character(marked, fault):
    with pytest.raises(NewickError, match=fault) as refusal:
        newick_tree(marked.replace("^", ""))
    assert refusal.value.position == marked.index("^")
    assert f"character {marked.index('^') + 1}" in str(refusal.value)


def test_any_damage_is_read_or_refused():
    rng, text = np.random.default_rng(0), "((A:1,'b c':2)9:3,[x](C:4,D:5):6);"
    refused = 0
    for _ in range(1500):
        at = rng.integers(len(text))
        try:
            newick_tree(text[:at] + rng.choice([*"(),:;'[] x", ""]) + text[at + rng.integers(3) :])
        except InputError:
            refused += 1
    assert 500 < refused < 1400


def test_limits():
    def ladder(count):
        return "(" * (count - 1) + "t0" + "".join(f",{name})" for name in names(count)[1:])

    assert newick_tree(ladder(500)).distances().max() == 500
    with pytest.raises(TooLargeError):
        newick_tree(ladder(501))


def test_tips_take_the_names_and_order_of_the_data():
    read = newick_tree("((sea_lion:1,Dog:2):3,cat:4);")
    assert read.of_taxa(["cat", "dog", "sea lion"]).distances().tolist() == [[0, 9, 8], [9, 0, 3], [8, 3, 0]]
    with pytest.raises(InputError, match="has Dog, which the data lacks"):
        read.of_taxa(["cat", "fox", "sea lion"])
    with pytest.raises(InputError, match="lacks fox"):
        read.of_taxa(["cat", "dog", "fox", "sea lion"])


def test_tables_that_start_with_a_bracket_are_not_trees():
    assert [is_newick(head) for head in ("(km),A,B", "(1) cat 0 2", "[&R] (A,B)", "( (A")] == [0, 0, 1, 1]
