"""Scores, from stored verdicts alone."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from cladewalk.practice.attempt import Outcome, Work
from cladewalk.steps.walkthrough import Walkthrough

PENALTY = 0.25  # of a question's one point, for each hint and each wrong try


class Score(NamedTuple):
    questions: int
    settled: int
    first_try: int  # right with no hint and no other answer before
    points: float

    @property
    def percent(self) -> int:
        """Of all the questions, answered or not."""
        return percent_of(self.points, self.questions)


def percent_of(points: float, whole: float) -> int:
    """Rounded down, so that only a perfect score reaches 100.

    >>> percent_of(10 * 0.29, 10), percent_of(9.999, 10)
    (29, 99)
    """
    return int(round(100 * points / whole, 9))


def points_for(outcome: Outcome) -> float:
    """Each share of the point is earned by the first answer that has it, less the penalties until then."""
    points, best, penalties = 0.0, 0.0, 0
    for answer in outcome.answers:
        share = 1 if answer.verdict in ("right", "tied") else answer.percent / 100
        points += max(0, share - best) * max(0, 1 - PENALTY * penalties)
        best, penalties = max(best, share), penalties + (answer.verdict in ("hint", "wrong"))
    return points


def score_of(work: Work, steps: Collection[str] | None = None) -> Score:
    """The score on some steps of the plan, or else on all."""
    steps = work.plan if steps is None else steps
    settled = [outcome for step in steps for outcome in work.outcomes[step].values() if outcome.is_settled]
    first_try = sum(outcome.is_right_at_first_try for outcome in settled)
    return Score(
        sum(work.plan[step] for step in steps), len(settled), first_try, sum(map(points_for, settled))
    )


def scores_by_step(work: Work) -> dict[str, Score]:
    return {step: score_of(work, [step]) for step in work.plan}


def scores_by_skill(work: Work, walk: Walkthrough) -> dict[str, Score]:
    steps = defaultdict(list)
    for step in work.plan:
        kind = walk.entry(step).kind
        steps[kind.skill or kind.task].append(step)
    return {skill: score_of(work, names) for skill, names in steps.items()}


def mistakes_made(work: Work) -> Counter[str]:
    """By name, as in `mistakes.MISTAKES`. An answer that fits several counts for each."""
    return Counter(name for answer in work.answers for name in answer.mistakes)
