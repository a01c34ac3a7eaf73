import numpy as np
import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.errors import InputError
from cladewalk.procedures.neighbor_joining.kinds import TRANSFORMED
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Link, Options
from cladewalk.steps.panels import Pager, Tie, TreePanel
from cladewalk.steps.step import Focus
from tests.steps.walks import cells_of, example, matrix, random_walk, steps_of


def words(step):
    return " ".join(part if isinstance(part, str) else part.text for note in step.notes for part in note)


def test_the_steps_of_each_family():
    assert [place.name for place in walk_through(matrix([3, 4, 5]), Options()).outline] == [
        *("data", "round-1-pick", "round-1-branches", "round-1-reduce"),
        *("round-2-pick", "round-2-branches", "result"),
    ]
    assert [place.name for place in example("negative-branch").outline] == [
        *("data", "round-1-totals", "round-1-transform", "round-1-pick", "round-1-branches"),
        *("round-1-reduce", "round-2-branches", "result"),
    ]
    assert [place.name for place in example("six-taxa").outline[:3]] == ["data", "normalise", "distances"]


def test_a_tie_is_announced_and_another_choice_continues_from_there():
    walk = example("six-taxa")
    tie = walk.step("round-1-pick").panel(Tie)
    assert tie.text.startswith("Three pairs tie at 0.2.")
    assert [link.text for link in tie.pairs] == ["A + D", "B + E", "C + E"]
    other = walk_through(walk.dataset, tie.pairs[2].options)
    assert other.step("round-1-pick").panel(Tie).taken == 2
    assert other.step("round-1-reduce").headline == "Replace C and E by one row, CE"


def test_the_tie_at_four_rows_is_said_to_be_harmless():
    assert (
        "cannot change the tree" in example("broken-clock", method="nj").step("round-1-pick").panel(Tie).text
    )


@pytest.mark.parametrize("method", METHODS)
def test_only_tied_values_look_tied_at_a_pick(method):
    close = [walk_through(matrix([0.1000002, 0.1000001, 0.7, 0.5, 0.6, 0.9]), Options(method, decimals=1))]
    for walk in close + [random_walk(seed, method) for seed in range(40)]:
        for step in (step for step in steps_of(walk) if step.picked):
            texts = {cell.key: cell.text for cell in cells_of(step) if cell.key}
            winner = step.picked[0]
            alike = {key for key, text in texts.items() if key.kind == winner.kind and text == texts[winner]}
            assert alike == set(step.picked)


def test_a_variant_is_named_only_where_it_gives_another_number():
    walk = example("six-taxa", method="upgma")
    assert not walk.step("round-2-reduce").notes
    [(text, link)] = walk.step("round-3-reduce").notes
    assert "0.7375" in text
    assert link == Link("Switch to WPGMA", Options("wpgma"))
    assert "0.7 " in words(example("six-taxa").step("round-3-reduce"))


def test_a_variant_that_would_print_the_same_number_is_not_named():
    assert "0.7 " not in words(example("six-taxa", decimals=1).step("round-3-reduce"))


def test_the_half_sum_says_when_it_goes_wrong():
    assert "neighbor-joining would join B and E" in words(
        example("half-sum-trap", method="nj-half-sum").step("round-1-pick")
    )
    assert "join A and C" in words(example("half-sum-trap").step("round-1-pick"))
    assert not example("negative-branch", method="nj-half-sum").step("round-1-pick").notes


def test_q_is_m_times_the_other_rows():
    key = TRANSFORMED(1, 1, 4)
    assert example("half-sum-trap").procedure.value(key) == -24
    assert example("half-sum-trap", notation="q").procedure.value(key) == -72


def test_a_negative_branch_is_explained():
    assert "negative branch leads to A" in words(example("negative-branch").step("round-1-branches"))


def test_nothing_is_halved_in_similarities():
    walk = example("six-taxa", view="similarity")
    assert walk.step("round-1-branches").headline == "Join A and D at similarity 8"
    assert walk.procedure.tree.newick().startswith("(((A:2,D:2):2.5,F:4.5)")


def test_the_result_lists_every_node():
    tips, forks = walk_through(matrix([2, 4, 4]), Options()).step("result").tables
    assert [[row.heading.text, *(cell.text for cell in row.cells)] for row in (*tips.rows, *forks.rows)] == [
        ["1", "A", "4", "1"],
        ["2", "B", "4", "1"],
        ["3", "C", "5", "2"],
        ["4", "AB", "5", "1", "1, 2"],
        ["5", "ABC", "none", "", "4, 3"],
    ]


@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_a_step_held_back_shows_none_of_its_results(method):
    for step in (step for step in steps_of(example("carnivores", method=method)) if step.question):
        held = step.held_back()
        assert held.headline.endswith("?")
        assert not any(cell.mark in ("picked", "tied") for cell in cells_of(held))
        assert all(cell.text == "?" for cell in cells_of(held) if cell.key in step.results)
        assert held.tables != step.tables
        if step.picked:
            assert not held.roles
        if any(key.kind == "b" for key in step.results):
            assert held.panel(TreePanel).scene.joins == step.panel(TreePanel).scene.joins - 1


def test_every_cell_of_a_large_matrix_can_be_reached():
    taxa = [f"t{number}" for number in range(33)]
    walk = walk_through(matrix(np.random.default_rng(1).random(33 * 16), taxa=taxa), Options())
    first = walk.step("round-1-pick")
    assert len(first.tables[0].rows) <= 12
    assert first.picked[0] in {cell.key for cell in cells_of(first)}
    starts = range(0, 33, first.panel(Pager).size)
    pages = (walk.step("round-1-pick", Focus(None, row, column)) for row in starts for column in starts)
    assert len({cell.key for page in pages for cell in cells_of(page)} - {None}) == 33 * 16


def test_options_survive_an_address():
    base = Options("within", view="similarity", paper=0)
    options = Options(
        "nj", kind="similarity", scale=10.0, model="p", gaps="complete", ties=((1, 0, 3), (4, 2, 5)), seed=7
    )
    assert base.updated(options.query(base)) == options


@pytest.mark.parametrize("query", [{"method": "ml"}, {"decimals": "-1"}, {"ties": "1.2"}, {"scale": "nan"}])
def test_a_bad_option_is_named(query):
    with pytest.raises(InputError, match=f"option {next(iter(query))}"):
        walk_through(matrix([6]), Options().updated(query))
