"""A question that is answered by choosing one of a few texts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cladewalk.steps.mistakes import WrongAnswer, one_each
from cladewalk.steps.question import Hint, Judgement, Question


@dataclass(frozen=True)
class ChoiceQuestion(Question):
    widget = "choice.html"

    key: str
    name: str
    choices: Mapping[str, str]  # what each says, by the text of the answer that picks it
    right: Sequence[str]  # any of these
    wrong_answers: Sequence[WrongAnswer] = ()
    where_to_look: Hint = Hint("", {})  # noqa: RUF009 (a tuple)

    @property
    def solution(self) -> str:
        return f"The answer is “{self.quoted(self.right[0])}”."

    @property
    def hint(self) -> Hint:
        return self.where_to_look

    def judge(self, text: str, accepted: Mapping[str, str]) -> Judgement:
        if text not in self.choices:
            return Judgement("unreadable", "Choose one of the answers.")
        if text in self.right:
            return Judgement("right")
        return Judgement("wrong", matches=one_each(each for each in self.wrong_answers if each.value == text))

    def tempting(self) -> Iterable[str]:
        return self.choices

    def quoted(self, text: str) -> str:
        return self.choices[text]
