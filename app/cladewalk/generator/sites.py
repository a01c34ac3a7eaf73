"""Drafts of a few sites, for parsimony and the bootstrap."""

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import Method
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.parsimony.fitch import fitch_scores
from cladewalk.core.parsimony.states import StateTable
from cladewalk.generator.dice import Dice
from cladewalk.generator.matrices import READING
from cladewalk.generator.sequences import XOR_BASES
from cladewalk.generator.trees import clock_tree

_CHANGES = (1, 1, 2, 3)
_NAMES = "JKLMNPQRSVWZ"  # none is a base, or the ancestor AC would have the set {A, C}


def homoplasy(dice: Dice, taxa: tuple[str, ...], method: Method) -> Alignment | None:
    """Give constant, uninformative and informative sites, with homoplasy on the method’s tree."""
    count = len(taxa)
    length = 12 if count <= 6 else 20
    branches = [*clock_tree(dice, count, (1,))]
    columns = [[dice.between(0, 3)] * count for _ in range(length)]
    sites = dice.shuffled(range(length))
    hits = [*zip(sites, (tips for tips in branches if len(tips) > 1), strict=False)]
    hits += [(dice.one_of(sites), dice.one_of(branches)) for _ in range(count + 2)]
    for site, tips in hits:
        change = dice.one_of(_CHANGES)
        for tip in tips:
            columns[site][tip] ^= change

    sequences = ["".join(XOR_BASES[base] for base in row) for row in zip(*columns, strict=True)]
    alignment = Alignment(_NAMES[:count], sequences, "dna", READING)
    table, counts = StateTable.of(alignment), alignment.counts()
    # This stays clear of saturation under jc69 and k2p.
    if len(set(sequences)) < count or (2 * counts.differences > length).any():
        return None
    if (2 * counts.transversions >= length).any() or (
        counts.differences + counts.transitions >= length
    ).any():
        return None
    if not 2 <= table.informative.sum() < table.varies.sum() < length:
        return None
    tree = build_trace(alignment.distances(), alignment.taxa, method.name).tree
    return alignment if (fitch_scores(tree, table) > table.fewest_changes).any() else None
