"""Marks what a student hands in. Nothing here reads or changes anything but its arguments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from cladewalk.core.errors import InputError
from cladewalk.practice.attempt import Answer, Attempt, Outcome, Verdict, Work, accepted_among
from cladewalk.steps.question import Judgement, Question

HINTS = 2  # the rule, then the cells to use


class Asking(Protocol):
    """A step and its questions, whether or not a walkthrough stands behind it."""

    @property
    def name(self) -> str: ...

    @property
    def questions(self) -> Sequence[Question]: ...


@dataclass(frozen=True)
class Marked:
    answers: list[Answer] = field(default_factory=list)  # to add to the attempt
    remarks: dict[str, str] = field(default_factory=dict)  # by key, on what was not marked and cost nothing


def open_questions(attempt: Attempt, task: Asking) -> dict[str, Question]:
    """The questions still to be answered, by key. Only the current step has any."""
    work = attempt.work
    if task.name != work.current:
        return {}
    return {
        question.key: question
        for question in task.questions
        if not work.outcome(task.name, question.key).is_settled
    }


def mark(attempt: Attempt, task: Asking, typed: Mapping[str, str]) -> Marked:
    """Mark the answers that `typed` gives, by key."""
    marked, waiting = Marked(), open_questions(attempt, task)
    try:
        texts = {key: " ".join(question.entered(typed).split()) for key, question in waiting.items()}
    except InputError as error:
        return Marked(remarks={next(iter(waiting)): f"{error} No try used."})
    if waiting and not any(texts.values()):
        return Marked(remarks={next(iter(waiting)): "There is nothing to check yet: fill in a field first."})
    for key, question in list(waiting.items()):
        if not (text := texts[key]):
            continue
        outcome = attempt.work.outcome(task.name, key)
        # One slip should not cost a try at everything that follows from it.
        if waiting.keys() & question.needs:
            marked.remarks[key] = "A value that follows from another is checked once that one is settled."
            continue
        judgement = question.judge(text, accepted_among((*attempt.work.answers, *marked.answers)))
        if judgement.result == "unreadable":
            marked.remarks[key] = question.about(f"{judgement.remark} No try used.")
        elif judgement.result != "right" and any(
            question.are_same(text, each.text) for each in outcome.tried
        ):
            if text != outcome.tried[-1].text:
                marked.remarks[key] = "You have tried that answer already. No try used."
        else:
            verdict = _verdict(attempt, outcome, judgement)
            answer = Answer(task.name, key, text, verdict, judgement.mistakes, judgement.percent)
            marked.answers.append(answer)
            if Outcome((answer,)).is_settled:
                del waiting[key]
    return marked


def give_help(attempt: Attempt, task: Asking, key: str, kind: Literal["hint", "shown"]) -> Marked:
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


def _verdict(attempt: Attempt, outcome: Outcome, judgement: Judgement) -> Verdict:
    if judgement.result in ("right", "tied", "rough"):
        return judgement.result
    rules, answers = attempt.problem.rules, attempt.work.answers
    told = {name for answer in answers if answer.verdict == "variant" for name in answer.mistakes}
    variants = {wrong.mistake.name for wrong in judgement.matches if wrong.variant and wrong.mistake}
    if variants - told and not rules.is_strict:
        return "variant"
    return "missed" if outcome.count("wrong") + 1 >= rules.tries else "wrong"
