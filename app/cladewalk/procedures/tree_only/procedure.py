"""The one step of “Tree only”. It stands between the distances and the rounds, which it thus keeps hidden."""

from collections.abc import Iterator
from functools import lru_cache, partial

from cladewalk.core.clustering.methods import METHODS, MethodName
from cladewalk.practice.questions.tree import TreeQuestion
from cladewalk.practice.tree_builder.editor import Tips
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.procedures.tree_only.comparison import Standard
from cladewalk.procedures.tree_only.marking import mark_tree
from cladewalk.steps.keys import Key
from cladewalk.steps.outline import TREE, StepEntry
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.tables import Tables

# Where distances fit a tree, neighbor-joining finds that tree.
_MARKED_AS = METHODS | {"additive": METHODS["nj"]}


class TreeOnly(Procedure):
    def __init__(self, building: TreeBuilding) -> None:
        super().__init__(building.dataset, building.options)
        self.building, self.names, self.show = building, building.names, building.show

    @classmethod
    def before(cls, procedure: Procedure) -> list[Procedure]:
        """Nothing, for a procedure that builds no tree."""
        is_method = procedure.options.method in _MARKED_AS and not procedure.options.analysis
        return [cls(procedure)] if is_method and isinstance(procedure, TreeBuilding) else []

    @property
    def method(self) -> MethodName:
        return self.building.method

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(TREE, self._step)

    def value(self, key: Key) -> float:
        return self.building.value(key)

    def conventions(self) -> list[str]:
        return []

    def questions(self, entry: StepEntry) -> list[TreeQuestion]:
        building, tree, standard = self.building, self.building.tree, Standard(self.building)
        labels = self.names.of(range(len(self.taxa)))
        sisters = next(pair for pair in tree.children if len(pair) > 1 and sorted(pair)[1] < len(labels))
        first_join = f"One right tree has {self.names.phrase(sorted(sisters)[:2])} side by side."
        # A page shows the latest marks again at each edit.
        marks = lru_cache(16)(partial(mark_tree, standard, _MARKED_AS[self.options.method]))
        tips = Tips(self.taxa, labels, tree.rooted, building.similarity)
        return [TreeQuestion(tips, standard.places, building.scene(), first_join, marks)]

    def _step(self, focus: Focus) -> Step:
        building, name = self.building, self.method.in_sentence
        tables = Tables(self, focus, range(len(self.taxa)), alone=True)
        return Step(
            headline=f"The tree by {name}",
            question=f"Which tree does {name} give?",
            rule=f"{self.method.title}: {' '.join(building.conventions())}",
            panels=[tables.matrix(building.start.measures.capitalize()), *tables.guides],
        )
