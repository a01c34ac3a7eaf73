"""What the last page of an attempt says: scores, mistakes, and where to go on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cladewalk.practice import scores
from cladewalk.practice.attempt import Attempt
from cladewalk.steps.mistakes import MISTAKES, Mistake
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.store.attempts import SavedAttempt
from cladewalk.web.learn.path import Stop, stop_after
from cladewalk.web.practice.problems import another_href, solution_url, tasks_of

_PASS = 70  # percent


class Made(NamedTuple):
    mistake: Mistake
    is_certain: bool  # else another mistake gives the same answers
    steps: Mapping[str, str]  # one to look back at, for each round in which it was made


@dataclass(frozen=True)
class Summary:
    saved: SavedAttempt
    walk: Walkthrough

    @property
    def attempt(self) -> Attempt:
        return self.saved.attempt

    @property
    def score(self) -> scores.Score:
        return scores.score_of(self.attempt.work)

    @property
    def skills(self) -> dict[str, scores.Score]:
        return scores.scores_by_skill(self.attempt.work, self.walk)

    @property
    def mistakes(self) -> Iterator[Made]:
        work = self.attempt.work
        for name, _ in scores.mistakes_made(work).most_common():
            answers = [answer for answer in work.answers if name in answer.mistakes]
            entries = (self.walk.entry(answer.step) for answer in answers)
            is_certain = any(len(answer.mistakes) == 1 for answer in answers)
            yield Made(MISTAKES[name], is_certain, {entry.stage_title: entry.name for entry in entries})

    @property
    def other_stumbles(self) -> list[StepEntry]:
        """The steps that cost points, though no known mistake explains an answer there."""
        work = self.attempt.work
        explained = {answer.step for answer in work.answers if answer.mistakes}
        return [
            self.walk.entry(step)
            for step, score in scores.scores_by_step(work).items()
            if score.first_try < score.questions and step not in explained
        ]

    @property
    def another(self) -> str:
        return another_href(self.attempt.problem)

    @property
    def remedy(self) -> tuple[Mistake, str] | None:
        """The mistake that was made most, of those that are certain, and a fresh problem to try it on."""
        made = max(self.mistakes, key=lambda each: each.is_certain, default=None)
        return (made.mistake, another_href(self.attempt.problem, made.mistake.name)) if made else None

    @cached_property
    def achievement(self) -> str:
        """Its name on the path at /learn. Most of a problem must have been right, and all of it asked."""
        problem, work = self.attempt.problem, self.attempt.work
        is_whole = work.plan.keys() >= tasks_of(problem).plan.keys()
        is_passed = self.score.percent >= _PASS and is_whole
        return f"{self.walk.method.name}/{problem.rules.level}" if is_passed else ""

    @property
    def next_stop(self) -> Stop | None:
        return (
            stop_after(self.walk.method.name, self.attempt.problem.rules.level) if self.achievement else None
        )

    @property
    def solution(self) -> str | None:
        attempt = self.attempt
        return (
            solution_url(self.saved) if attempt.work.is_finished and attempt.problem.rules.solution else None
        )
