"""Reads Newick. An underscore in a name stays one, as in PHYLIP and ape."""

import re
from collections.abc import Iterator, Mapping

from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError
from cladewalk.core.trees.graph import hung_from
from cladewalk.core.wording import quoted
from cladewalk.formats.trees.newick_syntax import Checked, NewickError, checked_trees

_LABELS_LEFT_OUT = "The labels of inner nodes, such as support values, were left out."


def is_newick(head: str) -> bool:
    """A table may start with a bracket too, as in `(km),A,B`, but has no comma inside it."""
    return bool(re.match(r"\s*(?:\[[^\]]*+\]\s*)*+\((?:\s*\(|[^()]*,)", head))


def newick_trees(text: str, translation: Mapping[str, str] | None = None) -> Iterator[Phylogeny]:
    """Each tree of a text, read when it is asked for. `translation` gives the names that others stand for.

    A tree is rooted if it starts with a two-way fork, unless `[&R]` or `[&U]` says otherwise.

    >>> [each.tree.newick() for each in newick_trees("((A:1,sea lion:2):3,C:4); (A,B,C)")]
    ["((A:1,'sea lion':2):3,C:4);", '(A:1,B:1,C:1);']
    """
    return (_phylogeny(text, checked, translation or {}) for checked in checked_trees(text))


def newick_tree(text: str, translation: Mapping[str, str] | None = None) -> Phylogeny:
    """The one tree of a text. A fault of grammar raises `NewickError`, which has its `position`."""
    trees = newick_trees(text, translation)
    if (tree := next(trees, None)) is None:
        raise InputError("There is no tree. Write one like ((A,B),C);")
    if next(trees, None):
        raise InputError("There are several trees. Give only one.")
    return tree


def _phylogeny(text: str, checked: Checked, translation: Mapping[str, str]) -> Phylogeny:
    from Bio.Phylo.NewickIO import Parser

    [parsed] = Parser.from_string("".join(checked.pieces)).parse()
    clades = [parsed.root]
    for clade in clades:  # Biopython's own walks recurse, and a tree can be 500 levels deep
        clades += clade.clades
    while len(clades[0].clades) == 1:
        del clades[0]
    below = {
        int(clade.name[1:]): {int(each.name[1:]): each.branch_length for each in clade} for clade in clades
    }
    top, tips = max(below), sorted(node for node in below if not below[node])

    unmeasured = [
        child for branches in below.values() for child, length in branches.items() if length is None
    ]
    if 0 < len(unmeasured) < len(below) - 1:
        fault = "This branch has no length, and others have one. Give all or none, with a point for decimals."
        raise NewickError(text, checked.positions[min(unmeasured)], fault)
    if unmeasured:  # a node that does not branch adds nothing
        below = {node: dict.fromkeys(branches, float(len(branches) > 1)) for node, branches in below.items()}

    taxa: dict[str, int] = {}
    for tip in tips:
        name = translation.get(checked.names[tip], checked.names[tip])
        if taxa.setdefault(name, tip) != tip:
            raise NewickError(text, checked.positions[tip], f"{quoted(name)} is in the tree twice.")

    rooted = len(below[top]) == 2 if checked.rooted is None else checked.rooted
    tree, _ = hung_from(top, below, tips, list(taxa), rooted=rooted)
    has_labels = any(checked.names[node] for node in below if below[node])
    return Phylogeny(tree, not unmeasured, Reading("Newick", notes=(_LABELS_LEFT_OUT,) * has_labels))
