"""An attempt is a problem and the answers given. Where it stands follows from those, with no walkthrough."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, cast

from cladewalk.practice.rules import Rules
from cladewalk.steps.options import Options
from cladewalk.steps.outline import LAST, parse_step_name
from cladewalk.steps.question import Judgement, Question

Verdict: TypeAlias = Literal[
    "right",
    "tied",  # right, with another of the tied pairs than the walkthrough would take
    "wrong",
    "missed",  # wrong, at the last try
    "variant",  # right by a rule that some notes teach under the same name; costs nothing
    "rough",  # right but for a decimal too few; costs nothing
    "hint",
    "shown",
    "written",  # a text, which only an instructor can mark
]
END = LAST.name  # the step after the last question


@dataclass(frozen=True)
class Problem:
    packed: bytes = field(repr=False)  # the data
    options: Options = field(default_factory=Options)
    rules: Rules = field(default_factory=Rules)
    title: str = ""
    instructions: str = ""
    example: str = ""  # its name, if the data is a worked example's
    shape: str = ""  # with `seed`, if the data was generated
    seed: int = 0

    def __post_init__(self) -> None:
        # The numbers on screen are among those that an answer may follow from, so they are not an option.
        object.__setattr__(self, "options", replace(self.options, decimals=None))


class Answer(NamedTuple):
    step: str  # "round-3-reduce"
    key: str  # "d.5.8", or "pair"
    text: str  # as typed; for a pair, the first taxon of each cluster, as in "1.4"
    verdict: Verdict
    mistakes: tuple[str, ...] = ()  # the names of those that give this answer
    percent: int = 0  # the part marks of an answer that is not right

    @property
    def stored_verdict(self) -> str:
        """With any part marks, as in "wrong 60"."""
        return f"{self.verdict} {self.percent}" if self.percent else self.verdict

    @classmethod
    def stored(cls, step: str, key: str, text: str, verdict: str, mistakes: tuple[str, ...]) -> "Answer":
        word, _, percent = verdict.partition(" ")
        return cls(step, key, text, cast(Verdict, word), mistakes, int(percent or 0))


def accepted_among(answers: Iterable[Answer]) -> dict[str, str]:
    """The texts of the answers that were right, by key."""
    return {answer.key: answer.text for answer in answers if answer.verdict == "right"}


@dataclass(frozen=True)
class Outcome:
    """All that happened at one question."""

    answers: tuple[Answer, ...] = ()

    def count(self, *verdicts: Verdict) -> int:
        return sum(answer.verdict in verdicts for answer in self.answers)

    @property
    def is_right(self) -> bool:
        return bool(self.count("right", "tied"))

    @property
    def is_right_at_first_try(self) -> bool:
        """With no hint and no other answer before it, whatever those cost."""
        return self.is_right and len(self.answers) == 1

    @property
    def is_settled(self) -> bool:
        return bool(self.count("right", "tied", "missed", "shown", "written"))

    @property
    def tried(self) -> list[Answer]:
        """The answers that were handed in, without the requests for help."""
        return [answer for answer in self.answers if answer.text]


@dataclass(frozen=True)
class Work:
    """What was asked and what was answered: all that progress and scores need."""

    plan: Mapping[str, int]  # the steps that ask something, in order, and how many questions each has
    answers: tuple[Answer, ...] = ()

    @cached_property
    def outcomes(self) -> dict[str, dict[str, Outcome]]:
        """What happened at each question, by step and then by key."""
        found: dict[str, dict[str, Outcome]] = {step: {} for step in self.plan}
        for answer in self.answers:
            of_step = found[answer.step]
            of_step[answer.key] = Outcome((*of_step.get(answer.key, Outcome()).answers, answer))
        return found

    def outcome(self, step: str, key: str) -> Outcome:
        return self.outcomes.get(step, {}).get(key, Outcome())

    def judgement(self, question: Question, answer: Answer) -> Judgement:
        """Why an answer got its verdict."""
        return question.judge(answer.text, accepted_among(self.answers[: self.answers.index(answer)]))

    @cached_property
    def current(self) -> str:
        """The first step with an open question, or END."""
        for step, count in self.plan.items():
            if sum(outcome.is_settled for outcome in self.outcomes[step].values()) < count:
                return step
        return END

    @property
    def is_finished(self) -> bool:
        return self.current == END


@dataclass(frozen=True)
class Attempt:
    problem: Problem
    work: Work

    @cached_property
    def options(self) -> Options:
        """The problem's, with the student's choices at ties."""
        options = self.problem.options
        for answer in self.work.answers:
            if answer.verdict == "tied":
                first, second = map(int, answer.text.split("."))
                options = options.choosing(parse_step_name(answer.step)[0], (first, second))
        return options

    def with_answers(self, answers: Sequence[Answer]) -> "Attempt":
        return replace(self, work=Work(self.work.plan, tuple(answers)))
