"""A recorded clustering, with each of its numbers on the scale that the reader sees."""

from dataclasses import replace
from typing import Any

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import Method, method_named
from cladewalk.core.clustering.tie_search import MAX_WORK, TieOutcomes, search_ties
from cladewalk.core.clustering.trace import Round, Trace
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.numbers import Floats
from cladewalk.core.trees.tree import Tree
from cladewalk.formats.trace_json import round_records
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.names import Names
from cladewalk.steps.options import Options
from cladewalk.steps.terms import Name, Quantity, Term


class Calculation(TreeBuilding):
    def __init__(self, dataset: Dataset, options: Options, *, takes_similarities: bool = False) -> None:
        super().__init__(dataset, options, takes_similarities=takes_similarities)
        self.full_heights = self.assumes_clock and options.heights == "full" and not self.similarity
        self.paper = replace(self.paper, halves=not self.full_heights)
        self.trace = self.trace_by(options.method)
        self.tree = tree = self.trace.tree
        # From the lengths of the trace, which add up to distances, to those shown.
        self.stretch = 2 * (self.similarity or 1) if self.similarity or self.full_heights else 1
        if self.stretch != 1:
            self.tree = replace(tree, lengths=tuple(self.stretch * length for length in tree.lengths))
        self.names = Names(self.taxa, tree)

    @property
    def method(self) -> Method:
        return method_named(self.options.method)

    @property
    def distance_tree(self) -> Tree:
        return self.trace.tree

    def record(self) -> dict[str, Any]:
        if not self.full_heights:
            return super().record() | {"rounds": round_records(self.trace)}
        return super().record() | {
            "newick": self.tree.newick(),
            "rounds": round_records(self.trace, self.stretch),
        }

    def trace_by(self, method: str) -> Trace:
        options = self.options
        return build_trace(
            self.distances,
            self.taxa,
            method,
            choices=options.choices,
            seed=options.seed,
            paper=self.paper,
            notation=options.notation,
        )

    def tie_outcomes(self, max_work: int = MAX_WORK) -> TieOutcomes:
        method, notation = self.method.name, self.options.notation
        return search_ties(
            self.distances, self.taxa, method, paper=self.paper, notation=notation, max_work=max_work
        )

    def value(self, key: Key) -> float:
        if key.kind == keys.BRANCH:
            return self.tree.lengths[key.at[0]]
        return float(self.start.shown(self.trace.node_distances.between.item(key.at)))

    def shown_matrix(self, nodes: list[int]) -> Floats:
        matrix: Floats = self.start.shown(self.trace.node_distances.matrix(nodes))
        return matrix

    def name_of(self, kind: str, arguments: tuple[str, ...]) -> Name | Term:
        """How formulas write a number of this kind."""
        return Name("branch" if kind == keys.BRANCH else self.start.symbol, arguments)

    def quantity(self, key: Key, owner: int | None = None) -> Quantity:
        """A number of the rounds, ready to go into a formula."""
        in_row_order = sorted(self.nodes_of(key), key=self.trace.node_distances.first_tip.item)
        name = self.name_of(key.kind, self.names.of(in_row_order))
        return Quantity(name, self.value(key), (key,), owner)

    def round_giving(self, key: Key) -> Round | None:
        """The round that works a number out, if any does."""
        match key:
            case Key(keys.ENTRY, (other, new)) if len(self.taxa) <= new <= self.tree.root:
                round_ = self.trace.round_making(new)
                return round_ if other in round_.others else None
            case Key(keys.BRANCH, (node,)) if node < self.tree.root:
                return self.trace.round_making(self.tree.parents[node])
        return None
