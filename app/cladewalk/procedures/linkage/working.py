"""The numbers of a linkage round, and how each was worked out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice, product
from math import comb

from cladewalk.core import formulas
from cladewalk.core.clustering.cut import cut
from cladewalk.core.clustering.methods import METHODS, Average, Linkage
from cladewalk.core.clustering.trace import Pair, Round
from cladewalk.core.data.dataset import Dataset
from cladewalk.drawing.scene import Role, Scene
from cladewalk.procedures.clustering import kinds
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.steps import keys
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import Key, NumberKind
from cladewalk.steps.options import Options
from cladewalk.steps.terms import MOST_TERMS, Constant, Name, Quantity, Term, named_sum

HEIGHT = NumberKind("h")  # of a node; in similarities, its level
LINKAGES = {name: method for name, method in METHODS.items() if isinstance(method, Linkage)}

# The nearer of two rows has the smaller distance, but the larger similarity.
_ON_SIMILARITIES: dict[Average | None, Average] = {
    formulas.smaller: formulas.larger,
    formulas.larger: formulas.smaller,
}
_MOST_MARKED = 300


class LinkageNumbers(Calculation):
    assumes_clock = True

    def __init__(self, dataset: Dataset, options: Options) -> None:
        method = LINKAGES[options.method]
        super().__init__(dataset, options, takes_similarities=method.takes_similarities)
        average = method.average
        self.average = _ON_SIMILARITIES.get(average, average) if self.similarity else average
        self.cut = cut(self.trace, options.cut) if options.cut else None

    def scene(
        self, joins: int | None = None, named: Iterable[int] = (), roles: Mapping[int, Role] | None = None
    ) -> Scene:
        """Only the finished tree, and not that of its last round, has the line of the cut."""
        line = self.cut.height if self.cut and joins is None else None
        return replace(
            super().scene(joins, named, roles),
            full_heights=self.full_heights,
            cut=line and line * self.stretch,
        )

    @property
    def reach(self) -> float:
        # Ward's clusters can be farther apart than any two taxa.
        reach = formulas.ward_bound(self.distances) / 2 if self.average is formulas.ward else super().reach
        return reach * (2 if self.full_heights else 1)

    def value(self, key: Key) -> float:
        if key.kind != HEIGHT:
            return super().value(key)
        height = 0.0 if self.is_given(key) else self.trace.round_making(*key.at).height or 0.0
        return float(self.start.shown(2 * height)) if self.similarity else height * self.stretch

    def is_given(self, key: Key) -> bool:
        return key.at[0] < len(self.taxa) if key.kind == HEIGHT else super().is_given(key)

    def name_of(self, kind: str, arguments: tuple[str, ...]) -> Name | Term:
        if kind == HEIGHT:
            return Name("level" if self.similarity else "height", arguments)
        return super().name_of(kind, arguments)

    def round_giving(self, key: Key) -> Round | None:
        if key.kind == HEIGHT and len(key.at) == 1 and len(self.taxa) <= key.at[0] <= self.tree.root:
            return self.trace.round_making(*key.at)
        return super().round_giving(key)

    def height_term(self, joined_at: Term) -> Term:
        term: Term = joined_at if self.similarity or self.full_heights else formulas.node_height(joined_at)
        return term

    def branch_term(self, upper: Term, lower: Term) -> Term:
        term: Term = formulas.branch_between(*((lower, upper) if self.similarity else (upper, lower)))
        return term

    def working(self, key: Key) -> Working | None:
        if (round_ := self.round_giving(key)) is None:
            return None
        subject, node = self.quantity(key), key.at[0]
        if key.kind == keys.ENTRY:
            equations = self._new_entry(subject, round_, node)
            return Working(key, subject.value, equations, kinds.REDUCE.named(round_.number))
        if key.kind == HEIGHT:
            term = self.height_term(self.quantity(keys.entry(*round_.joined)))
        else:
            term = self.branch_term(self.quantity(HEIGHT(round_.node)), self.quantity(HEIGHT(node), node))
        return Working(
            key, subject.value, (self.equation(subject, term),), kinds.BRANCHES.named(round_.number)
        )

    def _new_entry(self, subject: Quantity, round_: Round, other: int) -> tuple[Equation, ...]:
        tips, new = self.tree.tips, round_.node
        if self.average is None:
            members = sorted(tips[new] + tips[other])
            pairs = list(islice(combinations(members, 2), _MOST_MARKED))
            total = self.shown_matrix(members).sum() - len(members) * self.start.shown(0)
            name = Name(f"sum of all pairs in {self.names[other]} and {self.names[new]}")
            return (self.equation(subject, self._mean(name, pairs, comb(len(members), 2), total / 2)),)

        rows = (self.quantity(keys.entry(other, child), child) for child in round_.joined)
        sizes = (Constant(len(tips[node])) for node in (*round_.joined, other))
        joined_at = self.quantity(keys.entry(*round_.joined))
        equation = self.equation(subject, self.average(*rows, *sizes, joined_at))

        count = len(tips[other]) * len(tips[new])
        if self.average is formulas.weighted_mean and count > 2:
            total = self.start.shown(self.distances[list(tips[other])][:, tips[new]]).sum()
            if self.show.same(total / count, subject.value):  # rounding on paper can part the two readings
                pairs = list(islice(product(tips[other], tips[new]), _MOST_MARKED))
                mean = self._mean(Name("sum of the original pairs"), pairs, count, total)
                return equation, self.equation(subject, mean, "or, from the first matrix")
        return (equation,)

    def _mean(self, name: Name, pairs: Sequence[Pair], count: int, total: float) -> Term:
        """Of some original entries, which are written out if they are few."""
        cells = [keys.entry(*pair) for pair in pairs]
        if count > MOST_TERMS:
            return Quantity(name, float(total), cells) / count
        return named_sum(name, [self.quantity(cell) for cell in cells]) / count
