"""A generated question on a topic, different for each student: on the exercise's data, or on made-up taxa."""

from collections.abc import Hashable, Set
from dataclasses import dataclass, replace
from typing import Any

from cladewalk.core.fields import SEEDS, one_of
from cladewalk.drills import TOPICS, ask
from cladewalk.exercises.fields import Description, Fields
from cladewalk.exercises.parts.one_question import STEP, Asked, OneQuestion
from cladewalk.exercises.parts.part import ANY_STEP, TRIES_FIELD, Posed, TasksOf
from cladewalk.formats.packed import unpack
from cladewalk.generator.dice import Dice
from cladewalk.practice.attempt import Attempt, Problem


@dataclass(frozen=True, kw_only=True)
class Generated(OneQuestion):
    kind = "generated"
    label = "A generated question"

    topic: str

    @classmethod
    def read_own(cls, fields: Fields) -> dict[str, Any]:
        topic = one_of(*TOPICS).read("topic", fields.text("topic", 40))
        return {"topic": topic, "tries": fields.get("tries", TRIES_FIELD, cls.tries)}

    def own(self) -> Description:
        return {"topic": self.topic, "tries": self.tries}

    @property
    def heading(self) -> str:
        return self.title or TOPICS[self.topic].title

    def pose(self, problem: Problem, asked: Set[Hashable], dice: Dice, tasks_of: TasksOf) -> Posed:
        own = replace(problem, shape="", seed=dice.one_of(SEEDS))
        self.asked(own)  # refuses data that gives no such question
        return super().pose(own, asked, dice, tasks_of)

    def shows(self, attempt: Attempt) -> Set[Hashable]:
        """It may draw the data's tree or print its distances, so it waits for every procedure on it."""
        return {ANY_STEP}

    def asked(self, problem: Problem) -> Asked:
        drill = ask(
            self.topic, problem.seed, unpack(problem.packed) if problem.packed else None, problem.options
        )
        prompt = "\n\n".join(filter(None, (self.prompt, drill.prompt)))
        return Asked(prompt, replace(drill.question, key=STEP), drill.why, drill)
