"""The formulas of tree building, each written once.

On NumPy arrays they compute. On the terms of `cladewalk.steps.terms` they give the equation that is shown.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cladewalk.core.numbers import Floats, Value


def total(values: Sequence[Value]) -> Value:
    return sum(values[1:], start=values[0])


def mean(values: Sequence[Value]) -> Value:
    return total(values) / len(values)


def normalised(similarity: Value, self_similarity: Value) -> Value:
    return similarity / self_similarity


def distance_from(similarity: Value) -> Value:
    return 1 - similarity


# Linkage methods: the distance to k from the cluster that joins a (n_a taxa) and b (n_b taxa).
# Each is given d_ak, d_bk, n_a, n_b, n_k and d_ab, and takes what it needs.


def weighted_mean(d_ak: Value, d_bk: Value, n_a: Value, n_b: Value, *_: Value) -> Value:
    """UPGMA (Sokal and Michener 1958)."""
    return (n_a * d_ak + n_b * d_bk) / (n_a + n_b)


def plain_mean(d_ak: Value, d_bk: Value, *_: Value) -> Value:
    return (d_ak + d_bk) / 2


def smaller(d_ak: Value, d_bk: Value, *_: Value) -> Value:
    return np.minimum(d_ak, d_bk)


def larger(d_ak: Value, d_bk: Value, *_: Value) -> Value:
    return np.maximum(d_ak, d_bk)


def ward(d_ak: Value, d_bk: Value, n_a: Value, n_b: Value, n_k: Value, d_ab: Value) -> Value:
    """Ward (1963), in the form that takes distances rather than their squares: R’s ward.D2."""
    return np.sqrt(((n_a + n_k) * d_ak**2 + (n_b + n_k) * d_bk**2 - n_k * d_ab**2) / (n_a + n_b + n_k))


def ward_bound(distances: Floats) -> float:
    """No join of Ward’s is farther: the squares of the joins’ distances add up to the square of this."""
    return float(np.sqrt((distances**2).sum() / len(distances)))


def node_height(d_ab: Value) -> Value:
    return d_ab / 2


def branch_between(upper: Value, lower: Value) -> Value:
    return upper - lower


# Neighbor-joining (Saitou and Nei 1987), on a matrix of n rows.


class Divergence(NamedTuple):
    """How far a row is from all the others."""

    r: Value  # its total
    share: Value  # r / (n - 2)


def share_of(r: Value, n: Value) -> Value:
    return r / (n - 2)


def m_value(d_ij: Value, i: Divergence, j: Divergence, n: Value) -> Value:
    return d_ij - i.share - j.share


def q_value(d_ij: Value, i: Divergence, j: Divergence, n: Value) -> Value:
    """Equal to (n - 2) times M, so it picks the same pair."""
    return (n - 2) * d_ij - i.r - j.r


def half_sum_value(d_ij: Value, i: Divergence, j: Divergence, n: Value) -> Value:
    """A shortcut from handouts, equal to M only when n is 4."""
    return d_ij - (i.r + j.r) / 2


def first_branch(d_xy: Value, share_x: Value, share_y: Value) -> Value:
    return (d_xy + share_x - share_y) / 2


def second_branch(d_xy: Value, x: Value) -> Value:
    return d_xy - x


def distance_to_fork(d_kx: Value, d_ky: Value, d_xy: Value) -> Value:
    """From k to where the paths to x and y part: a new entry, and each of the last three branches."""
    return (d_kx + d_ky - d_xy) / 2


def distance_less_branches(d_kx: Value, d_ky: Value, x: Value, y: Value) -> Value:
    """The other way to read `distance_to_fork`, once the branches x and y are known."""
    return ((d_kx - x) + (d_ky - y)) / 2
