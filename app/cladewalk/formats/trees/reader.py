"""Reads a tree in whichever way it is written."""

from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.formats.trees.edge_list import is_edge_list, read_edge_list
from cladewalk.formats.trees.newick import is_newick, newick_tree


def is_tree(head: str) -> bool:
    return is_newick(head) or is_edge_list(head)


def read_tree(text: str) -> Phylogeny:
    """Exactly one tree, as a person types it."""
    return (
        read_edge_list(text)
        if ("(" not in text and "\n" in text.strip()) or is_edge_list(text)
        else newick_tree(text)
    )
