"""The kinds of step in a round of clustering."""

from cladewalk.steps.outline import ROUND, StepKind

TOTALS = StepKind("totals", "Add up the rows", ROUND, "Row totals")
TRANSFORM = StepKind("transform", "Transform the matrix", ROUND, "Transformed values")
PICK = StepKind("pick", "Pick the pair", ROUND, "Picking the pair")
BRANCHES = StepKind("branches", "Branch lengths", ROUND, "Heights and branch lengths")
REDUCE = StepKind("reduce", "Reduce the matrix", ROUND, "Reducing the matrix")
