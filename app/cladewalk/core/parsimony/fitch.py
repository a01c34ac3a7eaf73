"""The fewest changes on a given tree (Fitch 1971; Hartigan 1973 for a node with more than two children).

Going up, a node keeps the states that most of its children have, at the cost of a change for each child that
lacks them. With two children that is their intersection at no cost, or else their union at the cost of one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.numbers import Indices, Value
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.tree import Tree

Sets: TypeAlias = NDArray[np.bool_]  # states × sites: whether each site’s set holds each state
_BLOCK_CELLS = 2**24  # sites are taken a block at a time, to bound memory


def changes_at(children: Value, agreeing: Value) -> Value:
    """What a node costs: each child that lacks the commonest state needs a change."""
    return children - agreeing


def join(children: Sequence[Sets]) -> tuple[Sets, Indices]:
    """A node’s sets and its changes, from the sets of its children."""
    votes = np.sum(children, axis=0)
    most = votes.max(axis=0)
    return votes == most, changes_at(len(children), most)


def tip_sets(codes: NDArray[np.int16], states: int) -> Sets:
    """Taxa × states × sites. A missing state is the set of all states."""
    sets: Sets = (codes[:, None] == np.arange(states)[:, None]) | (codes[:, None] < 0)
    return sets


def _going_up(tree: Tree, tips: Sets) -> Iterator[tuple[Sets, Indices]]:
    sets = list(tips)
    for children in tree.children[len(tips) :]:
        own, changes = join([sets[child] for child in children])
        sets.append(own)
        yield own, changes


def fitch_scores(tree: Tree, table: StateTable) -> Indices:
    """The fewest changes at each site. Where the root is makes no difference."""
    codes, scores = table.codes[table.rows_of(tree)], np.zeros(table.length, np.intp)
    sites = np.flatnonzero(table.varies)
    width = max(1, _BLOCK_CELLS // (len(codes) * table.most_states))
    for block in np.split(sites, range(width, len(sites), width)):
        scores[block] = sum(cost for _, cost in _going_up(tree, tip_sets(codes[:, block], table.most_states)))
    return scores


@dataclass(frozen=True)
class FitchSite:
    """One site worked up and down a tree. All is by node, and a state is its place in `states_at`."""

    sets: Sequence[frozenset[int]]
    changes: Sequence[int]  # counted at the node on the way up; 0 for a tip
    states: Sequence[int]  # one of the ways to need no more changes than that


def fitch_site(tree: Tree, table: StateTable, site: int) -> FitchSite:
    """On the way down, a node keeps its parent’s state if its set has it, and else takes the set’s first."""
    tips = tip_sets(table.codes[table.rows_of(tree), site : site + 1], len(table.states_at(site)))
    inner, changes = zip(*_going_up(tree, tips), strict=True)
    sets = [frozenset(np.flatnonzero(own).tolist()) for own in (*tips, *inner)]
    states = [min(own) for own in sets]
    for node in reversed(range(tree.root)):
        if (inherited := states[tree.parents[node]]) in sets[node]:
            states[node] = inherited
    return FitchSite(sets, [0] * len(tips) + [cost.item() for cost in changes], states)
