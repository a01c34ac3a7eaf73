"""The numbers of a round of Fitch–Margoliash, and how each was worked out."""

from functools import cached_property

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.clustering.fitch_margoliash import mean_to_rest, three_point
from cladewalk.core.clustering.trace import Round
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.kinds import BRANCHES, REDUCE
from cladewalk.procedures.fitch_margoliash.kinds import COLLAPSE, DEPTH, REACH, SOLVE, TO_REST
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import BRANCH, ENTRY, Key
from cladewalk.steps.outline import StepKind
from cladewalk.steps.terms import MOST_TERMS, Constant, Name, Quantity, Term

_STEPS: dict[str, StepKind] = {
    TO_REST: COLLAPSE,
    REACH: SOLVE,
    BRANCH: BRANCHES,
    DEPTH: BRANCHES,
    ENTRY: REDUCE,
}


class FitchMargoliashNumbers(Calculation):
    @cached_property
    def rest(self) -> str:
        """The name of the group of all other taxa."""
        return next(name for name in ("X", "Rest", "All others", "The others") if name not in self.taxa)

    def size(self, node: int) -> int:
        return len(self.tree.tips[node])

    def round_joining(self, node: int) -> Round:
        return self.trace.round_making(self.tree.parents[node])

    def three_distances(self, node: int) -> list[Key]:
        """The two that start at a cluster, and the one between the other two corners of its table."""
        others = [each for each in self.round_joining(node).joined if each != node]
        if len(others) == 1:
            return [keys.entry(node, *others), TO_REST(node), TO_REST(*others)]
        return [*(keys.entry(node, other) for other in others), keys.entry(*others)]

    def value(self, key: Key) -> float:
        node = key.at[0]
        if key.kind == TO_REST:
            others = self.round_joining(node).others
            sizes = np.array([*map(self.size, others)], float)
            return mean_to_rest(self.trace.node_distances.between[node, others], sizes, self.paper)
        if key.kind == REACH:
            first, second, third = map(self.value, self.three_distances(node))
            return three_point(first, second, third, self.paper)
        if key.kind == DEPTH:
            children = self.tree.children[node]
            reaches = (self.value(REACH(child)) for child in children)
            return (
                float(self.paper(formulas.weighted_mean(*reaches, *map(self.size, children))))
                if children
                else 0.0
            )
        return super().value(key)

    def is_given(self, key: Key) -> bool:
        return key.at[0] < len(self.taxa) if key.kind == DEPTH else super().is_given(key)

    def name_of(self, kind: str, arguments: tuple[str, ...]) -> Name | Term:
        if kind == TO_REST:
            return Name("d", (*arguments, self.rest))
        return Name(kind, arguments) if kind in (REACH, DEPTH) else super().name_of(kind, arguments)

    def round_giving(self, key: Key) -> Round | None:
        node, count = key.at[0], len(self.taxa)
        if key.kind not in (TO_REST, REACH, DEPTH):
            return super().round_giving(key)
        if len(key.at) > 1 or node >= self.tree.root or count == 2:
            return None
        if key.kind == DEPTH:
            return self.trace.round_making(node) if node >= count else None
        round_ = self.round_joining(node)
        return round_ if key.kind == REACH or round_.others else None

    def working(self, key: Key) -> Working | None:
        if (round_ := self.round_giving(key)) is None:
            return None
        subject = self.quantity(key)
        equation = self.equation(subject, self._term(key, round_))
        return Working(key, subject.value, (equation,), _STEPS[key.kind].named(round_.number))

    def _term(self, key: Key, round_: Round) -> Term:
        node, number = key.at[0], self.quantity
        term: Term
        if key.kind == TO_REST:
            term = self._mean_to(node, round_.others)
        elif key.kind == REACH:
            term = formulas.distance_to_fork(*map(number, self.three_distances(node)))
        elif key.kind == BRANCH and len(self.taxa) == 2:
            term = formulas.node_height(number(keys.entry(0, 1)))
        elif key.kind == BRANCH:
            term = formulas.branch_between(number(REACH(node), node), number(DEPTH(node), node))
        else:
            rows = (
                number(REACH(each) if key.kind == DEPTH else keys.entry(node, each), each)
                for each in round_.joined
            )
            term = formulas.weighted_mean(*rows, *(Constant(self.size(each)) for each in round_.joined))
        return term

    def _mean_to(self, node: int, others: list[int]) -> Term:
        """Each row counts once for each of its taxa. A long sum is given as its total."""
        rows = [(self.size(other), self.quantity(keys.entry(node, other))) for other in others]
        summed: Term = formulas.total([row if size == 1 else size * row for size, row in rows])
        if len(rows) > MOST_TERMS:
            summed = Quantity(Name("sum over their taxa"), sum(size * row.value for size, row in rows))
        return summed / sum(size for size, _ in rows)
