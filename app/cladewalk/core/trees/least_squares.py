"""Branch lengths by non-negative least squares. Many small problems are solved at once."""

from dataclasses import replace

import numpy as np

from cladewalk.core.numbers import NOISE, Floats
from cladewalk.core.trees.rooting import branches
from cladewalk.core.trees.tree import Tree

BLOCK_TURNS = 6


def solve_nonnegative(gram: Floats, moments: Floats) -> Floats:
    """For each AᵀA in `gram` and Aᵀb in `moments`, the x ≥ 0 that brings Ax closest to b.

    Block principal pivoting (Júdice and Pires 1994): hold some unknowns at 0 and solve for the rest, then
    hold those that came out negative and free those that would rather grow. A loop over SciPy's `nnls`
    gives the same, but keeps other threads waiting.
    """
    size = moments.shape[1]
    noise = NOISE * abs(moments).max() / gram.max()
    solutions, free = np.zeros_like(moments), np.ones(moments.shape, bool)
    unsolved, turn = np.arange(len(moments)), 0
    while len(unsolved):
        system = np.where(free[:, :, None] & free[:, None, :], gram, np.eye(size))
        x = np.linalg.solve(system, (moments * free)[..., None])
        pull = moments - (gram @ x)[..., 0]
        solutions[unsolved] = x[..., 0]
        wrong = np.where(free, x[..., 0] < -noise, pull > noise * gram.max())
        if (turn := turn + 1) > BLOCK_TURNS:
            wrong &= wrong.cumsum(axis=1) == 1  # changing only the first is slower, but cannot cycle
        again = wrong.any(axis=1)
        unsolved, gram, moments, free = unsolved[again], gram[again], moments[again], (free ^ wrong)[again]
    return np.where(solutions > noise, solutions, 0.0)


def with_best_lengths(tree: Tree, distances: Floats) -> Tree:
    """The same branching, with the lengths of 0 or more that have the least sum of squares.

    Distances tell only the sum of the two branches at a two-way root, so those share it equally.
    """
    fitted = branches(tree)
    below = np.zeros((len(fitted), len(tree.taxa)))
    for row, node in zip(below, fitted, strict=True):
        row[list(tree.tips[node])] = 1
    above = 1 - below
    # A path runs along two branches if its ends differ in their side of both.
    gram = (below @ below.T) * (above @ above.T) + (below @ above.T) * (above @ below.T)
    moments = (below @ distances * above).sum(axis=1)
    lengths = dict(zip(fitted, solve_nonnegative(gram[None], moments[None])[0].tolist(), strict=True))
    if len(top := tree.children[tree.root]) == 2:
        lengths |= dict.fromkeys(top, lengths[min(top)] / 2)
    return replace(tree, lengths=(*(lengths[node] for node in range(tree.root)), 0.0))
