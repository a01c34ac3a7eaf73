import random
from fractions import Fraction
from itertools import combinations

import pytest

from cladewalk.core.data.characters import Characters
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError
from cladewalk.procedures.distances.starting_matrix import in_view
from cladewalk.procedures.registry import nearest_step, walk_through
from cladewalk.steps.keys import Key, entry
from cladewalk.steps.options import Options
from cladewalk.steps.panels.taxon_pair import CharacterPair
from cladewalk.steps.step import Focus
from cladewalk.steps.terminal import steps_as_text
from tests.calculator import assert_checks_out, half_up
from tests.steps.walks import cells_of, example, opening_of

PERCH, COELACANTH, SALAMANDER, FROG, TURTLE, HUMAN, GECKO, SNAKE = range(8)


def table(*rows, reading=None):
    names = tuple(f"trait {number}" for number in range(len(rows[0])))
    return Characters(tuple("ABCDEFGH"[: len(rows)]), names, tuple(map(tuple, rows)), reading or Reading())


def node_of(walk, *tips):
    return next(node for node, below in enumerate(walk.procedure.tree.tips) if set(below) == set(tips))


def test_the_opening_ends_at_the_matrix_that_the_rounds_work_on():
    def names(**options):
        return opening_of(example("vertebrates", **options))

    assert names() == ["data", "coded", "similarities"]
    assert names(view="distance") == names(method="nj") == ["data", "coded", "similarities", "distances"]


def test_vertebrates():
    walk = example("vertebrates")
    assert walk.working(Key("s", (SALAMANDER, FROG))).value == 100
    assert str(walk.working(Key("s", (GECKO, SNAKE))).equations[0]).endswith("100 × 12 / 13 ≈ 92.31")
    amphibians = node_of(walk, SALAMANDER, FROG)
    assert walk.procedure.value(entry(PERCH, amphibians)) == pytest.approx(74.4, abs=0.05)
    pick = walk.step("round-3-pick")
    assert [walk.procedure.value(key) for key in pick.picked] == pytest.approx([1100 / 13] * 9)
    assert {entry(TURTLE, amphibians), entry(HUMAN, amphibians)} <= set(pick.picked)


def test_vertebrates_as_printed():
    walk = example("vertebrates-printed")
    assert (walk.options.method, walk.options.view, walk.options.paper) == ("within", "similarity", 0)
    amphibians, lizards = node_of(walk, SALAMANDER, FROG), node_of(walk, GECKO, SNAKE)
    values = [walk.procedure.value(entry(other, amphibians)) for other in (PERCH, GECKO, SNAKE, lizards)]
    assert values == pytest.approx([75, 69, 64, 65])
    for tip in (TURTLE, HUMAN):
        assert entry(tip, amphibians) in walk.step("round-3-pick").picked
        chosen = walk_through(walk.dataset, walk.options.choosing(3, (SALAMANDER, tip)))
        assert chosen.procedure.value(Key("h", (node_of(chosen, SALAMANDER, FROG, tip),))) == pytest.approx(
            85
        )


def test_whole_percents_become_two_decimals_on_the_scale_of_distances():
    printed = example("vertebrates-printed")
    as_distances = walk_through(printed.dataset, in_view(printed.dataset, printed.options, "distance"))
    for walk in (as_distances, example("vertebrates-printed", method="nj")):
        assert walk.procedure.value(entry(PERCH, COELACANTH)) == pytest.approx(0.15)
    assert in_view(printed.dataset, as_distances.options, "similarity") == printed.options


def test_states_are_coded_from_the_first_taxon_and_explained():
    walk = walk_through(table(["Red", "?"], ["blue", "x"], ["red", "y"]), Options())
    rows = walk.step("coded").tables[0].rows
    assert {row.heading.text: [cell.text for cell in row.cells] for row in rows} == {
        "A": ["0", "?"],
        "B": ["1", "0"],
        "C": ["0", "1"],
        "0 means": ["Red", "x"],
        "1 means": ["blue", "y"],
    }


def test_selecting_a_pair_lines_it_up():
    walk = walk_through(table("0000", "01?0", "011-"), Options())
    step = walk.step("similarities", Focus(Key("s", (0, 2))))
    assert step.headline == "A and C match in 1 of 3 characters"
    pair = step.panel(CharacterPair)
    assert pair.comparisons == ["match", "differs", "differs", "dropped"]
    assert [text for _, text in pair.tally] == ["1 the same", "2 different", "1 missing, not compared"]


def test_a_held_back_step_gives_the_data_and_no_result():
    step = example("vertebrates").step("similarities")
    held = step.held_back()
    assert step.panel(CharacterPair)
    assert held.panel(CharacterPair) is None
    assert "11" not in held.headline
    assert {cell.text for cell in cells_of(held)} == {"0", "1", "100", "?", ""}
    assert {cell.key for cell in cells_of(held) if cell.text == "?"} == set(step.results)


def test_a_round_leads_back_to_the_cell_that_it_started_from():
    walk = example("vertebrates")
    working = walk.working(entry(GECKO, SNAKE))
    assert working.key in {cell.key for cell in cells_of(walk.step(working.step, Focus(working.key)))}


@pytest.mark.parametrize("paper", [None, 0, 1, 2])
@pytest.mark.parametrize("view", ["distance", "similarity"])
def test_numbers_equal_exact_fractions_and_their_equations_check_out(view, paper):
    for seed in range(15):
        draw = random.Random(seed)
        length = draw.randint(1, 40)
        rows = [["a", *draw.choices("abc?", k=length)] for _ in range(draw.randint(2, 6))]
        walk = walk_through(table(*rows), Options(view=view, paper=paper))
        for i, j in combinations(range(len(rows)), 2):
            known = [a == b for a, b in zip(rows[i], rows[j], strict=True) if "?" not in (a, b)]
            share = Fraction(sum(known), len(known)) * (100 if view == "similarity" else 1)
            share = share if paper is None else half_up(share, paper)
            for kind, expected in (("s", share), ("d", share if view == "similarity" else 1 - share)):
                working = walk.working(Key(kind, (i, j)))
                assert working.value == pytest.approx(float(expected))
                assert_checks_out(working.equations[0], paper or 0)


def test_the_first_step_names_what_was_left_out_and_offers_only_readings_that_work():
    letters = walk_through(
        table("ACGT", "ACGA", reading=Reading(notes=("A title was left out.",))), Options()
    )
    (words, link, _), left_out = letters.step("data").notes
    assert (words, left_out) == ("Read as characters, 2 taxa.", ("A title was left out.",))
    assert walk_through(letters.dataset, link.options).dataset.sequences == ("ACGT", "ACGA")
    assert [link.text for link in example("vertebrates").step("data").notes[0][1:]] == ["How this was read"]
    with pytest.raises(InputError, match="has words"):
        example("vertebrates", kind="alignment")


@pytest.mark.parametrize(
    ("name", "options", "missing", "nearest"),
    [
        ("vertebrates", {}, "distances", "similarities"),
        ("vertebrates", {}, "proportions", "similarities"),
        ("vertebrates", {}, "round-2-transform", "round-2-pick"),
        ("vertebrates", {"method": "nj"}, "round-9-pick", "result"),
        ("six-taxa", {}, "round-5-reduce", "round-5-branches"),
        ("hominoid-mtdna", {"model": "p"}, "distances", "proportions"),
        ("hominoid-mtdna", {}, "base-pairs", "proportions"),
        ("hominoid-mtdna", {}, "nonsense", None),
    ],
)
def test_a_missing_step_leads_to_the_nearest(name, options, missing, nearest):
    assert nearest_step(example(name, **options), missing) == nearest


def test_the_terminal_lines_the_first_pair_up():
    lines = [line.split() for line in "".join(steps_as_text(example("vertebrates"))).splitlines()]
    assert ["atrial", "septum", "no", "≠", "yes"] in lines
    assert ["blood", "cold", "✓", "cold"] in lines
