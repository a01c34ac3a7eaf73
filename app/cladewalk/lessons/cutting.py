"""Dendrograms as statistics courses draw them: full heights, and a line that cuts them into clusters."""

from dataclasses import dataclass, replace
from functools import cached_property

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.wording import listed
from cladewalk.examples import examples
from cladewalk.generator import generate
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture
from cladewalk.lessons.question import Number
from cladewalk.procedures.linkage.procedure import LinkageRounds
from cladewalk.procedures.linkage.working import HEIGHT
from cladewalk.steps.options import Options


def _dendrogram(dataset: Dataset, method: str, clusters: int | None = None) -> LinkageRounds:
    return LinkageRounds(dataset, Options(method, heights="full", cut=clusters))


@dataclass(frozen=True)
class Figure:
    clusters: int

    @property
    def pictures(self) -> list[Picture]:
        return [Picture(each.method.title, each.scene()) for each in self._both]

    @property
    def groups(self) -> list[str]:
        """For each method, its clusters in braces."""
        return [
            " ".join(f"{{{', '.join(sorted(each.tree.taxa_below(node)))}}}" for node in each.cut.clusters)
            for each in self._both
            if each.cut
        ]

    @cached_property
    def _both(self) -> list[LinkageRounds]:
        dataset = examples()["dendrogram"].dataset
        return [_dendrogram(dataset, method, self.clusters) for method in ("complete", "single")]


def ask(dice: Dice) -> Number:
    count = dice.between(5, 6)
    rounds = _dendrogram(generate(count, "clock", dice.between(0, 999)), "upgma")
    heights = [round(rounds.value(HEIGHT(round_.node))) for round_ in rounds.trace.rounds]
    below = dice.between(1, count - 2)
    line, above = heights[below - 1] + 1, count - 1 - below
    return Number(
        prompt=f"This dendrogram joins {count} taxa at heights {listed([*map(str, heights)])}. "
        f"How many clusters does a cut at height {line} leave?",
        answer=above + 1,
        slips={above: "That counts the joins above the line. Each of them adds one cluster to the first."},
        why=f"The line undoes the joins above it, here {above}. "
        "The whole tree is one cluster, and each undone join adds one.",
        pictures=[Picture("The dendrogram", replace(rounds.scene(), number=None))],
    )


LESSON = Lesson(
    "cutting",
    "Cutting a dendrogram",
    "Statistics courses draw each join at its full distance, and cut the tree into clusters.",
    [Knob("clusters", range(2, 5), 2, "Clusters")],
    Figure,
    ask,
)
