"""How each number of a linkage round was worked out."""

from collections.abc import Sequence
from itertools import combinations, islice, product
from math import comb

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import Average
from cladewalk.core.clustering.trace import Pair
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.rounds import step_name
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.terms import MOST_TERMS, Constant, Name, Quantity, Term, named_sum

# The nearer of two rows has the smaller distance, but the larger similarity.
ON_SIMILARITIES: dict[Average, Average] = {
    formulas.smaller: formulas.larger,
    formulas.larger: formulas.smaller,
}
_MOST_MARKED = 300


def linkage_working(walk: Calculation, average: Average | None, key: Key) -> Working:
    subject = walk.quantity(key)
    if key.kind == "d":
        return _new_entry(walk, average, subject, key)
    (node,) = key.at
    if key.kind == "h":
        round_ = walk.trace.round_making(node)
        joined_at = walk.quantity(keys.entry(*round_.joined))
        term = joined_at if walk.similarity else formulas.node_height(joined_at)
    else:
        round_ = walk.trace.round_making(walk.tree.parents[node])
        ends = walk.quantity(keys.height(round_.node)), walk.quantity(keys.height(node), node)
        term = formulas.branch_between(*(ends[::-1] if walk.similarity else ends))
    return Working(key, subject.value, (walk.equation(subject, term),), step_name(round_, "branches"))


def _new_entry(walk: Calculation, average: Average | None, subject: Quantity, key: Key) -> Working:
    other, new = key.at
    round_, tips = walk.trace.round_making(new), walk.tree.tips

    if average is None:
        members = sorted(tips[new] + tips[other])
        pairs = list(islice(combinations(members, 2), _MOST_MARKED))
        total = walk.shown_matrix(members).sum() - len(members) * walk.shown(0)
        name = Name(f"sum of all pairs in {walk.names.in_formula(other)} and {walk.names[new]}")
        mean = _mean_of_originals(walk, name, pairs, comb(len(members), 2), total / 2)
        return Working(key, subject.value, (walk.equation(subject, mean),), step_name(round_, "reduce"))

    if walk.similarity:
        average = ON_SIMILARITIES.get(average, average)
    rows = (walk.quantity(keys.entry(other, child), child) for child in round_.joined)
    sizes = (Constant(len(tips[child])) for child in round_.joined)
    equations = [walk.equation(subject, average(*rows, *sizes))]

    count = len(tips[other]) * len(tips[new])
    if average is formulas.weighted_mean and count > 2:
        total = walk.shown(walk.distances[list(tips[other])][:, tips[new]]).sum()
        if walk.show.same(total / count, subject.value):  # rounding on paper can part the two readings
            pairs = list(islice(product(tips[other], tips[new]), _MOST_MARKED))
            mean = _mean_of_originals(walk, Name("sum of the original pairs"), pairs, count, total)
            equations.append(walk.equation(subject, mean, "or, from the first matrix"))
    return Working(key, subject.value, tuple(equations), step_name(round_, "reduce"))


def _mean_of_originals(
    walk: Calculation, name: Name, pairs: Sequence[Pair], count: int, total: float
) -> Term:
    cells = [keys.entry(*pair) for pair in pairs]
    if count > MOST_TERMS:
        return Quantity(name, float(total), cells) / count
    return named_sum(name, [walk.quantity(cell) for cell in cells]) / count
