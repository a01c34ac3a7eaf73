"""What the mistakes of all clustering methods share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, TypeVar

from cladewalk.core.clustering.trace import Pair, Round
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import Mistake, WrongAnswer

C = TypeVar("C", bound=Calculation)

WRONG_ROW = Mistake("wrong-row", "Wrong row read", "Check the headings of the cells that you used.")


@dataclass(frozen=True)
class InRound(Generic[C]):
    """A question in a round, with the numbers that a student has at hand there."""

    rounds: C
    round: Round
    key: Key  # of the number asked for; at a pick, its kind is PAIR

    @property
    def kind(self) -> str:
        return self.key.kind

    @property
    def nodes(self) -> list[int]:
        return list(self.rounds.nodes_of(self.key))

    @property
    def method(self) -> str:
        return self.rounds.method.name

    @property
    def size(self) -> int:
        """N, the number of rows."""
        return len(self.round.rows)

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(self.round.rows, 2))

    def name(self, node: int) -> str:
        return self.rounds.names[node]

    def show(self, value: float) -> str:
        return self.rounds.show(value)

    def d(self, a: int, b: int) -> float:
        """An entry of the matrix, on the scale shown."""
        return self.rounds.value(keys.entry(a, b))

    def lowest(self, score: Callable[[int, int], float], among: list[Pair] | None = None) -> list[Pair]:
        scores = {pair: score(*pair) for pair in (self.pairs if among is None else among)}
        least = min(scores.values(), default=0)
        return [pair for pair, value in scores.items() if self.rounds.show.same(value, least)]

    def from_other_rows(self, cells: Iterable[Key]) -> Iterator[WrongAnswer]:
        # Naming the row would give its value away, and that may be asked too.
        says = (
            f"$answer does not come from the numbers for {self.name(self.nodes[0])}, but from another row’s."
        )
        return (WrongAnswer(self.rounds.value(cell), says) for cell in cells)

    def other_new_entries(self) -> Iterator[WrongAnswer]:
        return self.from_other_rows(keys.entry(row, self.round.node) for row in self.round.others)
