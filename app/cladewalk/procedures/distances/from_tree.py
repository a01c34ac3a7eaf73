"""From a tree to the distances: as read, then added up path by path."""

from collections.abc import Iterator
from dataclasses import replace

from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.numbers import Floats
from cladewalk.core.trees.fit import branches_between, legs_between
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Scene
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.starting_matrix import StartingMatrix
from cladewalk.procedures.distances.to_distances import Picture, ToDistances
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.names import Names
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, StepEntry
from cladewalk.steps.panels import Cell, Heading, TreePanel
from cladewalk.steps.step import Focus, Note, Offer, Step
from cladewalk.steps.tables import WHOLE, paged
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, named_sum

_MOST_SPREAD_OUT, _MOST_NUMBERED = 30, 12  # taxa


def path_length(tree: Tree, names: Names, start: int, end: int) -> Term:
    """Branch by branch, or for a long path, one side of its turn and then the other."""
    up, down = legs_between(tree, start, end)
    if len(up + down) <= MOST_TERMS:
        return named_sum(Name("its branches"), [Quantity(Name("branch"), length) for length in up + down])
    return Quantity(Name("side", (names[start],)), sum(up)) + Quantity(Name("side", (names[end],)), sum(down))


class FromTree(ToDistances):
    def __init__(self, given: Phylogeny, start: StartingMatrix, names: Names, picture: Picture) -> None:
        super().__init__(start, names, picture)
        self.given, self.tree = given, given.tree
        self.computed = {ENTRY: kinds.ADD_UP}

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The tree as read"), self._as_read)
        yield StepEntry(kinds.ADD_UP, self._paths)

    def values(self, kind: str) -> Floats:
        return self.start.distances

    def term(self, key: Key) -> Term:
        return path_length(self.tree, self.names, *key.at)

    def working(self, key: Key) -> Working | None:
        found = super().working(key)
        return found and replace(found, hint="Follow the branches from one of the two tips to the other.")

    def _scene(self) -> Scene:
        count = len(self.tips)
        is_spread_out = self.options.tree == "unrooted" or (
            not self.options.tree and count <= _MOST_SPREAD_OUT
        )
        return Scene(
            self.tree, "unrooted" if is_spread_out and not self.tree.rooted else "phylogram", number=self.show
        )

    def _label(self, node: int) -> str:
        return self.names[node] if node < len(self.tips) else f"node {node + 1}"

    def _as_read(self, focus: Focus) -> Step:
        tree, count = self.tree, len(self.tips)
        branches, pagers = paged(range(tree.root), focus, WHOLE, "Branches", self._label)
        rows = (
            (
                Heading(self._label(node)),
                [Cell(self._label(tree.parents[node])), Cell(self.show(tree.lengths[node]))],
            )
            for node in branches
        )
        numbers = {node: str(node + 1) for node in tree.forks} if count <= _MOST_NUMBERED else {}
        keep = Link(
            "Root or rotate it", replace(self.options, method="given", analysis=None, ties=()), "tree"
        )
        notes: list[Note] = [
            *self.reading_notes("a tree"),
            Offer((keep, "as it is, without building another.")),
        ]
        return Step(
            headline=("A rooted tree of " if tree.rooted else "An unrooted tree of ")
            + counted(count, "taxon"),
            rule="A branch is as long as the change along it, so the tree holds a distance for every pair.",
            finding="" if self.given.has_lengths else "This one has no lengths, so each branch counts as 1.",
            panels=[
                self.tables(focus).table("Branches", [Heading("To"), Heading("Length")], rows),
                TreePanel("The tree as read", replace(self._scene(), node_names=numbers), has_lengths=False),
                *pagers,
            ],
            notes=notes,
        )

    def _paths(self, focus: Focus) -> Step:
        tables, (a, b) = self.tables(focus, alone=True), self.pair(focus)
        plain = self._scene()
        lit = replace(plain, lit=branches_between(self.tree, a, b), roles={a: "a", b: "b"})
        unlit = TreePanel("The tree as read", plain, has_lengths=False)
        length = self.show.about(self.value(ENTRY(a, b)))
        return Step(
            headline=f"The path from {self.names[a]} to {self.names[b]} is {length} long",
            question="How long is the path between each pair?",
            rule="One path leads from a tip to another. Their distance is the sum of the branches along it.",
            panels=[
                tables.matrix("Distances", diagonal="0"),
                TreePanel("The selected path", lit, unlit, has_lengths=False),
                *tables.pager(),
            ],
            spreadsheet=self.start.spreadsheet,
            results=self.results(tables, ENTRY),
        )
