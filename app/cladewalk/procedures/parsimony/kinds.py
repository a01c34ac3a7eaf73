"""The kinds of step and of number in parsimony."""

from cladewalk.steps.keys import NumberKind
from cladewalk.steps.outline import DATA, ROUND, Stage, StepKind

_DOWN, _SITES, _TREES = Stage("down", "Down"), Stage("sites", "All sites"), Stage("trees", "All trees")

COST_TABLE = StepKind("costs", "The cost table", DATA)
SORT = StepKind("informative", "Find the informative sites", DATA, "Informative sites")
UP = StepKind("up", "Go up to a node", ROUND, "Going up the tree", on_paper=False)
DOWN = StepKind("down", "Choose the ancestors", _DOWN, "Going down the tree")
SCORE_SITES = StepKind("site-scores", "Score the other sites", _SITES, "Scoring a site")
ADD_UP = StepKind("tree-score", "Add up the sites", _SITES, "Scoring a tree")
RANK = StepKind("ranking", "Rank every tree", _TREES)
CONTRAST = StepKind("similarity", "Alike, or related?", _TREES)
IN_ORDER = (COST_TABLE, SORT, UP, DOWN, SCORE_SITES, ADD_UP, RANK, CONTRAST)

# Each belongs to a node, at the site that is worked through.
SET = NumberKind("set")
CHANGES = NumberKind("changes")
STATE = NumberKind("state")
COST = NumberKind("cost")  # and to a state
PRICE = NumberKind("price")  # of the change between two states

SCORE = NumberKind("score")  # of a site
RANKED = NumberKind("ranked")  # the score of the tree at a place in the ranking
TOTAL = NumberKind("total")(0)
INFORMATIVE = NumberKind("informative")(0)  # all the cells that say which sites are
