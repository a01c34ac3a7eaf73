"""Fitch, Sankoff and the ranking, against published values, phangorn, DendroPy and trying every ancestor."""

from itertools import product

import dendropy
import numpy as np
import pytest
from dendropy.calculate.treescore import parsimony_score

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.models import GAPS
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.parsimony.fitch import fitch_scores, fitch_site
from cladewalk.core.parsimony.ranking import rank_by_parsimony
from cladewalk.core.parsimony.sankoff import Costs, sankoff_scores, sankoff_site
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.splits import splits
from cladewalk.examples import examples
from tests.core.samples import names, parsed, random_traits, related_sequences, support_cases, tree_from

TRANSVERSIONS_DEARER = [2.5, 1, 2.5, 2.5, 1, 2.5]


def random_tree(rng, count, most_children=2):
    tops = list(rng.permutation(names(count)))
    while len(tops) > 1:
        size = min(len(tops), rng.integers(2, most_children + 1))
        tops.append(f"({','.join(tops.pop(rng.integers(len(tops))) for _ in range(size))})")
    return f"{tops[0]};"


def test_rosalind_ba7f():
    tips = ["CAAATCCC", "ATTGCGAC", "CTGCGCTG", "ATGGACGA"]
    tree = tree_from("(({},{}),({},{}));".format(*tips))
    assert fitch_scores(tree, StateTable.of(Alignment(tips, tips))).sum() == 16


@pytest.mark.parametrize(
    ("costs", "best"),
    [
        (None, {"Chimpanzee Gorilla": 354, "Chimpanzee Human": 356, "Gorilla Human": 357}),
        (
            TRANSVERSIONS_DEARER,
            {"Chimpanzee Human": 465.5, "Chimpanzee Gorilla": 468, "Gorilla Human": 469.5},
        ),
    ],
)
def test_the_best_hominoid_trees(costs, best):
    table = StateTable.of(examples()["hominoid-mtdna"].dataset)
    ranking = rank_by_parsimony(table, costs and Costs.of(table, costs))
    assert len(ranking.scores) == 15
    for place, (pair, score) in enumerate(best.items()):
        assert ranking.scores[place] == score
        expected = {frozenset(pair.split()), frozenset({"Orangutan", "Gibbon"})}
        assert set(splits(ranking.tree(place)).values()) == expected


@pytest.mark.parametrize("case", support_cases("parsimony"))
def test_agrees_with_phangorn(case):
    table = StateTable.of(Alignment(case["taxa"], case["sequences"]))
    costs = Costs.of(table, case["costs"])
    for newick, fitch, sankoff in zip(case["trees"], case["fitch"], case["sankoff"], strict=True):
        assert fitch_scores(tree_from(newick), table).tolist() == fitch
        assert sankoff_scores(tree_from(newick), costs).tolist() == sankoff
    if case["all_fitch"]:
        assert rank_by_parsimony(table).scores.tolist() == case["all_fitch"]
        assert rank_by_parsimony(table, costs).scores.tolist() == case["all_sankoff"]


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_dendropy(seed):
    rng = np.random.default_rng(seed)
    data, newick = related_sequences(rng, 14, 60, gaps=0.05), random_tree(rng, 14)
    theirs, by_site = parsed(newick), []
    sequences = dict(zip(data.taxa, data.sequences, strict=True))
    matrix = dendropy.DnaCharacterMatrix.from_dict(sequences, taxon_namespace=theirs.taxon_namespace)
    parsimony_score(theirs, matrix, gaps_as_missing=True, score_by_character_list=by_site)
    assert fitch_scores(tree_from(newick), StateTable.of(data)).tolist() == by_site


@pytest.mark.parametrize("seed", range(12))
def test_no_ancestors_do_better_and_those_shown_do_as_well(seed):
    rng = np.random.default_rng(seed)
    table = StateTable.of(random_traits(rng, 6, 6) if seed % 2 else related_sequences(rng, 5, 5, 0.7, 0.15))
    tree = tree_from(random_tree(rng, len(table.taxa), 4))
    costs = Costs.of(table, rng.integers(1, 9, 6)[: {4: 6, 3: 3}[4 - seed % 2]].tolist())
    for site, column in enumerate(table.codes[table.rows_of(tree)].T):
        every = range(len(table.states_at(site)))
        allowed = [[code] if code >= 0 else every for code in column]
        allowed += [every] * (len(tree.children) - len(allowed))
        fitch, sankoff = fitch_site(tree, table, site), sankoff_site(tree, costs, site)
        for changes, states, score in [
            (1 - np.eye(len(every)), fitch.states, fitch_scores(tree, table)[site]),
            (sankoff.changes, sankoff.states, sankoff_scores(tree, costs)[site]),
        ]:
            ways = np.array([states, *product(*allowed)])
            shown, *others = sum(changes[ways[:, up], ways[:, down]] for down, up in tree.parents.items())
            assert shown == score == min(others)
            assert all(state in own for state, own in zip(states, allowed, strict=True))
        assert sum(fitch.changes) == fitch_scores(tree, table)[site]


@pytest.mark.parametrize("count", range(2, 9))
def test_the_batch_scores_each_tree_as_it_is_scored_alone(count):
    rng = np.random.default_rng(count)
    for data in (related_sequences(rng, count, 150, 0.5, 0.05), random_traits(rng, count, 30)):
        table = StateTable.of(data)
        costs = Costs.of(table, [2, 3, 2.5, 4, 2, 3][: 6 if data.kind == "alignment" else 3])
        plain, costed = rank_by_parsimony(table), rank_by_parsimony(table, costs)
        for place in rng.integers(len(plain.scores), size=8):
            assert plain.scores[place] == fitch_scores(plain.tree(place), table).sum()
            assert costed.scores[place] == sankoff_scores(costed.tree(place), costs).sum()
            assert plain.place_of(plain.tree(place)) == place


def test_exactly_the_informative_sites_tell_trees_apart():
    for column in product("ACG-", repeat=5):
        if column <= column[::-1] and column[0] == "A":
            table = StateTable.of(Alignment(names(5), column))
            assert (np.ptp(rank_by_parsimony(table).scores) > 0) == table.informative[0]


def test_a_gap_is_missing_unless_it_is_made_a_state():
    tree = tree_from("((t0,t1),(t2,t3));")
    for data in (Alignment(names(4), "A-A-"), Characters(names(4), ("legs",), (("4",), ("-",)) * 2)):
        scores = [fitch_scores(tree, StateTable.of(data, gaps)).item() for gaps in GAPS]
        assert scores == [0, 0, 2]
        assert StateTable.of(data, "state").states_at(0)[-1] == "-"


def test_refusals_name_their_cause():
    table = StateTable.of(related_sequences(np.random.default_rng(0), 9, 10))
    with pytest.raises(TooLargeError, match="up to 8 taxa, and there are 9"):
        rank_by_parsimony(table)
    with pytest.raises(InputError, match="tip “x”"):
        fitch_scores(tree_from("(t0,x);"), table)
    with pytest.raises(InputError, match="taxon “t2”"):
        fitch_scores(tree_from("(t0,t1);"), table)
    with pytest.raises(InputError, match="6 pairs of states, and 2 were given"):
        Costs.of(table, [1, 2])
    with pytest.raises(InputError, match="aligned sequences or a table of traits"):
        StateTable.of(Matrix(("A", "B"), np.array([[0, 1.0], [1, 0]])))
