"""Fitch’s sets, up and down the tree for one site."""

from collections.abc import Collection

from cladewalk.core.parsimony.fitch import FitchSite, changes_at, fitch_site
from cladewalk.practice.questions.subset import SubsetQuestion, in_braces
from cladewalk.procedures.parsimony import kinds
from cladewalk.procedures.parsimony.mistakes import FITCH
from cladewalk.procedures.parsimony.one_site import OneSite
from cladewalk.procedures.parsimony.scoring import Scoring
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading, Panel
from cladewalk.steps.procedure import Rule
from cladewalk.steps.question import Hint
from cladewalk.steps.step import Step
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, named_sum

_MOST_LISTED = 4  # states of a set that holds them all
_MANY_CHILDREN = "A node keeps the states that most of its children have. Each other child costs one change."


class FitchSteps(OneSite):
    catalog = FITCH
    worked: FitchSite
    up_rule = (
        "A node keeps the states that both its children have. "
        "If they share none, it takes all of theirs, at the cost of one change."
    )
    down_rule = (
        "The root takes any state of its set. Each node below keeps its parent’s state if its set has it, "
        "and otherwise changes to one that it has. The score is the sum of the changes."
    )

    def __init__(self, scoring: Scoring) -> None:
        self.worked = fitch_site(scoring.tree, scoring.table, scoring.site)
        super().__init__(scoring, self.worked.states)

    def value(self, key: Key) -> float:
        return self.worked.changes[key.at[0]] if key.kind == kinds.CHANGES else super().value(key)

    def working(self, key: Key) -> Working | None:
        if key.kind != kinds.CHANGES or len(key.at) != 1 or (node := key.at[0]) not in self.inner:
            return super().working(key)
        children, state = self.tree.children[node], min(self.worked.sets[node])
        agreeing = sum(state in self.worked.sets[child] for child in children)
        having = Name("children with", (self.states[state],))
        term = changes_at(Quantity(Name("children"), len(children)), Quantity(having, agreeing))
        name, hint = Name("changes", (self.names[node],)), "See whether the children’s sets share a state."
        return self.worked_out(key, name, term, self.step_at(node), hint)

    def score_term(self, site: int) -> Term:
        changes = fitch_site(self.tree, self.table, site).changes
        nodes = [node for node in self.inner if len(self.inner) <= MOST_TERMS or changes[node]] or [
            self.tree.root
        ]
        cells = [(kinds.CHANGES(node),) if site == self.site else () for node in nodes]
        terms = [
            Quantity(Name("changes", (self.names[node],)), changes[node], cell)
            for node, cell in zip(nodes, cells, strict=True)
        ]
        return named_sum(Name("Σ over the nodes"), terms)

    def columns(self) -> list[Heading]:
        return [Heading("Set"), Heading("Changes")]

    def cells(self, node: int) -> list[Cell]:
        changes = self.cell(kinds.CHANGES(node)) if node in self.inner else Cell()
        return [Cell(self.holding(node), kinds.SET(node), mark="state"), changes]

    def holding(self, node: int) -> str:
        own = self.worked.sets[node]
        return "{any}" if len(own) == len(self.states) > _MOST_LISTED else in_braces(self.states, own)

    def options_at(self, node: int) -> Collection[int]:
        own, parent = self.worked.sets[node], self.tree.parents.get(node)
        return own & {self.chosen[parent]} or own if parent else own

    def going_up(self, node: int, tables: list[Panel]) -> Step:
        children, changes = self.tree.children[node], self.worked.changes[node]
        who, held, name = self.names.phrase(children, 3), self.holding(node), self.names[node]
        headline = f"{who} share no state, so {name} takes {held}" if changes else f"{who} share {held}"
        if len(children) > 2:
            headline = f"{name} keeps {held}, which most of its children have"
        is_missing = any(self.table.codes[tip, self.site] < 0 for tip in children if tip not in self.inner)
        return Step(
            headline,
            self.up_rule if len(children) == 2 else _MANY_CHILDREN,
            tables,
            question=f"Which states can {name} have, and at the cost of how many changes?",
            results=[kinds.CHANGES(node), kinds.SET(node)],
            notes=[("A missing state may be any state, so its set holds them all.",)] * is_missing,
        )

    def rules(self) -> list[Rule]:
        has_bush = max(map(len, self.tree.children)) > 2
        up = f"{self.up_rule} With more than two children: {_MANY_CHILDREN}" if has_bush else self.up_rule
        return [Rule(kinds.UP, up), Rule(kinds.DOWN, self.down_rule)]

    def questions(self, entry: StepEntry) -> list[SubsetQuestion]:
        if entry.kind != kinds.UP:
            return super().questions(entry)
        key = kinds.SET(node := self.inner[entry.number - 1])
        children = {kinds.SET(child): child for child in self.tree.children[node]}
        return [
            SubsetQuestion(
                str(key),
                f"set({self.names[node]})",
                self.states,
                self.worked.sets[node],
                "Type the states of its set with commas between them, and the number of changes.",
                Hint("Compare the outlined sets.", children),
                list(self.wrong_answers(key, entry)),
                key,
                takes_braces=True,
            )
        ]
