"""A dataset worked under some options, with each of its numbers on the scale that the reader sees."""

from dataclasses import replace
from functools import cached_property

from cladewalk.core import formulas
from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import method_named
from cladewalk.core.clustering.trace import Round, Trace
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.formulas import Divergence
from cladewalk.core.numbers import TRUSTED_DIGITS, Floats, Rounding, Value, round_half_up
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.scene import Role, Scene, Shape
from cladewalk.procedures.distances.starting_matrix import (
    as_read,
    in_view,
    starting_distances,
    starts_as_given,
    top_of_scale,
)
from cladewalk.steps.equations import Equation, equation
from cladewalk.steps.keys import Key
from cladewalk.steps.names import Names
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Options
from cladewalk.steps.terms import Name, Quantity, Term


class Calculation:
    def __init__(self, dataset: Dataset, options: Options) -> None:
        self.dataset = dataset = as_read(dataset, options)
        self.taxa = dataset.taxa
        self.method = method_named(options.method)
        self.options = options = options if self.method.rooted else in_view(dataset, options, "distance")
        # The top of the scale while the rounds are shown in similarities, else None.
        self.similarity = self.similarity_scale if options.view == "similarity" else None
        self.paper = Rounding(options.paper, self.similarity)
        self.distances = starting_distances(dataset, options, self.paper)
        self.starts_as_given = starts_as_given(dataset, options, self.paper)
        self.trace = self.trace_by(options.method)
        self.names = Names(self.trace.tree)

    @property
    def similarity_scale(self) -> float | None:
        """The top of the scale, if this data and method can be worked in similarities."""
        return top_of_scale(self.dataset) if self.method.rooted else None

    @property
    def measure(self) -> str:
        return "similarity" if self.similarity else "distance"

    @property
    def measures(self) -> str:
        return "similarities" if self.similarity else "distances"

    @property
    def criterion(self) -> str:
        """The letter for neighbor-joining's transformed values."""
        return "Q" if self.trace.node_distances.criterion is formulas.q_value else "M"

    @property
    def tree_view(self) -> str:
        """Of an unrooted tree. Spread out, a large one would have to be scrolled both ways."""
        return self.options.tree or ("unrooted" if len(self.taxa) <= 30 else "rectangular")

    @property
    def shape(self) -> Shape:
        if self.method.rooted:
            return "heights"
        return "phylogram" if self.tree_view == "rectangular" else "unrooted"

    @cached_property
    def tree(self) -> Tree:
        """With its lengths on the scale shown."""
        tree = self.trace.tree
        if self.similarity is None:
            return tree
        return replace(tree, lengths=tuple(2 * self.similarity * length for length in tree.lengths))

    @cached_property
    def show(self) -> NumberFormat:
        show = NumberFormat.suiting(self.shown(self.distances), self.options.decimals)
        if self.options.decimals is None and self.options.paper:  # show all that is kept on paper
            return replace(show, decimals=max(show.decimals, self.options.paper))
        return show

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

    def shown(self, distance: Value) -> Value:
        if self.similarity is None:
            return distance
        return self.similarity * round_half_up(1 - distance, TRUSTED_DIGITS + 3)

    def value(self, key: Key) -> float:
        """A number of the rounds. Those that come before the first round are the opening's to give."""
        match key:
            case Key("d", (a, b)):
                return float(self.shown(self.trace.node_distances.between.item(a, b)))
            case Key("b", (node,)):
                return self.tree.lengths[node]
            case Key("h", (node,)):
                height = self.trace.round_making(node).height if node >= len(self.taxa) else 0.0
                return float(self.shown(2 * (height or 0.0))) if self.similarity else height or 0.0
            case Key("r" | "share" as kind, (number, node)):
                return float(getattr(self.divergence(self.trace.rounds[number - 1], node), kind))
            case Key("m", (number, a, b)) if criterion := self.trace.node_distances.criterion:
                round_, distance = self.trace.rounds[number - 1], self.trace.node_distances.between[a, b]
                i, j = self.divergence(round_, a), self.divergence(round_, b)
                return float(self.paper(criterion(distance, i, j, len(round_.rows))))
        raise KeyError(key)

    def divergence(self, round_: Round, node: int) -> Divergence:
        row = round_.rows.index(node)
        return Divergence(round_.totals.r[row], round_.totals.share[row])

    def quantity(self, key: Key, owner: int | None = None) -> Quantity:
        """A number of the rounds, ready to go into a formula."""
        in_row_order = sorted(key.nodes, key=self.trace.node_distances.first_tip.item)
        arguments = tuple(map(self.names.in_formula, in_row_order))
        symbols = {
            "d": self.measure[0],
            "h": "level" if self.similarity else "height",
            "b": "branch",
            "r": "r",
            "m": self.criterion,
        }
        name: Name | Term
        if key.kind == "share":
            name = formulas.share_of(Quantity(Name("r", arguments), 0), Quantity(Name("N"), 0))
        else:
            name = Name(symbols[key.kind], arguments)
        return Quantity(name, self.value(key), (key,), owner)

    def equation(
        self, subject: Quantity, term: Term, remark: str = "", show: NumberFormat | None = None
    ) -> Equation:
        return equation(subject, term, show or self.show, self.options.paper, remark)

    def scene(self, joins: int | None, rows: list[int], roles: dict[int, Role] | None = None) -> Scene:
        """The tree after some joins, with the clusters among `rows` named."""
        named = rows if len(rows) <= 12 else list(roles or ())
        return Scene(
            self.tree,
            self.shape,
            joins,
            self.similarity,
            self.show,
            {node: self.names[node] for node in named if node >= len(self.taxa)},
            roles or {},
        )

    def shown_matrix(self, nodes: list[int]) -> Floats:
        matrix: Floats = self.shown(self.trace.node_distances.matrix(nodes))
        return matrix
