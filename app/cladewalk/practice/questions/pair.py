"""A question that is answered by picking the cell of the best pair."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cladewalk.core.clustering.trace import Pair
from cladewalk.practice.tolerance import Exact, Habit
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer, one_each
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.question import Hint, Judgement, Question
from cladewalk.steps.walkthrough import Walkthrough

PAIR = "pair"  # the key of such a question


class Candidate(NamedTuple):
    pair: Pair  # of clusters
    cell: Key


@dataclass(frozen=True)
class PairQuestion(Question):
    widget, leads_on, key, name = "pair.html", True, PAIR, "the pair"

    procedure: Procedure
    candidates: Mapping[str, Candidate]  # by the text of the answer that picks it
    right: Sequence[str]  # the walkthrough’s own pair, then all that tie with it
    wrong_answers: Sequence[WrongAnswer]
    instruction: str
    tie_remark: str
    is_largest_best: bool
    outcome: str = "{} and {} are joined"

    @cached_property
    def answers(self) -> dict[Key, str]:
        """The text of the answer that each cell gives."""
        return {candidate.cell: text for text, candidate in self.candidates.items()}

    @property
    def cells(self) -> list[Key]:
        return list(self.answers)

    @property
    def solution(self) -> str:
        return f"Go on with {self.quoted(self.right[0])}."

    @property
    def hint(self) -> Hint:
        row = self.candidates[self.right[0]].pair[0]
        cells = (cell for pair, cell in self.candidates.values() if row in pair)
        return Hint("It is among the outlined cells.", dict.fromkeys(cells))

    def judge(self, text: str, accepted: Mapping[str, str]) -> Judgement:
        if text not in self.candidates:
            return Judgement("unreadable", "Pick one of the cells of the table.")
        if text in self.right[1:]:
            return Judgement("tied")
        if text == self.right[0] or self._is_best_by_own_numbers(text, accepted):
            return Judgement("right")
        pair = self.candidates[text].pair
        return Judgement("wrong", matches=one_each(each for each in self.wrong_answers if each.value == pair))

    def tempting(self) -> Iterable[str]:
        return self.candidates

    def quoted(self, text: str) -> str:
        return " + ".join(self.procedure.names[node] for node in self.candidates[text].pair)

    def praise(self, text: str) -> list[str]:
        a, b = (self.procedure.names[node] for node in self.candidates[self.right[0]].pair)
        if text not in self.right:
            return [
                f"Correct: by your rounded numbers, {self.quoted(text)} is best.",
                f"By the exact ones, {a} and {b} are just ahead, so we go on with those.",
            ]
        return [f"Correct: {self.outcome.format(a, b)}.", *([self.tie_remark] if self.right[1:] else [])]

    def _is_best_by_own_numbers(self, text: str, accepted: Mapping[str, str]) -> bool:
        walk, best = Walkthrough(self.procedure), max if self.is_largest_best else min
        # Rounding as on paper leaves no room to work the other cells out differently.
        for habit in (Exact, Habit) if walk.options.paper is None else (Exact,):
            own = habit(walk, walk.working, accepted).value
            values = {cell: own(cell, self.procedure.value(cell)) for cell in self.cells}
            if walk.show.same(values[self.candidates[text].cell], best(values.values())):
                return True
        return False
