import random

import pytest

from cladewalk.core.errors import InputError
from cladewalk.exercises.drawing import checked_order, draw
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.file import exercise_text, read_exercise, shipped
from cladewalk.formats.packed import unpack
from tests.classroom import UNEVEN
from tests.homeworks import FOUR_PARTS

DATA = f'[data.four]\ntext = """\n{UNEVEN}"""\n[data.dna]\nshape = "dna"\ntaxa = 4\n'


def with_parts(*parts):
    """Each part is its lines, with semicolons between them."""
    return read_exercise("".join(f"[[parts]]\n{part.replace('; ', chr(10))}\n" for part in parts) + DATA)


def test_a_file_that_is_saved_opens_as_the_same_exercise():
    terms = 'title = "Wöche \\"6\\""\ninstructions = "a\\\\b\\n\\"\\"\\"c"\n'
    terms += 'due = 2027-03-15T17:00:00\nzone = "Asia/Tokyo"\n'
    exercise = read_exercise(terms + FOUR_PARTS)
    again = read_exercise(exercise_text(exercise))
    assert again.described() == exercise.described()
    assert (again.title, again.instructions, again.points) == ('Wöche "6"', 'a\\b\n"""c', 10)
    assert again.schedule.due == 1805097600  # 08:00 UTC
    assert unpack(again.data["four"].packed).distances()[2].tolist() == [4, 4, 0, 16]


def test_a_large_alignment_is_saved_whole():
    dice = random.Random(1)
    rows = ["".join(dice.choices("AAAAAAAACGT", k=700)) for _ in range(8)]
    fasta = "".join(f">t{number}\n{row}\n" for number, row in enumerate(rows))
    exercise = read_exercise(f'[[parts]]\ndata = "a"\n[data.a]\ntext = """\n{fasta}"""')
    assert list(unpack(read_exercise(exercise_text(exercise)).data["a"].packed).sequences) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = ", "not an exercise file"),
        (b"\xff\xfe", "not an exercise file"),
        ("", "1 to 20 parts, and this has 0"),
        ("[[parts]]\n" * 21, "1 to 20 parts, and this has 21"),
        ("parts = 3", "Start each part with"),
        ("parts = [3]", "Part 1: It must be a table"),
        ('titel = "x"\n[[parts]]', "no setting called “titel”"),
        ("[[parts]]\n[[parts]]\npionts = 2", "Part 2: There is no setting called “pionts”"),
        ("[[parts]]\npoints = -1", "Use a number from 0 to 1,000"),
        ("[[parts]]\npoints = nan", "Use a number from 0 to 1,000"),
        ("[[parts]]\npoints = 0", "No part is worth any points"),
        ("[[parts]]\ntitle = [1]", "takes one value"),
        ('[[parts]]\nkind = "essay"', "Use one of steps, "),
        ('[[parts]]\nkind = "text"', "no question yet"),
        ('[[parts]]\nkind = "number"\nprompt = "?"', "no answer yet"),
        ('[[parts]]\nkind = "choice"\nprompt = "?"\nchoices = ["a", "b"]', "Put * before the right choice"),
        ("[[parts]]\n[data.a]", "Data “a”: Give one of three"),
        ('[[parts]]\n[data.a]\ntext = "A\\nB 3\\nC 4 5"', "under “It holds”"),
        ("due = 2027-03-15T17:00:00\n[[parts]]", "needs its time zone"),
        ('due = 2027-03-15\nzone = "UTC"\n[[parts]]', "Use a date and a time"),
        ('zone = "Mars/Olympus"\n[[parts]]', "name of a time zone"),
        ('due = 2027-03-28T02:30:00\nzone = "Europe/Paris"\n[[parts]]', "the clocks skip it"),
        ("opens = 2027-03-02T09:00:00Z\ndue = 2027-03-01T09:00:00Z\n[[parts]]", "due before it opens"),
    ],
)
def test_a_fault_in_a_file_is_named(text, message):
    with pytest.raises(InputError) as refusal:
        read_exercise(text)
    assert message in str(refusal.value)


def test_only_the_steps_that_count_are_asked():
    whole, some = (
        draw(with_parts(f'data = "four"; method = "nj"{steps}'), "key")[0].work.plan
        for steps in ("", '; steps = ["round-1", "round-2-branches"]')
    )
    assert some == {step: n for step, n in whole.items() if step.startswith(("round-1-", "round-2-branches"))}
    assert len(some) > 3


@pytest.mark.parametrize(
    ("parts", "order"),
    [
        (['data = "four"', 'data = "four"; method = "nj"', 'data = "dna"'], [[], [], []]),
        (['data = "four"; steps = ["round-2"]', 'data = "four"; steps = ["round-1"]'], [[1], []]),
        (['data = "dna"', 'data = "dna"; method = "nj"'], [[], [0]]),
        (['data = "dna"; level = "pairs"', 'data = "dna"; method = "nj"; steps = ["data"]'], [[1], []]),
        (['data = "dna"', 'data = "four"', 'kind = "text"; prompt = "?"; waits = true'], [[], [], [0, 1]]),
        (['data = "four"; level = "tree"', 'data = "four"; steps = ["round-1"]'], [[1], []]),
        (['data = "dna"; analysis = "parsimony"', 'data = "dna"; method = "nj"'], [[1], []]),
        (
            ['kind = "generated"; topic = "clade"; data = "dna"', 'data = "dna"', 'data = "four"'],
            [[1], [], []],
        ),
    ],
)
def test_a_part_waits_for_those_that_it_would_give_away(parts, order):
    assert checked_order(with_parts(*parts)) == order


def test_a_generated_question_is_about_the_tree_that_students_build():
    parts = 'kind = "generated"; topic = "clade"; data = "dna"', 'data = "dna"; method = "nj"; model = "p"'
    question, steps = draw(with_parts(*parts), "key")
    assert (question.problem.packed, question.problem.options) == (
        steps.problem.packed,
        steps.problem.options,
    )


def test_two_methods_on_one_alignment_share_it_and_ask_for_its_distances_once():
    first, second = draw(with_parts('data = "dna"', 'data = "dna"; method = "nj"'), "key")
    assert first.problem.packed == second.problem.packed
    assert ["distances" in attempt.work.plan for attempt in (first, second)] == [True, False]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (['data = "four"', 'data = "four"; level = "pairs"'], "Parts 1 and 2 would give each other away"),
        (['data = "four"; level = "tree"', 'data = "four"; steps = ["round-3"]'], "give each other away"),
        (
            ['data = "dna"', 'data = "dna"; method = "additive"'],
            "Part 2: Additive phylogeny needs",
        ),
        (['data = "four"', 'data = "nowhere"'], "Part 2: Choose its data"),
        (['data = "four"; steps = ["round-9"]'], "Nothing is asked at “round-9”. Choose from round-1, "),
        (['kind = "number"; prompt = "?"; answer = 1; data = "dna"'], "differs from student to student"),
        (['data = "four"; method = "guess"'], "method cannot be “guess”"),
    ],
)
def test_an_exercise_that_cannot_be_set_is_refused(parts, message):
    with pytest.raises(InputError, match=message):
        checked_order(with_parts(*parts))


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_exercise_gives_each_key_its_data_and_all_the_same_work(name):
    exercise = Exercise.read(shipped()[name])
    checked_order(exercise)
    draws = [draw(exercise, key) for key in "abca"]
    assert draws[0] == draws[3]
    differs = any(source.differs for source in exercise.data.values())
    assert len({tuple(attempt.problem.packed for attempt in attempts) for attempts in draws}) == (
        3 if differs else 1
    )
    # Fitch's way down asks only at the nodes that have a choice.
    counts = [sum(sum(attempt.work.plan.values()) for attempt in attempts) for attempts in draws]
    assert max(counts) - min(counts) <= (2 if name == "algorithms" else 0)
