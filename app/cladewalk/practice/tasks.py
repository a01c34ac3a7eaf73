"""What each step of a walkthrough asks, at each level."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from cladewalk.core.errors import InputError
from cladewalk.practice.questions.number import COUNT_PLACES, NumberQuestion
from cladewalk.practice.rules import LEVELS, MOST_TAXA, Level
from cladewalk.practice.tolerance import Span, Tolerance
from cladewalk.steps.equations import Working, plain
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.outline import FIRST, LAST, TREE
from cladewalk.steps.question import Question
from cladewalk.steps.step import Step
from cladewalk.steps.walkthrough import Walkthrough

_HANDFUL = 3  # odd, so that a row's r and r/(N−2) are asked together after the first r is worked
_MOST_EXTRA_PLACES = 2
# Counting a step’s questions means building it, which for a method and a size need be done only once.
# No count is ever dropped: there are only so many methods, and sizes up to MOST_TAXA.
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


def levels_of(walk: Walkthrough) -> list[Level]:
    """Those at which it asks anything."""
    declared = (each for name in walk.positions if name != TREE.name for each in _declared(walk, name))
    asks = {"pairs": any(question.is_choice for question in declared), "tree": TREE.name in walk.positions}
    return [level for level in LEVELS if asks.get(level, True)]


class Tasks:
    """All that a walkthrough asks at one level. A task is made only when it is wanted."""

    def __init__(self, walk: Walkthrough, level: Level) -> None:
        self.walk, self.level = walk, level
        self._places: dict[str, int] = {}  # by step, since marking looks back at those of earlier steps

    @cached_property
    def plan(self) -> Mapping[str, int]:
        """How many questions each step has. The choices at ties change none of these counts."""
        check_size(self.walk.taxa)
        if self.level == "tree":
            if TREE.name not in self.walk.positions:
                raise InputError("There is no tree to build here. Choose another level.", options=["level"])
            return {TREE.name: 1}
        names = (name for name in self.walk.positions if name != TREE.name)
        if not (plan := {name: count for name in names if (count := self._count(name))}):
            raise InputError("This data leaves no pair to pick. Choose the guided or the unaided level.")
        return plan

    def at(self, name: str) -> Task:
        walk, step = self.walk, self.walk.whole_step(name)
        declared = _declared(walk, name) if self.level != "tree" or name == TREE.name else ()
        asked = self._asked(name, step.results, declared) if self._asks_numbers(name) else []
        is_modelled = self.level == "guided" and asked and step.results[0] not in asked
        worked = walk.working(step.results[0]) if is_modelled else None
        numbers = self._number_questions(name, asked)
        self._places[name] = numbers[0].span.places if numbers else walk.show.decimals
        return Task(walk, name, step, [*declared, *numbers], worked)

    def _count(self, name: str) -> int:
        pattern = self.walk.owner(name).question_pattern(self.walk.entry(name))
        if (count := _COUNTS.get((pattern, name, self.level))) is None:
            declared = _declared(self.walk, name)
            results = self.walk.whole_step(name).results if self._asks_numbers(name) else ()
            count = len(declared) + len(self._asked(name, results, declared))
            if pattern is not None:
                _COUNTS[pattern, name, self.level] = count
        return count

    def _most_asked(self, name: str) -> int | None:
        return self.walk.owner(name).most_asked(self.walk.entry(name))

    def _asks_numbers(self, name: str) -> bool:
        is_between = name not in (FIRST.name, LAST.name)
        return is_between and self.level not in ("pairs", "tree") and self._most_asked(name) != 0

    def _asked(self, name: str, results: Sequence[Key], declared: Sequence[Question]) -> Sequence[Key]:
        taken = {question.key for question in declared}
        asked = [key for key in results if str(key) not in taken]
        if self.level == "guided":
            asked = asked[1 : 1 + _HANDFUL] or asked
        return asked[: self._most_asked(name)]

    def _number_questions(self, name: str, asked: Sequence[Key]) -> list[NumberQuestion]:
        """All to the same decimals: the fewest that tell the right values from the known mistakes."""
        walk, working_of = self.walk, cache(self.walk.working)
        workings = [working for key in asked if (working := working_of(key))]
        wrong_answers = [_wrong_answers(walk, name, working) for working in workings]

        def asked_to(places: int) -> list[NumberQuestion]:
            tolerance = Tolerance(walk, working_of, {}, places)
            return [
                NumberQuestion(
                    str(working.key),
                    plain(working.equations[0].subject),
                    working.value,
                    _span(working, tolerance),
                    wrong,
                    working,
                    needs=[str(key) for key in working.sources if key in asked],
                    own_span=partial(self._own_span, working, places),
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
            if not _confusions(best):
                break
            best = min(best, asked_to(least + extra + 1), key=_confusions)
        return best

    def _own_span(self, working: Working, places: int, accepted: Mapping[str, str]) -> Span:
        return _span(working, Tolerance(self.walk, cache(self.walk.working), accepted, places, self._enough))

    def _enough(self, name: str) -> int:
        if name not in self._places:
            self.at(name)
        return self._places[name]


def _declared(walk: Walkthrough, name: str) -> Sequence[Question]:
    return walk.owner(name).questions(walk.entry(name))


def _span(working: Working, tolerance: Tolerance) -> Span:
    if isinstance(working.value, int):
        return Span(working.value, working.value, COUNT_PLACES)
    return tolerance.span(working.value, (equation.term for equation in working.equations))


def _wrong_answers(walk: Walkthrough, name: str, working: Working) -> list[WrongAnswer]:
    """What the known mistakes give, without those that happen to be right here."""
    found = walk.owner(name).wrong_answers(working.key, walk.entry(name))
    return [wrong for wrong in found if not walk.show.same(wrong.value, working.value)]


def _confusions(questions: Sequence[NumberQuestion]) -> int:
    """How many wrong values would pass: those of the known mistakes, and 0 for a small number."""
    return sum(
        question.span.holds_rounded(value)
        for question in questions
        for value in (*(wrong.value for wrong in question.wrong_answers), *([0.0] if question.value else []))
    )
