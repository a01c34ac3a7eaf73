"""Marks what a student hands in. Nothing here reads or changes anything but its arguments."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from cladewalk.core.numbers import round_half_up
from cladewalk.core.wording import counted
from cladewalk.practice.attempt import Answer, Attempt, Outcome, Verdict, Work
from cladewalk.practice.questions import PairQuestion, Question, Task, ValueQuestion

HINTS = 2  # the rule, then the cells to use


@dataclass(frozen=True)
class Marked:
    answers: list[Answer] = field(default_factory=list)  # to add to the attempt
    remarks: dict[str, str] = field(default_factory=dict)  # by key, on what was not marked and cost nothing


def open_questions(attempt: Attempt, task: Task) -> dict[str, Question]:
    """By key. Only the current step has any."""
    work = attempt.work
    if task.name != work.current:
        return {}
    return {
        question.key: question
        for question in task.questions
        if not work.outcome(task.name, question.key).is_settled
    }


def mark(attempt: Attempt, task: Task, typed: Mapping[str, str]) -> Marked:
    """Mark the answers that `typed` gives, by key."""
    marked, waiting = Marked(), open_questions(attempt, task)
    if waiting and not any(typed.get(key, "").strip() for key in waiting):
        return Marked(remarks={next(iter(waiting)): "There is nothing to check yet: fill in a field first."})
    for key, question in list(waiting.items()):
        if not (text := " ".join(typed.get(key, "").split())):
            continue
        outcome = attempt.work.outcome(task.name, key)
        # One slip should not cost a try at everything that follows from it.
        if waiting.keys() & question.needs:
            marked.remarks[key] = "A value that follows from another is checked once that one is settled."
        elif remark := _not_an_answer(question, text):
            marked.remarks[key] = remark
        elif not any(_are_same(question, text, earlier.text) for earlier in outcome.tried):
            answer = _judged(attempt, task, question, text)
            marked.answers.append(answer)
            if Outcome((answer,)).is_settled:
                del waiting[key]
        elif text != outcome.tried[-1].text:
            marked.remarks[key] = "You have tried that answer already. No try used."
    return marked


def give_help(attempt: Attempt, task: Task, key: str, kind: Literal["hint", "shown"]) -> Marked:
    """Help with a question, or with the one that it waits for. By default, with the first that is open."""
    rules, waiting = attempt.problem.rules, open_questions(attempt, task)
    if not waiting or not (rules.hints if kind == "hint" else rules.show_me):
        return Marked()
    question = helped(waiting, key)
    if kind == "hint" and not has_hint(attempt.work, waiting, key):
        return Marked(remarks={question.key: f"There are no more hints for {question.name}."})
    return Marked([Answer(task.name, question.key, "", kind)])


def has_hint(work: Work, waiting: Mapping[str, Question], key: str) -> bool:
    """Whether asking about this open question would give a further hint."""
    return work.outcome(work.current, helped(waiting, key).key).count("hint") < HINTS


def helped(waiting: Mapping[str, Question], key: str) -> Question:
    question = waiting.get(key) or next(iter(waiting.values()))
    while needed := [waiting[other] for other in question.needs if other in waiting]:
        question = needed[0]
    return question


def _not_an_answer(question: Question, text: str) -> str:
    if isinstance(question, PairQuestion):
        return "" if text in question.choices else "Pick one of the cells of the table."
    if (given := question.read(text)) is None:
        shown = text if len(text) <= 40 else f"{text[:39]}…"
        like = "a logarithm like ln(0.8)" if "log" in text.lower() else "it like 0.25, 1/4 or (2 + 3) / 2"
        return f"{question.name}: “{shown}” cannot be read as a number. Write {like}. No try used."
    if _is_rough(question, given) and not question.fitting(text):
        decimals = counted(question.span.places, "decimal")
        return f"{question.name}: {text} is rounded too far. Give {decimals}. No try used."
    return ""


def _is_rough(question: ValueQuestion, given: float) -> bool:
    """Right, but one decimal short. With a single digit it could as well be a guess."""
    places = question.span.places - 1
    is_rounded = places >= 0 and given == round_half_up(question.working.value, places)
    return is_rounded and abs(given) * 10**places >= 10 and not question.span.holds(given)


def _are_same(question: Question, text: str, other: str) -> bool:
    return text == other or (
        isinstance(question, ValueQuestion) and question.read(text) == question.read(other)
    )


def _judged(attempt: Attempt, task: Task, question: Question, text: str) -> Answer:
    if isinstance(question, PairQuestion):
        if text in question.right:
            return Answer(task.name, question.key, text, "right" if text == question.right[0] else "tied")
    elif (given := question.read(text)) is not None and question.span.holds(given):
        return Answer(task.name, question.key, text, "right")

    work, fitting = attempt.work, question.fitting(text)
    told = {name for answer in work.answers if answer.verdict == "variant" for name in answer.mistakes}
    verdict: Verdict = "wrong"
    if any(slip.variant and known.name not in told for known, slip in fitting):
        verdict = "variant"
    elif work.outcome(task.name, question.key).count("wrong") + 1 >= attempt.problem.rules.tries:
        verdict = "missed"
    return Answer(task.name, question.key, text, verdict, tuple(known.name for known, _ in fitting))
