"""The kinds of step and of number in additive phylogeny."""

from cladewalk.steps.keys import NumberKind
from cladewalk.steps.outline import ROUND, Stage, StepKind

TRY = StepKind("limbs", "Try every pair", ROUND, "Limb lengths")
PICK = StepKind("pick", "Pick the shortest limb", ROUND, "Limb lengths")
SUBTRACT = StepKind("bald", "Subtract the limb", ROUND, "Bald matrices")
TRIM = StepKind("trim", "Note x, and trim", ROUND, "Attachment points")
START = StepKind("two", "Join the last two", Stage("base", "Two taxa"))
ATTACH = StepKind("attach", "Attach the limb", Stage("regrow", "Regrowth"), "Attachment points")

# Each belongs to the taxon j that is dropped and attached again.
TRIAL = NumberKind("trial")  # and then to a pair: how far j is from their path
BALD = NumberKind("bald")  # and then to another taxon
LIMB = NumberKind("limb")
X = NumberKind("x")
NEAR = NumberKind("near")  # the two parts of the branch that j's limb cuts
FAR = NumberKind("far")
