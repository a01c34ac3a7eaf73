"""After one site, all the others, and their sum."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cladewalk.core.numbers import TRUSTED_DIGITS, Floats, Indices
from cladewalk.procedures.parsimony import kinds
from cladewalk.procedures.parsimony.mistakes import TOTALS
from cladewalk.procedures.parsimony.one_site import OneSite
from cladewalk.procedures.parsimony.scoring import OnTree
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.options import Link
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading, Row, Table
from cladewalk.steps.procedure import Rule
from cladewalk.steps.step import Focus, Note, Offer, Step
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, named_sum

_MOST_ADDED = 14  # sites that vary; more are first counted by their scores


class AllSites(OnTree):
    def __init__(self, one_site: OneSite) -> None:
        super().__init__(one_site.scoring)
        self.one_site, self.noun = one_site, one_site.scoring.noun
        self._adding_up = kinds.ADD_UP._replace(task=f"Add up the {self.noun}s")
        self._is_short = self.site_tables(Focus()).window.is_whole and self.table.varies.sum() <= _MOST_ADDED

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(kinds.SCORE_SITES._replace(task=f"Score the other {self.noun}s"), self._site_scores)
        yield StepEntry(self._adding_up, self._added_up)

    def value(self, key: Key) -> float:
        return self.scoring.scores.sum().item() if key == kinds.TOTAL else super().value(key)

    def working(self, key: Key) -> Working | None:
        if key != kinds.TOTAL:
            return None
        name, term = Name(self.measure, ("tree",)), self.sum_of(self.scoring.scores, in_cells=True)
        return self.worked_out(key, name, term, kinds.ADD_UP.name, f"Every {self.noun} counts.")

    def sum_of(self, scores: Floats | Indices, *, in_cells: bool) -> Term:
        """Site by site, or else each score times the number of sites that have it."""
        name, sites = Name(self.measure), Name(f"{self.noun}s")
        terms: list[Term]
        if self._is_short:
            varying = np.flatnonzero(self.table.varies).tolist() or [0]
            terms = [Quantity(name, scores.item(site), (kinds.SCORE(site),) * in_cells) for site in varying]
            return named_sum(Name(f"Σ over the {sites}"), terms)
        *commonest, (rest, others) = _by_score(scores)
        terms = [Quantity(name, score) * Quantity(sites, count) for score, count in commonest if score]
        if others or not terms:
            terms.append(Quantity(name, rest))
        return named_sum(Name(f"Σ {name} × {sites}"), terms)

    def rules(self) -> list[Rule]:
        rule = f"Score each other {self.noun} in the same way. The tree’s score is the sum over them all."
        return [Rule(self._adding_up, rule)]

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        if key == kinds.TOTAL:
            return TOTALS.wrong_answers(key.kind, (self.table, self.scoring.scores))
        return self.one_site.wrong_answers(key, entry)

    def _scores_table(self, focus: Focus, results: list[Key]) -> Table:
        def cell(site: int) -> Cell:
            return self.cell(kinds.SCORE(site), "new" if kinds.SCORE(site) in results else "aside")

        return self.site_tables(focus).table("The data", {self.measure.capitalize(): cell})

    def _site_scores(self, focus: Focus) -> Step:
        table, tables, noun = self.table, self.site_tables(focus), self.noun
        others = [site for site in tables.window.shown if table.varies[site] and site != self.scoring.site]
        others.sort(key=lambda site: not table.informative[site])
        results, site = [*map(kinds.SCORE, others)], others[0] if others else self.scoring.site
        match focus.selected:
            case Key(kinds.SCORE, (selected,)) if selected < table.length:
                site = selected
        options = replace(self.options, character=site + 1)
        picture = replace(self.one_site.changes_picture(site), before=self.picture("The tree"))
        return Step(
            f"The costliest {noun} {self.needs(self.scoring.scores.max().item())}",
            f"Every {noun} goes up the same tree, by the same rule. One in which all taxa agree scores 0.",
            [self._scores_table(focus, results), *tables.guides, picture],
            question=f"What does each other {noun} score on this tree?",
            results=results,
            notes=[Offer((Link(f"Work through {self.site_name(site)}", options, kinds.UP.named(1)),))],
        )

    def _counts_table(self) -> Table:
        *commonest, (rest, others) = _by_score(self.scoring.scores)
        counts = [(self.show(score), count) for score, count in commonest]
        if others:
            counts.append((f"Others, {self.show(rest)} in all", others))
        row = Row(Heading(f"{self.noun.capitalize()}s"), [Cell(f"{count:,}") for _, count in counts])
        return Table(f"How many {self.noun}s have each score", [Heading(text) for text, _ in counts], [row])

    def _added_up(self, focus: Focus) -> Step:
        row = Row(Heading("In all"), [self.cell(kinds.TOTAL, "new")])
        notes: list[Note] = []
        if not self.options.costs and (costs := self.scoring.usual_costs):
            weigh = Link(
                "Give the changes unequal costs", replace(self.options, costs=costs), kinds.COST_TABLE.name
            )
            notes.append(Offer((weigh, "with Sankoff’s method.")))
        return Step(
            f"This tree {self.needs(self.value(kinds.TOTAL))}",
            f"A tree’s score is the sum over all its {self.noun}s, informative or not. Lower is better.",
            [
                self._scores_table(focus, []) if self._is_short else self._counts_table(),
                Table("The tree", [Heading(self.measure.capitalize())], [row]),
                self.picture("The tree"),
            ],
            question="What is the score of the whole tree?",
            results=[kinds.TOTAL],
            notes=notes,
        )


def _by_score(scores: Floats | Indices) -> list[tuple[float, int]]:
    """The commonest scores, each with its number of sites; and last the sum and the number of the rest."""
    ranked = Counter(scores.round(TRUSTED_DIGITS).tolist()).most_common()
    rest = dict(ranked[MOST_TERMS:])
    return [
        *sorted(ranked[:MOST_TERMS]),
        (sum(score * count for score, count in rest.items()), sum(rest.values())),
    ]
