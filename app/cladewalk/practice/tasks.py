"""What each step of a walkthrough asks, at each level."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import round_half_up
from cladewalk.practice.questions.number import COUNT_PLACES, NumberQuestion
from cladewalk.practice.questions.subset import SubsetQuestion
from cladewalk.practice.rules import LEVELS, MOST_TAXA, Level
from cladewalk.practice.tolerance import Span, Tolerance
from cladewalk.steps.equations import Working, plain
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.outline import TREE
from cladewalk.steps.question import Question
from cladewalk.steps.step import Step
from cladewalk.steps.walkthrough import Walkthrough

_HANDFUL = 3  # odd, so that a row's r and r/(N−2) are asked together after the first r is worked
_MOST_EXTRA_PLACES = 2
# Marking looks back at the decimals of earlier steps, which take as long to find as their questions.
_PLACES: WeakKeyDictionary[Walkthrough, dict[tuple[str, Level], int]] = WeakKeyDictionary()
# Counting a step’s questions means building it. A class with problems of one size need do that only once.
_COUNTS: dict[tuple[Hashable, str, Level], int] = {}


@dataclass(frozen=True)
class Task:
    """One step as practice."""

    walk: Walkthrough
    name: str
    step: Step
    questions: Sequence[Question]
    worked: Working | None = None  # shown as a model

    @property
    def workings(self) -> list[Working]:
        """The workings of the numbers that it asks for."""
        return [each.working for each in self.questions if isinstance(each, NumberQuestion) and each.working]

    @property
    def prompt(self) -> str:
        worked = self.worked.key if self.worked else None
        return self.walk.owner(self.name).prompt(self.walk.entry(self.name), worked) or self.step.question


def check_size(taxa: Sequence[str]) -> None:
    if len(taxa) > MOST_TAXA:
        raise InputError(
            f"Practice takes up to {MOST_TAXA} taxa, and this data has {len(taxa)}. "
            "Leave some out, or follow the walkthrough."
        )


def plan_of(walk: Walkthrough, level: Level) -> dict[str, int]:
    """How many questions each step has. The choices at ties change none of these counts."""
    check_size(walk.taxa)
    if level == "tree":
        if TREE.name not in walk.positions:
            raise InputError("There is no tree to build here. Choose another level.", options=["level"])
        return {TREE.name: 1}
    counts = {name: _count(walk, name, level) for name in walk.positions if name != TREE.name}
    if not any(counts.values()):
        raise InputError("This data leaves no pair to pick. Choose the guided or the unaided level.")
    return {name: count for name, count in counts.items() if count}


def levels_of(walk: Walkthrough) -> list[Level]:
    """Those at which it asks anything."""
    declared = (each for name in walk.positions if name != TREE.name for each in _declared(walk, name))
    can_pick = any(not isinstance(question, SubsetQuestion) for question in declared)
    asks = {"pairs": can_pick, "tree": TREE.name in walk.positions}
    return [level for level in LEVELS if asks.get(level, True)]


def task_at(walk: Walkthrough, name: str, level: Level) -> Task:
    step = walk.whole_step(name)
    asked = _asked(walk, name, step, level)
    is_modelled = level == "guided" and asked and step.results[0] not in asked
    worked = walk.working(step.results[0]) if is_modelled else None
    numbers = _number_questions(walk, name, level, asked)
    _PLACES.setdefault(walk, {})[name, level] = numbers[0].span.places if numbers else walk.show.decimals
    declared = _declared(walk, name) if level != "tree" or name == TREE.name else ()
    return Task(walk, name, step, [*declared, *numbers], worked)


def _count(walk: Walkthrough, name: str, level: Level) -> int:
    pattern = walk.owner(name).question_pattern(walk.entry(name))
    if (count := _COUNTS.get((pattern, name, level))) is None:
        count = len(_declared(walk, name)) + len(_asked(walk, name, walk.whole_step(name), level))
        if pattern is not None:
            _COUNTS[pattern, name, level] = count
    return count


def _declared(walk: Walkthrough, name: str) -> Sequence[Question]:
    return walk.owner(name).questions(walk.entry(name))


def _asked(walk: Walkthrough, name: str, step: Step, level: Level) -> Sequence[Key]:
    if level in ("pairs", "tree"):
        return []
    declared = {question.key for question in _declared(walk, name)}
    results = [key for key in step.results if str(key) not in declared]
    if level == "guided":
        results = results[1 : 1 + _HANDFUL] or results
    return results[: walk.owner(name).most_asked(walk.entry(name))]


def _number_questions(
    walk: Walkthrough, name: str, level: Level, asked: Sequence[Key]
) -> list[NumberQuestion]:
    """All to the same decimals: the fewest that tell the right values from the known mistakes."""
    workings = [working for key in asked if (working := walk.working(key))]
    wrong_answers = [_wrong_answers(walk, name, working) for working in workings]

    def asked_to(places: int) -> list[NumberQuestion]:
        tolerance = Tolerance(walk, {}, places)
        return [
            NumberQuestion(
                str(working.key),
                plain(working.equations[0].subject),
                working.value,
                _span(working, tolerance),
                wrong,
                working,
                needs=[str(key) for key in working.sources if key in asked],
                own_span=partial(_own_span, walk, level, working, places),
                hundred_percent=walk.owner(name).hundred_percent,
                is_count=isinstance(working.value, int),
            )
            for working, wrong in zip(workings, wrong_answers, strict=True)
        ]

    if walk.options.paper is not None:
        return asked_to(walk.options.paper)
    least = walk.show.decimals - 1
    best = asked_to(least)
    for extra in range(_MOST_EXTRA_PLACES):
        if _confusions(best):
            best = min(best, asked_to(least + extra + 1), key=_confusions)
    return best


def _span(working: Working, tolerance: Tolerance) -> Span:
    if isinstance(working.value, int):
        return Span(working.value, working.value, COUNT_PLACES)
    return tolerance.span(working.value, (equation.term for equation in working.equations))


def _own_span(
    walk: Walkthrough, level: Level, working: Working, places: int, accepted: Mapping[str, str]
) -> Span:
    return _span(working, Tolerance(walk, accepted, places, partial(_enough, walk, level)))


def _enough(walk: Walkthrough, level: Level, name: str) -> int:
    if (name, level) not in _PLACES[walk]:
        task_at(walk, name, level)
    return _PLACES[walk][name, level]


def _wrong_answers(walk: Walkthrough, name: str, working: Working) -> list[WrongAnswer]:
    """What the known mistakes give, without those that happen to be right here."""
    found = walk.owner(name).wrong_answers(working.key, walk.entry(name))
    return [wrong for wrong in found if not walk.show.same(wrong.value, working.value)]


def _confusions(questions: Sequence[NumberQuestion]) -> int:
    """How many wrong values would pass: those of the known mistakes, and 0 for a small number."""
    return sum(
        question.span.holds(value) or question.span.holds(round_half_up(value, question.span.places))
        for question in questions
        for value in (*(wrong.value for wrong in question.wrong_answers), *([0.0] if question.value else []))
    )
