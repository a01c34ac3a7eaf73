"""The rules of Fitch–Margoliash, as steps, hints and worksheets give them."""

from cladewalk.core import formulas
from cladewalk.procedures.clustering.kinds import BRANCHES, PICK, REDUCE
from cladewalk.procedures.fitch_margoliash.kinds import COLLAPSE, SOLVE
from cladewalk.procedures.fitch_margoliash.working import FitchMargoliashNumbers
from cladewalk.steps.procedure import Rule
from cladewalk.steps.terms import symbol

PICKING = Rule(PICK, "While more than three rows are left, pick the pair with the smallest distance.")
NOT_PHYLIP = (
    "PHYLIP’s program fitch is something else: a search for the tree with the least weighted squares."
)


def collapsing(rounds: FitchMargoliashNumbers) -> Rule:
    text = f"Treat all other taxa as one group, {rounds.rest}. A distance to it is the mean over its taxa"
    return Rule(COLLAPSE, f"{text}, so a cluster’s row counts once for each taxon in it.")


def solving(rounds: FitchMargoliashNumbers) -> Rule:
    distances = (symbol("d", *pair) for pair in ("ab", ("a", rounds.rest), ("b", rounds.rest)))
    return Rule(
        SOLVE,
        "Three distances always fit three branches from one node. "
        "The formula gives a row’s reach: the mean distance from its taxa to that node.",
        [rounds.equation(symbol("reach", "a"), formulas.distance_to_fork(*distances))],
    )


def joining(rounds: FitchMargoliashNumbers) -> Rule:
    reach_a, reach_b, n_a, n_b = (symbol(name, row) for name in ("reach", "n") for row in "ab")
    return Rule(
        BRANCHES,
        "A branch is its row’s reach less its depth: the mean distance from its taxa to its own node. "
        "A taxon’s depth is 0. The new cluster’s is the mean reach of its taxa.",
        [
            rounds.equation(symbol("branch", "a"), formulas.branch_between(reach_a, symbol("depth", "a"))),
            rounds.equation(symbol("depth", "u"), formulas.weighted_mean(reach_a, reach_b, n_a, n_b)),
        ],
    )


def reducing(rounds: FitchMargoliashNumbers) -> Rule:
    entry = formulas.weighted_mean(
        symbol("d", "a", "k"), symbol("d", "b", "k"), symbol("n", "a"), symbol("n", "b")
    )
    text = "As in UPGMA, each new distance is the mean over every pair of taxa in the two groups."
    return Rule(REDUCE, text, [rounds.equation(symbol("d", "u", "k"), entry)])
