"""Each mistake, on numbers worked out by hand."""

import numpy as np
import pytest

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.examples import examples
from cladewalk.formats.reader import read_text
from cladewalk.paths import ROOT
from cladewalk.practice.feedback import messages
from cladewalk.steps.mistakes import MISTAKES
from cladewalk.steps.options import Options
from tests.practice import support_cases
from tests.practice.students import Student, right_answer
from tests.practice.test_tree_marking import TREE_CASES

SIX = examples()["six-taxa"].dataset
# r = 31, 34, 34, 30, 27. Round 1 joins A and B (2, 3); then AB is 7, 7, 6 from C, D, E.
FIVE = Matrix(
    tuple("ABCDE"),
    np.array([[0, 5, 9, 9, 8], [5, 0, 10, 10, 9], [9, 10, 0, 8, 7], [9, 10, 8, 0, 3], [8, 9, 7, 3, 0.0]]),
)
TWINS = Matrix(tuple("ABCD"), np.array([[0, 0, 4, 6], [0, 0, 4, 6], [4, 4, 0, 3], [6, 6, 3, 0.0]]))
# A and B: 18 sites compared, with 3 transitions and 1 transversion.
DNA = Alignment("ABC", ["AAAAACCCCCGGGGGTTTTT", "GGGAAACCCCGGGGGTTT--", "AAAAACCCCCGGGGGTTTTC"])
TRAITS = Characters(tuple("ABC"), tuple("vwxyz"), (tuple("00000"), tuple("0001?"), tuple("11100")))
# The first variable has mean 3 and deviation 2.
SIZES = Measurements(tuple("ABC"), ("length", "width"), np.array([[1, 14], [5, 11], [3, 20]]))
PRESENCES = Characters(tuple("ABC"), tuple("vwxyz"), (tuple("11000"), tuple("10100"), tuple("01111")))
TREE = read_text("((A:1,B:2):3,C:7);")
LIMBS = examples()["limb-by-limb"].dataset
THREE_POINTS = examples()["three-points"].dataset

CASES = [
    ("root-forgotten", SIZES, "upgma", "distances", "d.0.2", "40"),
    ("root-forgotten", SIZES, "upgma standardise=yes", "spread", "sd.0", "4"),
    ("other-metric", SIZES, "upgma", "distances", "d.0.1", "7"),
    ("other-metric", SIZES, "upgma model=manhattan", "distances", "d.0.1", "5"),
    ("signs-kept", SIZES, "upgma model=manhattan", "distances", "d.0.1", "1"),
    ("total-forgotten", SIZES, "upgma model=bray-curtis", "distances", "d.0.1", "7"),
    ("not-standardised", SIZES, "upgma standardise=yes", "distances", "d.0.1", "5"),
    ("divided-by-n", SIZES, "upgma standardise=yes", "spread", "sd.0", "1.633"),
    ("only-centred", SIZES, "upgma standardise=yes", "scores", "z.0.0", "-2"),
    ("plain-mean", SIX, "upgma", "round-3-reduce", "d.6.8", "(0.625 + 0.85) / 2"),
    ("weighted-mean", SIX, "wpgma", "round-3-reduce", "d.6.8", "0.7"),
    ("weights-swapped", SIX, "upgma", "round-3-reduce", "d.6.8", "(0.625 + 2*0.85) / 3"),
    ("sum-for-mean", SIX, "upgma", "round-1-reduce", "d.1.6", "0.5 + 0.6"),
    ("inside-pairs", SIX, "upgma", "round-1-reduce", "d.1.6", "(0.5 + 0.6 + 0.2) / 3"),
    ("inside-pairs-left-out", SIX, "within", "round-1-reduce", "d.2.6", "0.85"),
    ("other-linkage", SIX, "single", "round-1-reduce", "d.2.6", "0.9"),
    ("distance-not-halved", SIX, "upgma", "round-3-branches", "h.8", "0.35"),
    ("similarity-halved", SIX, "upgma view=similarity", "round-1-branches", "h.6", "4"),
    ("similarity-halved", SIX, "upgma view=similarity", "round-1-branches", "b.0", "8/2"),
    ("height-as-branch", SIX, "upgma", "round-3-branches", "b.7", "0.175"),
    ("farthest-pair", SIX, "upgma", "round-1-pick", "pair", "0.2"),
    ("farthest-pair", SIX, "upgma view=similarity", "round-1-pick", "pair", "0.2"),
    ("zero-skipped", TWINS, "upgma", "round-1-pick", "pair", "2.3"),
    ("wrong-row", SIX, "upgma", "round-1-reduce", "d.1.6", "0.85"),
    ("similarity-as-distance", SIX, "upgma", "distances", "d.0.2", "0.1"),
    ("similarity-as-distance", SIX, "upgma", "round-1-branches", "h.6", "0.4"),
    ("raw-distance-picked", FIVE, "nj", "round-1-pick", "pair", "3.4"),
    ("least-negative", FIVE, "nj", "round-1-pick", "pair", "1.3"),
    ("r-halved", FIVE, "nj", "round-1-totals", "share.1.0", "31/2"),
    ("r-halved", FIVE, "nj", "round-1-transform", "m.1.0.1", "5 - (31 + 34)/2"),
    ("r-over-n", FIVE, "nj", "round-1-totals", "share.1.0", "31/5"),
    ("old-n", FIVE, "nj", "round-2-totals", "share.2.2", "22/3"),
    ("old-r", FIVE, "nj", "round-2-totals", "r.2.2", "34"),
    ("other-criterion", FIVE, "nj", "round-1-transform", "m.1.0.1", "3*5 - 31 - 34"),
    ("minus-dropped", FIVE, "nj", "round-1-transform", "m.1.0.1", "16.67"),
    ("r-difference-reversed", FIVE, "nj", "round-1-branches", "b.0", "(5 + 34/3 - 31/3) / 2"),
    ("even-split", FIVE, "nj", "round-1-branches", "b.0", "2.5"),
    ("transformed-as-distance", FIVE, "nj", "round-1-branches", "b.0", "(-50/3 + 31/3 - 34/3) / 2"),
    ("pair-not-subtracted", FIVE, "nj", "round-1-reduce", "d.2.5", "9.5"),
    ("sum-not-halved", FIVE, "nj", "round-1-reduce", "d.2.5", "9 + 10 - 5"),
    ("gaps-counted", DNA, "nj", "proportions", "p.0.1", "6/20"),
    ("gaps-counted", DNA, "nj", "proportions", "p.0.1", "4/20"),
    ("gaps-counted", TRAITS, "upgma", "similarities", "s.0.1", "3/5"),
    ("matches-for-differences", TRAITS, "upgma", "similarities", "s.0.1", "25%"),
    ("transitions-swapped", DNA, "nj model=k2p", "proportions", "ts.0.1", "1/18"),
    ("transitions-swapped", DNA, "nj model=k2p", "distances", "d.0.1", "-ln(1-2/18-3/18)/2 - ln(1-6/18)/4"),
    ("log10", DNA, "nj", "distances", "d.0.1", "0.1145"),
    ("not-corrected", DNA, "nj", "distances", "d.0.1", "4/18"),
    ("not-the-plain-count", DNA, "nj model=differences", "proportions", "d.0.1", "4/18"),
    ("not-the-plain-count", TRAITS, "nj model=differences", "proportions", "d.0.2", "2"),
    ("other-gap-rule", DNA, "nj model=differences", "proportions", "d.0.1", "6"),
    ("other-gap-rule", DNA, "nj gaps=state", "proportions", "p.0.1", "4/18"),
    ("transitions-pooled", DNA, "nj model=tn93", "proportions", "ct.0.1", "3/18"),
    ("shared-absences", PRESENCES, "upgma model=jaccard", "similarities", "s.0.1", "3/5"),
    ("path-not-followed", TREE, "given", "distances", "d.0.2", "1 + 7"),
    ("distance-halved", SIX, "upgma heights=full", "round-3-branches", "h.8", "0.175"),
    ("cut-off-by-one", SIX, "upgma cut=2", "cut", "cluster", "10"),
    ("three-point-not-halved", LIMBS, "additive", "round-1-limbs", "trial.3.0.1", "22 + 13 - 13"),
    ("three-point-mixed-up", THREE_POINTS, "fitch-margoliash", "round-1-three-point", "reach.3", "6"),
    ("longest-limb", LIMBS, "additive", "round-1-pick", "pair", "0.1"),
    ("limb-not-once", LIMBS, "additive", "round-1-bald", "bald.3.0", "22 - 2*7"),
    ("from-the-other-end", LIMBS, "additive", "round-1-trim", "x.3", "6"),
    ("path-as-branch", LIMBS, "additive", "regrow-2-attach", "near.3", "15"),
    ("mean-over-rows", THREE_POINTS, "fitch-margoliash", "round-2-reduce", "d.0.6", "(39 + 40) / 2"),
    ("partner-in-the-rest", THREE_POINTS, "fitch-margoliash", "round-1-collapse", "rest.3", "108/4"),
    ("depth-not-subtracted", THREE_POINTS, "fitch-margoliash", "round-2-branches", "b.5", "10"),
    ("clock-assumed", THREE_POINTS, "fitch-margoliash", "round-1-three-point", "reach.3", "5"),
    ("smallest-compared", LIMBS, "nj analysis=conditions", "triples", "gap.0.1.2", "21 - 12"),
    ("smallest-compared", LIMBS, "nj analysis=conditions", "quartets", "verdict", "no"),
    ("one-group-is-enough", LIMBS, "nj analysis=conditions", "triples", "verdict", "yes"),
    ("other-pairing", LIMBS, "nj analysis=conditions", "quartets", "sum.0.1.2.3", "21 + 13"),
    *support_cases.CASES,
]


def options_of(settings):
    method, *others = settings.split()
    return Options(method=method).updated(dict(other.split("=") for other in others))


def student_at(dataset, settings, step, key):
    student = Student(dataset, options_of(settings), level="unaided").work_until(step)
    student.answer({other: right_answer(student.waiting[other]) for other in student.waiting[key].needs})
    return student


@pytest.mark.parametrize(("name", "dataset", "settings", "step", "key", "text"), CASES)
def test_a_mistake_is_named_and_its_advice_given(name, dataset, settings, step, key, text):
    student = student_at(dataset, settings, step, key)
    [answer] = student.answer({key: text}).answers
    assert name in answer.mistakes
    [message] = messages(student.attempt, student.task)
    assert MISTAKES[name].advice in " ".join(message.lines)


def test_every_mistake_has_a_case():
    assert {name for name, *_ in CASES + TREE_CASES if name} == set(MISTAKES)


def test_a_mistake_is_told_in_the_students_numbers_without_the_answer():
    student = student_at(SIX, "upgma", "round-3-reduce", "d.6.8")
    student.answer({"d.6.8": "0,7375"})
    [message] = messages(student.attempt, student.task)
    assert message.lead == "d(AD, BEC): 0,7375 is the plain mean of 0.625 and 0.85."
    assert "0.7" not in " ".join(message.lines)


def test_mistakes_that_fit_alike_are_each_offered_as_possible():
    student = student_at(FIVE, "nj", "round-2-totals", "share.2.2")
    student.answer({"share.2.2": "22/3"})
    [message] = messages(student.attempt, student.task)
    assert [line.split(" it ")[0] for line in message.lines] == ["Perhaps", "Or perhaps"]


def test_an_answer_that_fits_no_mistake_is_only_called_wrong():
    student = student_at(SIX, "upgma", "round-3-reduce", "d.6.8")
    student.answer({"d.6.8": "42"})
    [message] = messages(student.attempt, student.task)
    assert (message.lead, message.lines) == ("d(AD, BEC): 42 is not right.", ["Two tries left."])


def test_the_manual_lists_every_mistake():
    manual = (ROOT / "docs" / "methods.md").read_text(encoding="utf-8")
    assert [known.title for known in MISTAKES.values() if known.title not in manual] == []
