"""Why raw distances saturate: let changes fall on a sequence at random, and count those that still show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from cladewalk.core.distances.models import MODELS, jukes_cantor, poisson, proportion
from cladewalk.core.distances.sites import BASES
from cladewalk.drawing.plot import Axis, Curve, Marker, Plot
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.question import SHOW, Number, given, worked
from cladewalk.steps.equations import Equation
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.terms import Name

_LENGTH, _MOST_CHANGES = 40, 100
_MODEL = MODELS["jc69"]


class Site(NamedTuple):
    before: str
    after: str
    changes: int


@dataclass(frozen=True)
class Figure:
    changes: int
    limit = _MODEL.limit

    @property
    def sites(self) -> Sequence[Site]:
        return _history()[self.changes]

    @property
    def differences(self) -> int:
        return _differences(self.sites)

    @property
    def p(self) -> float:
        return float(proportion(self.differences, _LENGTH))

    @property
    def true_distance(self) -> str:
        return SHOW(proportion(self.changes, _LENGTH))

    @property
    def correction(self) -> Equation | None:
        """None where the sequences are too different for the model."""
        return None if math.isnan(_MODEL(self.p)) else worked(Name("d"), jukes_cantor(given("p", self.p)))

    @property
    def plot(self) -> Plot:
        assert self.limit
        reach, so_far = _MOST_CHANGES / _LENGTH, np.arange(0, self.changes, 5)
        seen = np.array([_differences(_history()[changes]) for changes in so_far])
        expected, ends = self.limit * (1 - np.geomspace(1, 0.01, 60)), np.array([0, reach])
        return Plot(
            "Differences against changes: the curve rises ever more slowly toward a limit",
            Axis("changes per site", reach),
            Axis("share of sites that differ, p", 1),
            so_far / _LENGTH,
            seen / _LENGTH,
            "earlier",
            [
                Curve("model", "expected", _MODEL(expected), expected),
                Curve("equal", "if every change showed", ends, ends),
                Curve("limit", "unrelated sequences", ends, np.full(2, self.limit)),
            ],
            Marker("now", self.changes / _LENGTH, self.p),
        )


@cache
def _history() -> list[list[Site]]:
    """The sequence after each change, from none."""
    dice = Dice("saturation")
    history = [[Site(base, base, 0) for base in (dice.one_of(BASES) for _ in range(_LENGTH))]]
    for _ in range(_MOST_CHANGES):
        sites, place = history[-1].copy(), dice.between(0, _LENGTH - 1)
        before, now, changes = sites[place]
        sites[place] = Site(before, dice.one_of(BASES.replace(now, "")), changes + 1)
        history.append(sites)
    return history


def _differences(sites: Sequence[Site]) -> int:
    return sum(site.before != site.after for site in sites)


def ask(dice: Dice) -> Number:
    length = dice.one_of((100, 200, 500))
    differences = dice.between(20, 65) * length // 100
    p, show = proportion(differences, length), NumberFormat(decimals=3)
    distance = float(_MODEL(p))
    in_base_10 = distance / math.log(10)
    return Number(
        prompt=f"Two DNA sequences differ at {differences} of {length} sites. "
        "What is their Jukes–Cantor distance?",
        answer=distance,
        decimals=3,
        slips={
            p: "That is the raw proportion p, before any correction.",
            in_base_10: "That uses the base-10 logarithm. The formula needs the natural one, ln.",
            -distance: "The logarithm is negative, and the minus sign in front makes the distance positive.",
            poisson(p): "That is −ln(1 − p), which forgets that with four bases a site often changes back.",
        },
        why=f"With p = {show(p)}, the model estimates about {distance * length:.0f} changes behind the "
        f"{differences} that show.",
        working=worked(Name("d"), jukes_cantor(given("p", p)), show),
    )


LESSON = Lesson(
    "saturation",
    "Why raw distances saturate",
    "A site can change many times but shows one difference at most, so counting differences falls short.",
    [Knob("changes", range(_MOST_CHANGES + 1), 30, "Changes")],
    Figure,
    ask,
)
