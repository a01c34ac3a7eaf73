"""Sankoff’s costs, up and down the tree for one site."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from cladewalk.core.formulas import total
from cladewalk.core.parsimony.sankoff import Costs, SankoffSite, cheapest, least, least_states, sankoff_site
from cladewalk.procedures.parsimony import kinds
from cladewalk.procedures.parsimony.mistakes import SANKOFF
from cladewalk.procedures.parsimony.one_site import OneSite
from cladewalk.procedures.parsimony.scoring import Scoring
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.panels import Cell, Heading, Panel, Row, Table
from cladewalk.steps.procedure import Rule
from cladewalk.steps.step import Step
from cladewalk.steps.terms import Name, Operation, Quantity, Term

_MOST_BESIDE = 6  # states, up to which the cost table has room beside the nodes


class SankoffSteps(OneSite):
    catalog = SANKOFF
    worked: SankoffSite
    up_rule = (
        "For each state of a node, take each child’s cheapest way: the change to one of its states, "
        "plus that state’s own cost. Then add up the children."
    )
    down_rule = (
        "The score is the root’s least cost, and the root takes that state. Each node below takes the state "
        "for which the change from its parent’s, plus its own cost, is least."
    )

    def __init__(self, scoring: Scoring, costs: Costs) -> None:
        self.costs, self.worked = costs, sankoff_site(scoring.tree, costs, scoring.site)
        super().__init__(scoring, self.worked.states)
        self._every = range(len(self.states))

    def value(self, key: Key) -> float:
        if key.kind == kinds.PRICE:
            return self.worked.changes.item(key.at)
        return self.worked.costs.item(key.at) if key.kind == kinds.COST else super().value(key)

    def is_given(self, key: Key) -> bool:
        return key.kind == kinds.PRICE

    def working(self, key: Key) -> Working | None:
        match key:
            case Key(kinds.COST, (node, state)) if node in self.inner and state in self._every:
                term = total([self._by_way_of(child, state) for child in self.tree.children[node]])
                hint = "Use the outlined cells of the cost table and of the children."
                return self.worked_out(key, self._cost(node, state).name, term, self.step_at(node), hint)
        return super().working(key)

    def _cost(self, node: int, state: int) -> Quantity:
        """A tip’s 0 is plain data."""
        name, cells = (
            Name("cost", (self.names[node], self.states[state])),
            (kinds.COST(node, state),),
        )
        return Quantity(name, self.worked.costs.item(node, state), cells if node in self.inner else (), node)

    def _by_way_of(self, child: int, state: int) -> Term:
        """The states that a tip cannot have, at infinite cost, are left out."""
        possible = np.flatnonzero(np.isfinite(self.worked.costs[child])).tolist()
        keys = [kinds.PRICE(state, other) for other in possible]
        changes = [Quantity(Name("change"), self.value(key), (key,)) for key in keys]
        way = _flattened(cheapest(changes, [self._cost(child, other) for other in possible]))
        return replace(way, name=Name("cheapest", (self.names[child],)))

    def score_term(self, site: int) -> Term:
        if site == self.site:
            at_root = [self._cost(self.tree.root, state) for state in self._every]
        else:
            costs = sankoff_site(self.tree, self.costs, site).costs[-1]
            at_root = [Quantity(Name("cost"), cost) for cost in costs.tolist()]
        if len(at_root) == 1:
            return at_root[0]
        return replace(_flattened(least(at_root)), name=Name("the least cost at the root"))

    def columns(self) -> list[Heading]:
        return [*map(Heading, self.states)]

    def cells(self, node: int) -> list[Cell]:
        if node in self.inner:
            return [self.cell(kinds.COST(node, state)) for state in self._every]
        return [Cell("∞" if cost else "0") for cost in self.worked.costs[node]]

    def holding(self, node: int) -> str:
        costs = self.worked.costs[node]
        return f"{self.states[least_states(costs)[0]]}: {self.show(costs.min().item())}"

    def options_at(self, node: int) -> Collection[int]:
        parent = self.tree.parents.get(node)
        return least_states(
            self.worked.costs[node] + (self.worked.changes[self.chosen[parent]] if parent else 0)
        )

    def going_up(self, node: int, tables: list[Panel]) -> Step:
        costs, name = self.worked.costs[node], self.names[node]
        best = " or ".join(self.states[state] for state in least_states(costs)[:_MOST_BESIDE])
        has_tips = any(child not in self.inner for child in self.tree.children[node])
        tips = "A tip costs 0 for a state that it has or may have. Any other is impossible: ∞."
        return Step(
            f"{name} is cheapest with {best}, at {self.show.about(costs.min().item())}",
            self.up_rule,
            [self._cost_table, *tables],
            question=f"What does each state cost at {name}?",
            results=[kinds.COST(node, state) for state in self._every],
            explains=kinds.COST(node, least_states(costs)[0]),
            notes=[(f"{tips} The tree shows each node’s cheapest state.",)] * has_tips,
        )

    @property
    def _cost_table(self) -> Table:
        rows = [
            Row(Heading(name), [self.cell(kinds.PRICE(state, other)) for other in self._every])
            for state, name in enumerate(self.states)
        ]
        return Table("Cost of a change", self.columns(), rows)

    def rules(self) -> list[Rule]:
        tips = "A tip costs 0 for its own state, and ∞ for any other."
        return [Rule(kinds.UP, f"{tips} {self.up_rule}"), Rule(kinds.DOWN, self.down_rule)]


def _flattened(term: Operation) -> Operation:
    """Write min(min(a, b), c) as min(a, b, c)."""
    operands: Sequence[Term] = term.operands
    while term.sign == "min" and isinstance(first := operands[0], Operation) and first.sign == "min":
        operands = (*first.operands, *operands[1:])
    return replace(term, operands=tuple(operands))
