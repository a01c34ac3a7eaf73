"""The steps before any counting: the data and the tree, the cost table, and the informative sites."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from cladewalk.core.numbers import plain_decimal
from cladewalk.core.parsimony.sankoff import MAX_COST, Costs
from cladewalk.core.wording import counted, listed, number_of
from cladewalk.practice.questions.subset import SubsetQuestion
from cladewalk.procedures.parsimony import kinds
from cladewalk.procedures.parsimony.mistakes import SITES
from cladewalk.procedures.parsimony.scoring import OnTree
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Row, Table, TreeForm
from cladewalk.steps.panels.forms import CostForm
from cladewalk.steps.procedure import Rule
from cladewalk.steps.question import Hint
from cladewalk.steps.step import Focus, Note, Offer, Step

_MOST_PRICES_TOLD = 28  # those of eight states


class Preparing(OnTree):
    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The data and the tree"), self._as_read)
        if costs := self.scoring.costs:
            yield StepEntry(kinds.COST_TABLE, lambda focus: self._cost_table(costs))
        yield StepEntry(kinds.SORT._replace(task=f"Find the informative {self.scoring.noun}s"), self._sorted)

    def rules(self) -> list[Rule]:
        return [
            Rule(kinds.SORT._replace(task=f"Tick the informative {self.scoring.noun}s"), self._sorting_rule)
        ]

    def conventions(self) -> list[str]:
        conventions = ["A missing state may be any state."] if self.table.codes.min() < 0 else []
        if costs := self.scoring.costs:
            pairs = combinations(enumerate(costs.alphabet), 2)
            prices = [f"{a}–{b} {plain_decimal(costs.matrix[i, j])}" for (i, a), (j, b) in pairs]
            conventions.append(f"A change costs the same both ways: {listed(prices, _MOST_PRICES_TOLD)}.")
        return conventions

    def most_asked(self, entry: StepEntry) -> int:
        return 0

    def questions(self, entry: StepEntry) -> list[SubsetQuestion]:
        if entry.name != kinds.SORT.name:
            return []
        shown, noun = self.site_tables(Focus(everything=True)).window.shown, self.scoring.noun
        return [
            SubsetQuestion(
                str(kinds.INFORMATIVE),
                f"the informative {noun}s",
                [str(site + 1) for site in shown],
                frozenset(site - shown.start for site in shown if self.table.informative[site]),
                f"Type their numbers, such as {shown[0] + 1}, {shown[-1] + 1}, or “none”.",
                Hint(f"In each {noun}, count the states that two taxa or more have.", {}),
                list(SITES.wrong_answers(kinds.INFORMATIVE.kind, (self.table, shown))),
            )
        ]

    def _as_read(self, focus: Focus) -> Step:
        scoring, tables = self.scoring, self.site_tables(focus)
        whose = "The tree that was given" if self.options.newick else "The best tree by parsimony"
        if scoring.trace and not self.options.newick:
            whose = f"The {scoring.trace.method.in_sentence} tree"
        notes: list[Note] = [(note,) for note in scoring.data.reading.notes]
        if self.options.newick and scoring.trace:
            built = f"Score the {scoring.trace.method.in_sentence} tree instead"
            notes.append(Offer((Link(built, replace(self.options, newick=None)),)))
        return Step(
            f"How few changes can explain {number_of(self.table.length, scoring.noun)} on this tree?",
            "Parsimony gives every ancestor the states that call for the least change, and prefers the tree "
            "that needs the least of all. It uses no distances and no branch lengths.",
            [
                tables.table("The data"),
                *tables.guides,
                TreeForm(self.tree.newick(lengths=False), is_open=False, title="Score another tree"),
                self.picture(whose),
            ],
            notes=notes,
        )

    def _cost_table(self, costs: Costs) -> Step:
        states, texts = costs.alphabet, [[*map(plain_decimal, row)] for row in costs.matrix.tolist()]
        rows = [Row(Heading(state), [*map(Cell, row)]) for state, row in zip(states, texts, strict=True)]
        cheapest, dearest = (pick(map(float, (self.options.costs or "").split(","))) for pick in (min, max))
        detours = "Two changes can cost less than one here, so the score depends on where the tree’s root is."
        return Step(
            f"A change costs from {self.show(cheapest)} to {self.show(dearest)}"
            if cheapest < dearest
            else f"Every change costs {self.show(cheapest)}",
            "Sankoff’s method lets a rare kind of change count for more than a common one. "
            "A change costs the same in both directions, and staying as it is costs nothing.",
            [
                Table("The cost of each change", [*map(Heading, states)], rows, is_clue=True),
                CostForm(states, texts, MAX_COST),
                self.picture("The tree to score"),
            ],
            notes=[(detours,)] if costs.has_detours else [],
        )

    @property
    def _sorting_rule(self) -> str:
        return f"A {self.scoring.noun} is informative if two of its states each occur in two taxa or more."

    def _sorted(self, focus: Focus) -> Step:
        table, tables, noun = self.table, self.site_tables(focus), self.scoring.noun
        informative, varying = int(table.informative.sum()), int(table.varies.sum())

        def tick(site: int) -> Cell:
            is_ticked = table.informative[site]
            return Cell("✓" if is_ticked else "·", kinds.INFORMATIVE, mark="new" if is_ticked else "diagonal")

        others = "Any tree explains those with one change for each rare state, so they cannot choose a tree."
        if self.scoring.costs:
            others = (
                "Those need as many changes on any tree, though with unequal costs their cost can differ."
            )
        constant = f"The states never differ in {counted(table.length - varying, noun)}."
        rare = f"In {counted(varying - informative, noun)}, all states but one occur only once."
        return Step(
            f"Of {number_of(table.length, noun)}, {informative:,} can choose between trees",
            self._sorting_rule,
            [
                tables.table("The data", {"Informative": tick}),
                *tables.guides,
                self.picture("The tree to score"),
            ],
            question=f"Which {noun}s are informative?",
            results=[kinds.INFORMATIVE],
            notes=[
                *[(f"{constant} Those need no change on any tree.",)] * (varying < table.length),
                *[(f"{rare} {others}",)] * (informative < varying),
            ],
        )
