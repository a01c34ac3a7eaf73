"""Many small non-negative least-squares problems, solved at once."""

import numpy as np

from cladewalk.core.numbers import NOISE, Floats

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
