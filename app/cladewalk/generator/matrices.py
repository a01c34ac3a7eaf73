"""Drafts of distance matrices. Each function gives None for a draft that breaks a promise of its shape."""

from collections.abc import Collection
from itertools import combinations

import numpy as np

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS, FitchMargoliash, Method
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.conditions import worst_quartet, worst_triangle, worst_triple
from cladewalk.core.numbers import Floats
from cladewalk.core.trees.additive import additive_phylogeny
from cladewalk.generator.dice import Dice
from cladewalk.generator.promises import has_one_tie, is_straightforward, misleads_upgma, weights_matter
from cladewalk.generator.trees import STEPS, clock_tree, needs_balance, path_lengths, uneven_tree

_LARGEST = 99
READING = Reading("generated problem")


def clock(dice: Dice, taxa: tuple[str, ...], method: Method) -> Matrix | None:
    return _if_straightforward(path_lengths(clock_tree(dice, len(taxa), STEPS)), taxa, method)


def additive(dice: Dice, taxa: tuple[str, ...], method: Method) -> Matrix | None:
    distances = path_lengths(uneven_tree(dice, len(taxa), method, range(4)))
    return _if_straightforward(distances, taxa, method) if worst_triple(distances) else None


def given_tree(dice: Dice, taxa: tuple[str, ...], method: Method) -> Phylogeny | None:
    if (problem := additive(dice, taxa, method)) is None:
        return None
    return Phylogeny(additive_phylogeny(problem.values, taxa).tree, reading=READING)


def noisy(dice: Dice, taxa: tuple[str, ...], method: Method) -> Matrix | None:
    tree = uneven_tree(dice, len(taxa), method, (1, 2, 3))
    distances = path_lengths(tree) + _noise(dice, len(taxa))
    problem = _if_straightforward(distances, taxa, method)
    if problem is None or worst_triangle(distances) or not worst_quartet(distances):
        return None
    if method.name in ("upgma", "wpgma") and len(taxa) >= 5:
        return problem if weights_matter(build_trace(distances, taxa, method.name)) else None
    return problem


def unknown(dice: Dice, taxa: tuple[str, ...], method: Method) -> Matrix:
    """The shape is drawn once, or the one whose drafts fail least would come up most."""
    draft = dice.one_of((clock, additive, noisy))
    while (problem := draft(dice, taxa, method)) is None:
        pass
    return problem


def upgma_fails(dice: Dice, taxa: tuple[str, ...], method: Method) -> Matrix | None:
    tree = uneven_tree(dice, len(taxa), method, range(3))
    # One tip of the closest pair races ahead, until the other is nearer to a taxon that is not its sister.
    sisters = next(tips for tips in tree if len(tips) == 2)
    tree[sisters[:1]] += 2 * tree[sisters] + dice.between(1, 5)
    distances = path_lengths(tree)
    # Fitch–Margoliash makes UPGMA's wrong join too, and shows it by a negative branch.
    problem = _if_straightforward(
        distances, taxa, METHODS["upgma"] if isinstance(method, FitchMargoliash) else method
    )
    return problem if problem and misleads_upgma(build_trace(distances, taxa), tree) else None


def tie(dice: Dice, taxa: tuple[str, ...], method: Method) -> Matrix | None:
    # Three tips meet at one node. Moving two of them apart leaves the third equally close to both.
    tree = clock_tree(dice, len(taxa), STEPS, balanced=needs_balance(method, len(taxa)), first_join=3)
    (left,), (middle,), (right,) = list(tree)[:3]
    distances = path_lengths(tree) + 2 * dice.between(1, 2) * (1 - np.eye(len(taxa)))
    noise = _noise(dice, len(taxa), untouched=(left, middle, right))
    if not method.rooted:  # row totals count here too, so the two must stay alike
        noise[right] = noise[:, right] = noise[left]
    noise[left, right] = noise[right, left] = dice.between(1, 3)
    distances += noise
    if distances.max() > _LARGEST or worst_triangle(distances) or not has_one_tie(distances, taxa, method):
        return None
    return Matrix(taxa, distances, reading=READING)


def _noise(dice: Dice, count: int, untouched: Collection[int] = ()) -> Floats:
    """Small errors for every pair, except those within `untouched`."""
    upper = np.zeros((count, count))
    for i, j in combinations(range(count), 2):
        if i not in untouched or j not in untouched:
            upper[i, j] = dice.one_of((-2, -1, -1, 0, 0, 1, 1, 2))
    return upper + upper.T


def _if_straightforward(distances: Floats, taxa: tuple[str, ...], method: Method) -> Matrix | None:
    if distances.max() > _LARGEST or not is_straightforward(build_trace(distances, taxa, method.name)):
        return None
    return Matrix(taxa, distances, reading=READING)
