"""A small exercise, put straight into the store."""

from cladewalk.exercises.drawing import draw
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.parts import Steps
from cladewalk.exercises.sources import Source
from cladewalk.store import exercises, submissions
from tests.classroom import UNEVEN

EXERCISE = Exercise.read(
    {
        "title": "Week 6 \0 ü",
        "parts": [{"data": "four", "method": "nj", "paper": 2}, {"kind": "text", "prompt": "Why?"}],
        "data": {"four": {"text": UNEVEN}},
    }
)
DRAWN = draw(EXERCISE, "key")


def new_exercise(store):
    return exercises.by_secret(store, exercises.create_exercise(store, EXERCISE))


def join(store, posted, student="S1", ticket="ticket"):
    return submissions.start(store, posted, DRAWN, student, ticket)


def start_in_class(store, attempt):
    """Store it as a student's attempt at an exercise of this one problem."""
    problem = attempt.problem
    part, data = Steps(data="data", options=problem.options), {"data": Source(problem.packed)}
    exercise = Exercise(
        "Week 6", (part,), data, solution="at-the-end" if problem.rules.solution else "withheld"
    )
    posted = exercises.by_secret(store, exercises.create_exercise(store, exercise))
    return submissions.start(store, posted, [attempt], "S1", "ticket")
