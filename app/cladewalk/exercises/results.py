"""How a class is doing, from stored verdicts alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Literal, NamedTuple

from cladewalk.practice.attempt import END, Work
from cladewalk.practice.mistakes import MISTAKES, Mistake
from cladewalk.practice.scores import Score, scores_by_step


class Standing(NamedTuple):
    """One attempt at one step that it has reached."""

    state: Literal["right", "corrected", "given", "working"]  # "given": it went on from a value it was told
    stumbles: int  # wrong answers and requests for help
    points: float


class Progress(NamedTuple):
    """All that the results take from one attempt's answers."""

    steps: Sequence[str]
    current: str
    score: Score
    standings: Mapping[str, Standing]
    hints: int
    mistakes: Sequence[tuple[str, str]]  # a name and a step, for each time that one was made

    @classmethod
    def of(cls, work: Work) -> "Progress":
        answers, scores = work.answers, scores_by_step(work)
        stumbles = Counter(answer.step for answer in answers if answer.verdict not in ("right", "tied"))
        given = {answer.step for answer in answers if answer.verdict in ("missed", "shown")}
        standings = {}
        for step, score in scores.items():
            count = stumbles[step]
            if step == work.current:
                standings[step] = Standing("working", count, score.points)
                break
            standings[step] = Standing(
                "given" if step in given else "corrected" if count else "right", count, score.points
            )
        return cls(
            list(work.plan),
            work.current,
            Score._make(map(sum, zip(*scores.values(), strict=True))),
            standings,
            sum(answer.verdict == "hint" for answer in answers),
            [(name, answer.step) for answer in answers for name in answer.mistakes],
        )

    @property
    def is_finished(self) -> bool:
        return self.current == END


class Entry(NamedTuple):
    """One attempt."""

    id: int
    student: str
    started: int  # seconds since 1970
    touched: int
    progress: Progress
    number: int  # among the attempts under this name, from 1
    namesakes: int  # how many those are


class Tally(NamedTuple):
    """The whole class at one step, in attempts."""

    step: str
    smooth: int  # finished it without a stumble
    stumbled: int  # whether or not they have finished it
    working: int  # are at it now

    @property
    def tried(self) -> int:
        return self.smooth + self.stumbled


class Common(NamedTuple):
    mistake: Mistake
    attempts: int  # that made it at least once
    step: str  # at which it was made most
    example: int  # the id of an attempt that made it there


@dataclass(frozen=True)
class Results:
    POOL = 5  # how many students' scores enter a public mean together

    steps: Sequence[str]
    entries: Sequence[Entry]  # oldest first

    @classmethod
    def of(cls, attempts: Sequence[tuple[int, str, int, int, Progress]], steps: Iterable[str]) -> "Results":
        """`steps` are those to show while there is no attempt to take them from."""
        totals = Counter(student.casefold() for _, student, *_ in attempts)
        so_far: Counter[str] = Counter()
        entries = []
        for attempt in attempts:
            so_far[name := attempt[1].casefold()] += 1
            entries.append(Entry(*attempt, so_far[name], totals[name]))
        asked = dict.fromkeys(step for entry in entries for step in entry.progress.steps)
        return cls(list(asked or steps), entries)

    @cached_property
    def finished(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.progress.is_finished]

    @property
    def names(self) -> int:
        return sum(entry.number == 1 for entry in self.entries)

    @property
    def mean_percent(self) -> int | None:
        """Of the finished attempts."""
        return int(fmean(entry.progress.score.percent for entry in self.finished)) if self.finished else None

    @property
    def pooled(self) -> "Results":
        """Each student's first finished attempt, in whole pools.

        A mean of fewer would give a score away, and so would one that moved with every student who finished.
        """
        firsts: dict[str, Entry] = {}
        for entry in sorted(self.finished, key=lambda entry: entry.touched):
            firsts.setdefault(entry.student.casefold(), entry)
        return Results(self.steps, list(firsts.values())[: len(firsts) - len(firsts) % self.POOL])

    @cached_property
    def tallies(self) -> list[Tally]:
        return [self._tally(step) for step in self.steps]

    @property
    def hardest(self) -> Tally | None:
        """The step at which most attempts stumbled; of equals, the one that fewest got through smoothly."""
        troubled = (tally for tally in self.tallies if tally.stumbled)
        return max(troubled, key=lambda tally: (tally.stumbled, -tally.smooth), default=None)

    @property
    def busiest(self) -> Tally | None:
        """The step at which most of the unfinished attempts stand."""
        occupied = (tally for tally in self.tallies if tally.working)
        return max(occupied, key=lambda tally: tally.working, default=None)

    @cached_property
    def mistakes(self) -> list[Common]:
        """Commonest first. An answer that fits several mistakes counts for each."""
        makers: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        for entry in self.entries:
            for name, step in entry.progress.mistakes:
                makers[name][step].add(entry.id)
        found = []
        for name, by_step in makers.items():
            step, there = max(by_step.items(), key=lambda item: len(item[1]))
            found.append(Common(MISTAKES[name], len(set().union(*by_step.values())), step, min(there)))
        return sorted(found, key=lambda common: -common.attempts)

    def ordered(self, order: str) -> list[Entry]:
        """By "score", by the time they were "started", or else by name."""
        if order == "started":
            return list(self.entries)
        by_name = sorted(self.entries, key=lambda entry: entry.student.casefold())
        return (
            sorted(by_name, key=lambda entry: entry.progress.score.percent) if order == "score" else by_name
        )

    def _tally(self, step: str) -> Tally:
        standings = [found for entry in self.entries if (found := entry.progress.standings.get(step))]
        return Tally(
            step,
            sum(standing.state == "right" for standing in standings),
            sum(standing.stumbles > 0 for standing in standings),
            sum(standing.state == "working" for standing in standings),
        )
