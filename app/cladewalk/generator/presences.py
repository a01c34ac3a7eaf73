"""Drafts of tables of presence and absence."""

import numpy as np

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import Method
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.conversions import numbered
from cladewalk.generator.dice import Dice
from cladewalk.generator.matrices import READING
from cladewalk.generator.promises import is_straightforward
from cladewalk.generator.trees import clock_tree, needs_balance


def presences(dice: Dice, taxa: tuple[str, ...], method: Method) -> Characters | None:
    """Each character arises on one branch. Give a table that is straightforward under Jaccard, or None."""
    count = len(taxa)
    tree = clock_tree(dice, count, (1,), balanced=needs_balance(method, count))
    havers = [
        tuple(range(count)),
        *(tips for tips in tree for _ in range(dice.between(1, 2) - (len(tips) == 1))),
    ]
    present = np.array([[tip in tips for tips in havers] for tip in range(count)])
    present = present[:, dice.shuffled(range(len(havers)))]
    table = Characters(
        taxa, numbered(len(havers)), tuple(map(tuple, np.where(present, "1", "0").tolist())), READING
    )
    return table if is_straightforward(build_trace(table.distances("jaccard"), taxa, method.name)) else None
