"""A submission as its student sees it: where each part stands, and which solutions are out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from flask import url_for

from cladewalk.exercises.marks import PartResult, Submission
from cladewalk.exercises.parts import Generated, Steps
from cladewalk.exercises.results import Progress
from cladewalk.store.attempts import Placement, SavedAttempt
from cladewalk.store.secrecy import part_secret
from cladewalk.store.submissions import attempts_at_same_part
from cladewalk.web.practice.problems import solution_url
from cladewalk.web.runtime.services import services


@dataclass(frozen=True)
class Overview:
    secret: str
    attempts: Sequence[SavedAttempt]

    @cached_property
    def placements(self) -> list[Placement]:
        return [saved.placement for saved in self.attempts if saved.placement]

    @cached_property
    def submission(self) -> Submission:
        results = [
            PartResult(
                saved.id, saved.student, 0, 0, Progress.of(saved.attempt.work), place.mark, place.comment
            )
            for saved, place in zip(self.attempts, self.placements, strict=True)
        ]
        return Submission(self.placements[0].posted.exercise, results)

    def href(self, index: int) -> str:
        if isinstance(self.placements[index].part, Steps):
            return url_for("practice.answering.step", secret=part_secret(self.secret, index))
        return url_for("exercises.working.question", secret=self.secret, number=index + 1)

    def shows_solution(self, index: int) -> bool:
        this, attempt = self.placements[index], self.attempts[index].attempt
        if this.is_released or not attempt.problem.rules.solution:
            return this.is_released
        if isinstance(this.part, Steps):
            # A walkthrough can switch to any method, so it waits for all the parts that share its data.
            sharing = (
                self.attempts[other.index] for other in self.placements if other.part.data == this.part.data
            )
            return all(saved.attempt.work.is_finished for saved in sharing)
        is_done = this.mark is not None if this.part.is_marked_by_hand else attempt.work.is_finished
        return is_done and (self.submission.parts[index].share == 1 or not self._may_meet_again(index))

    def _may_meet_again(self, index: int) -> bool:
        """Whether another attempt, begun or not, could earn points with the answer to this question."""
        this = self.placements[index]
        exercise, part = this.posted.exercise, this.part
        is_fresh = isinstance(part, Generated) and (not part.data or exercise.data[part.data].differs)
        if is_fresh or this.state != "open":
            return False
        own = attempts_at_same_part(services().store, self.attempts[index])
        may_start = exercise.counts != "first" and len(own) < (exercise.attempts or inf)
        return may_start or not all(saved.attempt.work.is_finished for saved in own)

    def solution(self, index: int) -> str | None:
        is_shown = isinstance(self.placements[index].part, Steps) and self.shows_solution(index)
        return solution_url(self.attempts[index]) if is_shown else None
