"""The kinds of step and of number in a consensus."""

from cladewalk.steps.keys import NumberKind
from cladewalk.steps.outline import ROUND, Stage, StepKind

_CONSENSUS = Stage("consensus", "Consensus")

TALLY = StepKind("tally", "Count each group", _CONSENSUS, "Support values")
CHOOSE = StepKind("consensus", "Choose the groups", _CONSENSUS, "Consensus")
ADD = StepKind("group", "Add a group to the consensus", ROUND)

# Each belongs to the first so many trees, and to a group.
COUNT = NumberKind("count")
SUPPORT = NumberKind("support")
BLOCK = NumberKind("block")  # the count in one column, whose place follows
TICKS = NumberKind("ticks")(0)  # all the cells that say which groups a tree has
KEPT = NumberKind("kept")(0)  # all the cells that say which groups a consensus keeps
