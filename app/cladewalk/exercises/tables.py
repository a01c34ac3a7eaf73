"""The results as tables for a spreadsheet: one row an attempt, or one row a student."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from math import nan

from cladewalk.core.fields import as_typed
from cladewalk.exercises.class_results import ClassResults
from cladewalk.practice.scores import Score
from cladewalk.steps.mistakes import MISTAKES

_HEADINGS = (
    *("Name", "Attempt", "Finished", "Score (%)", "Points", "Questions", "Answered", "Right at first try"),
    *("Hints", "Started (UTC)", "Last active (UTC)", "Mistakes"),
)
_NUMBER_OR_DATE = re.compile(r"[\d.,/:%() -]*\d[\d.,/:%() -]*|[\d.]+e[-+]?\d+", re.IGNORECASE)
_SHOWN_AS_TYPED = re.compile("[1-9][0-9]{0,10}")  # a spreadsheet writes a longer number with an exponent


def attempts_table(results: ClassResults, plans: Sequence[Sequence[str]]) -> Iterator[list[str | float]]:
    """Each attempt's totals, and its points at each step. `plans` names the steps of each part."""
    steps = [(part, step) for part, plan in enumerate(plans) for step in results.at(part, plan).steps]
    yield [*_HEADINGS, *(f"part-{part + 1}-{step}" if len(plans) > 1 else step for part, step in steps)]
    for mark in results.ordered("name"):
        for number, submission in enumerate(mark.submissions, 1):
            parts = submission.parts
            progress = [part.progress for part in parts]
            score = Score._make(map(sum, zip(*(each.score for each in progress), strict=True)))
            mistakes = Counter(name for each in progress for name, _ in each.mistakes)
            reached = (progress[part].step_results.get(step) for part, step in steps)
            yield [
                kept_as_text(parts[0].name),
                number,
                as_typed(submission.is_finished),
                *(submission.percent, score.points, score.questions, score.settled, score.first_try),
                sum(each.hints for each in progress),
                *(
                    f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S}"
                    for time in (parts[0].started, max(part.touched for part in parts))
                ),
                "; ".join(MISTAKES[name].title for name, _ in mistakes.most_common()),
                *(result.points if result else "" for result in reached),
            ]


def marks_table(results: ClassResults) -> Iterator[list[str | float]]:
    """Each student's mark, and the points for each part in the attempt that counts."""
    exercise = results.exercise
    parts = [f"Part {number}" for number in range(1, len(exercise.parts) + 1)]
    yield [
        "Name",
        "ID",
        "Section",
        "Mark",
        "Out of",
        "Mark (%)",
        "Adjusted",
        "Left to mark",
        "Attempts",
        *parts,
    ]
    for mark in results.ordered("name"):
        student = mark.student
        yield [
            *map(kept_as_text, (student.name, student.external_id, student.section)),
            nan if mark.points is None else round(mark.points, 2),
            exercise.points,
            nan if mark.percent is None else mark.percent,
            *map(as_typed, (student.points is not None, mark.awaits_mark)),
            len(mark.submissions),
            *(
                [round(points, 2) for points in mark.counted.part_points]
                if mark.counted
                else [nan] * len(parts)
            ),
        ]


def kept_as_text(name: str) -> str:
    """Guard an ID that a spreadsheet would turn into another number, or into a date.

    >>> [kept_as_text(name) for name in ("00123", "12-03", "4E21", "20261234", "s123")]
    ["'00123", "'12-03", "'4E21", '20261234', 's123']
    """
    return f"'{name}" if _NUMBER_OR_DATE.fullmatch(name) and not _SHOWN_AS_TYPED.fullmatch(name) else name
