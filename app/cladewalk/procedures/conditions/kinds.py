"""The kinds of step and of number in a check of the conditions."""

from cladewalk.steps.keys import NumberKind
from cladewalk.steps.outline import Stage, StepKind

_CHECKS = Stage("checks", "Conditions")

TRIPLES = StepKind("triples", "Check every triple", _CHECKS, "The clock condition")
QUARTETS = StepKind("quartets", "Check every quartet", _CHECKS, "The tree condition")

SIDE = NumberKind("side")  # the distance of a pair, in its row with the third taxon that follows
SUM = NumberKind("sum")  # of the distances of two pairs, given one after the other
GAP = NumberKind("gap")  # between the two largest distances of a triple, or sums of a quartet
SHORTCUT = NumberKind("shortcut")  # by how much a triple's largest distance exceeds the other two together
