import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.errors import InputError
from cladewalk.examples import examples
from cladewalk.practice.arithmetic import read_number
from cladewalk.practice.feedback import Message, messages, praise
from cladewalk.practice.scores import mistakes_made, score_of, scores_by_skill
from cladewalk.steps.options import Options
from tests.practice.students import Student

SIX = examples()["six-taxa"].dataset


def at(step, **rules):
    return Student(SIX, **{"level": "unaided"} | rules).work_until(step)


def verdicts(marked):
    return [answer.verdict for answer in marked.answers]


def told(student):
    said = messages(student.attempt, student.task)
    return " ".join(text for message in said for text in (message.lead, *message.lines))


def all_equal(count):
    return Matrix(tuple(f"t{tip}" for tip in range(count)), 1 - np.eye(count))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (".5", 0.5),
        ("05", 5),
        ("= 1,5 + 2,5", 4),
        ("2(3 + 4)", 14),
        ("[1 + 2] ÷ 4", 0.75),
        ("3 x -2", -6),
        ("1e-3", 0.001),
        ("-3/4 ln(1)", 0),
        ("1 + 2 / 4", 1.5),
        ("√((2×3² + 2×4^2 − 2²) / 46)", 1),
        ("2 sqrt(9) − √ 4", 4),
        ("-3²", -9),
    ],
)
def test_arithmetic_is_read_as_on_paper(text, value):
    assert read_number(text) == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "seven",
        "1.2.3",
        "1 2",
        "2**3",
        "2^3",
        "√-1",
        "7//2",
        "1e999",
        "ln(0)",
        "ln",
        "e",
        "()",
        "...",
        "(" * 199,
    ],
)
def test_anything_else_is_unreadable(text):
    assert read_number(text) is None


@given(st.text("0123456789.,+-*/()eln% ", max_size=12) | st.text(max_size=5))
def test_any_text_gives_a_finite_number_or_none(text):
    assert (value := read_number(text)) is None or np.isfinite(value)


def test_unreadable_and_repeated_answers_cost_no_try():
    student = at("round-3-reduce")
    assert "like ln(" in student.answer({"d.6.8": "-log(0.5)"}).remarks["d.6.8"]
    assert "cannot be read" in student.answer({"d.6.8": "about a half"}).remarks["d.6.8"]
    assert [verdicts(student.answer({"d.6.8": text})) for text in ("3", "3", "6/2")] == [["wrong"], [], []]


def test_an_empty_check_says_so_and_a_partial_one_says_what_is_left():
    student = at("round-1-reduce")
    assert "nothing to check" in student.answer({"d.1.6": " "}).remarks["d.1.6"]
    student.answer({"d.1.6": "0.55"})
    assert list(praise(student.attempt, student.task)) == [
        Message("good", "Correct.", ["Three values to go."])
    ]


def test_a_right_answer_one_decimal_short_costs_no_try():
    student = at("round-4-reduce")  # 0.6333
    [key] = student.waiting
    assert verdicts(student.answer({key: "0.63"})) == ["rough"]
    assert told(student) == "d(ADF, BEC): 0.63 is rounded too far. Give three decimals. No try used."
    assert verdicts(student.answer({key: "0.64"})) == ["wrong"]
    assert verdicts(student.answer({key: "0.633"})) == ["right"]
    assert score_of(student.work, ["round-4-reduce"]) == (1, 1, 0, 0.75)


def test_a_variant_is_free_until_the_student_has_been_told():
    student = at("round-3-reduce")
    assert verdicts(student.answer({"d.6.8": "0.7375", "d.5.8": "0.475"})) == ["variant", "variant"]
    student.work_until("round-4-reduce")
    score = score_of(student.work, ["round-3-reduce"])
    assert (score.points, score.first_try) == (2, 0)
    assert verdicts(student.answer({"d.8.9": "(0.7 + 0.5) / 2"})) == ["wrong"]


@pytest.mark.parametrize(("rules", "verdict"), [({"tries": 1}, "missed"), ({"hints": False}, "wrong")])
def test_under_strict_rules_a_variant_is_a_try(rules, verdict):
    assert verdicts(at("round-3-reduce", **rules).answer({"d.6.8": "0.7375"})) == [verdict]


def test_a_near_miss_is_told_that_it_may_be_rounding():
    student = at("round-4-reduce")
    assert verdicts(student.answer({"d.8.9": "0.635"})) == ["wrong"]
    assert "it may be rounding" in told(student)
    student.answer({"d.8.9": "0.9"})
    assert "rounding" not in told(student)


def test_a_mistake_is_only_a_guess_where_a_slip_of_arithmetic_fits_too():
    values = np.array([[0, 40, 43, 45], [40, 0, 42, 45], [43, 42, 0, 9], [45, 45, 9, 0.0]])
    student = Student(Matrix(tuple("ABCD"), values), Options(method="nj"), level="unaided")
    student.answer({"r.1.0": "127"})  # for 128, and the total of the next row
    assert "Perhaps it does not come from the numbers for A" in told(student)
    assert "127 is not right." in told(student)


def test_a_known_mistake_that_is_also_a_near_miss_gets_one_explanation():
    values = np.array([[0, 2, 4, 24], [2, 0, 4, 24], [4, 4, 0, 27], [24, 24, 27, 0.0]])
    student = Student(Matrix(tuple("ABCD"), values), level="unaided").work_until("round-2-reduce")
    student.answer({"d.3.5": "25.5"})  # for 25
    [message] = messages(student.attempt, student.task)
    [line] = message.lines
    assert line.startswith("Perhaps it is the plain mean of 24 and 27.")
    assert "rounding" not in line


def test_when_tries_run_out_the_problem_goes_on_from_the_right_value():
    student = at("round-4-reduce", tries=2)
    task = student.task
    assert [verdicts(student.answer({"d.8.9": text})) for text in "12"] == [["wrong"], ["missed"]]
    assert student.work.current == "round-5-branches"
    assert list(messages(student.attempt, task))[-1].lead == "Go on from d(ADF, BEC) ≈ 0.6333."


def test_what_follows_from_an_open_value_is_neither_marked_nor_shown():
    student = at("round-3-branches")
    marked = student.answer({"h.8": "0.35", "b.7": "0.075", "b.2": "0.35"})
    assert (verdicts(marked), set(marked.remarks)) == (["wrong"], {"b.7", "b.2"})
    assert [answer.key for answer in student.ask("shown", "b.2").answers] == ["h.8"]


def test_hints_give_the_rule_and_then_the_cells():
    student = at("round-3-reduce")
    hints = []
    for _ in range(3):
        student.ask("hint", "d.5.8")
        hints.append([line for message in messages(student.attempt, student.task) for line in message.lines])
    assert hints == [[student.task.step.rule], *[[student.task.step.rule, "Use the outlined cells."]] * 2]
    assert student.work.outcome("round-3-reduce", "d.5.8").count("hint") == 2


@pytest.mark.parametrize(
    ("rules", "kind"),
    [({"hints": False}, "hint"), ({"hints": False}, "shown"), ({"solution": False}, "shown")],
)
def test_help_that_the_rules_withhold_is_not_given(rules, kind):
    assert not at("round-1-pick", **rules).ask(kind).answers


def test_hints_and_wrong_tries_each_cost_a_quarter():
    student = Student(SIX, level="pairs")
    student.ask("hint")
    student.answer({"pair": "0.2"})
    student.work_until("round-2-pick").ask("shown")
    student.work_until("result")
    assert scores_by_skill(student.work, student.walk) == {"Picking the pair": (4, 4, 2, 0.5 + 0 + 1 + 1)}
    assert mistakes_made(student.work) == {"farthest-pair": 1}


def test_guided_works_one_value_and_asks_a_handful():
    student = Student(examples()["carnivores"].dataset, Options(method="nj")).work_until("round-1-transform")
    assert str(student.task.worked.key) == "m.1.0.1"
    assert list(student.waiting) == ["m.1.0.2", "m.1.0.3", "m.1.0.4"]
    assert max(student.work.plan.values()) == 3


def test_a_tie_beyond_those_that_a_round_lists_is_right_too():
    student = Student(all_equal(15), level="pairs")
    assert verdicts(student.answer({"pair": "13.14"})) == ["tied"]
    assert student.walk.procedure.trace.rounds[0].joined == (13, 14)


@pytest.mark.parametrize(("count", "advice"), [(16, "up to 15 taxa"), (2, "no pair to pick")])
def test_too_many_or_too_few_taxa_are_explained(count, advice):
    with pytest.raises(InputError, match=advice):
        Student(all_equal(count), level="pairs")
