"""Marking a whole tree, against the methods in exact fractions."""

import random
from fractions import Fraction
from string import ascii_uppercase

import numpy as np
import pytest

from cladewalk.core.data.matrix import Matrix
from cladewalk.examples import examples
from cladewalk.generator import generate
from cladewalk.practice.attempt import Answer
from cladewalk.practice.feedback import messages
from cladewalk.practice.scores import score_of
from cladewalk.steps.options import Options
from tests.core.exact import State
from tests.core.samples import square
from tests.practice import trees
from tests.practice.students import Student

METHODS = ["upgma", "wpgma", "single", "complete", "within", "ward", "nj", "nj-half-sum"]


def matrix(cells):
    distances, taxa = square(cells)
    return Matrix(tuple(taxa), distances)


NOTES = matrix("ab=3 ac=12 ad=12 ae=9 bc=13 bd=13 be=10 cd=6 ce=7 de=7")
FIVE = matrix("AB=5 AC=9 AD=9 AE=8 BC=10 BD=10 BE=9 CD=8 CE=7 DE=3")


def student_on(dataset, method, **options):
    return Student(dataset, Options(method, **options), level="tree")


def judged(dataset, method, text, **options):
    return student_on(dataset, method, **options).waiting["tree"].judge(text, {})


def outcomes(state, drawn=None, lengths=None):
    """The tree and its lengths along each sequence of tie choices."""
    drawn, lengths = drawn or {row: ascii_uppercase[row[0]] for row in state.rows}, lengths or {}
    if state.has_choice:
        for a, b in state.tied():
            more = dict(
                zip((trees.tips(drawn[a]), trees.tips(drawn[b])), state.branch_lengths(a, b), strict=True)
            )
            joined = {tuple(sorted(a + b)): (drawn[a], drawn[b])}
            yield from outcomes(state.join(a, b), drawn | joined, lengths | more)
    elif state.rooted:
        yield drawn[state.rows[0]], lengths
    else:
        top = tuple(drawn[row] for row in state.rows)
        yield top, lengths | dict(zip(map(trees.tips, top), state.last_lengths(), strict=True))


def tie_rich(rng, count):
    upper = np.triu([[rng.randint(4, 7) for _ in range(count)] for _ in range(count)], 1)
    return (upper + upper.T).tolist()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(4))
def test_just_the_trees_that_ties_allow_are_right_however_they_are_drawn(method, seed):
    rng = random.Random(seed)
    cells = tie_rich(rng, 5 + seed % 2)
    dataset = Matrix(tuple(ascii_uppercase[: len(cells)]), np.array(cells, float))
    question, state = student_on(dataset, method).waiting["tree"], State.start(cells, method)
    found = list(outcomes(state))
    for tree, lengths in rng.sample(found, min(12, len(found))):
        assert question.judge(trees.newick(trees.shuffled(tree, rng), lengths.get), {}).result == "right"

    # Rounding to the decimals that are enough can make ties of its own.
    habits = [None, question.places, question.places + 1]
    allowed = {
        trees.groups(tree, state.rooted)
        for decimals in habits
        for tree, _ in outcomes(State.start(cells, method, decimals=decimals))
    }
    tree, lengths = found[0]
    for other in trees.interchanges(tree):
        has_right_groups = question.judge(trees.newick(other), {}).result == "rough"
        assert has_right_groups == (trees.groups(other, state.rooted) in allowed), trees.newick(other)


@pytest.mark.parametrize("seed", range(5))
def test_an_unrooted_tree_is_right_wherever_it_is_rooted(seed):
    dataset = generate(6, "noisy", seed, "nj")
    question = student_on(dataset, "nj").waiting["tree"]
    tree, lengths = next(outcomes(State.start(dataset.distances().tolist(), "nj")))
    everyone, rerooted = trees.tips(tree), list(trees.rerootings(tree))
    assert len(rerooted) == 9
    for other in rerooted:
        tops = set(map(trees.tips, other))

        def length(side, tops=tops):
            return lengths.get(side, lengths.get(everyone - side)) / (2 if side in tops else 1)

        judgement = question.judge(trees.newick(other, length), {})
        assert (judgement.result, judgement.remark[:25]) == ("right", "This method finds no root")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(3))
def test_a_student_who_rounds_at_every_step_is_right_and_one_length_off_is_not(method, seed):
    dataset = generate(6, "noisy", seed, method)
    question, cells = student_on(dataset, method).waiting["tree"], dataset.distances().tolist()
    tree, lengths = next(outcomes(State.start(cells, method, decimals=question.places)))
    assert question.judge(trees.newick(tree, lengths.get), {}).result == "right"
    for side in lengths:
        slipped = lengths | {side: lengths[side] + Fraction(7, 10)}
        assert question.judge(trees.newick(tree, slipped.get), {}).result == "wrong"


TREE_CASES = [
    (None, NOTES, Options("wpgma"), "((e:3.5,(d:3,c:3):0.5):2,(b:1.5,a:1.5):4);"),
    ("other-method", NOTES, Options("wpgma"), "((a:1.5,b:1.5):4.25,((c:3,d:3):0.5,e:3.5):2.25);"),
    ("height-as-branch", NOTES, Options("wpgma"), "((a:1.5,b:1.5):5.5,((c:3,d:3):3.5,e:3.5):5.5);"),
    ("distance-not-halved", NOTES, Options("wpgma"), "((e:7,(d:6,c:6):1):4,(b:3,a:3):8);"),
    ("distance-not-halved", NOTES, Options("wpgma"), "[heights]((e:7,(d:6,c:6):1):4,(b:3,a:3):8);"),
    (
        "distance-halved",
        NOTES,
        Options("wpgma", heights="full"),
        "((e:3.5,(d:3,c:3):0.5):2,(b:1.5,a:1.5):4);",
    ),
    ("ladder", NOTES, Options("upgma"), "((((a,b),c),d),e);"),
    ("tips-swapped", NOTES, Options("upgma"), "((a,c),((b,d),e));"),
    ("root-misplaced", NOTES, Options("upgma"), "((a,b),(c,d),e);"),
    ("root-misplaced", NOTES, Options("upgma"), "(((a,b),e),(c,d));"),
    ("root-claimed", FIVE, Options("nj"), "((A:2,B:3):3,(C:4,(D:2,E:1):2):3);"),
    ("other-method", matrix("AB=5 AC=4 AD=7 BC=7 BD=10 CD=7"), Options("nj"), "((A,C),B,D);"),
]


@pytest.mark.parametrize(("mistake", "dataset", "options", "text"), TREE_CASES)
def test_typical_mistakes_are_named(mistake, dataset, options, text):
    judgement = Student(dataset, options, level="tree").waiting["tree"].judge(text, {})
    assert [wrong.mistake.name for wrong in judgement.matches] == ([mistake] if mistake else [])
    assert judgement.result == ("wrong" if mistake else "right")


def test_feedback_says_why_from_the_data_and_names_one_join():
    student = student_on(matrix("AB=4 AC=7 AD=12 BC=8 BD=12 CD=12"), "upgma")
    student.answer({"tree": "(((A,C),B),D);"})
    [message] = messages(student.attempt, student.task)
    assert message.lead == "The tree is not right yet: it has 1 of the 2 groups."
    assert message.lines[0] == "You joined A and C, at 7; in round 1, A and B are closer, at 4."


def test_newick_may_have_the_short_names_on_the_page_or_the_whole_ones():
    student = student_on(examples()["bacteria-5s"].dataset, "upgma")
    whole = student.walk.procedure.tree.newick()
    short = whole.replace("'Bacillus ", "'B. ").replace("'Lactobacillus ", "'L. ")
    short = short.replace("'Acholeplasma ", "'A. ").replace("'Micrococcus ", "'M. ").replace("'", "")
    for text in (whole, short):
        assert student.waiting["tree"].entered({"tree": text}) == whole


def test_neighbor_joining_gives_its_reason_in_transformed_values():
    remark = judged(FIVE, "nj", "((A,C),B,(D,E));").remark
    assert (
        remark
        == "You joined A and C, with M = −12.667; in round 1, A and B are a better pair, with M = −16.667."
    )


def test_a_node_may_stay_unresolved_only_where_its_branch_has_no_length():
    level = matrix("AB=2 AC=2 BC=2 AD=6 BD=6 CD=6")
    assert judged(level, "upgma", "((A:1,B:1,C:1):2,D:3);").result == "right"
    assert judged(level, "upgma", "(A:3,B:3,C:3,D:3);").result == "wrong"
    assert judged(FIVE, "nj", "(A,B,C,(D,E));").percent == 30


def test_fifteen_taxa_that_all_tie_take_any_tree():
    star = Matrix(tuple(ascii_uppercase[:15]), 2 - 2 * np.eye(15))
    tree = "A"
    for name in random.Random(1).sample(ascii_uppercase[1:15], 14):
        tree = (name, tree)
    for method in ("upgma", "nj"):
        assert judged(star, method, trees.newick(tree, lambda side: len(side) == 1)).result == "right"


def test_part_marks_are_kept_and_later_gains_cost_a_quarter_a_try():
    student = student_on(NOTES, "wpgma")
    student.answer({"tree": "((a,b),((c,e),d));"})  # two of three groups: 40
    student.answer({"tree": "((a,b),((c,d),e));"})  # all groups: 20 more, and no try used
    student.answer({"tree": "((e:3.5,(d:3,c:3):0.5):2,(b:1.5,a:1.5):4);"})
    assert [answer.verdict for answer in student.work.answers] == ["wrong", "rough", "right"]
    assert score_of(student.work).points == pytest.approx(0.4 + 0.75 * 0.6)
    for answer in student.work.answers:
        assert len(answer.stored_verdict) <= 10  # the width of its column
        assert Answer.stored(*answer[:3], answer.stored_verdict, answer.mistakes) == answer


def test_a_rotation_of_a_wrong_tree_and_an_unreadable_one_cost_nothing():
    student = student_on(NOTES, "upgma")
    student.answer({"tree": "((a,b),((c,e),d));"})
    for text in ("((d,(e,c)),(b,a))", "((a,b),(c,d);", "((a,b),(c,d));", "((a,b),(c,d),x);", "(" * 9000):
        assert student.answer({"tree": text}).remarks["tree"].endswith("No try used.")
    assert len(student.work.answers) == 1


@pytest.mark.parametrize("example", examples().values(), ids=lambda example: example.name)
@pytest.mark.parametrize(
    "options", [{}, {"view": "similarity"}, {"paper": 2}, {"method": "nj"}, {"heights": "full"}]
)
def test_any_tree_gets_a_verdict_and_the_walkthroughs_own_is_right(example, options):
    student = Student(example.dataset, Options(**options), level="tree")
    question, tree, rng = student.waiting["tree"], student.walk.procedure.tree, random.Random(1)
    assert question.judge(tree.newick(), {}).result == "right"
    for _ in range(6):
        pieces = [f"'{name}':1" for name in tree.taxa]
        while len(pieces) > 1:
            rng.shuffle(pieces)
            count = rng.choice([2, 2, 3])
            pieces[:count] = [f"({','.join(pieces[:count])}):1"]
        assert question.judge(pieces[0][:-2], {}).lead
