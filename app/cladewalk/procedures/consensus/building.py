"""The consensus tree, built group by group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from cladewalk.core.trees.splits import Group
from cladewalk.core.wording import counted
from cladewalk.practice.questions.subset import SubsetQuestion
from cladewalk.procedures.consensus import kinds
from cladewalk.procedures.consensus.counting import PAGE, PERCENTS, Counting, group_picture, scene_of
from cladewalk.procedures.consensus.mistakes import CHOICES
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading, Newick, Panel, Table, TreePanel
from cladewalk.steps.procedure import Rule
from cladewalk.steps.question import Hint
from cladewalk.steps.settings import Setting, alternatives
from cladewalk.steps.step import Focus, Note, Step

_TITLES = {"majority": "Majority rule", "strict": "Strict"}
_RULES = {
    "majority": "The majority-rule consensus keeps each group that more than half of the trees have.",
    "strict": "The strict consensus keeps only the groups that every tree has.",
}
_RUNNERS_UP = 3  # groups shown beyond the majority


class ConsensusBuilding(Counting):
    @cached_property
    def kept(self) -> list[Group]:
        return self.tally.strict if self.options.consensus == "strict" else self.tally.majority

    @cached_property
    def candidates(self) -> list[int]:
        """The groups to choose from, the commonest first."""
        return [self.places[group] for group in self.tally.ranked[: len(self.tally.majority) + _RUNNERS_UP]]

    def consensus_entries(self) -> Iterator[StepEntry]:
        yield StepEntry(kinds.CHOOSE, self._choose)
        for number in range(1, len(self.kept) + 1):
            yield StepEntry(kinds.ADD, partial(self._add, number), number)

    def settings(self) -> Iterator[Setting]:
        yield Setting(
            "Consensus", alternatives(self.options, "consensus", _TITLES), _RULES[self.options.consensus]
        )

    def record(self) -> dict[str, Any]:
        groups = [
            {"taxa": self.tally.members(each), "count": self.tally.counts[each]} for each in self.tally.ranked
        ]
        return {"groups": groups, "consensus": self.consensus_newick(len(self.kept)).text}

    def rules(self) -> list[Rule]:
        return [Rule(kinds.CHOOSE, _RULES[self.options.consensus])]

    def notation(self) -> str:
        return self.group_rule

    def conventions(self) -> list[str]:
        return [*super().conventions(), self.group_rule]

    def questions(self, entry: StepEntry) -> list[SubsetQuestion]:
        if entry.kind != kinds.CHOOSE or not self.candidates:
            return []
        groups = [self.listed[place] for place in self.candidates]
        return [
            SubsetQuestion(
                str(kinds.KEPT),
                "the groups kept",
                [str(place + 1) for place in self.candidates],
                frozenset(range(len(self.kept))),
                "Type the numbers of the groups, such as 1, 2, or “none”.",
                Hint(f"There are {counted(self.tally.total, 'tree')}.", {}),
                list(CHOICES.wrong_answers(kinds.KEPT.kind, (self.tally, groups))),
            )
        ]

    def consensus_picture(self, added: int, lit: Group | None = None) -> TreePanel:
        tree = self.tally.tree(self.kept[:added])
        caption = "The consensus" if added == len(self.kept) else "The consensus so far"
        return group_picture(
            f"{caption}, not to scale", scene_of(tree, has_lengths=False), self.tally.labels(tree), lit
        )

    def consensus_newick(self, added: int) -> Newick:
        tree = self.tally.tree(self.kept[:added])
        return Newick(tree.newick(self.tally.labels(tree), lengths=False))

    def choices(self, focus: Focus, ticked: int) -> list[Panel]:
        """The table of the candidates, with so many ticked. In a question, its order gives none away."""
        places, pagers = self.paged(sorted(self.candidates) if focus.everything else self.candidates, focus)
        trees, kept = len(self.sample), self.kept[:ticked]

        def cells(place: int) -> Sequence[Cell]:
            is_kept = self.listed[place] in kept
            tick = Cell("✓" if is_kept else "·", kinds.KEPT, mark="new" if is_kept else "diagonal")
            return [self.cell(kinds.COUNT(trees, place)), self.cell(kinds.SUPPORT(trees, place)), tick]

        rows = [self.group_row(place, cells(place)) for place in places]
        columns = [*map(Heading, ("Group", "Count", "%", "Kept"))]
        is_rounded = not all(PERCENTS.is_exact(self.tally.percent(self.listed[place])) for place in places)
        return [
            Table(f"The commonest groups in {counted(self.tally.total, 'tree')}", columns, rows, is_rounded),
            *pagers,
        ]

    def left_out(self) -> list[Note]:
        """Why the next group is not in the consensus."""
        if len(self.tally.ranked) == len(self.kept):
            return []
        group = self.tally.ranked[len(self.kept)]
        note = f"The next group, {self.words(group)}, has {self.percent(group)} and is left out."
        if rivals := [other for other in self.kept if self.tally.conflict(group, other)]:
            return [(f"{note} No tree can have both it and the group {self.words(rivals[0])}.",)]
        return [(f"{note} So a node keeps more than two branches: the trees do not agree on their order.",)]

    def _choose(self, focus: Focus) -> Step:
        share = "every tree" if self.options.consensus == "strict" else "more than half of the trees"
        verb = "are" if len(self.kept) != 1 else "is"
        return Step(
            f"{counted(len(self.kept), 'group').capitalize()} {verb} in {share}",
            _RULES[self.options.consensus],
            [*self.choices(focus, len(self.kept)), self.consensus_picture(0)],
            "Any two such groups stand together in some tree, so they all fit into one. It starts as a star.",
            question=f"Which groups does the {_TITLES[self.options.consensus].lower()} consensus keep?",
            results=[kinds.KEPT] * bool(self.candidates),
            notes=[] if self.kept else self.left_out(),
        )

    def _add(self, number: int, focus: Focus) -> Step:
        group, is_last = self.kept[number - 1], number == len(self.kept)
        around = focus if focus.row else focus._replace(row=(number - 1) // PAGE * PAGE)
        return Step(
            f"Add the group {self.words(group)}, which {self.percent(group)} of the trees have",
            "A group gets a branch of its own, and carries its support. The order makes no difference.",
            [
                *self.choices(around, number),
                replace(self.consensus_picture(number, group), before=None),
                *[self.consensus_newick(number)] * is_last,
            ],
            notes=self.left_out() if is_last else [],
        )
