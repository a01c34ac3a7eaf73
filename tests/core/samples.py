"""Seeded inputs, and DendroPy's reading of a tree."""

import json
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import dendropy
import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.trees.tree import Tree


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


def tree_from(newick, rooted=True):
    """A `Tree` by way of DendroPy, so that no reader of ours takes part."""
    read_back = parsed(newick)
    nodes = [*read_back.leaf_node_iter(), *read_back.postorder_internal_node_iter()]
    taxa = tuple(node.taxon.label for node in nodes if node.is_leaf())
    children = tuple(tuple(map(nodes.index, node.child_nodes())) for node in nodes)
    return Tree(taxa, children, tuple(node.edge.length or 0.0 for node in nodes), rooted)


def related_sequences(rng, count, sites, redrawn=0.2, gaps=0.0, letters="ACGT"):
    """Each is an earlier one with a share of its sites drawn anew."""
    rows = [rng.choice([*letters], sites)]
    while len(rows) < count:
        rows.append(np.where(rng.random(sites) < redrawn, rng.choice([*letters], sites), rng.choice(rows)))
    sequences = ["".join(np.where(rng.random(sites) < gaps, "-", row)) for row in rows]
    return Alignment(names(count), sequences, "dna" if letters == "ACGT" else "protein")


def random_traits(rng, count, characters, words=("no", "yes", "Yes", "partly", "?")):
    states = tuple(map(tuple, rng.choice(words, (count, characters)).tolist()))
    return Characters(names(count), tuple(f"trait {number}" for number in range(characters)), states)


def support_cases(kind):
    return json.loads((Path(__file__).parents[1] / "oracle/support.json").read_text("utf-8"))[kind]
