"""The kinds of step and of number on the way from the data to the distances."""

from cladewalk.steps.keys import NumberKind
from cladewalk.steps.outline import DATA, StepKind

_SKILL = "From data to distances"

NORMALISE = StepKind("normalise", "Normalise", DATA, _SKILL)
CODE = StepKind("coded", "Code the states", DATA, _SKILL)
COUNT_MATCHES = StepKind("similarities", "Count the matches", DATA, _SKILL)
COUNT_DIFFERENCES = StepKind("proportions", "Count the differences", DATA, _SKILL)
TABULATE = StepKind("base-pairs", "Tabulate the bases", DATA, _SKILL)
WEIGH = StepKind("weights", "Weigh the bases", DATA, _SKILL)
SUMMARISE = StepKind("spread", "Find the spread", DATA, _SKILL)
STANDARDISE = StepKind("scores", "Standardise", DATA, _SKILL)
# A walkthrough has at most one of these four, so they share a name.
SUBTRACT = StepKind("distances", "Subtract from 1", DATA, _SKILL)
CORRECT = StepKind("distances", "Correct the distances", DATA, _SKILL)
ADD_UP = StepKind("distances", "Add up the paths", DATA, _SKILL)
MEASURE = StepKind("distances", "Measure the distances", DATA, _SKILL)

# Each belongs to a pair of taxa.
GIVEN = NumberKind("given")
SIMILARITY = NumberKind("s")
PROPORTION = NumberKind("p")
TRANSITIONS = NumberKind("ts")
TRANSVERSIONS = NumberKind("tv")
PURINE_TRANSITIONS = NumberKind("ag")
PYRIMIDINE_TRANSITIONS = NumberKind("ct")
# Each belongs to the whole alignment.
POOLED = NumberKind("pooled")  # the frequency of a base
WEIGHT = NumberKind("weight")  # a part of `Composition`
# Each belongs to a pair, and to a base or a cell of the pair’s table, counted along its rows.
BASE_COUNT = NumberKind("n")
BASE_SHARE = NumberKind("f")
FREQUENCY = NumberKind("pi")
LOGARITHM = NumberKind("log")
# The first two belong to a taxon and a variable, the others to a variable.
MEASUREMENT = NumberKind("x")
SCORE = NumberKind("z")
MEAN = NumberKind("average")
DEVIATION = NumberKind("sd")
