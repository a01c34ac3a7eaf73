"""Reads a tree in whichever way it is written."""

from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.data.reading import Kind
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
    return with_notes(first, [MORE_TREES] if next(trees, None) else [])


def _lists_edges(text: str) -> bool:
    return not is_newick(text) and (
        is_edge_list(text) or ("(" not in text.partition("\n")[0] and "\n" in text.strip())
    )
