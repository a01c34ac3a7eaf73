"""Walkthroughs to test on."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np

from cladewalk.core.data.matrix import Matrix
from cladewalk.examples import examples
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Options
from cladewalk.steps.outline import DATA


def example(name, **options):
    found = examples()[name]
    return walk_through(found.dataset, replace(found.options, **options))


def matrix(upper, kind="distance", taxa=None):
    """From the upper triangle, row by row."""
    count = round((1 + (1 + 8 * len(upper)) ** 0.5) / 2)
    values = np.zeros((count, count))
    values[np.triu_indices(count, 1)] = upper
    return Matrix(tuple(taxa or "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:count]), values + values.T, kind)


def random_walk(seed, method):
    """Whole numbers, fractions, long decimals and tiny values, under random options."""
    draw = random.Random(f"{seed}{method}")
    cell = draw.choice(
        [
            lambda: draw.randint(0, 9),
            lambda: draw.randint(1, 6) / 6,
            lambda: draw.randint(1, 20) / 20,
            lambda: round(draw.random(), 6),
            lambda: draw.randint(1, 999) * 1e-8,
            lambda: round(draw.uniform(1, 99), 2),
        ]
    )
    upper = [cell() for _ in combinations(range(draw.randint(2, 7)), 2)]
    options = Options(
        method,
        view=draw.choice(["distance", "similarity"]),
        notation=draw.choice("mq"),
        decimals=draw.choice([None, None, 0, 1, 3]),
        paper=draw.choice([None, None, None, 0, 2]),
    )
    return walk_through(matrix(upper, draw.choice(["distance", "similarity"])), options)


def steps_of(walk):
    return [walk.whole_step(entry.name) for entry in walk.outline]


def opening_of(walk):
    """The names of the steps from the data to the distances."""
    return [entry.name for entry in walk.outline if entry.kind.stage == DATA]


def cells_of(step):
    return [cell for table in step.tables for row in table.rows for cell in row.cells]
