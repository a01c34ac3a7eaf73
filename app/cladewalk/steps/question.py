"""The interface of a question. The kinds of question are in `practice/questions`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from cladewalk.steps.equations import Equation
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer


class Judgement(NamedTuple):
    """What a question makes of one answer. What that costs is for the rules of the attempt to say."""

    # "tied" is right, but another choice than the walkthrough’s. "rough" is right but for too few decimals.
    result: Literal["right", "tied", "rough", "wrong", "unreadable"]
    remark: str = ""
    matches: Sequence[WrongAnswer] = ()  # the known mistakes that give this answer
    may_be_a_slip: bool = False  # a plain slip of arithmetic could give it too
    lead: str = ""  # sums up an answer of many parts, such as a tree; the remark and the matches follow it
    percent: int = 0  # the part marks of an answer that is not right

    @property
    def is_certain(self) -> bool:
        """Whether just one mistake explains the answer."""
        return len(self.matches) == 1 and not self.may_be_a_slip

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The names of those that give the answer."""
        return tuple(wrong.mistake.name for wrong in self.matches if wrong.mistake)


class Hint(NamedTuple):
    """Where to look. It is the second hint; the first is the step’s rule."""

    text: str
    cells: Mapping[Key, int | None]  # to outline, each with the cluster whose colour it takes


class Question(ABC):
    widget: ClassVar[str]  # the template in templates/practice/widgets that takes its answer
    leads_on: ClassVar[bool] = False  # a right answer goes straight to the next step
    is_choice: ClassVar[bool] = True  # a procedure needs one such to offer the level “pairs”
    stands_beside: ClassVar[bool] = False  # its widget takes the place of the step’s picture

    key: str  # stored with its answers, and unique within its step
    name: str  # as in "Hint for d(A, B)."
    needs: Sequence[str] = ()  # the keys of the questions of its step that it is worked out from

    @abstractmethod
    def judge(self, text: str, accepted: Mapping[str, str]) -> Judgement:
        """`accepted` holds the student’s earlier right answers by key, which this one may follow from."""

    @property
    @abstractmethod
    def solution(self) -> str:
        """A sentence that gives the answer."""

    @property
    @abstractmethod
    def hint(self) -> Hint: ...

    @property
    def equation(self) -> Equation | None:
        """A hint shows its formula, and the solution its numbers too."""
        return None

    @property
    def cells(self) -> Sequence[Key]:
        """The cells that hold its widget. Without any, the widget stands below the tables."""
        return ()

    def entered(self, form: Mapping[str, str]) -> str:
        """The text of the answer that a form gives. An InputError says why it is not yet one."""
        return form.get(self.key, "")

    def tempting(self) -> Iterable[str]:
        """Texts of answers, among which are those that its known mistakes give."""
        return ()

    def quoted(self, text: str) -> str:
        """An answer as feedback repeats it."""
        return text

    def about(self, sentence: str) -> str:
        """A sentence of feedback, led by the question’s name if a step can have several such questions."""
        return sentence

    def are_same(self, text: str, other: str) -> bool:
        return text == other

    def praise(self, text: str) -> Sequence[str]:
        """For a question that leads on: what the next step says about this right answer."""
        return ["Correct."]
