import random
import re

import numpy as np
import pytest

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.reader import read_text

NAMES = [
    *[
        '<b>&"',
        "=1+1",
        "'=x",
        "$x^2$",
        "名前",
        "NA",
        "101",
        "1",
        "2",
        "0",
        "0.5",
        "-",
        "x",
        "a",
        "A",
        "a_b",
        "a b",
    ],
    *["Grevy's zebra", "frog (pond)", "a,b", "a;b", "a | b", "#mega", ">gi", "Table 1", "Source: x", "n = 5"],
    *["similarity", "characters", "[1]", "ACGT", "CLUSTAL"],
]


def random_datasets(seed):
    rng = random.Random(seed)
    taxa = tuple(rng.sample(NAMES, rng.randint(2, 5)))
    values = np.triu([[rng.choice([0, 1, 2, 0.5, 1.234, 1 / 3, 1e-7]) for _ in taxa] for _ in taxa], 1)
    yield Matrix(taxa, values + values.T)
    yield Matrix(taxa, values + values.T, "similarity", rng.choice([2, 10, 100]))
    names = tuple(rng.sample(NAMES, rng.randint(1, 5)))
    states = rng.choice([["0", "1"], ["yes", "NA", "?", ""], ["ACGT", "AAAA"], NAMES])
    yield Characters(taxa, names, tuple(tuple(rng.choices(states, k=len(names))) for _ in taxa))
    numbers = [[rng.choice([0, 1, -2.5, 1.234, 987, 1 / 3, 1e-7]) for _ in names] for _ in taxa]
    yield Measurements(taxa, names, np.array(numbers))
    yield Alignment(taxa, ["".join(rng.choices("ACGT-", k=4)) for _ in taxa], rng.choice(["dna", "protein"]))


def contents(dataset):
    fields = ["kind", "taxa", "scale", "fractions", "names", "states", "sequences", "molecule"]
    return [getattr(dataset, field, None) for field in fields], np.asarray(
        getattr(dataset, "values", [])
    ).tolist()


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 200, 50)])
def test_text_reads_back_to_the_same_dataset(seeds):
    for dataset in (dataset for seed in seeds for dataset in random_datasets(seed)):
        for text in {as_text(dataset), as_text(dataset, half=True)}:
            assert contents(read_text(text)) == contents(dataset), text


def test_distances_are_a_plain_square_that_keeps_fractions():
    assert (
        as_text(read_text("A\nB 2/6\nC 4 0.5")) == "\tA\tB\tC\nA\t0\t2/6\t4\nB\t2/6\t0\t0.5\nC\t4\t0.5\t0\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Homo sapiens neanderthalensis\nPan 0.123456789\nGorilla gorilla 2 1/3",
        "taxon,has a bony jaw,lungs\nPetromyzon marinus,no,no\ncat,yes,yes",
    ],
)
def test_columns_line_up_however_long_their_cells(text):
    dataset = read_text(text)
    lines = [line for line in as_text(dataset).splitlines() if "\t" in line]
    stops = {tuple(len(line[: tab.end()].expandtabs()) for tab in re.finditer("\t", line)) for line in lines}
    assert len(stops) == 1
    assert contents(read_text(as_text(dataset))) == contents(dataset)
