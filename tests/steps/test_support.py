"""The steps of parsimony, the bootstrap and consensus, on good data and awkward."""

from dataclasses import replace
from math import comb

import numpy as np
import pytest

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.errors import InputError
from cladewalk.core.parsimony.sankoff import alphabet_of
from cladewalk.core.parsimony.states import StateTable
from cladewalk.examples import examples
from cladewalk.generator import generate
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Options
from cladewalk.steps.panels import Newick, PlotPanel, TreePanel
from cladewalk.steps.step import Focus
from cladewalk.steps.terminal import steps_as_text
from tests.calculator import assert_checks_out
from tests.core.samples import random_traits, related_sequences
from tests.steps.walks import cells_of, example, matrix

APES = examples()["hominoid-mtdna"].dataset
SATURATING = Alignment("ABCD", ["AAAAAAAAAA", "AAAAAAAAAC", "CCCCCAAAAG", "CCCCCAAAGG"])
PARSIMONY, BOOTSTRAP = Options(analysis="parsimony"), Options("nj", "bootstrap", replicates=120)


def varied_walks():
    rng = np.random.default_rng(15)
    datasets = {
        "apes": APES,
        "generated": generate(7, "homoplasy", 1),
        "gaps": related_sequences(rng, 4, 9, 0.3, 0.1),
        "protein": related_sequences(rng, 5, 30, 0.3, 0.05, "ACDEFGHIKLMNPQRSTVWY"),
        "traits": random_traits(rng, 6, 17),
        "many": related_sequences(rng, 18, 90, 0.1),
        "identical": Alignment("ABCD", ["ACGT"] * 4),
        "failing": SATURATING,
    }
    for name, data in datasets.items():
        pairs = range(comb(len(alphabet_of(StateTable.of(data))), 2))
        uneven = ",".join(str((place % 7 + 1) / 3) for place in pairs)
        yield pytest.param(data, PARSIMONY, id=f"{name}-fitch")
        yield pytest.param(data, replace(PARSIMONY, method="nj", costs=uneven), id=f"{name}-sankoff")
        yield pytest.param(data, BOOTSTRAP, id=f"{name}-nj")
        yield pytest.param(data, replace(BOOTSTRAP, method="upgma", replicates=7, seed=2), id=f"{name}-upgma")
    yield pytest.param(
        APES, replace(PARSIMONY, newick="(Human,Gibbon,Gorilla,(Orangutan,Chimpanzee))"), id="bush"
    )
    yield pytest.param(Alignment("AB", ["AC", "AG"]), PARSIMONY, id="two")
    yield pytest.param(matrix([2] * 10), Options(analysis="consensus"), id="ties")
    yield pytest.param(matrix([2, 6, 7]), Options("nj", "consensus"), id="no-groups")


@pytest.mark.parametrize(("data", "options"), list(varied_walks()))
def test_every_computed_number_has_an_equation_that_checks_out(data, options):
    walk, checked = walk_through(data, options), set()
    for entry in walk.outline:
        step = walk.step(entry.name)
        for cell in cells_of(step):
            if cell.computed and cell.key not in checked:
                checked.add(cell.key)
                working = walk.working(cell.key)
                assert working.step in walk.positions
                assert float(cell.text) == pytest.approx(working.value, abs=0.051)
                if cell.key.kind != "d":  # logarithms are checked with the distances
                    assert_checks_out(working.equations[0])
        hidden = {*step.results}
        assert hidden <= {cell.key for cell in cells_of(step)}
        assert {cell.text for cell in cells_of(step.held_back()) if cell.key in hidden} <= {"?"}
    assert list(steps_as_text(walk))


@pytest.mark.parametrize("options", [PARSIMONY, replace(PARSIMONY, costs="1,2,3,4,5,6"), BOOTSTRAP])
def test_any_address_gives_a_step(options):
    walk = walk_through(APES, options)
    for kind in ("score", "ranked", "changes", "cost", "total", "count", "support", "block"):
        for at in ((999_999,), (6, 999), (10, 999), (10, 0, 999)):
            assert walk.working(key := Key(kind, at)) is None
            for name in ("site-scores", "ranking", "first-ten", "result"):
                if name in walk.positions:
                    assert walk.step(name, Focus(key, 999, 999, site=99_999)).headline


def test_changes_stand_on_the_branches_in_the_traits_own_words():
    walk = example("birds-and-crocodiles", character=4, newick="(Frog,(Mouse,(Lizard,(Crocodile,Pigeon))))")
    step = walk.step("down")
    assert step.headline == "“Skin” needs three changes"
    assert step.panel(TreePanel).scene.branch_texts[walk.taxa.index("Pigeon")] == "scales → feathers"
    assert not step.held_back().panel(TreePanel).scene.branch_texts


def test_similarity_and_shared_changes_disagree_on_the_crocodile():
    walk = example("birds-and-crocodiles")
    assert walk.step("ranking").headline == "The UPGMA tree comes 4th of 15"
    step = walk.step("similarity")
    assert step.headline == "Crocodile is more like Lizard, but more closely related to Pigeon"
    reasons = {row.heading.full: (row.cells[-2].text, row.cells[-1].text) for row in step.tables[0].rows}
    assert reasons["Gizzard"] == ("Pigeon", "a shared change")
    assert reasons["Teeth"] == ("Lizard", "an old state, kept")
    assert reasons["Heart chambers"] == ("Pigeon", "old or new")  # the mouse has four as well
    changes = {cell.text for cell in cells_of(walk.step("result"))}
    assert {"Skin: bare → hair", "Skin: bare → scales", "Skin: scales → feathers"} <= changes
    assert walk.step("result").panel(Newick).text == "(Frog,(Mouse,(Lizard,(Crocodile,Pigeon))));"


def test_a_table_that_keeps_a_clock_shows_no_disagreement():
    states = (("0", "0", "1", "0"), ("0", "0", "0", "1"), ("1", "1", "0", "0"), ("1", "1", "0", "0"))
    table = Characters(
        ("out", *"ABCD"), (*"pqrs", *"tuvw"), (("0",) * 8, *(row + ("1",) * 4 for row in states))
    )
    assert walk_through(table, PARSIMONY).step("similarity").headline.endswith("agree")


def test_the_distance_tree_of_the_apes_comes_second_or_with_costs_first():
    for costs, place in ((None, "2nd"), ("2.5,1,2.5,2.5,1,2.5", "1st")):
        step = example("hominoid-mtdna", analysis="parsimony", costs=costs).step("ranking")
        assert step.headline == f"The neighbor-joining tree comes {place} of 15"


def test_parsimony_needs_no_distances():
    tips = ["CAAATCCC", "ATTGCGAC", "CTGCGCTG", "ATGGACGA"]
    walk = walk_through(Alignment(tips, tips), replace(PARSIMONY, newick="(({},{}),({},{}));".format(*tips)))
    assert walk.step("tree-score").headline == "This tree needs 16 changes"
    assert walk_through(Alignment(tips, tips), PARSIMONY).step("result").headline.startswith("The most")


def test_the_bootstrap_runs_on_to_10_100_and_1000_and_its_plot_ends_at_the_support():
    walk = example("hominoid-bootstrap")
    assert [name for name in walk.positions if name not in ("proportions", "distances")] == [
        *("data", "draw", "ticks", "first-ten", "first-hundred", "replicates"),
        *("consensus", "round-1-group", "round-2-group", "result"),
    ]
    step = walk.step("replicates")
    supports = {row.cells[0].text: float(row.cells[-1].text) for row in step.tables[0].rows}
    assert {curve.title: curve.y[-1] for curve in step.panel(PlotPanel).plot.curves} == supports


def test_failed_replicates_are_shown_and_left_out():
    step = walk_through(SATURATING, BOOTSTRAP).step("replicates")
    group, failed = step.tables[0].rows
    assert int(group.cells[-2].text) + int(failed.cells[-2].text) == 120
    assert (group.cells[-1].text, failed.cells[0].text) == ("100", "Failed: no tree")


def test_consensus_of_given_trees_by_either_rule():
    trees = "(((A,B),C),(D,E)); (((B,A),C),(E,D)); (((A,C),B),(D,E));"
    for rule, newick in (("majority", "(((A,B)67,C)100,(D,E)100);"), ("strict", "((A,B,C)100,(D,E)100);")):
        walk = walk_through(matrix([2] * 10), Options(analysis="consensus", newick=trees, consensus=rule))
        assert walk.step("result").panel(Newick).text == newick
    with pytest.raises(InputError, match="lacks E"):
        walk_through(matrix([2] * 10), Options(analysis="consensus", newick=f"{trees} ((A,B),(C,D));"))


def test_consensus_of_the_trees_from_ties():
    walk = walk_through(matrix([2, 6, 9, 2, 9, 9]), Options(analysis="consensus"))
    assert walk.step("data").headline == "What do two trees agree on?"
    assert walk.step("result").panel(Newick).text == "((A,B,C)100,D);"


@pytest.mark.parametrize("taxa", range(4, 13))
def test_generated_sites_keep_their_promises(taxa):
    for seed in range(3):
        data = generate(taxa, "homoplasy", seed, "nj")
        walk = walk_through(data, replace(PARSIMONY, method="nj"))
        assert "homoplasy" in walk.step("down").plain_notes[-1]
        assert np.isfinite([data.distances("jc69"), data.distances("k2p")]).all()


def test_a_group_of_short_names_is_named_in_full():
    walk = walk_through(generate(6, "tie", 5), Options(analysis="consensus"))
    assert "A, B, C, E and F" in [
        cell.text for row in walk.step("tally").tables[0].rows for cell in row.cells
    ]


def test_sankoff_explains_the_state_that_its_headline_names():
    step = walk_through(APES, Options("nj", "parsimony").updated({"costs": "2,1,2,2,1,2"})).step("round-2-up")
    assert f"cheapest with {'ACGT'[step.explains.at[1]]}," in step.headline
