"""The kinds of step and of number that Fitch–Margoliash adds to a round of clustering."""

from cladewalk.steps.keys import NumberKind
from cladewalk.steps.outline import ROUND, StepKind

COLLAPSE = StepKind("collapse", "Collapse the rest", ROUND, "Three-point tables")
SOLVE = StepKind("three-point", "Use the three-point formula", ROUND, "Three-point tables")

# Each belongs to a cluster, and is a mean over its taxa.
TO_REST = NumberKind("rest")  # to all taxa outside the pair that it is picked in
REACH = NumberKind("reach")  # to the node that it is joined at
DEPTH = NumberKind("depth")  # to its own node
