"""What one student gets: their data, an attempt at each part, and the order that keeps answers hidden."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import permutations
from typing import TypeAlias

from cladewalk.core.errors import InputError
from cladewalk.core.fields import SEEDS
from cladewalk.core.wording import listed, quoted
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.fields import within
from cladewalk.exercises.parts import Number, Steps
from cladewalk.exercises.parts.part import Posed, TasksOf
from cladewalk.exercises.parts.steps import tasks_for
from cladewalk.exercises.varying import varied
from cladewalk.formats.packed import pack, unpack
from cladewalk.generator import generate
from cladewalk.generator.dice import Dice
from cladewalk.practice.attempt import Attempt, Problem
from cladewalk.practice.rules import Rules

Order: TypeAlias = Sequence[Sequence[int]]  # for each part, those that must be finished before it opens
SAMPLE = ""  # the key of the draw that is checked before posting
_CHECKED_DRAWS = 6


def draw(exercise: Exercise, key: str, tasks_of: TasksOf = tasks_for) -> list[Attempt]:
    """An attempt at each part. The same key gives the same data."""
    # Now and then a draw gives no generated question with one clear answer. The sample has been checked.
    for again in range(_CHECKED_DRAWS):
        with suppress(InputError):
            return [posed.attempt for posed in _posed(exercise, key + "+" * again, tasks_of)]
    return [posed.attempt for posed in _posed(exercise, SAMPLE, tasks_of)]


def checked_order(exercise: Exercise) -> Order:
    """Refuse an exercise that cannot be set, and otherwise say which parts wait for which."""
    parts = exercise.parts
    for number, part in enumerate(parts):
        with _at(exercise, number):
            if (part.data or part.needs_data) and part.data not in exercise.data:
                raise InputError("Choose its data." if exercise.data else "Add some data for it.")
            if isinstance(part, Number) and part.data and exercise.data[part.data].differs:
                raise InputError("It has one answer, but its data differs from student to student.")
            if part.method and (source := exercise.data[part.data]).shape:
                generate(source.taxa, source.shape, 0, part.method)  # refuses a shape that may not suit it
    posed = _posed(exercise, SAMPLE, tasks_for)
    shown = [part.shows(each.attempt) for part, each in zip(parts, posed, strict=True)]
    for name, source in exercise.data.items():
        if source.vary and len({_varied(exercise, name, str(n)) for n in range(_CHECKED_DRAWS)} - {None}) < 4:
            raise _cannot_vary(name)
    order = [list(range(number)) if part.waits else [] for number, part in enumerate(parts)]
    for this, other in permutations(range(len(parts)), 2):
        if parts[this].data == parts[other].data and shown[this] & posed[other].asks:
            order[this] = sorted({*order[this], other})
    try:
        TopologicalSorter(dict(enumerate(order))).prepare()
    except CycleError as error:
        numbers = listed([str(number + 1) for number in sorted(set(error.args[1]))])
        raise InputError(
            f"Parts {numbers} would give each other away, in any order. "
            "Let them ask for different steps, or give them different data."
        ) from None
    return order


def problem_on(exercise: Exercise, name: str, key: str) -> Problem:
    """One student's copy of a source."""
    rules = Rules(solution=exercise.solution == "at-the-end")
    if not name:
        return Problem(b"", rules=rules)
    source = exercise.data[name]
    if source.shape:
        seed = Dice(f"{key}/{name}").one_of(SEEDS)
        method = next((part.method for part in exercise.parts if part.data == name and part.method), "nj")
        packed = pack(generate(source.taxa, source.shape, seed, method))
        return Problem(packed, rules=rules, shape=source.shape, seed=seed)
    if not source.vary or key == SAMPLE:
        return Problem(source.packed, rules=rules)
    # The draws that were checked before posting are there to fall back on.
    drafts = (
        _varied(exercise, name, each) for each in (key, *Dice(key).shuffled(map(str, range(_CHECKED_DRAWS))))
    )
    if not (packed := next(filter(None, drafts), b"")):
        raise _cannot_vary(name)
    return Problem(packed, rules=rules)


def _posed(exercise: Exercise, key: str, tasks_of: TasksOf) -> list[Posed]:
    problems: dict[str, Problem] = {}
    asked: dict[str, set[Hashable]] = defaultdict(set)
    found = []
    for number, part in enumerate(exercise.parts):
        with _at(exercise, number):
            if part.data not in problems:
                problems[part.data] = _as_first_worked(
                    exercise, part.data, problem_on(exercise, part.data, key)
                )
            found.append(part.pose(problems[part.data], asked[part.data], Dice(f"{key}/{number}"), tasks_of))
        asked[part.data] |= found[-1].asks
    return found


def _as_first_worked(exercise: Exercise, name: str, problem: Problem) -> Problem:
    """A question on some data shows it, and its tree, by the model and method that students use on it."""
    first = next((part for part in exercise.parts if part.data == name and isinstance(part, Steps)), None)
    return (
        replace(problem, options=replace(first.options_for(problem.shape), analysis=None))
        if first
        else problem
    )


def _varied(exercise: Exercise, name: str, key: str) -> bytes | None:
    parts = [part for part in exercise.parts if part.data == name]
    dataset, dice = unpack(exercise.data[name].packed), Dice(f"{key}/{name}")
    draft = varied(dataset, dice, lambda each: tuple(part.outcome(each) for part in parts))
    return pack(draft) if draft else None


def _cannot_vary(name: str) -> InputError:
    return InputError(
        f"The data {quoted(name)} has too few other versions with the same tree and the same ties. "
        "Give everyone the same numbers, or use other data."
    )


def _at(exercise: Exercise, part: int) -> AbstractContextManager[None]:
    return within(f"Part {part + 1}") if len(exercise.parts) > 1 else nullcontext()
