"""The base of the parts that ask one question, on a page of their own."""

from abc import abstractmethod
from collections.abc import Hashable, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from cladewalk.drills.drill import Drill
from cladewalk.exercises.parts.part import Part, Posed, TasksOf
from cladewalk.generator.dice import Dice
from cladewalk.practice.attempt import Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.steps.question import Question

STEP = "question"  # the one step of such a part, and the key of its answer


class Asked(NamedTuple):
    """What one student is asked."""

    prompt: str
    question: Question | None  # None if it is marked by hand
    explanation: str
    drill: Drill | None = None  # whose trees and table are shown, in place of the data


@dataclass(frozen=True, kw_only=True)
class OneQuestion(Part):
    points: float = 2
    tries: int = 1

    def pose(self, problem: Problem, asked: Set[Hashable], dice: Dice, tasks_of: TasksOf) -> Posed:
        rules = Rules(hints=False, tries=self.tries, solution=problem.rules.solution)
        return Posed(Attempt(replace(problem, rules=rules), Work({STEP: 1})))

    @abstractmethod
    def asked(self, problem: Problem) -> Asked: ...
