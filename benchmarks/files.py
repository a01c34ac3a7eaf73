"""Fresh data in the formats that Cladewalk reads but does not write."""

from collections.abc import Iterable

import numpy as np

from benchmarks.inputs import Inputs


def newick(inputs: Inputs, taxa: int) -> bytes:
    """Of random joins."""
    clusters = [f"Taxon{number}" for number in range(taxa)]
    while len(clusters) > 1:
        joined = [f"{clusters.pop(inputs.number(len(clusters)))}:{1 + inputs.number(99)}" for _ in range(2)]
        clusters.append(f"({','.join(joined)})")
    return _lines([f"{clusters[0]};"])


def trees(inputs: Inputs, count: int, taxa: int) -> bytes:
    """Most are alike, so that there is a majority."""
    usual = newick(inputs, taxa)
    return b"".join(usual if number % 3 else newick(inputs, taxa) for number in range(count))


def measurements(inputs: Inputs, taxa: int, count: int) -> bytes:
    return _table(inputs.random.integers(10, 1000, (taxa, count)) / 10)


def presences(inputs: Inputs, taxa: int, count: int) -> bytes:
    return _table(inputs.random.integers(0, 2, (taxa, count)))


def identities(inputs: Inputs, taxa: int) -> bytes:
    """Without their diagonal, they could be distances too."""
    rows = (inputs.random.integers(900, 1000, number) / 1000 for number in range(taxa))
    return _lines("\t".join([f"Taxon{len(row)}", *map(str, row.tolist())]) for row in rows)


def stockholm(inputs: Inputs, taxa: int, sites: int) -> bytes:
    return _lines(["# STOCKHOLM 1.0", *map(" ".join, _sequences(inputs, taxa, sites)), "//"])


def msf(inputs: Inputs, taxa: int, sites: int) -> bytes:
    sequences, width = _sequences(inputs, taxa, sites), 100
    names = (f" Name: {name} Len: {sites}" for name, _ in sequences)
    blocks = (f"{name} {text[at : at + width]}" for at in range(0, sites, width) for name, text in sequences)
    return _lines([f" MSF: {sites} Type: N Check: 0 ..", *names, "//", *blocks])


def pir(inputs: Inputs, taxa: int, sites: int) -> bytes:
    return _lines(f">DL;{name}\n{name}\n{text}*" for name, text in _sequences(inputs, taxa, sites))


def distmat(inputs: Inputs, taxa: int) -> bytes:
    header = "".join(f"\t {number + 1}" for number in range(taxa))
    rows = (
        "".join(f"\t{100 * value:.2f}" for value in row[place:]) + f"\t\tTaxon{place} {place + 1}"
        for place, row in enumerate(inputs.matrix(taxa).values.tolist())
    )
    return _lines(["Distance Matrix", "-" * 15, "", header, *rows])


def _sequences(inputs: Inputs, taxa: int, sites: int) -> list[tuple[str, str]]:
    alignment = inputs.alignment(taxa, sites)
    return list(zip(alignment.taxa, alignment.sequences, strict=True))


def _table(values: np.typing.NDArray[np.number]) -> bytes:
    header = "".join(f"\tTrait{number}" for number in range(values.shape[1]))
    rows = ("\t".join([f"Taxon{number}", *map(str, row)]) for number, row in enumerate(values.tolist()))
    return _lines([header, *rows])


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
