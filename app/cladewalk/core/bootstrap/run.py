"""A whole bootstrap: its replicates, the groups of each, and what they say of the tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cladewalk.core.bootstrap.clustering import groups_of
from cladewalk.core.bootstrap.distances import replicate_distances
from cladewalk.core.bootstrap.draws import Columns, draw, with_columns
from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import Method, method_named
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_REPLICATES
from cladewalk.core.numbers import Floats
from cladewalk.core.progress import report_progress
from cladewalk.core.trees.consensus import Tally
from cladewalk.core.trees.sample import Sample
from cladewalk.core.trees.splits import groups
from cladewalk.core.trees.tree import Tree

REPLICATES = 1000
MAX_WORK = 2 * 10**11  # replicates × taxa² × (sites + 100 × taxa)
_BATCH_CELLS = 2**19  # the sites or pairs of the replicates that are counted together
_STACK_CELLS = 2**17  # the matrices that are clustered together fit the processor’s cache
_LEAST_BATCH = 50


@dataclass(frozen=True, eq=False)
class Bootstrap:
    tree: Tree  # of the data itself
    replicates: Sample  # one with an undefined distance has failed, and has no tree

    @cached_property
    def tally(self) -> Tally:
        return self.replicates.tally(also=groups(self.tree).values())

    @property
    def groups(self) -> list[tuple[list[str], int]]:
        """The tree’s groups and the 1,000 commonest, each with its count of replicates; commonest first."""
        return [(self.tally.members(group), self.tally.counts[group]) for group in self.tally.ranked]

    @property
    def failed(self) -> int:
        return len(self.replicates) - self.tally.total

    @property
    def newick(self) -> str:
        """The tree of the data, with each group’s support in percent."""
        return self.tree.newick(self.tally.labels(self.tree))

    @property
    def consensus(self) -> str:
        """The majority-rule tree, likewise, and without branch lengths."""
        tree = self.tally.tree()
        return tree.newick(self.tally.labels(tree), lengths=False)


def bootstrap(
    data: Dataset,
    method: str = "upgma",
    *,
    model: str | None = None,
    gaps: str = "pairwise",
    replicates: int = REPLICATES,
    seed: int | None = None,
) -> Bootstrap:
    """How often each group recurs when the sites or characters are drawn anew, with replacement.

    The same seed always gives the same replicates; without one they are those of seed 0.

    >>> from cladewalk.core.data.alignment import Alignment
    >>> data = Alignment("ABCD", ["AAAAAAAA", "AAAAAAAC", "AAAAGGGC", "AAAAGGGG"])
    >>> result = bootstrap(data, "nj", model="p", replicates=100, seed=1)
    >>> result.groups[0], result.consensus
    ((['A', 'B'], 97), '((A,B)97,C,D);')
    """
    check_size(columns := with_columns(data), replicates)
    tree = build_trace(data.distances(model, gaps), data.taxa, method, seed=seed).tree
    return Bootstrap(tree, run_replicates(columns, method_named(method), model, gaps, replicates, seed or 0))


def work_of(data: Columns, replicates: int) -> int:
    taxa, sites = data.codes.shape
    return int(replicates * taxa**2 * (sites + 100 * taxa))


def most_replicates(data: Columns) -> int:
    return min(MAX_REPLICATES, MAX_WORK // work_of(data, 1))


def check_size(data: Columns, replicates: int) -> None:
    if replicates < 1:
        raise InputError(
            f"A bootstrap needs at least one replicate, not {replicates}.", options=["replicates"]
        )
    if replicates > (most := most_replicates(data)):
        raise TooLargeError(
            f"Cladewalk runs up to {most:,} replicates on data of this size, and {replicates:,} were asked "
            "for. Ask for fewer, or use fewer taxa or sites.",
            options=["replicates"],
        )


def run_replicates(
    data: Columns,
    method: Method,
    model: str | None,
    gaps: str,
    count: int,
    seed: int,
) -> Sample:
    """The model and the way with gaps must be ones that give the data itself its distances."""
    check_size(data, count)
    sample = Sample(data.taxa, method.rooted, count)
    for places, matrices, tie_seeds in _stacks(data, model, gaps, count, seed):
        for place, masks in zip(places, groups_of(method, matrices, tie_seeds), strict=True):
            sample.record(place, masks)
        report_progress((places[-1] + 1) / count)
    if not sample.has_tree.any():
        raise InputError(
            "Every replicate has an undefined distance, so none gives a tree. "
            "Ask for more replicates, or use the model Raw proportion (p)."
        )
    return sample


def _stacks(
    data: Columns, model: str | None, gaps: str, count: int, seed: int
) -> Iterator[tuple[list[int], Floats, list[int]]]:
    """The replicates whose distances are all defined, a few at a time: places, matrices and tie seeds."""
    taxa, sites = data.codes.shape
    rows, columns = np.triu_indices(taxa, 1)
    pair_of = np.zeros((taxa, taxa), np.intp)
    pair_of[rows, columns] = pair_of[columns, rows] = range(len(rows))
    batch = max(_BATCH_CELLS // max(sites, len(rows)), min(_LEAST_BATCH, 2 * _BATCH_CELLS // len(rows)))
    height = max(1, _STACK_CELLS // taxa**2)
    for start in range(0, count, batch):
        draws = draw(seed, range(start + 1, min(start + batch, count) + 1), sites)
        distances = replicate_distances(data, draws.weights, model, gaps)
        defined = np.flatnonzero(~np.isnan(distances).any(axis=1))
        for first in range(0, len(defined), height):
            chosen = defined[first : first + height]
            matrices = distances[chosen].take(pair_of, axis=1)
            matrices[:, range(taxa), range(taxa)] = 0
            yield (start + chosen).tolist(), matrices, [draws.tie_seeds[place] for place in chosen]
