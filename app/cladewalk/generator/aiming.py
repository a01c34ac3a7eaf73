"""Chooses a fresh problem on which a given mistake would show."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.errors import InputError
from cladewalk.core.fields import SEEDS
from cladewalk.generator import generate
from cladewalk.practice.rules import Level
from cladewalk.practice.tasks import Tasks
from cladewalk.practice.tree_builder.sketch import Sketch
from cladewalk.procedures.registry import calculation_for, walk_through
from cladewalk.steps.options import Options
from cladewalk.steps.outline import TREE
from cladewalk.steps.walkthrough import Walkthrough

_DRAWS = 4  # of each sort of problem


class Aimed(NamedTuple):
    shape: str  # empty if the data is no longer what a shape and the seed give
    seed: int
    dataset: Dataset


def aimed_at(mistake: str, shape: str, taxa: int, seed: int, options: Options, level: Level) -> Aimed:
    """The first problem from this seed on where the mistake gives a wrong answer, or else just the first."""
    if level == "tree" and mistake != "ladder":
        mistake = "other-method"  # data that tells the methods apart gives room for the other mistakes too
    for problem in _candidates(shape, taxa, seed, options):
        try:
            if mistake in mistakes_shown(
                walk_through(problem.dataset, options, asks_tree=level == "tree"), level
            ):
                return problem
        except InputError:  # these options do not suit this sort of data
            continue
    return Aimed(shape, seed, generate(taxa, shape, seed, options.method))


def mistakes_shown(walk: Walkthrough, level: Level) -> Iterator[str]:
    """The names of the mistakes whose answers practice would mark wrong, and name."""
    tasks = Tasks(walk, level)
    for step in tasks.plan:
        for question in tasks.at(step).questions:
            for text in _wrong_trees(walk) if step == TREE.name else question.tempting():
                yield from question.judge(text, {}).mistakes


def _wrong_trees(walk: Walkthrough) -> Iterator[str]:
    """The trees of the main methods, and the ladder in row order."""
    for method in ("upgma", "wpgma", "nj"):
        yield calculation_for(walk.dataset, replace(walk.options, method=method)).tree.newick()
    ladder = "A" + "".join(f"{chr(ord('A') + tip)}2" for tip in range(1, len(walk.taxa)))
    yield Sketch.read(ladder, len(walk.taxa), rooted=True).tree(walk.taxa).newick(lengths=False)


def _candidates(shape: str, taxa: int, first_seed: int, options: Options) -> Iterator[Aimed]:
    """Those most like the last problem come first."""
    shapes = dict.fromkeys((shape, "upgma-fails", "dna"))
    for draw, each in product(range(_DRAWS), shapes):
        seed = (first_seed + draw) % len(SEEDS)
        dataset = generate(taxa, each, seed, options.method)
        if options.view != "similarity":
            yield Aimed(each, seed, dataset)
        if isinstance(dataset, Matrix) and each == shape:
            yield Aimed("", seed, _as_similarities(dataset))
            yield Aimed("", seed, _with_twins(dataset))


def _as_similarities(matrix: Matrix) -> Matrix:
    top = 10 ** len(str(int(matrix.values.max())))
    return replace(
        matrix, values=(top - matrix.values) * (1 - np.eye(len(matrix.taxa))), kind="similarity", scale=top
    )


def _with_twins(matrix: Matrix) -> Matrix:
    """The last taxon is the same as the first."""
    rows = [*range(len(matrix.taxa) - 1), 0]
    return replace(matrix, values=matrix.values[np.ix_(rows, rows)])
