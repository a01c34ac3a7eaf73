"""The instructor's own questions: a choice, a number, or a short text to mark by hand."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import NOISE, plain_decimal
from cladewalk.exercises.fields import Description, Fields, number_between
from cladewalk.exercises.parts.one_question import STEP, Asked, OneQuestion
from cladewalk.exercises.parts.part import LONGEST_PROMPT, TRIES_FIELD
from cladewalk.practice.arithmetic import read_number
from cladewalk.practice.attempt import Problem
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.steps.question import Hint, Judgement, Question

LONGEST_TEXT = 4000
_RIGHT = "*"  # stands before a right choice
_CHOICES, _LONGEST_CHOICE = range(2, 13), 300


@dataclass(frozen=True, kw_only=True)
class OwnQuestion(OneQuestion):
    explanation: str = ""  # shown with the solution

    def __post_init__(self) -> None:
        if not self.prompt:
            raise InputError("There is no question yet. Write what you ask.")

    @classmethod
    def read_own(cls, fields: Fields) -> dict[str, Any]:
        return {"explanation": fields.text("explanation", LONGEST_PROMPT)}

    def own(self) -> Description:
        return {"explanation": self.explanation}

    def reworded(self, fields: Fields) -> Self:
        return replace(super().reworded(fields), explanation=fields.text("explanation", LONGEST_PROMPT))

    def asked(self, problem: Problem) -> Asked:
        return Asked(self.prompt, None, self.explanation)


@dataclass(frozen=True, kw_only=True)
class Text(OwnQuestion):
    kind = "text"
    label = "Short text"
    is_marked_by_hand = True


@dataclass(frozen=True, kw_only=True)
class MarkedQuestion(OwnQuestion):
    @classmethod
    def read_own(cls, fields: Fields) -> dict[str, Any]:
        return super().read_own(fields) | {"tries": fields.get("tries", TRIES_FIELD, cls.tries)}

    def own(self) -> Description:
        return {"tries": self.tries} | super().own()

    def asked(self, problem: Problem) -> Asked:
        return Asked(self.prompt, self.question, self.explanation)

    @property
    @abstractmethod
    def question(self) -> Question: ...


@dataclass(frozen=True, kw_only=True)
class Choice(MarkedQuestion):
    kind = "choice"
    label = "Multiple choice"

    choices: tuple[str, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.choices) not in _CHOICES:
            raise InputError(f"Give {_CHOICES[0]} to {_CHOICES[-1]} choices, one on each line.")
        if not 0 < len(self.question.right) < len(self.choices):
            raise InputError(f"Put {_RIGHT} before the right choice, and before no wrong one.")

    @classmethod
    def read_own(cls, fields: Fields) -> dict[str, Any]:
        return super().read_own(fields) | {"choices": fields.lines("choices", _LONGEST_CHOICE)}

    def own(self) -> Description:
        return {"choices": list(self.choices)} | super().own()

    def reworded(self, fields: Fields) -> Self:
        new = replace(super().reworded(fields), choices=fields.lines("choices", _LONGEST_CHOICE))
        if (len(new.choices), new.question.right) != (len(self.choices), self.question.right):
            raise InputError(
                "After posting, choices can be reworded, but their number and the right one stay."
            )
        return new

    @property
    def question(self) -> ChoiceQuestion:
        numbered = {str(number): text for number, text in enumerate(self.choices, 1)}
        right = [number for number, text in numbered.items() if text.startswith(_RIGHT)]
        shown = {number: text.removeprefix(_RIGHT).strip() for number, text in numbered.items()}
        return ChoiceQuestion(STEP, "this question", shown, right)


@dataclass(frozen=True, kw_only=True)
class Number(MarkedQuestion):
    kind = "number"
    label = "A number"

    tries: int = 3
    answer: float
    tolerance: float = 0

    @classmethod
    def read_own(cls, fields: Fields) -> dict[str, Any]:
        if (answer := fields.get("answer", number_between(-1e15, 1e15), None)) is None:
            raise InputError("There is no answer yet. Give the right number.")
        tolerance = fields.get("tolerance", number_between(0, 1e15), 0)
        return super().read_own(fields) | {"answer": answer, "tolerance": tolerance}

    def own(self) -> Description:
        return {"answer": self.answer, "tolerance": self.tolerance} | super().own()

    @property
    def question(self) -> Question:
        return _NearEnough(self.answer, self.tolerance)


@dataclass(frozen=True)
class _NearEnough(Question):
    widget = "number.html"
    key = STEP
    name = "this question"

    value: float
    tolerance: float

    @property
    def solution(self) -> str:
        leeway = f", give or take {plain_decimal(self.tolerance)}" if self.tolerance else ""
        return f"The answer is {plain_decimal(self.value)}{leeway}."

    @property
    def hint(self) -> Hint:
        return Hint("", {})

    def judge(self, text: str, accepted: Mapping[str, str]) -> Judgement:
        if (given := read_number(text)) is None:
            return Judgement(
                "unreadable", "That cannot be read as a number. Write it like 0.25, 1/4 or 1250."
            )
        readings = [given]
        if self.value == int(self.value) and abs(self.value) >= 1000:  # then 10,395 is no decimal
            readings.append(read_number(text.replace(",", "")) or given)
        leeway = self.tolerance + NOISE * abs(self.value)
        return Judgement("right" if any(abs(each - self.value) <= leeway for each in readings) else "wrong")

    def are_same(self, text: str, other: str) -> bool:
        return read_number(text) == read_number(other)
