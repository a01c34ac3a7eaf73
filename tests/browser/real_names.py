"""Data with the names that courses really use."""

from itertools import cycle, islice

import numpy as np

SPECIES = [
    "Homo sapiens",
    "Pan troglodytes",
    "Mus musculus",
    "Drosophila melanogaster",
    "Caenorhabditis elegans",
    "Saccharomyces cerevisiae",
    "Arabidopsis thaliana",
    "Xenopus laevis",
    "Danio rerio",
    "Gallus gallus",
    "Rattus norvegicus",
    "Oryza sativa",
    "Bos taurus",
    "Sus scrofa",
    "Felis catus",
    "Ornithorhynchus anatinus",
    "Schizosaccharomyces pombe",
    "Dictyostelium discoideum",
    "Anopheles gambiae",
    "Equus caballus",
]


def binomials(count):
    """Beyond twenty, each genus takes the epithets of others."""
    genera, epithets = zip(*map(str.split, SPECIES), strict=True)
    return [f"{genera[row % 20]} {epithets[(row + row // 20) % 20]}" for row in range(count)]


def genbank_titles(count):
    return [
        f"NR_{117276 + row}.1 {species} isolate K{row + 1} 18S ribosomal RNA gene, partial sequence"
        for row, species in enumerate(islice(cycle(SPECIES), count))
    ]


DATASETS = {
    f"{count} {kind}": names(count)
    for count in (8, 10, 20, 200)
    for kind, names in [("binomials", binomials), ("titles", genbank_titles)]
}


def table_of(names):
    """Distances to three decimals between points scattered in space."""
    points = np.random.default_rng(0).random((len(names), 4))
    distances = np.linalg.norm(points[:, None] - points, axis=2) / 2
    rows = ("\t".join([name, *map("{:.3f}".format, row)]) for name, row in zip(names, distances, strict=True))
    return "\n".join(["\t".join(["", *names]), *rows])
