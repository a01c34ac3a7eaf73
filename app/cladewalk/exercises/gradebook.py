"""The results as a table for a gradebook: one row an attempt."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from cladewalk.exercises.results import Results
from cladewalk.steps.mistakes import MISTAKES

_HEADINGS = (
    *("Name", "Attempt", "Finished", "Score (%)", "Points", "Questions", "Answered", "Right at first try"),
    *("Hints", "Started (UTC)", "Last active (UTC)", "Mistakes"),
)
_NUMBER_OR_DATE = re.compile(r"[\d.,/:%() -]*\d[\d.,/:%() -]*|[\d.]+e[-+]?\d+", re.IGNORECASE)
_SHOWN_AS_TYPED = re.compile("[1-9][0-9]{0,10}")  # a spreadsheet writes a longer number with an exponent


def gradebook(results: Results) -> Iterator[list[str | float]]:
    """The headings, then a row for each attempt: its totals, and its points at each step."""
    yield [*_HEADINGS, *results.steps]
    for attempt in results.ordered("name"):
        progress = attempt.progress
        score, step_results = progress.score, progress.step_results
        mistakes = Counter(name for name, _ in progress.mistakes)
        yield [
            _kept_as_text(attempt.student),
            attempt.number,
            "yes" if progress.is_finished else "no",
            *(score.percent, score.points, score.questions, score.settled, score.first_try),
            progress.hints,
            *(
                f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S}"
                for time in (attempt.started, attempt.touched)
            ),
            "; ".join(MISTAKES[name].title for name, _ in mistakes.most_common()),
            *(step_results[step].points if step in step_results else "" for step in results.steps),
        ]


def _kept_as_text(name: str) -> str:
    """Guard an ID that a spreadsheet would turn into another number, or into a date.

    >>> [_kept_as_text(name) for name in ("00123", "12-03", "4E21", "20261234", "s123")]
    ["'00123", "'12-03", "'4E21", '20261234', 's123']
    """
    return f"'{name}" if _NUMBER_OR_DATE.fullmatch(name) and not _SHOWN_AS_TYPED.fullmatch(name) else name
