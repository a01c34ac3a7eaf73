"""Additive phylogeny on distances that no tree fits: the taxa that show it."""

from dataclasses import replace

from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.distances.conditions import Quartet
from cladewalk.core.trees.additive import NotAdditiveError
from cladewalk.procedures.conditions import rules
from cladewalk.procedures.conditions.working import ConditionNumbers, gap_key
from cladewalk.procedures.dead_end import DeadEnd
from cladewalk.steps.options import Link, Options
from cladewalk.steps.outline import FIRST
from cladewalk.steps.step import Focus, Offer, Step


class NoTreeFits(ConditionNumbers, DeadEnd):
    methods = (
        MethodName("additive", "Additive phylogeny", "limb by limb, for distances that fit a tree exactly"),
    )

    def __init__(self, dataset: Dataset, options: Options, refusal: NotAdditiveError) -> None:
        super().__init__(dataset, options, refusal)
        self.breach = refusal.breach

    def explanation(self, focus: Focus) -> Step:
        group, is_quartet = self.breach.taxa, isinstance(self.breach, Quartet)
        to_nj = Link("Switch to neighbor-joining", replace(self.options, method="nj", ties=()), FIRST.name)
        note = "Additive phylogeny needs an exact fit, which real data seldom has. Neighbor-joining does not."
        worked = Link("Check every quartet", replace(self.options, analysis="conditions"), "quartets")
        return Step(
            headline=f"No tree fits: {self.names.phrase(group)} break the rule",
            rule=rules.TREE if is_quartet else rules.TRIANGLE,
            panels=self.panels_of([group], group, focus, is_triangle=not is_quartet),
            results=[gap_key(group, is_triangle=not is_quartet)],
            notes=[(note, to_nj), Offer((worked,))] if is_quartet else [(note, to_nj)],
        )
