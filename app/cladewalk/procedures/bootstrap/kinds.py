"""The kinds of step and of answer in a bootstrap."""

from cladewalk.steps.keys import NumberKind
from cladewalk.steps.outline import Stage, StepKind

ONE, _MANY = Stage("replicate", "One replicate"), Stage("replicates", "Many")

DRAW = StepKind("draw", "Draw the sites", ONE)
TICK = StepKind("ticks", "Tick its groups", ONE, "Finding groups in a tree")
# By the number of replicates that they count. The last step counts them all, however many.
SO_FAR = {
    count: StepKind(f"first-{word}", f"Count the first {count:,}", _MANY, "Support values")
    for count, word in ((10, "ten"), (100, "hundred"), (1000, "thousand"))
}
COUNT_ALL = StepKind("replicates", "Count them all", _MANY, "Support values")

DRAWN = NumberKind("drawn")(0)  # all the states of the replicate
