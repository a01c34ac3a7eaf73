"""A tree as a list of its edges: `0->4:11` as Rosalind has it, or a table with a row an edge."""

import csv
import re
from collections.abc import Iterator
from itertools import count

from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import check_taxa
from cladewalk.core.trees.graph import hung_from
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import quoted
from cladewalk.formats.trees.newick_syntax import MOST_NODES, branch_length

_ARROW = re.compile(r"(.+?)(?:->|→)([^:]+)(?::(.*))?")
_HEADER = re.compile(r"""\W*(?:(parent)\W+child|node\W+neighbou?r)\b""", re.I)
_OTHER_HEADER = re.compile(r"\W*(from\W+to|source\W+target|node\W?1\W+node\W?2)\b", re.I)
_COUNT = re.compile(r"\A\s*[0-9]{1,4} *\n")  # of the tips, above Rosalind's lists


def is_edge_list(head: str) -> bool:
    """Under other headings, rows of two names and a number are distances, unless said to be a tree."""
    lines = _COUNT.sub("", head).strip().split("\n", 2)[:2]
    return bool(_HEADER.match(lines[0])) or (len(lines) == 2 and all(map(_ARROW.fullmatch, lines)))


def read_edge_list(text: str) -> Phylogeny:
    """The nodes with one edge are the taxa. Edges that all lead away from one node give a rooted tree.

    >>> read_edge_list("0->3:1\\n3->0:1\\n1->3:2\\n2->3:4").tree.newick()
    '(0:1,1:2,2:4);'
    """
    lines = [line.strip() for line in _COUNT.sub("", text).split("\n") if line.strip()]
    if len(lines) > 2 * MOST_NODES:
        raise TooLargeError(f"A tree may have up to {MOST_NODES:,} nodes. Give a smaller one.")
    header = _HEADER.match(lines[0]) or _OTHER_HEADER.match(lines[0])
    edges = [_edge(line) for line in lines[bool(header) :]]
    unmeasured = [(start, end) for start, end, length in edges if length is None]
    if 0 < len(unmeasured) < len(edges):
        raise InputError(
            "The edge from {} to {} has no length, and others have one. Give all or none.".format(
                *unmeasured[0]
            )
        )

    neighbors: dict[str, dict[str, float]] = {}
    for start, end, length in edges:
        length = 1.0 if length is None else length
        if neighbors.setdefault(start, {}).setdefault(end, length) != length:
            raise InputError(f"The edge between {start} and {end} is given two lengths. Keep one.")
        neighbors.setdefault(end, {})[start] = length
    _check_is_tree(neighbors)

    sources = neighbors.keys() - {end for _, end, _ in edges}
    root = sources.pop() if len(sources) == 1 else None
    from_parents = bool(header and header.re is _HEADER and header[1])
    is_rooted = root is not None and (from_parents or (not header and len(neighbors[root]) == 2))
    tips = [
        node for node, others in neighbors.items() if len(others) == 1 and not (is_rooted and node == root)
    ]
    if all(re.fullmatch("[0-9]{1,9}", tip) for tip in tips):
        tips.sort(key=int)
    check_taxa(tips)
    if root is None or not is_rooted:
        # A node that does not branch is the top only if there is no other, as between two taxa.
        root = max(neighbors, key=lambda node: min(len(neighbors[node]), 3))
    if root in tips:
        half = neighbors[tips[0]][tips[1]] / 2
        root, neighbors = "", {"": dict.fromkeys(tips, half), tips[0]: {}, tips[1]: {}}
    tree, _ = hung_from(root, neighbors, tips, tips, rooted=is_rooted)
    return Phylogeny(tree, not unmeasured, Reading("edge list"))


def edge_rows(tree: Tree) -> Iterator[list[str | float]]:
    """A heading, then the edges from the top down. Inner nodes are numbered as in the table of nodes."""
    word = next(
        word
        for word in ("Node" + "_" * marks for marks in count())
        if not any(name.startswith(f"{word} ") for name in tree.taxa)
    )
    names = [*tree.taxa, *(f"{word} {node + 1}" for node in tree.forks)]
    yield ["parent", "child", "length"] if tree.rooted else ["node", "neighbor", "length"]
    for node in range(tree.root, len(tree.taxa) - 1, -1):
        for child in tree.children[node]:
            yield [names[node], names[child], tree.lengths[child]]


def _edge(line: str) -> tuple[str, str, float | None]:
    unquoted = re.sub(r'"[^"]*"', "", line)
    delimiter = next((mark for mark in "\t;," if mark in unquoted), " ")
    if len(line) > 1000:
        cells = []
    elif arrow := delimiter == " " and _ARROW.fullmatch(line):
        cells = list(arrow.groups(""))
    else:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    start, end, number, *rest = (cell.strip() for cell in (*cells, "", "", ""))
    length = branch_length(number.replace(",", ".")) if number else None
    if not (start and end) or any(rest) or (number and length is None):
        raise InputError(
            f"The line {quoted(line)} is not an edge. Give two nodes and a length, as in A->u:0.5."
        )
    return start, end, length


def _check_is_tree(neighbors: dict[str, dict[str, float]]) -> None:
    if not neighbors:
        raise InputError("The list has no edges. Give one on each line, as in A->u:0.5.")
    first = next(iter(neighbors))
    parents, reached = {first: ""}, [first]
    for node in reached:
        for other in filter(parents[node].__ne__, neighbors[node]):
            if other in parents:
                raise InputError(f"The edge between {node} and {other} closes a loop, and a tree has none.")
            parents[other] = node
            reached.append(other)
    if apart := [node for node in neighbors if node not in parents]:
        raise InputError(f"No path leads from {first} to {apart[0]}. Add the edge that is missing.")
