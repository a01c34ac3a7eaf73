"""What each step of a walkthrough asks, at each level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cladewalk.core.clustering.trace import Pair
from cladewalk.core.errors import InputError
from cladewalk.core.numbers import round_half_up
from cladewalk.practice.arithmetic import read_number
from cladewalk.practice.attempt import PAIR, round_of
from cladewalk.practice.mistakes import Mistake, Slip, Spot, slips_at
from cladewalk.practice.rules import MOST_TAXA, Level
from cladewalk.practice.tolerance import Span, span_of
from cladewalk.steps import keys
from cladewalk.steps.equations import Working, plain
from cladewalk.steps.keys import Key
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.walkthrough import Walkthrough

_HANDFUL = 3  # odd, so that a row's r and r/(N−2) are asked together after the first r is worked
_MOST_EXTRA_PLACES = 2

Found = tuple[Mistake, Slip]


@dataclass(frozen=True)
class ValueQuestion:
    working: Working
    span: Span
    slips: Sequence[Found]
    needs: Sequence[str]  # the other questions of its step that it is worked out from
    whole: float  # what 100% stands for

    @property
    def key(self) -> str:
        return str(self.working.key)

    @property
    def name(self) -> str:
        return plain(self.working.equations[0].subject)

    def read(self, text: str) -> float | None:
        return read_number(text, self.whole)

    def fitting(self, text: str) -> list[Found]:
        """The known mistakes that give this answer."""
        if (given := self.read(text)) is None:
            return []
        low, high, places = self.span
        slack = high - low  # rounded numbers shift a mistake about as much as they do the right value
        return _one_each(
            [
                (known, slip)
                for known, slip in self.slips
                if isinstance(slip.gives, float)
                and Span(slip.gives - slack, slip.gives + slack, places).holds(given)
            ]
        )


class Choice(NamedTuple):
    pair: Pair  # of clusters
    cell: Key
    name: str


@dataclass(frozen=True)
class PairQuestion:
    choices: Mapping[str, Choice]  # by the text of the answer that picks it
    right: Sequence[str]  # the walkthrough's own pair, then all that tie with it
    slips: Sequence[Found]
    key: str = PAIR
    name: str = "the pair"
    needs: Sequence[str] = ()

    def fitting(self, text: str) -> list[Found]:
        return _one_each([found for found in self.slips if found[1].gives == self.choices[text].pair])


Question = ValueQuestion | PairQuestion


@dataclass(frozen=True)
class Task:
    """One step as practice."""

    walk: Walkthrough
    name: str
    step: Step
    questions: Sequence[Question]
    worked: Working | None = None  # shown as a model


def plan_of(walk: Walkthrough, level: Level) -> dict[str, int]:
    """How many questions each step has. The choices at ties change none of these counts."""
    if len(walk.taxa) > MOST_TAXA:
        raise InputError(
            f"Practice takes up to {MOST_TAXA} taxa, and this data has {len(walk.taxa)}. "
            "Leave some out, or follow the walkthrough."
        )
    steps = ((place.name, whole_step(walk, place.name)) for place in walk.places)
    counts = {name: _picks(walk, name, step) or len(_asked(walk, name, step, level)) for name, step in steps}
    if not any(counts.values()):
        raise InputError("These few taxa leave no pair to pick. Choose the guided or the unaided level.")
    return {name: count for name, count in counts.items() if count}


def whole_step(walk: Walkthrough, name: str) -> Step:
    """With no row left out, since any may be needed."""
    return walk.step(name, Focus(everything=True))


def task_at(walk: Walkthrough, name: str, level: Level) -> Task:
    step, number = whole_step(walk, name), round_of(name)
    if _picks(walk, name, step):
        return Task(walk, name, step, [_pair_question(Spot(walk, number, PAIR))])
    asked = _asked(walk, name, step, level)
    is_modelled = level == "guided" and asked and step.results[0] not in asked
    worked = walk.working(step.results[0]) if is_modelled else None
    return Task(walk, name, step, _value_questions(walk, number, asked) if asked else [], worked)


def _picks(walk: Walkthrough, name: str, step: Step) -> int:
    """1 if there is a choice of pairs, else 0."""
    return int(bool(step.picked and walk.trace.rounds[round_of(name) - 1].others))


def _asked(walk: Walkthrough, name: str, step: Step, level: Level) -> Sequence[Key]:
    results = step.results
    # Nobody takes a matrix logarithm by hand.
    if level == "pairs" or (walk.options.model == "gtr" and name in ("base-pairs", "distances")):
        return []
    if level == "guided":
        return results[1 : 1 + _HANDFUL] or results
    return results if round_of(name) else results[:_HANDFUL]


def _pair_question(spot: Spot) -> PairQuestion:
    walk, round_ = spot.walk, spot.round
    choices = {}
    for a, b in spot.pairs:
        cell = keys.entry(a, b) if walk.method.rooted else keys.transformed(round_.number, a, b)
        text = "{}.{}".format(*walk.trace.choice_of((a, b)))
        choices[text] = Choice((a, b), cell, f"{spot.name(a)} + {spot.name(b)}")
    # A round lists only its first ties, but counts them all.
    scores = round_.matrix if round_.transformed is None else round_.transformed
    ranked = np.array(list(choices))[np.argsort(scores[np.triu_indices(len(scores), 1)])]
    tied = ranked[: round_.tie_count + 1].tolist()
    right = sorted(tied, key=lambda text: choices[text].pair != round_.joined)
    return PairQuestion(choices, right, list(slips_at(spot)))


def _value_questions(walk: Walkthrough, number: int, asked: Sequence[Key]) -> list[ValueQuestion]:
    """All to the same decimals: the fewest that tell the right values from the known mistakes."""
    workings = [working for key in asked if (working := walk.working(key))]
    slips = [_slips(Spot(walk, number, working.key.kind, working.key.nodes), working) for working in workings]

    def asked_to(places: int) -> list[ValueQuestion]:
        return [
            ValueQuestion(
                working,
                span_of(walk, working, asked, places),
                found,
                [str(key) for key in working.sources if key in asked],
                walk.similarity or 1,
            )
            for working, found in zip(workings, slips, strict=True)
        ]

    if walk.options.paper is not None:
        return asked_to(walk.options.paper)
    least = NumberFormat.suiting(walk.shown(walk.distances)).decimals - 1
    best = asked_to(least)
    for extra in range(_MOST_EXTRA_PLACES):
        if _confusions(best):
            best = min(best, asked_to(least + extra + 1), key=_confusions)
    return best


def _slips(spot: Spot, working: Working) -> list[Found]:
    return [
        (known, slip._replace(gives=float(slip.gives)))
        for known, slip in slips_at(spot)
        if not isinstance(slip.gives, tuple) and not spot.walk.show.same(slip.gives, working.value)
    ]


def _confusions(questions: Sequence[ValueQuestion]) -> int:
    """How many wrong values would pass: those of the known mistakes, and 0 for a small number."""
    return sum(
        question.span.holds(value) or question.span.holds(round_half_up(value, question.span.places))
        for question in questions
        for value in (*(slip.gives for _, slip in question.slips), *([0.0] if question.working.value else []))
        if isinstance(value, float)
    )


def _one_each(found: Sequence[Found]) -> list[Found]:
    first: dict[str, Found] = {}
    for known, slip in found:
        first.setdefault(known.name, (known, slip))
    return list(first.values())
