"""The numbers of a neighbor-joining round, and how each was worked out."""

from collections.abc import Iterator, Sequence

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import METHODS, Criterion, NeighborJoining
from cladewalk.core.clustering.trace import Round
from cladewalk.core.formulas import Divergence
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.kinds import BRANCHES, REDUCE, TOTALS, TRANSFORM
from cladewalk.procedures.neighbor_joining import kinds
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.outline import StepKind
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, evaluate, named_sum, symbol

VARIANTS = {name: method for name, method in METHODS.items() if isinstance(method, NeighborJoining)}

_STEPS: dict[str, StepKind] = {
    kinds.ROW_TOTAL: TOTALS,
    kinds.SHARE: TOTALS,
    kinds.TRANSFORMED: TRANSFORM,
    keys.BRANCH: BRANCHES,
    keys.ENTRY: REDUCE,
}
_OTHER_READINGS: dict[str, str] = {
    keys.ENTRY: "or, from the branches",
    keys.BRANCH: "or, as in the other rounds",
}


class NeighborJoiningNumbers(Calculation):
    @property
    def criterion(self) -> Criterion:
        return VARIANTS[self.options.method].criterion_in(self.options.notation)

    @property
    def letter(self) -> str:
        """The symbol of the transformed values."""
        return "Q" if self.criterion is formulas.q_value else "M"

    def score_key(self, round_: Round, a: int, b: int) -> Key:
        return kinds.TRANSFORMED(round_.number, min(a, b), max(a, b))

    def divergence(self, round_: Round, node: int) -> Divergence:
        row = round_.rows.index(node)
        return Divergence(round_.totals.r[row], round_.totals.share[row])

    def value(self, key: Key) -> float:
        match key:
            case Key(kinds.ROW_TOTAL | kinds.SHARE, (number, node)):
                r, share = self.divergence(self.trace.rounds[number - 1], node)
                return float(r if key.kind == kinds.ROW_TOTAL else share)
            case Key(kinds.TRANSFORMED, (number, a, b)):
                round_, distance = self.trace.rounds[number - 1], self.trace.node_distances.between[a, b]
                i, j = self.divergence(round_, a), self.divergence(round_, b)
                return float(self.paper(self.criterion(distance, i, j, len(round_.rows))))
        return super().value(key)

    def nodes_of(self, key: Key) -> Sequence[int]:
        return key.at[1:] if key.kind in (kinds.ROW_TOTAL, kinds.SHARE, kinds.TRANSFORMED) else key.at

    def name_of(self, kind: str, arguments: tuple[str, ...]) -> Name | Term:
        match kind:
            case kinds.ROW_TOTAL:
                return Name("r", arguments)
            case kinds.SHARE:
                share: Term = formulas.share_of(symbol("r", *arguments), symbol("N"))
                return share
            case kinds.TRANSFORMED:
                return Name(self.letter, arguments)
        return super().name_of(kind, arguments)

    def round_giving(self, key: Key) -> Round | None:
        rounds = self.trace.rounds
        match key:
            case Key(kinds.ROW_TOTAL | kinds.SHARE, (number, node)) if 1 <= number <= len(rounds):
                round_ = rounds[number - 1]
                return round_ if round_.divergence is not None and node in round_.rows else None
            case Key(kinds.TRANSFORMED, (number, a, b)) if 1 <= number < len(rounds):
                round_ = rounds[number - 1]
                return round_ if a < b and a in round_.rows and b in round_.rows else None
        return super().round_giving(key)

    def working(self, key: Key) -> Working | None:
        if (round_ := self.round_giving(key)) is None:
            return None
        subject = self.quantity(key)
        first, *others = self._readings(round_, key)
        # Rounding on paper can part two readings that are equal in exact arithmetic.
        agreeing = (term for term in others if self.show.same(self.paper(evaluate(term)), subject.value))
        equations = (
            self.equation(subject, first),
            *(self.equation(subject, term, _OTHER_READINGS[key.kind]) for term in agreeing),
        )
        step = _STEPS[key.kind] if round_.others else BRANCHES
        return Working(key, subject.value, equations, step.named(round_.number))

    def _readings(self, round_: Round, key: Key) -> Iterator[Term]:
        """The formula that was run, then any other way to read it."""
        number, size = round_.number, Quantity(Name("N"), len(round_.rows))

        def d(a: int, b: int, owner: int | None = None) -> Quantity:
            return self.quantity(keys.entry(a, b), owner)

        def r(node: int) -> Quantity:
            return self.quantity(kinds.ROW_TOTAL(number, node), node)

        def share(node: int) -> Quantity:
            return self.quantity(kinds.SHARE(number, node), node)

        def branch(node: int) -> Quantity:
            return self.quantity(keys.BRANCH(node), node)

        match key.kind, self.nodes_of(key):
            case kinds.ROW_TOTAL, (node,):
                name = Name(f"sum of row {self.names[node]}")
                cells = [keys.entry(node, other) for other in round_.rows if other != node]
                if len(cells) <= 2 * MOST_TERMS:  # a plain sum can wrap, so it may be longer than most
                    yield named_sum(name, [*map(self.quantity, cells)])
                else:
                    yield Quantity(name, self.value(key), cells)
            case kinds.SHARE, (node,):
                yield formulas.share_of(r(node), size)
            case kinds.TRANSFORMED, pair:
                a, b = sorted(pair, key=round_.rows.index)
                yield self.criterion(d(a, b), Divergence(r(a), share(a)), Divergence(r(b), share(b)), size)
            case keys.ENTRY, (k, _):
                x, y = round_.joined
                yield formulas.distance_to_fork(d(k, x, x), d(k, y, y), d(x, y))
                yield formulas.distance_less_branches(d(k, x, x), d(k, y, y), branch(x), branch(y))
            case keys.BRANCH, (node,):
                partner, *third = (other for other in round_.joined if other != node)
                if third:
                    yield formulas.distance_to_fork(d(node, partner), d(node, third[0]), d(partner, third[0]))
                if len(round_.rows) == 2:
                    yield formulas.node_height(d(node, partner))
                elif third or node == round_.joined[0]:
                    yield formulas.first_branch(d(node, partner), share(node), share(partner))
                else:
                    yield formulas.second_branch(d(node, partner), branch(partner))
