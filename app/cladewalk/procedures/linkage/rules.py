"""The rules of the linkage methods, as steps, hints and worksheets give them."""

from cladewalk.procedures.clustering import kinds
from cladewalk.procedures.linkage.working import HEIGHT, LinkageNumbers
from cladewalk.steps.procedure import Rule
from cladewalk.steps.terms import Quantity, symbol

_NEW_ENTRY = {
    "upgma": "Each new {measure} is the mean over every pair of taxa in the two groups.",
    "wpgma": "Each new {measure} is the plain mean of the two old ones, "
    "however many taxa each cluster holds.",
    "single": "Each new {measure} is the {nearer} of the two old ones: the closest members decide.",
    "complete": "Each new {measure} is the {farther} of the two old ones: the farthest members decide.",
    "within": "Each new {measure} is the mean of the original values over all pairs in the two groups "
    "together, the pairs inside each group included.",
    "ward": "Each new {measure} grows with what joining those two groups would add to the sum of squares "
    "within clusters.",
}


def picking(rounds: LinkageNumbers) -> Rule:
    best = "largest similarity" if rounds.similarity else "smallest distance"
    return Rule(kinds.PICK, f"Each round joins the pair with the {best}.")


def joining(rounds: LinkageNumbers) -> Rule:
    new, old = (Quantity(rounds.name_of(HEIGHT, (node,)), 1) for node in "ua")
    return Rule(
        kinds.BRANCHES,
        "The new node stands at their similarity: nothing is halved. "
        "Each branch spans the gap from there to the cluster below."
        if rounds.similarity
        else f"The new node stands at {'their distance' if rounds.full_heights else 'half their distance'}. "
        "Each branch is that height less the height of the cluster below it.",
        [
            rounds.equation(new, rounds.height_term(symbol(rounds.start.symbol, "a", "b"))),
            rounds.equation(symbol("branch", "a"), rounds.branch_term(new, old)),
        ],
    )


def reducing(rounds: LinkageNumbers) -> Rule:
    nearer, farther = ("larger", "smaller") if rounds.similarity else ("smaller", "larger")
    text = _NEW_ENTRY[rounds.method.name].format(measure=rounds.start.measure, nearer=nearer, farther=farther)
    if rounds.average is None:
        return Rule(kinds.REDUCE, text)
    d_ak, d_bk, d_uk = (symbol(rounds.start.symbol, row, "k") for row in "abu")
    entry = rounds.average(
        d_ak, d_bk, *(symbol("n", row) for row in "abk"), symbol(rounds.start.symbol, "a", "b")
    )
    return Rule(kinds.REDUCE, text, [rounds.equation(d_uk, entry)])
