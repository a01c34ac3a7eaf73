"""The least cost on a given tree, where changes differ in cost (Sankoff 1975).

Each node holds a cost for each state s: the least of cost(s, t) + child(t) over the states t of a child,
summed over its children.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import spelling
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.formulas import total
from cladewalk.core.numbers import NOISE, Floats, Indices, Value
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.tree import Tree

MAX_COSTED_STATES = 24
MAX_COST = 1000
_BLOCK_CELLS = 2**21  # sites are taken a block at a time, to bound memory


def least(costs: Iterable[Value]) -> Value:
    return reduce(np.minimum, costs)


def cheapest(change_costs: Sequence[Value], child_costs: Sequence[Value]) -> Value:
    """The least that a child adds. Both are by the child’s state: the change to it, and what follows."""
    return least(change + rest for change, rest in zip(change_costs, child_costs, strict=True))


def alphabet_of(table: StateTable) -> list[str]:
    """The rows of a cost table: the bases, the amino acids, or all the words of a table of traits."""
    if isinstance(table.data, Alignment):
        return list(table.states_at(0))
    words: dict[str, str] = {}
    for site in np.flatnonzero(table.codes.max(axis=0) >= 0).tolist():
        words |= {spelling(word): word for word in table.states_at(site) if spelling(word) not in words}
        if len(words) > MAX_COSTED_STATES:
            raise TooLargeError(
                f"A cost table takes up to {MAX_COSTED_STATES} states, and these traits have more. "
                "Write them with fewer words, such as 0, 1 and 2, or count every change as 1."
            )
    return list(words.values() or table.states_at(0))


@dataclass(frozen=True, eq=False)
class Costs:
    """What each change costs in some data. It costs the same in both directions."""

    table: StateTable
    alphabet: Sequence[str]
    matrix: Floats

    @classmethod
    def of(cls, table: StateTable, upper: Sequence[float]) -> "Costs":
        """From the upper triangle of the cost table, row by row. For DNA that is AC, AG, AT, CG, CT, GT."""
        alphabet = alphabet_of(table)
        pairs = [f"{a}–{b}" for a, b in combinations(alphabet, 2)]
        if len(upper) != len(pairs):
            raise InputError(
                f"This data needs a cost for each of {len(pairs)} pairs of states, and {len(upper)} were "
                f"given. They go in the order {', '.join(pairs[:6])}{', …' if pairs[6:] else '.'}",
                options=["costs"],
            )
        if not all(0 <= cost <= MAX_COST for cost in upper):
            raise InputError(f"A cost must be from 0 to {MAX_COST:,}.", options=["costs"])
        matrix = np.zeros((len(alphabet), len(alphabet)))
        matrix[np.triu_indices(len(alphabet), 1)] = upper
        return cls(table, alphabet, matrix + matrix.T)

    @classmethod
    def read(cls, table: StateTable, text: str | None) -> "Costs | None":
        """From the option `costs`, which without a value asks for none."""
        return cls.of(table, [*map(float, text.split(","))]) if text else None

    @property
    def has_detours(self) -> bool:
        """Whether two changes can be cheaper than one. Then an added node, such as a root, can save cost."""
        by_way_of = (self.matrix[:, :, None] + self.matrix).min(axis=1)
        return bool((by_way_of < self.matrix * (1 - NOISE)).any())

    def rows_at(self, site: int) -> list[int]:
        """Where the cost table has each of a site’s states. Where none is known, any row will do."""
        return [self._rows.get(spelling(state), 0) for state in self.table.states_at(site)]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {spelling(state): row for row, state in enumerate(self.alphabet)}

    @cached_property
    def patterns(self) -> tuple[NDArray[np.int16], Indices]:
        """The distinct columns of the data, in rows of the cost table, and which of them each site is."""
        codes = self.table.codes
        if not isinstance(self.table.data, Alignment):
            columns = [np.array([*self.rows_at(site), -1])[own] for site, own in enumerate(codes.T)]
            codes = np.array(columns, np.int16).T
        patterns, pattern_of = np.unique(codes, axis=1, return_inverse=True)
        return patterns, pattern_of.reshape(-1)

    def tips(self, patterns: NDArray[np.int16]) -> tuple[Floats, Floats]:
        """The costs of the tips, as taxa × states × patterns, and what any inner node starts from.

        Both are 0 for a state that the node may have, and infinite for any other.
        """
        has = patterns[:, None] == np.arange(len(self.alphabet))[:, None]
        is_open = has.any(axis=0) | isinstance(self.table.data, Alignment) | (patterns.max(axis=0) < 0)
        tips = has | (is_open & (patterns[:, None] < 0))
        return np.where(tips, 0, np.inf), np.where(is_open, 0, np.inf)

    def through_branch(self, child: Floats) -> Floats:
        """What a child adds to each state of its parent. States are the last axis but one."""
        added: Floats = cheapest(list(self.matrix[:, :, None]), np.split(child, len(self.matrix), axis=-2))
        return added

    def going_up(self, tree: Tree, patterns: NDArray[np.int16]) -> list[Floats]:
        tips, start = self.tips(patterns[self.table.rows_of(tree)])
        costs = list(tips)
        for children in tree.children[len(tips) :]:
            costs.append(start + total([self.through_branch(costs[child]) for child in children]))
        return costs


def sankoff_scores(tree: Tree, costs: Costs) -> Floats:
    """The least cost at each site."""
    patterns, pattern_of = costs.patterns
    width = max(1, _BLOCK_CELLS // (len(patterns) * len(costs.alphabet)))
    blocks = np.split(patterns, range(width, patterns.shape[1], width), axis=1)
    scores: Floats = np.concatenate([costs.going_up(tree, block)[-1].min(axis=0) for block in blocks])
    return scores[pattern_of]


@dataclass(frozen=True)
class SankoffSite:
    """One site worked up and down a tree. A state is its place in `states_at`."""

    changes: Floats  # the cost table of these states
    costs: Floats  # nodes × states
    states: Sequence[int]  # by node; one of the ways to cost the least


def sankoff_site(tree: Tree, costs: Costs, site: int) -> SankoffSite:
    """On the way down, a node takes the state that gave its parent’s cost; at a tie, its parent’s own."""
    patterns, pattern_of = costs.patterns
    rows = costs.rows_at(site)
    below = np.array(costs.going_up(tree, patterns[:, [pattern_of[site]]]))[:, rows, 0]
    changes = costs.matrix[np.ix_(rows, rows)]
    states = [least_states(own)[0] for own in below]
    for node in reversed(range(tree.root)):
        inherited = states[tree.parents[node]]
        best = least_states(changes[inherited] + below[node])
        states[node] = inherited if inherited in best else best[0]
    return SankoffSite(changes, below, states)


def possible_states(tree: Tree, worked: SankoffSite) -> dict[int, set[int]]:
    """Each state that a node has in some way of costing the least."""
    possible = {tree.root: set(least_states(worked.costs[-1]))}
    for node in reversed(range(tree.root)):
        ways = (worked.changes[state] + worked.costs[node] for state in possible[tree.parents[node]])
        possible[node] = {state for way in ways for state in least_states(way)}
    return possible


def least_states(costs: Floats) -> list[int]:
    return list(np.flatnonzero(costs <= costs.min() * (1 + NOISE)).tolist())
