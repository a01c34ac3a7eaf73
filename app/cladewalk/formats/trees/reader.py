"""Reads a tree in whichever way it is written."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from cladewalk.core.data.phylogeny import Branching, Phylogeny
from cladewalk.core.data.reading import Kind
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_TIPS
from cladewalk.formats.notes import with_notes
from cladewalk.formats.trees.edge_list import is_edge_list, read_edge_list
from cladewalk.formats.trees.newick import is_newick, newick_tree, newick_trees

MORE_TREES = "There are more trees. Only the first was read."


def is_tree(head: str) -> bool:
    return is_newick(head) or is_edge_list(head)


def read_tree(text: str) -> Phylogeny:
    """Exactly one tree, as a person types it."""
    return read_edge_list(text) if _lists_edges(text) else newick_tree(text)


def read_first_tree(text: str, kind: Kind | None = None) -> Phylogeny:
    """Of a file, which may hold several."""
    if _lists_edges(text):
        return read_edge_list(text)
    trees = newick_trees(text)
    first = next(trees, None) or newick_tree(text)
    return _with_others(first, trees)


def _with_others(first: Phylogeny, trees: Iterator[Phylogeny]) -> Phylogeny:
    """All of them or none, since a consensus of only some would mislead."""
    most = MAX_TIPS // len(first.taxa)
    if not (others := [*islice(trees, most)]):
        return first
    if len(others) == most:
        return with_notes(first, [f"{MORE_TREES} A consensus takes up to {most:,} trees of this size."])
    try:
        kept = tuple(Branching.of(other.of_taxa(first.taxa).tree) for other in others)
    except InputError:
        return with_notes(first, [f"{MORE_TREES} A consensus needs trees of the same taxa."])
    note = f"There are {len(kept) + 1:,} trees. A consensus takes them all, and anything else only the first."
    return with_notes(replace(first, others=kept), [note])


def _lists_edges(text: str) -> bool:
    return not is_newick(text) and (
        is_edge_list(text) or ("(" not in text.partition("\n")[0] and "\n" in text.strip())
    )
