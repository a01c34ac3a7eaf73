"""The step that cuts a finished dendrogram into clusters, and its question."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cladewalk.core.clustering.cut import cut
from cladewalk.core.trees.fit import path_between
from cladewalk.core.wording import counted
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.procedures.linkage.working import HEIGHT, LinkageNumbers
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import Catalog, WrongAnswer
from cladewalk.steps.outline import Stage, StepKind
from cladewalk.steps.panels import Cell, Heading, Table
from cladewalk.steps.procedure import Rule
from cladewalk.steps.question import Hint
from cladewalk.steps.step import Focus, Note, Step
from cladewalk.steps.tables import Tables

CUT = StepKind("cut", "Cut the tree", Stage("clusters", "Clusters"), "Cutting the tree")
_CLUSTER = "cluster"  # the key of its question
_NO_LINE = "No line leaves just these: a join that is undone stands no higher than one that is kept."


def rule_for(count: int) -> Rule:
    return Rule(
        CUT,
        f"Draw a line across the tree that crosses {counted(count, 'branch')}. "
        "The taxa that each of them leads to are one cluster.",
    )


@dataclass(frozen=True)
class _Clusters(Table):
    def hiding(self, hidden: Collection[Key]) -> Table | None:
        """Its rows are the answer."""
        return None if hidden else self


class Cutting(NamedTuple):
    rounds: LinkageNumbers
    size: int  # the number of clusters

    @property
    def clusters(self) -> list[int]:
        return cut(self.rounds.trace, self.size).clusters

    def members(self, node: int, most: int = 12) -> str:
        return self.rounds.names.phrase(sorted(self.rounds.tree.tips[node]), most)

    def note(self) -> Note:
        listed = "; ".join(self.members(node) for node in self.clusters[:12])
        rest = f"; and {counted(self.size - 12, 'other')}" if self.size > 12 else ""
        return (f"Cut into {counted(self.size, 'cluster')}: {listed}{rest}.",)

    def step(self, focus: Focus) -> Step:
        rounds = self.rounds
        rows: list[tuple[Heading, list[Key | Cell]]] = [
            (Heading(str(number)), [Cell(self.members(node, len(rounds.taxa)), mark="words"), HEIGHT(node)])
            for number, node in enumerate(self.clusters, 1)
        ]
        columns = [Heading("Taxa"), Heading("Level" if rounds.similarity else "Height")]
        table = Tables(rounds, focus, self.clusters).table("Clusters", columns, rows)
        scene = rounds.scene()
        uncut = rounds.picture(replace(scene, cut=None))
        return Step(
            headline=f"Cut the tree into {counted(self.size, 'cluster')}",
            question=f"Cut it into {counted(self.size, 'cluster')}. Which holds {rounds.names[self._asked]}?",
            rule=rule_for(self.size).text,
            finding=_NO_LINE if scene.cut is None else "",
            panels=[
                _Clusters(table.caption, table.columns, table.rows, table.is_rounded),
                replace(rounds.picture(replace(scene, lit=frozenset(self.clusters))), before=uncut),
            ],
        )

    def question(self) -> ChoiceQuestion:
        """The choices are the groups that one taxon belongs to, from itself up to the root."""
        tree = self.rounds.tree
        groups = path_between(tree, self._asked, tree.root)
        choices = {str(node): self.members(node, len(tree.taxa)) for node in groups}
        hint = Hint("Start at the root, and undo one join at a time, the latest first.", {})
        wrong = list(CATALOG.wrong_answers(_CLUSTER, self))
        return ChoiceQuestion(
            _CLUSTER, "the cluster", choices, [str(self.cluster_of_asked(self.size))], wrong, hint
        )

    def cluster_of_asked(self, size: int) -> int:
        tree = self.rounds.tree
        clusters = cut(self.rounds.trace, size).clusters if size > 1 else [tree.root]
        return next(node for node in clusters if self._asked in tree.tips[node])

    @property
    def _asked(self) -> int:
        """A taxon of the first join, which is in the most groups as a rule."""
        return self.rounds.trace.rounds[0].joined[0]


CATALOG: Catalog[Cutting] = Catalog()


@CATALOG.add(
    "cut-off-by-one",
    "One cluster too many or too few",
    "Count the branches that your line crosses: a lone taxon is a cluster too.",
    at=[_CLUSTER],
)
def cut_off_by_one(cutting: Cutting) -> Iterator[WrongAnswer]:
    for size in cutting.size - 1, cutting.size + 1:
        if size <= len(cutting.rounds.taxa):
            yield WrongAnswer(
                str(cutting.cluster_of_asked(size)), f"$answer is from a cut into {counted(size, 'cluster')}."
            )
