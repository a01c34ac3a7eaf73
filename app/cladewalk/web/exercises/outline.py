"""What the parts of a posted exercise ask, worked out once on a draw that no student gets."""

from collections.abc import Iterable
from typing import NamedTuple

from cladewalk.core.data.dataset import Dataset
from cladewalk.exercises.drawing import SAMPLE, draw
from cladewalk.exercises.parts import Steps
from cladewalk.exercises.parts.steps import Listed, listing, tasks_for
from cladewalk.practice.attempt import Attempt, Problem
from cladewalk.store.exercises import with_data
from cladewalk.store.posted import Posted
from cladewalk.web.practice.problems import dataset_of
from cladewalk.web.runtime.services import services


class PartOutline(NamedTuple):
    problem: Problem
    plan: dict[str, int]
    steps: dict[str, Listed]  # of a procedure, by name

    @property
    def questions(self) -> int:
        return sum(self.plan.values())

    @property
    def taxa(self) -> int:
        return len(dataset_of(self.problem).taxa)

    def step(self, name: str) -> Listed:
        """Other data may bring a step that the sample lacks."""
        words = name.replace("-", " ").capitalize()
        return self.steps.get(name) or Listed(name, name, words, words, words, 0, name, False)


def datasets_of(parts: Iterable[PartOutline | Attempt]) -> list[Dataset]:
    return [dataset_of(part.problem) for part in parts if part.problem.packed]


def outline_of(posted: Posted) -> list[PartOutline]:
    def work_out() -> list[PartOutline]:
        exercise, found = with_data(services().store, posted), []
        for part, attempt in zip(exercise.parts, draw(exercise, SAMPLE), strict=True):
            steps = listing(tasks_for(attempt.problem)) if isinstance(part, Steps) else []
            found.append(
                PartOutline(attempt.problem, dict(attempt.work.plan), {each.name: each for each in steps})
            )
        return found

    # Of all that can be edited, only this is in a problem.
    return services().computed.get(("outline", posted.code, posted.exercise.solution), work_out)
