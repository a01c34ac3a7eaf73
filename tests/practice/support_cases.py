"""A case for each mistake in parsimony, the bootstrap and consensus."""

from cladewalk.core.data.alignment import Alignment
from cladewalk.examples import examples
from tests.steps.walks import matrix

SITES = Alignment("VWXYZ", ["AAAAAC", "CAAAAC", "CAG-GC", "ACG-GC", "GCGCGT"])
FITCH = "upgma analysis=parsimony newick=(((V,W),X),(Y,Z)) character=1"
SANKOFF = f"{FITCH} costs=2,1,2,2,1,2"
FAILING = Alignment("ABCD", ["AAAAAAAAAA", "AAAAAAAAAC", "CCCCCAAAAG", "CCCCCAAAGG"])
# The first replicate gives (((A,B),D),C,E), which has the groups 1 and 3: AB and CE.
LADDER = Alignment("ABCDE", ["AAAAAAAAAAAA", "CCAAAAAAAAAA", "CCCCAAAAAAAA", "CCCCGGAAAAAA", "CCCCGGTAAAAA"])
APES = examples()["hominoid-mtdna"].dataset
TREES = "upgma analysis=consensus newick=(((A,B),C),D);(((A,B),C),D);(((A,B),D),C);(((A,C),B),D);"
ANY = matrix([2] * 6)

CASES = [
    ("variable-for-informative", SITES, FITCH, "informative", "informative.0", "1 2 3 4 5 6"),
    ("missing-as-state", SITES, FITCH, "informative", "informative.0", "1,2,3,4,5"),
    ("empty-set", SITES, FITCH, "round-1-up", "set.5", "{}"),
    ("empty-set", SITES, FITCH, "round-1-up", "changes.5", "0"),
    ("chosen-too-early", SITES, FITCH, "round-1-up", "set.5", "a"),
    ("union-for-intersection", SITES, FITCH, "round-2-up", "set.6", "CA"),
    ("union-for-intersection", SITES, FITCH, "round-2-up", "changes.6", "1"),
    ("parent-ignored", SITES, FITCH, "down", "state.5", "A"),
    ("states-less-one", SITES, FITCH, "down", "score.0", "2"),
    ("tips-counted", SITES, FITCH, "site-scores", "score.2", "2"),
    ("informative-only", SITES, FITCH, "tree-score", "total.0", "6"),
    ("sites-counted", SITES, FITCH, "tree-score", "total.0", "6"),
    ("change-cost-forgotten", SITES, SANKOFF, "round-1-up", "cost.5.0", "0"),
    ("one-child-only", SITES, SANKOFF, "round-1-up", "cost.5.2", "2"),
    ("same-state-only", SITES, SANKOFF, "round-4-up", "cost.8.3", "8"),
    ("cheapest-state-taken", SITES, SANKOFF, "down", "state.7", "G"),
    ("costs-ignored", SITES, SANKOFF, "down", "score.0", "3"),
    ("root-costs-added", SITES, SANKOFF, "down", "score.0", "21"),
    ("count-for-support", ANY, TREES, "tally", "support.4.0", "3"),
    ("share-for-percent", ANY, TREES, "tally", "support.4.0", "3/4"),
    ("minority-kept", ANY, TREES, "consensus", "kept.0", "1, 2, 3, 4"),
    ("other-consensus", ANY, TREES, "consensus", "kept.0", "none"),
    ("failed-counted", FAILING, "nj analysis=bootstrap", "first-ten", "support.10.0", "40"),
    ("neighbors-for-group", APES, "nj analysis=bootstrap", "ticks", "ticks.0", "1 2 3"),
    ("other-side-missed", LADDER, "nj analysis=bootstrap", "ticks", "ticks.0", "1"),
]
