"""What the rounds of all methods have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.clustering.trace import Pair, Round
from cladewalk.core.numbers import Floats
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Role
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.step import Focus, Link, Mark, Note, Place, Step, Tie
from cladewalk.steps.tables import Tables

Tasks: TypeAlias = dict[str, Callable[[Round, Focus], Step]]

_ROLES: tuple[Role, ...] = ("a", "b", "c")
# Every step that some method's rounds have, in the order in which they come.
TASKS = {
    "totals": "Add up the rows",
    "transform": "Transform the matrix",
    "pick": "Pick the pair",
    "branches": "Branch lengths",
    "reduce": "Reduce the matrix",
}


def step_name(round_: Round, task: str) -> str:
    return f"round-{round_.number}-{task}"


class Rounds(ABC):
    def __init__(self, walk: Calculation) -> None:
        self.walk = walk

    @abstractmethod
    def tasks(self, round_: Round) -> Tasks:
        """The steps of one round, in order."""

    @abstractmethod
    def working(self, key: Key) -> Working:
        """Of a number that some round works out."""

    def places(self) -> list[Place]:
        return [
            Place(step_name(round_, task), f"Round {round_.number}", TASKS[task], partial(build, round_))
            for round_ in self.walk.trace.rounds
            for task, build in self.tasks(round_).items()
        ]

    def named(self, nodes: Sequence[int]) -> str:
        return self.walk.names.phrase(nodes)

    def roles(self, round_: Round, *, joined: bool = True) -> dict[int, Role]:
        roles = dict(zip(round_.joined, _ROLES, strict=False))
        return {**roles, round_.node: "new"} if joined else roles

    def switch_to(self, method: str) -> Link:
        return Link(f"Switch to {METHODS[method].in_sentence}", replace(self.walk.options, method=method))

    def deciding_tables(
        self, round_: Round, focus: Focus, scores: Floats, key_of: Callable[[int, int], Key]
    ) -> Tables:
        """For picking from `scores`: the best cells marked, with decimals enough to set them apart."""
        marks: dict[Key, Mark] = {key_of(*pair): "tied" for pair in round_.ties}
        marks = {key_of(*round_.joined): "picked", **marks}
        matter = [*round_.joined, *(node for pair in round_.ties[:3] for node in pair)]
        return Tables(self.walk, focus, round_.rows, matter, marks, self._deciding_format(round_, scores))

    def _deciding_format(self, round_: Round, scores: Floats) -> NumberFormat:
        values = scores[np.triu_indices(len(scores), 1)]
        last_best = round_.tie_count
        if last_best + 1 == len(values):
            return self.walk.show
        values.partition((last_best, last_best + 1))
        return self.walk.show.telling_apart(*self.walk.shown(values[last_best : last_best + 2]))

    def tie(self, round_: Round, value: str, consequence: str) -> Tie | None:
        if not round_.tie_count:
            return None
        walk = self.walk
        taken: Pair = (round_.joined[0], round_.joined[1])
        pairs = sorted((taken, *round_.ties), key=walk.trace.choice_of)
        links = [
            Link(
                f"{walk.names[a]} + {walk.names[b]}",
                walk.options.choosing(round_.number, walk.trace.choice_of((a, b))),
            )
            for a, b in pairs
        ]
        count = round_.tie_count + 1
        rest = f" The first {len(links)} are listed." if count > len(links) else ""
        return Tie(
            f"{counted(count, 'pair').capitalize()} tie at {value}. {consequence}{rest}",
            links,
            pairs.index(taken),
        )

    def reduction(self, round_: Round, focus: Focus, rule: str, notes: Sequence[Note] = ()) -> Step:
        """The matrix before a join, beside the matrix after it."""
        walk, new = self.walk, self.walk.names[round_.node]
        results = [keys.entry(round_.node, other) for other in round_.others]
        tables = Tables(
            walk, focus, round_.rows, (*round_.joined, round_.node), dict.fromkeys(results, "new")
        )
        return Step(
            headline=f"Replace {self.named(round_.joined)} by one row, {new}",
            question=f"What goes in the row for {new}?",
            rule=rule,
            tables=[
                tables.matrix("Before", only_rows=round_.joined if tables.is_wide else ()),
                tables.matrix("After", round_.rows_after),
            ],
            scene=walk.scene(round_.number, round_.rows_after, self.roles(round_)),
            sheet=tables.sheet(round_.rows_after),
            results=results,
            notes=notes,
            legend=tables.legend,
            paging=tables.paging,
        )
