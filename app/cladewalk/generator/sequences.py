"""Drafts of short DNA alignments."""

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import Method
from cladewalk.core.data.alignment import Alignment
from cladewalk.generator.dice import Dice
from cladewalk.generator.matrices import READING
from cladewalk.generator.promises import is_straightforward
from cladewalk.generator.trees import clock_tree, needs_balance

XOR_BASES = "AGCT"  # in this order, XOR with 1 is a transition, and with 2 or 3 a transversion
_CHANGES = (1, 1, 1, 1, 2, 3)
_GAP = "-"


def dna(dice: Dice, taxa: tuple[str, ...], method: Method) -> Alignment | None:
    """Give an alignment that is straightforward under both jc69 and k2p, or None."""
    count = len(taxa)
    length = 10 * (count // 2)
    ancestor = [dice.between(0, 3) for _ in range(length)]
    rows = [ancestor.copy() for _ in taxa]
    tree = clock_tree(dice, count, (1,), balanced=needs_balance(method, count))
    changes = [tips for tips, size in tree.items() for _ in range(size)]
    changes += [(tip,) for tip in range(count) if dice.between(0, 1)]
    # Sites take turns, so that few are hit twice.
    sites = dice.shuffled(range(length))
    for turn, tips in enumerate(changes):
        change = dice.one_of(_CHANGES)
        for tip in tips:
            rows[tip][sites[turn % length]] ^= change

    letters = [[XOR_BASES[base] for base in row] for row in rows]
    for _ in range(dice.between(1, 2)):
        dice.one_of(letters)[dice.between(1, length - 2)] = _GAP
    alignment = Alignment(taxa, ["".join(row) for row in letters], "dna", READING)

    counts = alignment.counts()
    if not (counts.transitions.any() and counts.transversions.any()):
        return None
    # This stays clear of saturation, where the logarithms of both models have no value.
    if (10 * (counts.differences + counts.transitions) > 9 * counts.compared).any():
        return None
    if (2 * counts.differences > counts.compared).any():
        return None
    traces = (build_trace(alignment.distances(model), taxa, method.name) for model in ("jc69", "k2p"))
    return alignment if all(map(is_straightforward, traces)) else None
