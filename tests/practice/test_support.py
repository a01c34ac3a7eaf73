"""Practice on parsimony, the bootstrap and consensus."""

import pytest

from cladewalk.core.data.characters import Characters
from cladewalk.examples import examples
from cladewalk.generator import generate
from cladewalk.practice.scores import score_of
from cladewalk.practice.tasks import levels_of
from cladewalk.steps.options import Options
from tests.practice.students import Student

PROBLEMS = {
    "fitch": (generate(6, "homoplasy", 3), Options(analysis="parsimony")),
    "sankoff": (generate(5, "homoplasy", 4), Options("nj", "parsimony", costs="2.5,1,2.5,2.5,1,2.5")),
    "traits": (examples()["birds-and-crocodiles"].dataset, Options(analysis="parsimony", character=13)),
    "long": (examples()["hominoid-mtdna"].dataset, Options(analysis="parsimony")),
    "bootstrap": (generate(5, "homoplasy", 5), Options("nj", "bootstrap", model="k2p")),
    "consensus": (generate(5, "tie", 6), Options(analysis="consensus")),
}


@pytest.mark.parametrize("level", ["guided", "unaided"])
@pytest.mark.parametrize("name", PROBLEMS)
def test_right_answers_get_full_marks(name, level):
    student = Student(*PROBLEMS[name], level=level).work_until("result")
    assert score_of(student.work).percent == 100
    assert "pairs" not in levels_of(student.walk)


@pytest.mark.parametrize("typed", ["{four legs, two legs}", "Two  Legs or four legs", "four legs/two legs"])
def test_a_set_of_words_may_be_typed_in_many_ways(typed):
    student = Student(*PROBLEMS["traits"]).work_until("round-4-up")
    [answer] = student.answer({"set.8": typed}).answers
    assert answer.verdict == "right"


def test_what_names_no_state_costs_no_try():
    student = Student(*PROBLEMS["traits"]).work_until("round-4-up")
    marked = student.answer({"set.8": "four, two"})
    assert not marked.answers
    assert "four legs and two legs" in marked.remarks["set.8"]


def test_a_state_may_be_called_none():
    table = Characters(
        tuple("ABCD"), ("shell", "legs"), (("none", "0"), ("none", "0"), ("hard", "10"), ("hard", "1"))
    )
    student = Student(table, Options(analysis="parsimony", newick="((A,B),(C,D))")).work_until("round-1-up")
    assert student.answer({"set.4": "none"}).answers[0].verdict == "right"


def test_a_percent_sign_suits_both_a_distance_and_a_support_value():
    student = Student(PROBLEMS["bootstrap"][0], Options("nj", "bootstrap"), level="unaided")
    for step, scale in (("proportions", 100), ("first-ten", 1)):
        key, question = next(iter(student.work_until(step).waiting.items()))
        assert student.answer({key: f"{scale * question.value}%"}).answers[0].verdict == "right"
