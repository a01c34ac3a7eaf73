"""Marks: of a part, of a submission, which is one student's go at all the parts, and of a student."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.results import Progress
from cladewalk.exercises.students import Student
from cladewalk.practice.scores import percent_of


class PartResult(NamedTuple):
    id: int  # of its attempt
    name: str  # as the student typed it, or as the class list has it
    started: int  # seconds since 1970
    touched: int
    progress: Progress
    mark: float | None = None  # the share of its points that the instructor gave
    comment: str = ""

    @property
    def share(self) -> float:
        return self.progress.share if self.mark is None else self.mark

    @property
    def awaits_mark(self) -> bool:
        return self.progress.is_written and self.mark is None


@dataclass(frozen=True)
class Submission:
    exercise: Exercise
    parts: Sequence[PartResult]

    @cached_property
    def part_points(self) -> list[float]:
        return [
            part.points * result.share for part, result in zip(self.exercise.parts, self.parts, strict=True)
        ]

    @property
    def points(self) -> float:
        return sum(self.part_points)

    @property
    def percent(self) -> int:
        return percent_of(self.points, self.exercise.points)

    @property
    def is_finished(self) -> bool:
        return all(part.progress.is_finished for part in self.parts)

    @property
    def is_blank(self) -> bool:
        return not any(part.progress.is_begun or part.mark is not None for part in self.parts)

    @property
    def awaits_mark(self) -> bool:
        return any(part.awaits_mark for part in self.parts)


@dataclass(frozen=True)
class StudentMark:
    exercise: Exercise
    student: Student
    submissions: Sequence[Submission]  # oldest first

    @cached_property
    def counted(self) -> Submission | None:
        """One that was started and left blank never takes the place of one that was worked on."""
        worked = [each for each in self.submissions if not each.is_blank] or self.submissions
        if not worked:
            return None
        if self.exercise.counts == "best":
            return max(worked, key=lambda each: each.points)
        return worked[0 if self.exercise.counts == "first" else -1]

    @property
    def points(self) -> float | None:
        """None for a student who has not started, and has been given no mark."""
        if self.student.points is not None:
            return self.student.points
        return self.counted.points if self.counted else None

    @property
    def percent(self) -> int | None:
        return None if self.points is None else percent_of(self.points, self.exercise.points)

    @property
    def awaits_mark(self) -> bool:
        return any(each.awaits_mark for each in self.submissions)
