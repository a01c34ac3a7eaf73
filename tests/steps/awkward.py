"""Seeded datasets of every kind that nobody would choose to teach with, under random options."""

import random
from itertools import combinations

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.steps.options import Options
from tests.steps.walks import matrix

_NAMES = [
    *("A", "B", "AB", "a", "1", "2", "10", "-1", "0.5", "Node 7", "Fork 7", "root", "d", "r"),
    *("<b>&", "{0}", "%s", "犬", "🐕", "é", "O'Brien (2)", "…", "#1", "x" * 200, "x" * 199 + "y"),
    *("Homo sapiens", "Homo sapiens idaltu", "H. sapiens", "Sample 1", "Sample 12"),
    *("Influenza A strain 3 segment 4", "Influenza A strain 17 segment 4"),
]


def awkward_case(seed, most_taxa=30):
    draw = random.Random(seed)
    count = draw.choice([2, 3, 4, 4, 5, 6, 7, draw.randint(2, most_taxa)])
    plain = [chr(ord("A") + tip) for tip in range(count)] if count <= 26 else None
    taxa = tuple(draw.choice([plain, None]) or draw.sample(_NAMES, count))
    dataset = draw.choice([_matrix, _matrix, _characters, _alignment])(draw, taxa)
    options = Options(
        draw.choice(list(METHODS)),
        model=draw.choice([None, *getattr(dataset, "models", ())]),
        gaps=draw.choice(["pairwise", "pairwise", "pairwise", "complete"]),
        view=draw.choice(["distance", "similarity"]),
        notation=draw.choice("mq"),
        decimals=draw.choice([None, None, None, 0, 1, 3, 10]),
        paper=draw.choice([None, None, None, 0, 2, 10]),
        seed=draw.choice([None, 1]),
        tree=draw.choice([None, "unrooted", "rectangular"]),
    )
    return dataset, options


def _matrix(draw, taxa):
    cell = draw.choice(
        [
            lambda: 0,
            lambda: 1,
            lambda: draw.randint(0, 2),
            lambda: draw.randint(1, 99),
            lambda: draw.randint(0, 6) / 6,
            lambda: draw.randint(1, 14) / 20,
            lambda: draw.random(),
            lambda: 1 - draw.randint(1, 99) / 1e7,
        ]
    )
    kind = draw.choice(["distance", "distance", "similarity"])
    scale = draw.choice([1, 1, 1, 1e-20, 1e-6, 1e6, 1e13]) if kind == "distance" else 1
    return matrix([cell() * scale for _ in combinations(taxa, 2)], kind, taxa)


def _characters(draw, taxa):
    states = draw.choice(
        [["yes"], ["0", "1"], ["yes", "no", "No", "?"], ["a" * 50, "b", "c", "d", "e", "f", ""]]
    )
    names = tuple(f"trait {number}" for number in range(draw.choice([1, 3, 13, 40])))
    return Characters(taxa, names, tuple(tuple(draw.choice(states) for _ in names) for _ in taxa))


def _alignment(draw, taxa):
    letters = draw.choice(["A", "AG", "ACGT", "ACGTACGTN-", "MKLVEWQ", "MKLVEWQ-X"])
    ancestor, rate = draw.choices(letters, k=draw.choice([1, 4, 20, 130])), draw.choice([0, 0.05, 0.3, 0.7])
    mutants = ([draw.choice(letters) if draw.random() < rate else old for old in ancestor] for _ in taxa)
    return Alignment(taxa, ["".join(mutant) for mutant in mutants])
