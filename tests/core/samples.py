"""Seeded inputs, and DendroPy's reading of a tree."""

from fractions import Fraction
from itertools import combinations

import dendropy
import numpy as np


def names(count):
    return tuple(f"t{number}" for number in range(count))


def square(cells):
    """A matrix and its taxa from text such as "AB=2 AC=4 BC=4"."""
    values = dict(cell.split("=") for cell in cells.split())
    taxa = sorted(set("".join(values)))
    return np.array([[float(values.get(min(a, b) + max(a, b), 0)) for b in taxa] for a in taxa]), taxa


def random_matrix(rng, count):
    upper = np.triu(rng.uniform(0.05, 1, (count, count)), 1)
    return upper + upper.T


def tie_rich(rng, count):
    """Exact fractions from a few values, most of which binary floating point cannot hold."""
    unit = Fraction(1, int(rng.choice([10, 13, 20, 1000])))
    lowest = int(rng.integers(0, 7))
    upper = np.triu(rng.integers(lowest, lowest + rng.integers(2, 5), (count, count)), 1)
    return [[value * unit for value in row] for row in (upper + upper.T).tolist()]


def tree_like(rng, count, clock):
    """The path lengths of a random tree with no zero branch, and the taxa below each of its forks."""
    distances, depths = np.zeros((count, count)), np.zeros(count)
    tops, forks = [[tip] for tip in range(count)], []
    while len(tops) > 1:
        a, b = (tops.pop(rng.integers(len(tops))) for _ in range(2))
        height = max(depths[a + b]) + rng.integers(1, 4) / 10
        for side in (a, b):
            depths[side] = height if clock else depths[side] + rng.integers(1, 30) / 10
        distances[np.ix_(a, b)] = depths[a, None] + depths[b]
        tops.append(a + b)
        forks.append(frozenset(f"t{tip}" for tip in a + b))
    return distances + distances.T, forks[:-1]


def as_splits(clusters, taxa):
    """Clusters of names as unordered two-way splits, without those that every tree has."""
    everyone = frozenset(taxa)
    sides = {frozenset(cluster) for cluster in clusters if 1 < len(cluster) < len(everyone) - 1}
    return frozenset(frozenset([side, everyone - side]) for side in sides)


def parsed(newick, rooted=True, namespace=None):
    return dendropy.Tree.get(
        data=newick,
        schema="newick",
        preserve_underscores=True,
        rooting="force-rooted" if rooted else "force-unrooted",
        taxon_namespace=namespace,
    )


def branch_lengths(newick, rooted):
    """By clade, or by the side of a split that lacks the first name."""
    tree, lengths = parsed(newick), {}
    everyone = frozenset(leaf.taxon.label for leaf in tree.leaf_node_iter())
    for node in tree.preorder_node_iter(lambda node: node.parent_node):
        side = frozenset(leaf.taxon.label for leaf in node.leaf_iter())
        if not rooted and min(everyone) in side:
            side = everyone - side
        lengths[side] = lengths.get(side, 0) + node.edge.length
    return lengths


def path_lengths(tree):
    read_back = parsed(tree.newick())
    paths, taxon = read_back.phylogenetic_distance_matrix(), read_back.taxon_namespace.get_taxon
    lengths = np.zeros((len(tree.taxa), len(tree.taxa)))
    for (i, a), (j, b) in combinations(enumerate(tree.taxa), 2):
        lengths[i, j] = lengths[j, i] = paths.distance(taxon(a), taxon(b))
    return lengths
