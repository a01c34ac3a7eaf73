"""The consensus of some trees: those that were given or read, or else those that the ties lead to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.clustering.tie_search import search_ties
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.errors import InputError, blaming
from cladewalk.core.trees.sample import Sample
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted, number_of
from cladewalk.drawing.scene import Scene
from cladewalk.formats.trees.newick import newick_trees
from cladewalk.procedures.consensus import kinds
from cladewalk.procedures.consensus.building import ConsensusBuilding
from cladewalk.procedures.consensus.counting import PERCENTS, group_picture, scene_of
from cladewalk.procedures.distances.starting_matrix import StartingMatrix, as_read
from cladewalk.procedures.sites import distance_trace, exact, in_brackets
from cladewalk.steps.options import Options
from cladewalk.steps.outline import FIRST, LAST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Row, Table, TreeForm, TreePanel
from cladewalk.steps.panels.forms import NumberForm
from cladewalk.steps.procedure import Rule
from cladewalk.steps.step import Focus, Note, Step

_PAGE = 10  # trees
_MOST_COUNTED = 60  # groups of the tally


class Consensus(ConsensusBuilding):
    analysis = MethodName("consensus", "Consensus", "the groups that most of several trees agree on")
    step_kinds = (FIRST, kinds.TALLY, kinds.CHOOSE, kinds.ADD)

    def __init__(self, dataset: Dataset, options: Options) -> None:
        super().__init__(as_read(dataset, options), exact(options))
        self.show = replace(PERCENTS, decimals=2)
        self.notes: list[Note] = []
        self.trees = self._given(options.newick) if options.newick else self._in_data(dataset, options)
        self.count(Sample.of(self.trees))
        # Numbered as they are met, since in the order of their counts they would give those away.
        met = (
            group for place in range(min(_PAGE, len(self.trees))) for group in self.sample.groups_in(place)
        )
        self.count(self.sample, list(dict.fromkeys(met)))
        if any(tree.rooted for tree in self.trees) and not self.sample.rooted:
            self.notes.append(("Some of the trees have no root, so all are read as unrooted.",))

    @classmethod
    def suits(cls, dataset: Dataset) -> bool:
        """For other data, the page of the ties leads here."""
        return isinstance(dataset, Phylogeny) and len(dataset.taxa) >= 3

    @classmethod
    def is_slow(cls, dataset: Dataset, options: Options) -> bool:
        return True

    def record(self) -> dict[str, Any]:
        return {"trees": len(self.trees), **super().record()}

    def _given(self, text: str) -> list[Tree]:
        with blaming("newick"):
            if not (trees := [each.of_taxa(self.taxa).tree for each in newick_trees(text)]):
                raise InputError("There is no tree. Write each like ((A,B),C);")
        return trees

    def _in_data(self, dataset: Dataset, options: Options) -> list[Tree]:
        if isinstance(self.dataset, Phylogeny):
            self.notes += [(note,) for note in self.dataset.reading.notes]
            return self.dataset.trees
        method = distance_trace(self.dataset, options).method
        start = StartingMatrix(dataset, options, method.rooted)
        found = search_ties(
            start.distances, self.taxa, method.name, paper=start.paper, notation=options.notation
        )
        self.notes.append(
            (f"These are the trees that {method.in_sentence} can give, by its choices at ties.",)
        )
        if not found.complete:
            self.notes.append(("There are too many choices to try them all, so there may be more.",))
        return [outcome.tree for outcome in found.outcomes]

    def tallies(self) -> dict[int, str]:
        return {len(self.trees): kinds.TALLY.name}

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The trees"), self._as_read)
        yield StepEntry(kinds.TALLY, self._tallied)
        yield from self.consensus_entries()
        yield StepEntry(LAST._replace(task="The consensus"), self._result)

    def rules(self) -> list[Rule]:
        return [
            Rule(kinds.TALLY, "A group’s support is the percentage of the trees that have it."),
            *super().rules(),
        ]

    def _scene(self, place: int) -> Scene:
        return scene_of(replace(self.trees[place], rooted=self.sample.rooted), has_lengths=False)

    def _picture(self, place: int, focus: Focus) -> TreePanel:
        scene = self._scene(place)
        numbers = self.group_numbers(scene.tree, range(len(self.listed)))
        picture = group_picture(f"Tree {place + 1}, not to scale", scene, numbers, self.selected_group(focus))
        return replace(picture, before=None)

    def _as_read(self, focus: Focus) -> Step:
        count = len(self.trees)
        drawn = focus.site - 1 if 0 < focus.site <= count else 0
        start = drawn // _PAGE * _PAGE
        texts = [in_brackets(tree, self.names) for tree in self.trees[start : start + _PAGE]]
        rows = [
            Row(Heading(str(number)), [Cell(text, mark="letters")])
            for number, text in enumerate(texts, start + 1)
        ]
        given = self.options.newick or (self.trees[0].newick(lengths=False) if count == 1 else "")
        return Step(
            f"What do {counted(count, 'tree')} agree on?" if count > 1 else "There is only one tree so far",
            f"A consensus is one tree that shows the groups which many trees share. {self.group_rule}",
            [
                Table("The trees", [Heading("Branching")], rows),
                *[NumberForm("Draw tree", "site", drawn + 1, count, "Show")] * (count > 1),
                TreeForm(
                    given, is_open=count == 1, title="Paste trees of these taxa, each ending in a semicolon"
                ),
                TreePanel(f"Tree {drawn + 1}, not to scale", self._scene(drawn), has_lengths=False),
            ],
            notes=self.notes,
        )

    def _tallied(self, focus: Focus) -> Step:
        count, group = len(self.trees), self.selected_group(focus)
        places, pagers = self.paged(range(min(len(self.listed), max(_MOST_COUNTED, len(self.taxa)))), focus)
        # On paper, the student ticks the groups of the trees that the sheet has room for.
        asked = dict.fromkeys(range(count), kinds.TICKS) if focus.everything and count <= _PAGE else {}
        shown = int(self.sample.having(group).argmax()) if group else 0
        return Step(
            "Not every tree has the same groups"
            if self.tally.strict != self.tally.ranked
            else "The trees all have the same groups",
            "Tick each group under every tree that has it, however that tree is drawn. "
            "Its support is the percentage of the trees that have it.",
            [self.tally_table(count, places, asked), *pagers, self._picture(shown, focus)],
            question="What percentage of the trees has each group?",
            results=self.tally_results(count, places),
        )

    def _result(self, focus: Focus) -> Step:
        kept, possible = len(self.kept), max(0, len(self.taxa) - (2 if self.sample.rooted else 3))
        return Step(
            f"The consensus has {kept} of the {number_of(possible, 'group')} of a fully resolved tree",
            "A consensus sums trees up. It has no branch lengths, and need not be one of the trees itself.",
            [
                *self.choices(focus, kept),
                replace(self.consensus_picture(kept, self.selected_group(focus)), before=None),
                self.consensus_newick(kept),
            ],
        )
