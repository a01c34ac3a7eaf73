"""Strict and majority-rule consensus, against ape."""

from itertools import combinations

import pytest

from cladewalk.core.trees.sample import Sample
from cladewalk.core.trees.splits import groups
from tests.core.samples import support_cases, tree_from


def groups_of(tree):
    return set(groups(tree).values())


@pytest.mark.parametrize("case", support_cases("consensus"))
def test_agrees_with_ape(case):
    tally = Sample.of([tree_from(newick, case["rooted"]) for newick in case["trees"]]).tally()
    for chosen, theirs in ((tally.majority, case["majority"]), (tally.strict, case["strict"])):
        assert groups_of(tally.tree(chosen)) == set(chosen) == groups_of(tree_from(theirs, case["rooted"]))
    assert not any(tally.conflict(*pair) for pair in combinations(tally.majority, 2))


def test_half_of_the_trees_is_no_majority():
    tally = Sample.of([tree_from("(((A,B),C),D);"), tree_from("(((A,C),B),D);")]).tally()
    assert tally.tree().newick(lengths=False) == "((A,B,C),D);"
    assert tally.conflict(frozenset("AB"), frozenset("AC"))


def test_a_two_way_root_counts_its_split_once():
    tally = Sample.of([tree_from("((A,B),(C,D));"), tree_from("(A,B,(C,D));", rooted=False)]).tally()
    assert tally.counts == {frozenset("AB"): 2}
