"""The rules of neighbor-joining, as steps, hints and worksheets give them."""

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import Criterion
from cladewalk.core.formulas import Divergence
from cladewalk.procedures.clustering import kinds
from cladewalk.procedures.neighbor_joining.working import NeighborJoiningNumbers
from cladewalk.steps.procedure import Rule
from cladewalk.steps.terms import symbol

_WHAT_IS_TAKEN_AWAY: dict[Criterion, str] = {
    formulas.m_value: "From each distance, take away r/(N−2) of both rows, "
    "so that long branches cannot hide a pair.",
    formulas.q_value: "Multiply each distance by N−2, then take away r of both rows, "
    "so that long branches cannot hide a pair.",
    formulas.half_sum_value: "From each distance, take away half the sum of the two rows’ r. "
    "With more than four rows, that takes away too much.",
}
_N, _D_AB, _D_AK, _D_BK = symbol("N"), symbol("d", "a", "b"), symbol("d", "a", "k"), symbol("d", "b", "k")
_A, _B = (Divergence(symbol("r", row), formulas.share_of(symbol("r", row), _N)) for row in "ab")
_TO_A, _TO_B = symbol("branch", "a"), symbol("branch", "b")

PICKING = Rule(kinds.PICK, "The pair with the smallest transformed value, the most negative, is joined.")


def adding_up(size: int | None = None) -> Rule:
    divisor = f"N − 2 = {size - 2}" if size else "N − 2"
    text = f"r is the total of a row. It is divided by {divisor}, the number of other rows beside any pair."
    return Rule(kinds.TOTALS, text)


def transforming(rounds: NeighborJoiningNumbers) -> Rule:
    equation = rounds.equation(symbol(rounds.letter, "a", "b"), rounds.criterion(_D_AB, _A, _B, _N))
    return Rule(kinds.TRANSFORM, _WHAT_IS_TAKEN_AWAY[rounds.criterion], [equation])


def joining(rounds: NeighborJoiningNumbers, size: int) -> Rule:
    """The rule for branch lengths, which depends on how many rows are left."""
    if size == 2:
        return Rule(kinds.BRANCHES, "With no third taxon to say where the node belongs, it goes halfway.")
    if size == 3:
        text = "Three rows fit one node exactly. For each: add its two distances, subtract the third, halve."
        return Rule(
            kinds.BRANCHES, text, [rounds.equation(_TO_A, formulas.distance_to_fork(_D_AB, _D_AK, _D_BK))]
        )
    return Rule(
        kinds.BRANCHES,
        "The two branches share the pair’s distance. The row farther from the rest gets more.",
        [
            rounds.equation(_TO_A, formulas.first_branch(_D_AB, _A.share, _B.share)),
            rounds.equation(_TO_B, formulas.second_branch(_D_AB, _TO_A)),
        ],
    )


def reducing(rounds: NeighborJoiningNumbers, a: str = "a", b: str = "b") -> Rule:
    return Rule(
        kinds.REDUCE,
        f"The paths from any other row to {a} and to {b} both pass through the new node. "
        "Add them, take away the part beyond the node, and halve.",
        [rounds.equation(symbol("d", "u", "k"), formulas.distance_to_fork(_D_AK, _D_BK, _D_AB))],
    )
