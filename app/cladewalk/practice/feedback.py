"""What a student is told about the answers so far. None of it gives an open question away."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cladewalk.core.distances.models import MODELS
from cladewalk.core.wording import counted
from cladewalk.practice.attempt import PAIR, Answer, Attempt, Outcome, Work, round_of
from cladewalk.practice.marking import HINTS
from cladewalk.practice.mistakes import MISTAKES
from cladewalk.practice.mistakes.distances import model_in_use
from cladewalk.practice.questions import PairQuestion, Question, Task, ValueQuestion
from cladewalk.steps.equations import Equation
from cladewalk.steps.keys import Key
from cladewalk.steps.number_format import written


class Message(NamedTuple):
    tone: Literal["good", "wrong", "help"]
    lead: str
    lines: Sequence[str] = ()
    equation: Equation | None = None
    is_formula: bool = False  # show the equation without its numbers


def asking(task: Task) -> str:
    """The question in practice's own words, where the walkthrough's leans on what it goes on to show."""
    walk, kinds = task.walk, {key.kind for key in task.step.results}
    if task.worked and task.worked.key.kind == "h":
        return "How long are the two branches?"
    if "tv" in kinds:
        return "What share of the sites differ by a transition (P), and by a transversion (Q)?"
    if task.name == "distances" and (model := model_in_use(walk)) != "p":
        return f"What are the {MODELS[model].title} distances?"
    return ""


def praise(attempt: Attempt, task: Task) -> Iterator[Message]:
    """For the latest answer, if it was right and nothing else of its step is wrong."""
    work = attempt.work
    if not work.answers or not Outcome(work.answers[-1:]).is_right:
        return
    last, outcomes = work.answers[-1], [work.outcome(task.name, question.key) for question in task.questions]
    if last.key == PAIR and task.name == work.current:  # a right pick leads straight on to the next step
        round_ = task.walk.trace.rounds[round_of(last.step) - 1]
        pair = " and ".join(task.walk.names[node] for node in round_.joined)
        tie = f"That pair tied with {counted(round_.tie_count, 'other')}. We go on from your choice."
        if not task.walk.method.rooted and len(round_.rows) == 4 and round_.tie_count == 1:
            tie = "With four rows, the other two always tie with them and give the same tree."
        yield Message("good", f"Correct: {pair} are joined.", [tie] if round_.tie_count else [])
    elif last.step == task.name and not any(outcome.tried and not outcome.is_settled for outcome in outcomes):
        left = sum(not outcome.is_settled for outcome in outcomes)
        rest = [f"{counted(left, 'value').capitalize()} to go."] if left else []
        are_all = len(outcomes) > 1 and all(outcome.is_right for outcome in outcomes)
        yield Message("good", "All correct." if are_all else "Correct.", rest)


def messages(attempt: Attempt, task: Task) -> Iterator[Message]:
    rules, said = attempt.problem.rules, set[str]()

    def fresh(lines: Sequence[str]) -> list[str]:
        """One slip often spoils a whole row, and its advice need not be given for every cell."""
        unsaid = [line for line in lines if line and line not in said]
        said.update(unsaid)
        return unsaid

    for question in _newest_first(attempt.work, task):
        outcome = attempt.work.outcome(task.name, question.key)
        if outcome.is_right:
            continue
        told = []
        if outcome.tried and not outcome.count("shown"):
            lead, lines = diagnosis(question, outcome.tried[-1])
            cost = _cost(outcome, rules.tries)
            told.append(Message("wrong", lead, [*fresh(lines[:-1]), " ".join([*fresh(lines[-1:]), cost])]))
        if outcome.is_settled:
            told.append(_solution(question, with_working=rules.solution))
        elif hints := outcome.count("hint"):
            lines = [*fresh([task.step.rule]), *([_where(task, question)] if hints >= HINTS else [])]
            formula = question.working.equations[0] if isinstance(question, ValueQuestion) else None
            hint = Message("help", f"Hint for {question.name}.", lines, formula, is_formula=True)
            told.insert(0 if outcome.answers[-1].verdict == "hint" else len(told), hint)
        yield from told


def _newest_first(work: Work, task: Task) -> list[Question]:
    """Help that was just asked for, then the open questions, and last those that need no more thought."""
    last = work.answers[-1] if work.answers else None
    helped = last.key if last and last.step == task.name and not last.text else None
    return sorted(
        task.questions, key=lambda each: (each.key != helped, work.outcome(task.name, each.key).is_settled)
    )


def diagnosis(question: Question, answer: Answer) -> tuple[str, list[str]]:
    """What a wrong answer is, if a known mistake gives it, and then advice."""
    given = quoted(question, answer)
    about = f"{question.name}: " if isinstance(question, ValueQuestion) else ""
    match question.fitting(answer.text):
        case []:
            return f"{about}{given} is not right.", []
        case [(known, slip)]:
            return f"{about}{given} {slip.says}.", [f"{slip.variant} {known.advice}".strip()]
        case several:
            lines = []
            for place, (known, slip) in enumerate(several):
                guess = f"{'Or perhaps' if place else 'Perhaps'} it {slip.says}."
                lines.append(" ".join(filter(None, (guess, slip.variant, known.advice))))
            return f"{about}{given} is not right, and more than one slip could give it.", lines


def quoted(question: Question, answer: Answer) -> str:
    """An answer in the student's own words; arithmetic is followed by what it comes to."""
    if isinstance(question, PairQuestion):
        return question.choices[answer.text].name
    text, value = answer.text.replace("-", "−"), question.read(answer.text)
    if value is None or not text.strip("−0123456789.,"):
        return text
    places = question.span.places + 1
    sign = "=" if math.isclose(value, round(value, places)) else "≈"
    return f"{text} {sign} {written(value, places)}"


def recounted(question: Question, answer: Answer) -> str:
    """One entry in the record of a question."""
    if not answer.text:
        return "a hint" if answer.verdict == "hint" else "“show me”"
    titles = " or ".join(MISTAKES[name].title for name in answer.mistakes)
    verdict = "right" if answer.verdict in ("right", "tied") else titles or "wrong"
    return f"{quoted(question, answer)} ({verdict})"


def hinted_cells(question: Question) -> dict[Key, int | None]:
    """What the second hint outlines, each cell with the cluster whose colour it takes."""
    if isinstance(question, ValueQuestion):
        return question.working.sources
    row = question.choices[question.right[0]].pair[0]
    return {choice.cell: None for choice in question.choices.values() if row in choice.pair}


def _where(task: Task, question: Question) -> str:
    if isinstance(question, PairQuestion):
        return "It is among the outlined cells."
    if task.step.clues and not question.working.sources:
        return f"Count for just the two taxa of {question.name}, leaving out whatever is missing in either."
    return "Use the outlined cells."


def _cost(outcome: Outcome, tries: int) -> str:
    if outcome.tried[-1].verdict == "variant":
        return "No try used."
    left = 0 if outcome.is_settled else tries - outcome.count("wrong")
    return f"{counted(left, 'try', 'tries').capitalize()} left."


def _solution(question: Question, *, with_working: bool) -> Message:
    if isinstance(question, PairQuestion):
        return Message("help", f"Go on with {question.choices[question.right[0]].name}.")
    equation = question.working.equations[0]
    lead = f"Go on from {question.name} {equation.result_sign} {equation.result}."
    return Message("help", lead, equation=equation if with_working else None)
