"""The rules of additive phylogeny, as steps, hints and worksheets give them."""

from cladewalk.core.formulas import branch_between, distance_to_fork
from cladewalk.procedures.additive import kinds
from cladewalk.steps.procedure import Procedure, Rule
from cladewalk.steps.terms import symbol

NOTATION = "Here j is the last taxon of the matrix, and i and k are two others. If pairs tie, take any."

TRY = "For each pair of other taxa, the three-point formula tells how far the last taxon is from their path."
PICK = "Some path passes the very node where the limb starts, and none can come nearer. So take the least."
SUBTRACT = (
    "Take the limb off every distance of the last taxon. It then sits on the tree with no branch of its own."
)
TRIM = (
    "The bald taxon lies on its pair’s path, since its distances to the two add up to theirs. "
    "Note x, its distance from the first of them, and drop its row and column."
)
START = "When two taxa are left, their tree is one branch, as long as their distance."
ATTACH = (
    "Go a distance x along the path of the taxon’s pair, and attach its limb there. "
    "If no node stands there yet, a new one cuts a branch into a near part and a far part."
)


def all_rules(procedure: Procedure) -> list[Rule]:
    d_ij, d_jk, d_ik = (symbol("d", *pair) for pair in ("ij", "jk", "ik"))
    bald, equation = symbol("bald", "i", "j"), procedure.equation
    return [
        Rule(kinds.TRY, TRY, [equation(symbol("trial", "i", "k"), distance_to_fork(d_ij, d_jk, d_ik))]),
        Rule(kinds.PICK, PICK),
        Rule(kinds.SUBTRACT, SUBTRACT, [equation(bald, branch_between(d_ij, symbol("limb", "j")))]),
        Rule(kinds.TRIM, TRIM, [equation(symbol("x", "j"), bald)]),
        Rule(kinds.START, START),
        Rule(kinds.ATTACH, f"Bring the taxa back, the last dropped first. {ATTACH}"),
    ]
