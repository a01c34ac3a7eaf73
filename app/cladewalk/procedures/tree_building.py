"""The base of the procedures that build a tree from distances, and the step that shows the finished tree."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from cladewalk.core.clustering.tie_search import MAX_WORK, Outcome, TieOutcomes
from cladewalk.core.trees.splits import groups
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted
from cladewalk.drawing.layout import clearest_shape
from cladewalk.drawing.scene import Role, Scene, Shape
from cladewalk.formats.trace_json import data_record, tree_record
from cladewalk.procedures.distances.on_distances import OnDistances
from cladewalk.steps.keys import BRANCH, Key
from cladewalk.steps.outline import LAST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Newick, Panel, TreePanel
from cladewalk.steps.settings import Setting, alternatives
from cladewalk.steps.step import Focus, Note, Step
from cladewalk.steps.tables import WHOLE, Tables, paged


class TreeBuilding(OnDistances):
    tree: Tree  # finished, with its lengths on the scale shown
    assumes_clock = False  # then it places its own root, and all tips are level

    @property
    def distance_tree(self) -> Tree:
        """The finished tree, with lengths that add up to distances."""
        return self.tree

    def record(self) -> dict[str, Any]:
        data = data_record(self.method.name, self.dataset, self.distances)
        return data | tree_record(self.distance_tree, self.distances)

    def tie_outcomes(self, max_work: int = MAX_WORK) -> TieOutcomes:
        """The trees that choices at ties lead to. By default there is only its own."""
        return TieOutcomes((Outcome(self.tree, {}),), frozenset(groups(self.tree).values()), complete=True)

    @cached_property
    def shape(self) -> Shape:
        if self.tree.rooted:
            return "heights" if self.assumes_clock else "phylogram"
        return self.unrooted_shape(self.tree)

    def unrooted_shape(self, tree: Tree) -> Shape:
        """As the options ask, or else whichever shows this tree legibly to scale."""
        if self.options.tree:
            return "phylogram" if self.options.tree == "rectangular" else "unrooted"
        return clearest_shape(Scene(tree, "unrooted", number=self.show))

    @property
    def reach(self) -> float:
        """A span for the height axis that follows from the data alone, and so gives no height away."""
        return float(self.distances.max()) * (self.similarity or 1 / 2)

    def value(self, key: Key) -> float:
        return self.tree.lengths[key.at[0]] if key.kind == BRANCH else super().value(key)

    def settings(self) -> Iterator[Setting]:
        if not self.tree.rooted:
            shapes = {None: "Auto", "unrooted": "Unrooted", "rectangular": "Rectangular"}
            yield Setting("Tree", alternatives(self.options, "tree", shapes))

    def scene(
        self, joins: int | None = None, named: Iterable[int] = (), roles: Mapping[int, Role] | None = None
    ) -> Scene:
        """The tree after some joins, by default all, with some of its clusters named."""
        names = {node: self.names[node] for node in named if node >= len(self.taxa)}
        return Scene(
            self.tree,
            self.shape,
            joins,
            self.similarity,
            self.show,
            names,
            roles or {},
            layouts=self._layouts,
        )

    @cached_property
    def _layouts(self) -> dict[Any, Any]:
        return {}

    def picture(self, scene: Scene) -> TreePanel:
        if scene.joins in (None, self.tree.root + 1 - len(self.taxa)):
            return TreePanel("The finished tree", scene)
        spokes = "" if scene.shape == "heights" else " (dashed: not yet resolved)"
        return TreePanel(f"The tree so far{spokes}", scene)

    def first_picture(self) -> list[Panel]:
        return [self.picture(self.scene(0))]

    def result_entry(self) -> StepEntry:
        return StepEntry(LAST._replace(task="The finished tree"), self._result)

    def result_wording(self) -> tuple[str, str]:
        """The headline and the rule of the last step."""
        return (
            f"The finished tree joins {counted(len(self.taxa), 'taxon')}, with no root",
            "Rates may differ here, so nothing shows where the root is. The last node is not a root.",
        )

    def result_notes(self) -> list[Note]:
        return self.negative_branches(range(self.tree.root))

    def negative_branches(self, nodes: Iterable[int]) -> list[Note]:
        """A note on those of these nodes whose branch is negative, if any is."""
        if not (negative := [node for node in nodes if self.tree.lengths[node] < 0]):
            return []
        note = (
            f"A negative branch leads to {self.names.phrase(negative)}. No real lineage can have one, so "
            "this tree could not have given these distances. It is kept, since the path lengths depend on it."
        )
        return [(note,)]

    def _result(self, focus: Focus) -> Step:
        tree, count = self.tree, len(self.taxa)
        tips, pagers = paged(range(count), focus, WHOLE, "Nodes", self.names.__getitem__)
        tables, inner = Tables(self, focus, range(count)), tree.forks[tips[0] : tips[-1] + 1]

        def row(node: int) -> tuple[Heading, list[Key | Cell]]:
            cells: list[Key | Cell] = [Cell(self.names[node], mark="words")]
            if node == tree.root:
                cells += [Cell("none"), Cell()]
            else:
                cells += [Cell(str(tree.parents[node] + 1)), BRANCH(node)]
            if children := tree.children[node]:
                cells.append(Cell(", ".join(str(child + 1) for child in children)))
            return Heading(str(node + 1), node=node), cells

        notes = self.result_notes()
        numbers = {node: str(node + 1) for node in inner} if count <= 12 else {}
        columns = [Heading(text) for text in ("Name", "Parent", "Branch", "Children")]
        panels: list[Panel] = [
            tables.table("Tips", columns[:3], map(row, tips)),
            tables.table("Inner nodes", columns, map(row, inner)),
            self.picture(replace(self.scene(), node_names=numbers)),
            *pagers,
            Newick(tree.newick()),
        ]
        return Step(*self.result_wording(), panels, notes=notes, spreadsheet=self.start.spreadsheet)
