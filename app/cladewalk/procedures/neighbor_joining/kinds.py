"""The kinds of number that neighbor-joining adds. Each belongs to a round, and then to one row or two."""

from cladewalk.steps.keys import NumberKind

ROW_TOTAL = NumberKind("r")
SHARE = NumberKind("share")  # r/(N−2)
TRANSFORMED = NumberKind("m")  # M, Q or the half-sum value
