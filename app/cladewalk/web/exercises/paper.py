"""A whole exercise on paper: worksheets and keys with all its parts."""

from dataclasses import replace
from typing import NamedTuple

from flask import render_template

from cladewalk.exercises.drawing import draw
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.parts import Part, Steps
from cladewalk.practice.attempt import Attempt
from cladewalk.practice.rules import Rules
from cladewalk.steps.outline import FIRST, LAST
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.practice.problems import walk_of
from cladewalk.worksheets import sheets


class Printed(NamedTuple):
    part: Part
    attempt: Attempt
    walk: Walkthrough | None  # on its data, if it has any
    last: str = ""  # of a procedure, the last step to print

    @property
    def sheet(self) -> sheets.Worksheet:
        assert self.walk
        last = FIRST.name if self.attempt.problem.rules.level == "tree" else self.last
        return sheets.Worksheet(self.walk, [*sheets.blank_stages(self.walk, last)])


def papers(exercise: Exercise, seed: str, count: int, *, with_sheets: bool, with_keys: bool) -> str:
    """The same seed and number give the same variant, so a key can be printed at any time."""
    variants = [
        [*map(_printed, exercise.parts, draw(exercise, f"{seed}/{number}"))] for number in range(count)
    ]
    return render_template(
        "exercises/paper.html",
        exercise=exercise,
        variants=variants,
        with_sheets=with_sheets,
        with_keys=with_keys,
    )


def _printed(part: Part, attempt: Attempt) -> Printed:
    # Paper has no step for building the tree, but room to draw it.
    walk = walk_of(replace(attempt.problem, rules=Rules())) if attempt.problem.packed else None
    if not (walk and isinstance(part, Steps)):
        return Printed(part, attempt, walk)
    walk, last = sheets.for_paper(walk), LAST.name if part.shows_all else [*attempt.work.plan][-1]
    # Distances that nobody could find by hand are given, which leaves nothing of the steps that find them.
    return Printed(part, attempt, walk, last if last in walk.positions else FIRST.name)
