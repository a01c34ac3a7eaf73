"""The place where a question is asked, with the numbers that a student has at hand there."""

from dataclasses import dataclass
from itertools import combinations

from cladewalk.core.clustering.trace import Pair, Round
from cladewalk.core.formulas import Divergence
from cladewalk.steps import keys
from cladewalk.steps.walkthrough import Walkthrough


@dataclass(frozen=True)
class Spot:
    walk: Walkthrough
    number: int  # of the round; 0 on the way from the data to the distances
    kind: str  # that of the key, or "pair"
    nodes: tuple[int, ...] = ()  # those of the key

    @property
    def topic(self) -> str:
        """Such as "data.p", "linkage.h" or "nj.pair"."""
        family = "data" if not self.number else "linkage" if self.walk.method.rooted else "nj"
        return f"{family}.{self.kind}"

    @property
    def method(self) -> str:
        return self.walk.method.name

    @property
    def round(self) -> Round:
        return self.walk.trace.rounds[self.number - 1]

    @property
    def size(self) -> int:
        """N."""
        return len(self.round.rows)

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(self.round.rows, 2))

    def name(self, node: int) -> str:
        return self.walk.names[node]

    def show(self, value: float) -> str:
        return self.walk.show(value)

    def d(self, a: int, b: int) -> float:
        """An entry of the matrix, on the scale shown."""
        return self.walk.value(keys.entry(a, b))

    def divergence(self, node: int) -> Divergence:
        return self.walk.divergence(self.round, node)

    def transformed(self, a: int, b: int) -> float:
        return self.walk.value(keys.transformed(self.number, a, b))
