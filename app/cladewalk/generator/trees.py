"""Random trees with whole branch lengths, and the distances along them."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from cladewalk.core.clustering.methods import Method
from cladewalk.core.numbers import Floats
from cladewalk.generator.dice import Dice

# The length of each branch, by the tips below it. A branch comes after all those below it.
Branches: TypeAlias = dict[tuple[int, ...], int]

STEPS = (1, 2, 3, 4)  # from one node's height to the next


def clock_tree(
    dice: Dice, count: int, steps: Sequence[int], *, balanced: bool = False, first_join: int = 2
) -> Branches:
    """Join clusters at random, each time higher by one of `steps`. The first join takes `first_join` tips."""
    heights: dict[tuple[int, ...], int] = {(tip,): 0 for tip in range(count)}
    branches: Branches = {}
    height = 0
    while len(heights) > 1:
        height += dice.one_of(steps)
        waiting = dice.shuffled(heights)
        if balanced:
            waiting.sort(key=heights.__getitem__)
        joined = waiting[: 2 if branches else first_join]
        for cluster in joined:
            branches[cluster] = height - heights.pop(cluster)
        heights[sum(joined, ())] = height
    return branches


def uneven_tree(dice: Dice, count: int, method: Method, extras: Sequence[int]) -> Branches:
    """A clock tree with the branch of each tip lengthened by one of `extras`."""
    branches = clock_tree(dice, count, STEPS, balanced=needs_balance(method, count))
    return {tips: length + dice.one_of(extras) * (len(tips) == 1) for tips, length in branches.items()}


def needs_balance(method: Method, count: int) -> bool:
    """On a large lopsided tree the half-sum shortcut nearly always meets a negative branch."""
    return method.name == "nj-half-sum" and count >= 9


def path_lengths(branches: Branches) -> Floats:
    count = sum(len(tips) == 1 for tips in branches)
    below = np.array([[tip in tips for tip in range(count)] for tips in branches])
    crossed = below[:, :, None] != below[:, None, :]
    distances: Floats = np.einsum("b,bij->ij", np.array(list(branches.values()), float), crossed)
    return distances
