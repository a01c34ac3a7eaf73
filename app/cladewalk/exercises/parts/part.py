"""The interface of a part of an exercise. A new kind is a subclass, listed in `KINDS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Set
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.fields import whole_number
from cladewalk.exercises.fields import Description, Fields, number_between, without_blanks
from cladewalk.generator.dice import Dice
from cladewalk.practice.attempt import Attempt, Problem
from cladewalk.practice.rules import TRIES
from cladewalk.practice.tasks import Tasks

LONGEST_TITLE, LONGEST_PROMPT = 120, 2000
POINTS, TRIES_FIELD = number_between(0, 1000), whole_number(TRIES)

# Facts that stand for many: the tree that any method builds, and any step of any procedure.
ANY_TREE, ANY_STEP = "tree", "step"
TasksOf: TypeAlias = Callable[[Problem], Tasks]  # a server keeps them, for the pages that follow


class Posed(NamedTuple):
    """A part as one student meets it, with the facts about its data that it asks for."""

    attempt: Attempt
    asks: Set[Hashable] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Part(ABC):
    kind: ClassVar[str]  # in files and in the store; it also names the part's templates
    label: ClassVar[str]
    needs_data: ClassVar[bool] = False
    is_marked_by_hand: ClassVar[bool] = False

    title: str = ""
    prompt: str = ""
    points: float = 10
    data: str = ""  # the name of one of the exercise's sources
    waits: bool = False  # until all earlier parts are finished

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(
            title=fields.text("title", LONGEST_TITLE),
            prompt=fields.text("prompt", LONGEST_PROMPT),
            points=fields.get("points", POINTS, cls.points),
            data=fields.text("data", LONGEST_TITLE),
            waits=fields.flag("waits"),
            **cls.read_own(fields),
        )

    def described(self) -> Description:
        shared = {"kind": self.kind, "title": self.title, "prompt": self.prompt, "points": self.points}
        return without_blanks(shared | {"data": self.data, "waits": self.waits or None} | self.own())

    def reworded(self, fields: Fields) -> Self:
        """With what may change after posting: nothing that an answer was marked by."""
        return replace(
            self,
            title=fields.text("title", LONGEST_TITLE),
            prompt=fields.text("prompt", LONGEST_PROMPT),
            points=fields.get("points", POINTS, self.points),
        )

    @property
    def heading(self) -> str:
        return self.title or self.label

    @classmethod
    @abstractmethod
    def read_own(cls, fields: Fields) -> dict[str, Any]:
        """The attributes that this kind adds."""

    @abstractmethod
    def own(self) -> Description:
        """The reverse of `read_own`."""

    @abstractmethod
    def pose(self, problem: Problem, asked: Set[Hashable], dice: Dice, tasks_of: TasksOf) -> Posed:
        """`problem` holds a student's data. `asked` is what the earlier parts on that data ask for."""

    def shows(self, attempt: Attempt) -> Set[Hashable]:
        """The facts about its data that it gives away."""
        return frozenset()

    @property
    def method(self) -> str:
        """The method that generated data must suit, if any."""
        return ""

    def outcome(self, dataset: Dataset) -> Hashable:
        """What must not change when its data is varied."""
        return None
