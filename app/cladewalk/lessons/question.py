"""A lesson's closing question, which is marked as practice is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cladewalk.lessons.pictures import Picture
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.practice.questions.number import COUNT_PLACES, NumberQuestion
from cladewalk.practice.tolerance import span_of
from cladewalk.steps.equations import Equation
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.question import Judgement, Question
from cladewalk.steps.terms import Name, Quantity, Term, evaluate

SHOW = NumberFormat(decimals=2, spare=1)


@dataclass(frozen=True, kw_only=True)
class Quiz(ABC):
    prompt: str
    why: str  # gives the answer, with the reason
    working: Equation | None = None
    pictures: Sequence[Picture] = ()
    code: str = ""

    @property
    @abstractmethod
    def question(self) -> Question: ...

    def mark(self, typed: str) -> Judgement:
        """Its remark holds all that is said about this very answer."""
        judgement = self.question.judge(typed, {})
        remarks = (wrong.said_of(typed) for wrong in judgement.matches)
        return judgement._replace(remark=next(remarks, judgement.remark))


@dataclass(frozen=True, kw_only=True)
class Choice(Quiz):
    answer: str
    choices: Mapping[str, str]  # each with what to say to one who picks it

    @property
    def question(self) -> ChoiceQuestion:
        wrong = [WrongAnswer(*choice) for choice in self.choices.items()]
        return ChoiceQuestion(
            "answer", "the answer", {text: text for text in self.choices}, [self.answer], wrong
        )


@dataclass(frozen=True, kw_only=True)
class Number(Quiz):
    answer: float
    decimals: int = 0  # that are asked for; with none the answer must be exact
    slips: Mapping[float, str] = field(default_factory=dict)  # where known mistakes lead

    @property
    def question(self) -> NumberQuestion:
        terms = [self.working.term] if self.working and self.decimals else []
        span = span_of(self.answer, terms, self.decimals or COUNT_PLACES)
        wrong = [WrongAnswer(*slip) for slip in self.slips.items()]
        return NumberQuestion("answer", "the answer", self.answer, span, wrong, is_count=not self.decimals)


def given(symbol: str, value: float, *of: str) -> Quantity:
    """A number to put into a formula, such as d(A, B)."""
    return Quantity(Name(symbol, of), value)


def worked(subject: Name, term: Term, show: NumberFormat = SHOW) -> Equation:
    return Equation(Quantity(subject, evaluate(term)), term, show)
