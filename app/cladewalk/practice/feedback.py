"""What a student is told about the answers so far. None of it gives an open question away."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cladewalk.core.wording import counted
from cladewalk.practice.attempt import Answer, Attempt, Outcome, Work
from cladewalk.practice.marking import HINTS
from cladewalk.practice.tasks import Task
from cladewalk.steps.equations import Equation
from cladewalk.steps.mistakes import MISTAKES, WrongAnswer
from cladewalk.steps.question import Judgement, Question


class Message(NamedTuple):
    tone: Literal["good", "wrong", "help"]
    lead: str
    lines: Sequence[str] = ()
    equation: Equation | None = None
    is_formula: bool = False  # show the equation without its numbers


def praise(attempt: Attempt, task: Task) -> Iterator[Message]:
    """For the latest answer, if it was right and nothing else of its step is wrong."""
    work, walk = attempt.work, task.walk
    if not work.answers or not Outcome(work.answers[-1:]).is_right:
        return
    last, outcomes = work.answers[-1], [work.outcome(task.name, question.key) for question in task.questions]
    if last.step != task.name == work.current:
        for question in walk.owner(last.step).questions(walk.entry(last.step)):
            if question.key == last.key and question.leads_on:
                lead, *lines = question.praise(last.text)
                yield Message("good", lead, lines)
    elif last.step == task.name and not any(outcome.tried and not outcome.is_settled for outcome in outcomes):
        left = sum(not outcome.is_settled for outcome in outcomes)
        rest = [f"{counted(left, 'value').capitalize()} to go."] if left else []
        are_all = len(outcomes) > 1 and all(outcome.is_right for outcome in outcomes)
        [question] = (each for each in task.questions if each.key == last.key)
        aside = work.judgement(question, last).remark if question.stands_beside else ""
        yield Message("good", "All correct." if are_all else "Correct.", [aside] if aside else rest)


def messages(attempt: Attempt, task: Task) -> Iterator[Message]:
    rules, work, said = attempt.problem.rules, attempt.work, set[str]()

    def fresh(lines: Sequence[str]) -> list[str]:
        """One mistake often spoils a whole row, and its advice need not be given for every cell."""
        unsaid = [line for line in lines if line and line not in said]
        said.update(unsaid)
        return unsaid

    for question in _newest_first(work, task):
        outcome = work.outcome(task.name, question.key)
        if outcome.is_right:
            continue
        told = []
        if outcome.tried and not outcome.count("shown"):
            last = outcome.tried[-1]
            lead, *lines = diagnosis(question.quoted(last.text), work.judgement(question, last))
            ending = " ".join([*fresh(lines[-1:]), _cost(outcome, rules.tries)])
            tone: Literal["help", "wrong"] = "help" if last.verdict == "rough" else "wrong"
            told.append(Message(tone, question.about(lead), [*fresh(lines[:-1]), ending]))
        if outcome.is_settled:
            told.append(
                Message("help", question.solution, equation=question.equation if rules.solution else None)
            )
        elif hints := outcome.count("hint"):
            lines = [*fresh([task.step.rule]), *([question.hint.text] if hints >= HINTS else [])]
            hint = Message("help", f"Hint for {question.name}.", lines, question.equation, is_formula=True)
            told.insert(0 if outcome.answers[-1].verdict == "hint" else len(told), hint)
        yield from told


def diagnosis(answer: str, judgement: Judgement) -> list[str]:
    """What a wrong answer is, if a known mistake gives it, and then advice."""
    if judgement.result == "rough":
        return [judgement.remark]
    if judgement.lead:
        named = (f"{wrong.says} {_advice(wrong)}" for wrong in judgement.matches)
        return [judgement.lead, *filter(None, [judgement.remark, *named]), ""]
    if judgement.is_certain:
        [wrong] = judgement.matches
        return [wrong.said_of(answer), _advice(wrong)]
    # A variant comes first, since it is why no try was used. A third guess, or a general one, is only noise.
    likeliest = sorted(judgement.matches, key=lambda wrong: not wrong.variant)
    guesses = [
        f"{opening} {wrong.said_of('it')} {_advice(wrong)}"
        for opening, wrong in zip(("Perhaps", "Or perhaps"), likeliest, strict=False)
    ]
    return [f"{answer} is not right.", *(guesses or filter(None, [judgement.remark]))]


def recounted(question: Question, answer: Answer) -> str:
    """One entry in the record of a question."""
    if not answer.text:
        return "a hint" if answer.verdict == "hint" else "“show me”"
    titles = " or ".join(MISTAKES[name].title for name in answer.mistakes)
    verdict = {"right": "right", "tied": "right", "rough": "rounded too far"}.get(answer.verdict)
    if answer.percent:
        verdict = ": ".join(filter(None, (f"{answer.percent}% right", titles)))
    return f"{question.quoted(answer.text)} ({verdict or titles or 'wrong'})"


def _advice(wrong: WrongAnswer) -> str:
    return f"{wrong.variant} {wrong.mistake.advice if wrong.mistake else ''}".strip()


def _newest_first(work: Work, task: Task) -> list[Question]:
    """Help that was just asked for, then the open questions, and last those that need no more thought."""
    last = work.answers[-1] if work.answers else None
    helped = last.key if last and last.step == task.name and not last.text else None
    return sorted(
        task.questions, key=lambda each: (each.key != helped, work.outcome(task.name, each.key).is_settled)
    )


def _cost(outcome: Outcome, tries: int) -> str:
    if outcome.tried[-1].verdict in ("variant", "rough"):
        return "No try used."
    left = 0 if outcome.is_settled else tries - outcome.count("wrong")
    return f"{counted(left, 'try').capitalize()} left."
