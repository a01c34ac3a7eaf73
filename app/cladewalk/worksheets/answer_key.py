"""What a marker needs beside a worksheet: every table filled in, and where each choice at a tie leads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cladewalk.core.clustering.tie_search import TieOutcomes
from cladewalk.core.trees.fit import tree_distances
from cladewalk.core.trees.splits import compare
from cladewalk.drawing.scene import Scene
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.registry import building_for, building_of, calculation_of
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.keys import BRANCH, entry
from cladewalk.steps.options import Options
from cladewalk.steps.outline import LAST
from cladewalk.steps.panels import Table, Tie, TreePanel
from cladewalk.steps.step import Step
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.worksheets.sheets import choices_in, stages_of

MOST_OTHER_TREES = 12


class TieChoice(NamedTuple):
    pair: str
    outcome: str


class SolvedStage(NamedTuple):
    title: str
    summary: str
    tables: Sequence[Table]
    choices: Sequence[TieChoice]  # empty unless there is a tie


@dataclass(frozen=True)
class AnswerKey:
    walk: Walkthrough
    last: str = LAST.name  # the last step whose tables it gives

    @property
    def stages(self) -> Iterator[SolvedStage]:
        for parts in stages_of(self.walk, self.last):
            steps = [part.step for part in parts]
            joins = (step for step in steps if any(key.kind == BRANCH for key in step.results))
            answers = (f"{each.name} {each.solution}" for each in choices_in(self.walk, parts))
            yield SolvedStage(
                parts[0].entry.stage_title,
                " ".join([*(f"{step.headline}." for step in joins), *answers]),
                [table for part in parts for table in part.tables],
                [choice for step in steps for choice in self._choices(step)],
            )

    @property
    def tree(self) -> Scene | None:
        if isinstance(self.walk.procedure, TreeBuilding):
            return self.walk.procedure.scene()
        panel = self.walk.step(LAST.name).panel(TreePanel)
        return panel.scene if panel and not panel.stands_for else None

    @property
    def repeats_data(self) -> bool:
        """Whether the first table of the working is not the data itself."""
        return not self.walk.procedure.is_given(entry(0, 1))

    @property
    def notes(self) -> list[str]:
        """On negative branches and rounding, without the links that a page would add."""
        return [words for words, *_ in self.walk.step(LAST.name).notes if isinstance(words, str)]

    @property
    def legend(self) -> dict[str, str]:
        """What the shortened names of taxa, and the numbered names of clusters, stand for."""
        walk, legend = self.walk, self.walk.names.key
        clusters = walk.procedure.tree.forks[:-1] if isinstance(walk.procedure, Calculation) else ()
        return legend | {
            walk.names[node]: meaning for node in clusters if (meaning := walk.names.meaning(node))
        }

    @cached_property
    def other_trees(self) -> list[Scene]:
        """The trees with other groups that the ties allow; only the first, if they are many."""
        if not isinstance(self.walk.procedure, Calculation):
            return []
        return [
            self._under(replace(self.walk.options, seed=None, ties=ties)).scene()
            for ties in self._other_ties[:MOST_OTHER_TREES]
        ]

    @property
    def has_more_trees(self) -> bool:
        return len(self._other_ties) > MOST_OTHER_TREES or not self._search.complete

    @cached_property
    def _search(self) -> TieOutcomes:
        return calculation_of(self.walk.procedure).tie_outcomes()

    @cached_property
    def _other_ties(self) -> list[tuple[tuple[int, int, int], ...]]:
        return [
            outcome.ties
            for outcome in self._search.outcomes
            if compare(outcome.tree, calculation_of(self.walk.procedure).trace.tree).robinson_foulds
        ]

    def _choices(self, step: Step) -> Iterator[TieChoice]:
        if tie := step.panel(Tie):
            for position, link in enumerate(tie.pairs):
                yield TieChoice(
                    link.text, "taken here" if position == tie.taken else self._outcome(link.options)
                )

    def _outcome(self, options: Options) -> str:
        ours, theirs = building_of(self.walk.procedure).distance_tree, self._under(options).distance_tree
        if compare(ours, theirs).robinson_foulds:
            return "another tree"
        is_same = np.allclose(tree_distances(ours), tree_distances(theirs), rtol=0, atol=self.walk.show.zero)
        return "the same tree" if is_same else "other branch lengths"

    def _under(self, options: Options) -> TreeBuilding:
        return building_for(self.walk.dataset, options)
