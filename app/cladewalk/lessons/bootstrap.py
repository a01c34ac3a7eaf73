"""The bootstrap: what a support value measures."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cladewalk.core.bootstrap.run import Bootstrap, bootstrap
from cladewalk.core.trees.consensus import support
from cladewalk.drawing.plot import Axis, Curve, Plot
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.parsimony import four_sequences
from cladewalk.lessons.pictures import Picture
from cladewalk.lessons.question import Number, given, worked
from cladewalk.steps.terms import Name

_TEN_SITES = ["AAGG"] * 3 + ["CTCT"] * 2 + ["AAAA"] * 5
_PAIR, _RIVAL = frozenset("WX"), frozenset("WY")


@dataclass(frozen=True)
class Figure:
    tens: int  # of sites
    replicates: int

    @cached_property
    def result(self) -> Bootstrap:
        return bootstrap(four_sequences(_TEN_SITES * self.tens), "nj", model="p", replicates=self.replicates)

    @property
    def count(self) -> int:
        return self.result.tally.counts[_PAIR]

    @property
    def label(self) -> str:
        [label] = self.result.tally.labels(self.result.tree).values()
        return label

    @property
    def picture(self) -> Picture:
        tree, tally = self.result.tree, self.result.tally
        scene = Scene(tree, "unrooted", number=None, cladogram=True, branch_texts=tally.labels(tree))
        return Picture("The tree, with its support", scene)

    @property
    def plot(self) -> Plot:
        so_far, sample = np.arange(1.0, self.replicates + 1), self.result.replicates
        curves = [
            Curve("first", "W with X", so_far, sample.running_support(_PAIR)),
            Curve("second", "W with Y", so_far, sample.running_support(_RIVAL)),
        ]
        return Plot.of_lines(
            "Support so far", Axis("replicates", self.replicates), Axis("support, %", 100), curves
        )


def ask(dice: Dice) -> Number:
    replicates, failed = dice.one_of((200, 500)), dice.between(12, 30)
    trees = replicates - failed
    count = dice.between(trees // 2, 9 * trees // 10)
    return Number(
        prompt=f"Of {replicates} replicates, {failed} gave no tree, and {count} gave the group AB. "
        "What is the support for AB, in percent?",
        answer=support(count, trees),
        decimals=1,
        slips={
            support(
                count, replicates
            ): "That divides by all the replicates. One with no tree says nothing of AB.",
            count / trees: "That is the share of 1. Multiply it by 100.",
        },
        why="Support is the percentage of the trees that have the group.",
        working=worked(Name("support"), support(given("count", count), given("trees", trees))),
    )


LESSON = Lesson(
    "bootstrap",
    "How sure is a group?",
    "The bootstrap redraws the sites many times, and counts how often each group comes back.",
    [Knob("tens", range(1, 21), 1, "Sites, in tens"), Knob("replicates", range(10, 501), 100, "Replicates")],
    Figure,
    ask,
)
