"""The results of a whole class, by student and by part."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.marks import PartResult, StudentMark
from cladewalk.exercises.results import AttemptResult, Results
from cladewalk.exercises.students import Student, name_order
from cladewalk.practice.scores import percent_of


@dataclass(frozen=True)
class ClassResults:
    exercise: Exercise
    students: Sequence[StudentMark]

    @cached_property
    def sections(self) -> list[str]:
        return sorted({mark.student.section for mark in self.students} - {""}, key=name_order)

    @cached_property
    def has_list(self) -> bool:
        return any(mark.student.is_listed for mark in self.students)

    def of_section(self, section: str) -> "ClassResults":
        """All of them if no section is given."""
        chosen = [mark for mark in self.students if section in ("", mark.student.section)]
        return replace(self, students=chosen)

    @cached_property
    def not_started(self) -> list[StudentMark]:
        return [mark for mark in self.ordered("name") if not mark.submissions]

    @property
    def finished(self) -> int:
        return sum(any(each.is_finished for each in mark.submissions) for mark in self.students)

    @property
    def mean_percent(self) -> int | None:
        marks = [mark.points for mark in self.students if mark.points is not None]
        return percent_of(fmean(marks), self.exercise.points) if marks else None

    def unmarked(self, part: int) -> int:
        return sum(each.parts[part].awaits_mark for mark in self.students for each in mark.submissions)

    def written(self, part: int) -> list[tuple[Student, PartResult]]:
        """The texts that were handed in at a part, by name."""
        results = (
            (mark.student, each.parts[part]) for mark in self.ordered("name") for each in mark.submissions
        )
        return [(student, result) for student, result in results if result.progress.is_written]

    def tally(self, part: int, answers: Mapping[int, str]) -> Counter[str]:
        """How often these students gave each answer, from the answers of all by attempt."""
        ids = (each.parts[part].id for mark in self.students for each in mark.submissions)
        return Counter(answers[id_] for id_ in ids if id_ in answers)

    def ordered(self, order: str) -> list[StudentMark]:
        """By "score", or else by name."""
        by_name = sorted(self.students, key=lambda mark: name_order(mark.student.name))
        if order != "score":
            return by_name
        return sorted(by_name, key=lambda mark: -1 if mark.points is None else mark.points)

    def at(self, part: int, steps: Sequence[str] = ()) -> Results:
        """One part's results. `steps` are shown until an attempt brings its own."""
        attempts = sorted(
            AttemptResult(
                *(result.id, mark.student.id, result.name, result.started, result.touched, result.progress),
                *(percent_of(result.share, 1), number, len(mark.submissions)),
            )
            for mark in self.students
            for number, result in enumerate((each.parts[part] for each in mark.submissions), 1)
        )
        asked = dict.fromkeys(step for attempt in attempts for step in attempt.progress.steps)
        return Results(list(asked or steps), attempts)
