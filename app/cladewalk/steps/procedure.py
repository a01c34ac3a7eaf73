"""The interface of a procedure: anything that can be worked through step by step."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.names import Names
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Options
from cladewalk.steps.outline import StepEntry, StepKind
from cladewalk.steps.panels import TreePanel
from cladewalk.steps.question import Question
from cladewalk.steps.settings import Setting
from cladewalk.steps.terms import Quantity, Term


class Rule(NamedTuple):
    """How one kind of step is done, in general terms."""

    kind: StepKind
    text: str
    equations: Sequence[Equation] = ()  # only their subjects and formulas are shown


class Procedure(ABC):
    """Work done in steps. It must not refer to itself, as by keeping its outline, or it is not freed."""

    methods: ClassVar[Sequence[MethodName]] = ()  # the values of the option `method` that choose it
    analysis: ClassVar[MethodName | None] = None  # or the value of `analysis`, behind the result step
    step_kinds: ClassVar[Sequence[StepKind]] = ()  # all that it can have under some options, in order

    names: Names
    show: NumberFormat
    hundred_percent = 1.0  # the value of an answer of 100%

    def __init__(self, dataset: Dataset, options: Options) -> None:
        self.dataset, self.options, self.taxa = dataset, options, dataset.taxa

    @property
    def method(self) -> MethodName:
        return self.analysis or next(each for each in self.methods if each.name == self.options.method)

    @classmethod
    def on(cls, dataset: Dataset, options: Options) -> "Procedure":
        """The procedure for this data. One that can do nothing with it may give another, which says why."""
        return cls(dataset, options)

    @classmethod
    def suits(cls, dataset: Dataset) -> bool:
        """Whether the result step offers this analysis."""
        return True

    @classmethod
    def is_slow(cls, dataset: Dataset, options: Options) -> bool:
        """Whether setting it up takes long enough to hold up other people’s steps."""
        return False

    def settings(self) -> Iterable[Setting]:
        """What it adds to the menu of options."""
        return ()

    def earlier(self) -> Sequence["Procedure"]:
        """The procedures whose steps come before its own."""
        return ()

    # Its steps and numbers

    @abstractmethod
    def outline(self) -> Iterable[StepEntry]:
        """Its steps, in order."""

    @abstractmethod
    def value(self, key: Key) -> float:
        """A number that its tables show."""

    def working(self, key: Key) -> Working | None:
        """How it works a number out, or None if it does not. The key may come from any address."""
        return None

    def is_given(self, key: Key) -> bool:
        """Whether a number in its tables is data, which no procedure works out."""
        return False

    def nodes_of(self, key: Key) -> Sequence[int]:
        """The taxa or clusters that a number belongs to."""
        return key.at

    def equation(self, subject: Quantity, term: Term, remark: str = "") -> Equation:
        return Equation(subject, term, self.show, self.options.paper, remark)

    def record(self) -> dict[str, Any]:
        """What it found, for programs to read as JSON."""
        raise InputError(f"{self.method.title} has no JSON form.", options=["analysis"])

    # Practice and worksheets

    def rules(self) -> Iterable[Rule]:
        """The whole procedure in general terms, for the head of a worksheet."""
        return ()

    def notation(self) -> str:
        """What the letters in the formulas of its rules stand for."""
        return ""

    def tree_to_score(self) -> TreePanel | None:
        """A tree that a worksheet prints beside the data, to be worked on."""
        return None

    def conventions(self) -> Sequence[str]:
        """What a student must be told before starting, since notes differ. The first follows the title."""
        return [f"{self.method.arithmetic}."]

    def questions(self, entry: StepEntry) -> Sequence[Question]:
        """A step’s questions, if it asks for something other than the numbers in its `results`."""
        return ()

    def question_pattern(self, entry: StepEntry) -> Hashable:
        """All that the number of questions at a step depends on, or None if that is the data itself."""
        return None

    def most_asked(self, entry: StepEntry) -> int | None:
        """How many of a step’s results practice asks for, if not all."""
        return None

    def prompt(self, entry: StepEntry, worked: Key | None) -> str:
        """A step’s question as practice words it, if that differs. `worked` is done for the student."""
        return ""

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterable[WrongAnswer]:
        """What the known mistakes give for a number that is asked for."""
        return ()
