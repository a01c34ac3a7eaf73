"""Cladewalk beside other libraries, on the same data. Each gets it in its own form, made beforehand."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.inputs import Inputs
from benchmarks.report import Table, ms, times, verdict
from benchmarks.timing import median_seconds
from cladewalk import build_trace
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.matrix import Matrix
from cladewalk.formats.plain_text import as_text

_LEAST_SPEED_UP = {"Biopython": 200, "DendroPy": 30}
_BUDGET = 0.4  # seconds


def measure(inputs: Inputs) -> Iterator[Table]:
    yield Table(
        "Beside other libraries",
        ["Job", "Cladewalk", "Peer", "Its time", "Cladewalk is", "Target"],
        [*_trees(inputs.matrix(200)), *_distances(inputs.alignment(200, 10_000))],
    )


def _trees(matrix: Matrix) -> Iterator[list[str]]:
    for method, builders in _builders(matrix).items():
        ours = partial(build_trace, matrix.values, matrix.taxa, method)
        for peer, build in builders.items():
            our_time, its_time = median_seconds(ours, _BUDGET), median_seconds(build, _BUDGET)
            target = ""
            if least := _LEAST_SPEED_UP.get(peer):
                target = verdict(f"{least}× faster", its_time / our_time >= least)
            elif method == "nj":
                target = verdict("within 3×", our_time / its_time <= 3)
            yield _row(f"{method}, 200 taxa", our_time, peer, its_time, target)


def _builders(matrix: Matrix) -> dict[str, dict[str, Callable[[], Any]]]:
    import dendropy
    import skbio
    from Bio.Phylo.TreeConstruction import DistanceMatrix, DistanceTreeConstructor
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    lower = [row[: place + 1] for place, row in enumerate(matrix.values.tolist())]
    for_biopython, biopython = DistanceMatrix(list(matrix.taxa), lower), DistanceTreeConstructor()
    for_dendropy = dendropy.PhylogeneticDistanceMatrix.from_csv(io.StringIO(as_text(matrix)), delimiter="\t")
    for_skbio = skbio.DistanceMatrix(matrix.values, matrix.taxa)
    return {
        "upgma": {
            "Biopython": partial(biopython.upgma, for_biopython),
            "DendroPy": for_dendropy.upgma_tree,
            "SciPy": partial(linkage, squareform(matrix.values), "average"),
        },
        "nj": {
            "Biopython": partial(biopython.nj, for_biopython),
            "DendroPy": for_dendropy.nj_tree,
            "scikit-bio": partial(skbio.tree.nj, for_skbio, neg_as_zero=False),
        },
    }


def _distances(alignment: Alignment) -> Iterator[list[str]]:
    import skbio
    from skbio.alignment import align_dists

    for_skbio = skbio.TabularMSA(map(skbio.DNA, alignment.sequences), index=alignment.taxa)

    def ours(model: str) -> Any:
        """From the letters, since an alignment remembers its distances."""
        return Alignment(alignment.taxa, alignment.sequences, "dna").distances(model)

    for model in ("jc69", "k2p"):
        theirs = partial(align_dists, for_skbio, model, shared_by_all=False)
        np.testing.assert_allclose(ours(model), theirs().data, rtol=1e-9)
        our_time, its_time = (
            median_seconds(partial(ours, model), _BUDGET),
            median_seconds(theirs, 2 * _BUDGET),
        )
        target = verdict("2× faster", its_time / our_time >= 2)
        yield _row(f"{model}, 200 × 10,000 sites", our_time, "scikit-bio", its_time, target)


def _row(job: str, ours: float, peer: str, theirs: float, target: str) -> list[str]:
    ratio = f"{times(theirs / ours)} faster" if ours < theirs else f"{times(ours / theirs)} slower"
    return [job, ms(ours), peer, ms(theirs), ratio, target]
