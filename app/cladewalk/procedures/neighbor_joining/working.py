"""How each number of a neighbor-joining round was worked out."""

from collections.abc import Iterator

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import Criterion
from cladewalk.core.clustering.trace import Round
from cladewalk.core.formulas import Divergence
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.rounds import step_name
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, evaluate, named_sum

_TASKS = {"r": "totals", "share": "totals", "m": "transform", "b": "branches", "d": "reduce"}
_OTHER_READINGS = {"d": "or, from the branches", "b": "or, as in the other rounds"}


def neighbor_joining_working(walk: Calculation, criterion: Criterion, key: Key) -> Working:
    if key.kind == "d":
        round_ = walk.trace.round_making(key.at[1])
    elif key.kind == "b":
        round_ = walk.trace.round_making(walk.tree.parents[key.at[0]])
    else:
        round_ = walk.trace.rounds[key.at[0] - 1]
    subject = walk.quantity(key)
    first, *others = _readings(walk, criterion, round_, key)
    equations = [walk.equation(subject, first)]
    # Rounding on paper can part two readings that are equal in exact arithmetic.
    agreeing = (term for term in others if walk.show.same(walk.paper(evaluate(term)), subject.value))
    equations += [walk.equation(subject, term, _OTHER_READINGS[key.kind]) for term in agreeing]
    task = _TASKS[key.kind] if round_.others else "branches"
    return Working(key, subject.value, tuple(equations), step_name(round_, task))


def _readings(walk: Calculation, criterion: Criterion, round_: Round, key: Key) -> Iterator[Term]:
    """The formula that was run, then any other way to read it."""
    number, size = round_.number, Quantity(Name("N"), len(round_.rows))

    def d(a: int, b: int, owner: int | None = None) -> Quantity:
        return walk.quantity(keys.entry(a, b), owner)

    def r(node: int) -> Quantity:
        return walk.quantity(keys.row_total(number, node), node)

    def share(node: int) -> Quantity:
        return walk.quantity(keys.share(number, node), node)

    def branch(node: int) -> Quantity:
        return walk.quantity(keys.branch(node), node)

    match key.kind, key.nodes:
        case "r", (node,):
            name = Name(f"sum of row {walk.names.in_formula(node)}")
            cells = [keys.entry(node, other) for other in round_.rows if other != node]
            if len(cells) <= 3 * MOST_TERMS:  # a plain sum can wrap, so it may be longer than most
                yield named_sum(name, [*map(walk.quantity, cells)])
            else:
                yield Quantity(name, walk.value(key), cells)
        case "share", (node,):
            yield formulas.share_of(r(node), size)
        case "m", pair:
            a, b = sorted(pair, key=round_.rows.index)
            yield criterion(d(a, b), Divergence(r(a), share(a)), Divergence(r(b), share(b)), size)
        case "d", (k, _):
            x, y = round_.joined
            yield formulas.distance_to_fork(d(k, x, x), d(k, y, y), d(x, y))
            yield formulas.distance_less_branches(d(k, x, x), d(k, y, y), branch(x), branch(y))
        case "b", (node,):
            partner, *third = (other for other in round_.joined if other != node)
            if third:
                yield formulas.distance_to_fork(d(node, partner), d(node, third[0]), d(partner, third[0]))
            if len(round_.rows) == 2:
                yield formulas.node_height(d(node, partner))
            elif third or node == round_.joined[0]:
                yield formulas.first_branch(d(node, partner), share(node), share(partner))
            else:
                yield formulas.second_branch(d(node, partner), branch(partner))
