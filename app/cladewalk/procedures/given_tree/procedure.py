"""A given tree as a walkthrough’s result, so that it can be rooted, fitted and compared like any other."""

from collections.abc import Iterator
from dataclasses import replace

from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.errors import InputError, blaming
from cladewalk.core.trees.least_squares import with_best_lengths
from cladewalk.core.wording import counted
from cladewalk.formats.trees.reader import read_tree
from cladewalk.procedures.dead_end import DeadEnd
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.keys import BRANCH, Key
from cladewalk.steps.names import Names
from cladewalk.steps.options import Options
from cladewalk.steps.outline import LAST, StepEntry
from cladewalk.steps.panels import Panel, TreeForm
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.step import Focus, Step

GIVEN = MethodName("given", "Your own tree", "paste a tree, to root it and to test it against the data")


def given_tree(dataset: Dataset, options: Options) -> Phylogeny:
    """That of the option `newick`, with its tips in the data’s order; or else the data, if it is a tree."""
    if options.newick:
        with blaming("newick"):
            return read_tree(options.newick).of_taxa(dataset.taxa)
    if isinstance(dataset, Phylogeny):
        return dataset
    raise InputError(
        "No tree is given. Give one with the option newick, or choose another method.", options=["method"]
    )


class GivenTree(TreeBuilding):
    methods = (GIVEN,)

    def __init__(self, dataset: Dataset, options: Options, given: Phylogeny | None = None) -> None:
        super().__init__(dataset, options)
        self.given = given = given or given_tree(dataset, options)
        self.is_fitted = not given.has_lengths and bool(options.newick)
        self.tree = with_best_lengths(given.tree, self.distances) if self.is_fitted else given.tree
        self.names = Names(self.taxa, self.tree)

    @classmethod
    def on(cls, dataset: Dataset, options: Options) -> Procedure:
        try:
            given = given_tree(dataset, options)
        except InputError as error:
            return NoTreeGiven(dataset, options, error)
        return cls(dataset, options, given)

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(LAST._replace(task="The tree as given"), self._as_given)

    def is_given(self, key: Key) -> bool:
        return key.kind == BRANCH or super().is_given(key)

    def first_picture(self) -> list[Panel]:
        return [replace(self.picture(self.scene()), caption="The tree as given", has_lengths=False)]

    def result_wording(self) -> tuple[str, str]:
        taxa = counted(len(self.taxa), "taxon")
        headline = f"Your tree joins {taxa}, with {'a root' if self.tree.rooted else 'no root'}"
        if self.is_fitted:
            return (
                headline,
                "It came without branch lengths, so it has those that fit best, by least squares.",
            )
        if not self.given.has_lengths:
            return headline, "It came without branch lengths, so each branch counts as 1."
        return headline, "Its branches are as long as you gave them."

    def _as_given(self, focus: Focus) -> Step:
        step = self.result_entry().build(focus).with_tree(lambda tree: replace(tree, has_lengths=False))
        if not self.options.newick:
            return step
        notes = [*step.notes, *((note,) for note in self.given.reading.notes)]
        return replace(step, panels=[*step.panels, TreeForm(self.options.newick, is_open=False)], notes=notes)


class NoTreeGiven(DeadEnd):
    methods = (GIVEN,)

    def explanation(self, focus: Focus) -> Step:
        names = self.names.phrase(range(len(self.taxa)), most=12)
        return Step(
            headline="That tree cannot be used" if self.options.newick else "Give a tree of these taxa",
            rule=self.reason if self.options.newick else "Write it in Newick, or as a list of edges.",
            panels=[
                TreeForm(self.options.newick or ""),
                self.loose_taxa(),
            ],
            notes=[(f"The taxa are {names}. Branch lengths are optional.",)],
        )
