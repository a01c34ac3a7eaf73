"""Random datasets of every kind, written in the random habits of people."""

import itertools
from typing import NamedTuple

NAMES = [
    ["A", "B", "C", "D", "E", "F", "G"],
    ["Cat", "Frog", "Eagle", "Trout", "Bat", "Lamprey", "Newt"],
    ["sea lion", "dog", "Grevy's zebra", "Homo sapiens", "cat", "Homo erectus", "E. coli"],
    ["Taxon 1", "Taxon 2", "Taxon 3", "Taxon 4", "Taxon 5", "Taxon 6", "Taxon 7"],
    ["K12", "H5N1", "pop_3", "Strain 42", "O157", "B.1.1.7", "Site 9b"],
    ["Bär", "łoś", "名前", "Café", "Éléphant", "ñu", "уж"],
]
TITLES = [
    "Lab 4",
    "Table 2: results of the second week",
    "Week 3 data",
    "Which two are most similar?",
    "Homework",
]
NOTES = [
    "Source: Sarich 1969",
    "Note: 0 means identical",
    "Data from the lab manual, page 12.",
    "Collected by group 3",
    "? = not known",
]
TRAITS = {
    "Wings": ["wings", "no wings"],
    "Fur": ["fur", "feathers", "scales"],
    "Eggs": ["eggs", "live young"],
    "Legs": ["two", "four", "none"],
    "Habitat": ["air", "land", "fresh water"],
    "Body colour": ["red", "green", "brown"],
}
VARIABLES = ["length", "Mass (g)", "x", "y", "Petal width", "pH"]


class Written(NamedTuple):
    text: str
    kind: str
    taxa: list[str]
    cells: list  # a row for each taxon; "?" for a missing state


def aligned(rows):
    widths = [max(map(len, column)) for column in itertools.zip_longest(*rows, fillvalue="")]
    return ["  ".join(map(str.ljust, row, widths)) for row in rows]


SEPARATED = [
    lambda rows: ["\t".join(row) for row in rows],
    lambda rows: [",".join(row) for row in rows],
    lambda rows: [", ".join(row) for row in rows],
    lambda rows: [",".join(f'"{cell}"' for cell in row) for row in rows],
    lambda rows: [";".join(row) for row in rows],
    lambda rows: [f"| {' | '.join(row)} |" for row in rows],
]
SPACED = [aligned, lambda rows: [" ".join(filter(None, row)) for row in rows]]


def as_typed(rng, rows, writers):
    """With or without a title, a note and empty lines."""
    lines = rng.choice(writers)(rows)
    if rng.random() < 0.4:
        lines = [rng.choice(TITLES), *[""] * rng.randint(0, 1), *lines]
    if rng.random() < 0.4:
        lines = [*lines, *[""] * rng.randint(0, 1), rng.choice(NOTES)]
    return rng.choice(["\n", "\n", "\r\n", "\n\n"]).join(lines)


def taxa_for(rng):
    return rng.choice(NAMES)[: rng.randint(3, 7)]


def matrix(rng):
    taxa = taxa_for(rng)
    kind, diagonal, pool = rng.choice(
        [
            ("distance", "0", range(1, 10)),
            ("distance", "0", range(5, 95)),
            ("distance", "0", [k / 100 for k in range(1, 99)]),
            ("similarity", "100", range(70, 100)),
            ("similarity", "1", [k / 100 for k in range(20, 99)]),
        ]
    )
    places = range(len(taxa))
    value = {frozenset(pair): rng.choice(pool) for pair in itertools.combinations(places, 2)}
    cells = [[value.get(frozenset((i, j)), 0) for j in places] for i in places]
    if rng.random() < 0.15:
        pairs = [[taxa[i], taxa[j], str(cells[i][j])] for i, j in itertools.combinations(places, 2)]
        header = [["first", "second", "value"]] * rng.randint(0, 1)
        return Written(as_typed(rng, header + pairs, SEPARATED), kind, taxa, cells)
    diagonal = rng.choice([diagonal, diagonal, "-", ""])
    is_shown = rng.choice([lambda i, j: True, lambda i, j: j < i, lambda i, j: j > i])
    rows = [
        [taxa[i], *(diagonal if i == j else str(cells[i][j]) if is_shown(i, j) else "" for j in places)]
        for i in places
    ]
    header = [[rng.choice(["", "", "Species"]), *taxa]] * (rng.random() < 0.8)
    # Between single spaces, nobody could tell the 42 of this name from a distance.
    writers = SEPARATED + (SPACED[:1] if "Strain 42" in taxa and not header else SPACED)
    return Written(as_typed(rng, header + rows, writers), kind, taxa, cells)


def characters(rng):
    taxa, names = taxa_for(rng), rng.sample(list(TRAITS), rng.randint(3, 6))
    same = rng.choice([None, None, ["0", "1"], ["0", "1", "2"], ["yes", "no"], ["present", "absent"]])
    cells = [[rng.choice(same or TRAITS[name]) for name in names] for _ in taxa]
    written = [list(row) for row in cells]
    missing = rng.choice(["?", "NA", "", "unknown", "–"])
    for i, j in itertools.product(range(len(taxa)), range(len(names))):
        if rng.random() < 0.06:
            cells[i][j], written[i][j] = "?", missing
    rows = [[taxon, *row] for taxon, row in zip(taxa, written, strict=True)]
    if rng.random() < 0.15:
        rows = [list(column) for column in zip(["Trait", *names], *rows, strict=True)]
    elif rng.random() < 0.85:
        rows.insert(0, [rng.choice(["", "Species", "Animal", "taxon", "Tier"]), *names])
    return Written(as_typed(rng, rows, SEPARATED + SPACED[: bool(missing)]), "characters", taxa, cells)


def measurements(rng):
    taxa, names = taxa_for(rng), rng.sample(VARIABLES, rng.randint(2, 6))
    pool = rng.choice([range(2, 10), range(90), [k / 10 for k in range(-30, 200)]])
    cells = [[rng.choice(pool) for _ in names] for _ in taxa]
    rows = [[taxon, *map(str, row)] for taxon, row in zip(taxa, cells, strict=True)]
    header = [[rng.choice(["", "Species", "point", "Tier"]), *names]] * (rng.random() < 0.85)
    return Written(as_typed(rng, header + rows, SEPARATED + SPACED[:1]), "measurements", taxa, cells)


def alignment(rng):
    taxa, length = taxa_for(rng), rng.choice([8, 12, 30, 70])
    letters = rng.choice(["ACGT", "ACGTACGT-", "ACDEFGHIKLMNPQRSTVWY"])
    cells = ["".join(rng.choices(letters, k=length)) for _ in taxa]
    rows = [list(row) for row in zip(taxa, cells, strict=True)]
    if rng.random() < 0.2:
        title = [rng.choice(TITLES)] * rng.randint(0, 1)
        return Written(
            "\n".join(title + [f">{taxon}\n{row}" for taxon, row in rows]), "alignment", taxa, cells
        )
    if rng.random() < 0.15 and length > 8:  # or they could be words in capitals
        taxa, rows = NAMES[0][: len(taxa)], [[row] for row in cells]
    elif rng.random() < 0.3:
        rows.insert(0, ["Species", rng.choice(["Sequence", "COI", "DNA"])])
    return Written(as_typed(rng, rows, SEPARATED + SPACED), "alignment", taxa, cells)
