"""How a class is doing at one part, from stored verdicts alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Literal, NamedTuple

from cladewalk.exercises.students import name_order
from cladewalk.practice.attempt import END, Work
from cladewalk.practice.scores import Score, scores_by_step
from cladewalk.steps.mistakes import MISTAKES, Mistake


class StepResult(NamedTuple):
    """One attempt at one step that it has reached."""

    state: Literal["right", "corrected", "given", "working"]  # "given": it went on from a value it was told
    stumbles: int  # wrong answers and requests for help
    points: float


class Progress(NamedTuple):
    """All that the results take from one attempt's answers."""

    steps: Sequence[str]
    current: str
    score: Score
    step_results: Mapping[str, StepResult]
    hints: int
    mistakes: Sequence[tuple[str, str]]  # a name and a step, for each time that one was made
    is_begun: bool
    is_written: bool  # it holds a text, which only the instructor can mark

    @classmethod
    def of(cls, work: Work) -> "Progress":
        answers, scores = work.answers, scores_by_step(work)
        stumbles = Counter(answer.step for answer in answers if answer.verdict not in ("right", "tied"))
        given = {answer.step for answer in answers if answer.verdict in ("missed", "shown")}
        step_results = {}
        for step, score in scores.items():
            count = stumbles[step]
            if step == work.current:
                step_results[step] = StepResult("working", count, score.points)
                break
            step_results[step] = StepResult(
                "given" if step in given else "corrected" if count else "right", count, score.points
            )
        return cls(
            list(work.plan),
            work.current,
            Score._make(map(sum, zip(*scores.values(), strict=True))),
            step_results,
            sum(answer.verdict == "hint" for answer in answers),
            [(name, answer.step) for answer in answers for name in answer.mistakes],
            bool(answers),
            any(answer.verdict == "written" for answer in answers),
        )

    @property
    def share(self) -> float:
        return self.score.points / self.score.questions

    @property
    def is_finished(self) -> bool:
        return self.current == END


class AttemptResult(NamedTuple):
    """One attempt as the results list it."""

    id: int
    student_id: int
    student: str
    started: int  # seconds since 1970
    touched: int
    progress: Progress
    percent: int
    number: int  # among this student's attempts, from 1
    out_of: int


class StepTally(NamedTuple):
    """How many attempts fared in each way at one step."""

    step: str
    smooth: int  # finished it without a stumble
    stumbled: int  # whether or not they have finished it
    working: int  # are at it now

    @property
    def tried(self) -> int:
        return self.smooth + self.stumbled


class CommonMistake(NamedTuple):
    mistake: Mistake
    attempts: int  # that made it at least once
    step: str  # at which it was made most
    example: int  # the id of an attempt that made it there


@dataclass(frozen=True)
class Results:
    POOL = 5  # how many students' scores enter a public mean together

    steps: Sequence[str]
    attempts: Sequence[AttemptResult]  # oldest first

    @cached_property
    def finished(self) -> list[AttemptResult]:
        return [attempt for attempt in self.attempts if attempt.progress.is_finished]

    @property
    def name_count(self) -> int:
        return sum(attempt.number == 1 for attempt in self.attempts)

    @property
    def mean_percent(self) -> int | None:
        """The mean score of the finished attempts."""
        return int(fmean(attempt.percent for attempt in self.finished)) if self.finished else None

    @property
    def pooled(self) -> "Results":
        """Each student's first finished attempt, in whole pools.

        A mean of fewer would give a score away, and so would one that moved with every student who finished.
        """
        firsts: dict[int, AttemptResult] = {}
        for attempt in sorted(self.finished, key=lambda attempt: attempt.touched):
            firsts.setdefault(attempt.student_id, attempt)
        return Results(self.steps, list(firsts.values())[: len(firsts) - len(firsts) % self.POOL])

    @cached_property
    def tallies(self) -> list[StepTally]:
        return [self._tally(step) for step in self.steps]

    @property
    def hardest(self) -> StepTally | None:
        """The step at which most attempts stumbled; of equals, the one that fewest got through smoothly."""
        troubled = (tally for tally in self.tallies if tally.stumbled)
        return max(troubled, key=lambda tally: (tally.stumbled, -tally.smooth), default=None)

    @property
    def busiest(self) -> StepTally | None:
        """The step at which most of the unfinished attempts stand."""
        occupied = (tally for tally in self.tallies if tally.working)
        return max(occupied, key=lambda tally: tally.working, default=None)

    @cached_property
    def mistakes(self) -> list[CommonMistake]:
        """The mistakes made, commonest first. An answer that fits several mistakes counts for each."""
        makers: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        for attempt in self.attempts:
            for name, step in attempt.progress.mistakes:
                makers[name][step].add(attempt.id)
        found = []
        for name, by_step in makers.items():
            step, there = max(by_step.items(), key=lambda item: len(item[1]))
            found.append(CommonMistake(MISTAKES[name], len(set().union(*by_step.values())), step, min(there)))
        return sorted(found, key=lambda common: -common.attempts)

    def ordered(self, order: str) -> list[AttemptResult]:
        """The attempts by "score", by the time they were "started", or else by name."""
        if order == "started":
            return list(self.attempts)
        by_name = sorted(self.attempts, key=lambda attempt: name_order(attempt.student))
        return sorted(by_name, key=lambda attempt: attempt.percent) if order == "score" else by_name

    def _tally(self, step: str) -> StepTally:
        results = [found for attempt in self.attempts if (found := attempt.progress.step_results.get(step))]
        return StepTally(
            step,
            sum(result.state == "right" for result in results),
            sum(result.stumbles > 0 for result in results),
            sum(result.state == "working" for result in results),
        )
