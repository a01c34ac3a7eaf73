"""Parsimony as a whole. Once one tree is scored, it ranks them all, and places the changes on the best."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from cladewalk.core.bootstrap.draws import Columns
from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.parsimony.ranking import ParsimonyRanking
from cladewalk.core.trees.topologies import MAX_RANKED_TAXA
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted, listed, number_of, ordinal
from cladewalk.procedures.parsimony import kinds
from cladewalk.procedures.parsimony.all_sites import AllSites
from cladewalk.procedures.parsimony.data import Preparing
from cladewalk.procedures.parsimony.fitch import FitchSteps
from cladewalk.procedures.parsimony.records import best_record, score_record
from cladewalk.procedures.parsimony.sankoff import SankoffSteps
from cladewalk.procedures.parsimony.scoring import OnTree, Scoring
from cladewalk.procedures.parsimony.similarity import similarity_step
from cladewalk.procedures.sites import in_brackets
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Link, Options
from cladewalk.steps.outline import FIRST, LAST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Newick, Pager, Row, Table, TreePanel
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.settings import Setting, alternatives
from cladewalk.steps.step import Focus, Note, Offer, Step
from cladewalk.steps.terms import Name

_MOST_MAPPED = 24  # taxa, and sites that vary, whose changes are listed branch by branch
_SLOW_TAXA, _SLOW_CELLS = 7, 10_000
_PAGE, _MOST_LISTED = 7, 105  # trees of the ranking


class Parsimony(OnTree):
    analysis = MethodName("parsimony", "Parsimony", "the fewest changes that explain the data on a tree")
    step_kinds = (FIRST, *kinds.IN_ORDER)

    def __init__(self, dataset: Dataset, options: Options) -> None:
        super().__init__(scoring := Scoring(dataset, options))
        self.preparing = Preparing(scoring)
        self.all_sites = AllSites(
            SankoffSteps(scoring, scoring.costs) if scoring.costs else FitchSteps(scoring)
        )

    @classmethod
    def suits(cls, dataset: Dataset) -> bool:
        return isinstance(dataset, Columns) and len(dataset.taxa) >= 3

    @classmethod
    def is_slow(cls, dataset: Dataset, options: Options) -> bool:
        return isinstance(dataset, Columns) and (
            len(dataset.taxa) >= _SLOW_TAXA or dataset.codes.size > _SLOW_CELLS
        )

    def record(self) -> dict[str, Any]:
        """That of the API. Without a tree to score or a ranking, the distance tree is scored."""
        if self.scoring.ranking and not self.options.newick:
            return best_record(self.table, self.scoring.costs)
        return score_record(self.table, self.scoring.costs, self.tree)

    def earlier(self) -> list[Procedure]:
        return [self.preparing, self.all_sites.one_site, self.all_sites]

    def outline(self) -> Iterator[StepEntry]:
        if self.scoring.has_ranking:
            yield StepEntry(kinds.RANK, self._ranked)
        if (
            isinstance(data := self.scoring.data, Characters)
            and (ranking := self.scoring.ranking)
            and (best := self._best_tree(ranking)).rooted
        ):
            yield StepEntry(kinds.CONTRAST, partial(similarity_step, self, data, best))
        yield StepEntry(LAST._replace(task="The changes on the tree"), self._result)

    def settings(self) -> Iterator[Setting]:
        if costs := self.options.costs or self.scoring.usual_costs:
            texts = {None: "As one each (Fitch)", costs: "By a cost table (Sankoff)"}
            yield Setting("Count changes", alternatives(self.options, "costs", texts))

    def value(self, key: Key) -> float:
        if key.kind == kinds.RANKED and (ranking := self.scoring.ranking):
            score = ranking.scores.item(key.at[0])
            return score if self.scoring.costs else round(score)
        return self.all_sites.value(key)

    def working(self, key: Key) -> Working | None:
        ranking = self.scoring.ranking if key.kind == kinds.RANKED else None  # practice need not wait for it
        if ranking is None or (place := _place(ranking, key)) is None:
            return None
        term = self.all_sites.sum_of(self.scoring.scores_on(ranking.tree(place)), in_cells=False)
        return self.worked_out(key, Name(self.measure, ("tree",)), term, kinds.RANK.name, "")

    def most_asked(self, entry: StepEntry) -> int:
        return 0  # practice ends with the score of one tree

    def conventions(self) -> list[str]:
        return [f"{self.method.arithmetic}."]

    def notation(self) -> str:
        return " ".join(self.preparing.conventions())

    def tree_to_score(self) -> TreePanel:
        return self.picture(f"Work {self.site_name(self.scoring.site)} up and down it")

    # The ranking

    def _best_tree(self, ranking: ParsimonyRanking) -> Tree:
        """The scored tree itself, if none is better."""
        place = ranking.place_of(self.tree)
        return self.scoring.rooted(ranking.tree(place if place and ranking.ranks[place] == 1 else 0))

    def _standings(self, ranking: ParsimonyRanking) -> dict[str, int]:
        """The places of the distance tree and of the given tree, by what they are called."""
        trace = self.scoring.trace
        trees = {f"{trace.method.in_sentence} tree": trace.tree} if trace else {}
        trees |= {"given tree": self.tree} if self.options.newick else {}
        return {name: place for name, tree in trees.items() if (place := ranking.place_of(tree)) is not None}

    def _ranked(self, focus: Focus) -> Step:
        ranking = self.scoring.ranking
        assert ranking
        count, standings = len(ranking.scores), self._standings(ranking)
        start, selected = focus.row if focus.row < count else 0, _place(ranking, focus.selected) or 0
        places = sorted({*range(start, min(count, start + _PAGE)), selected, *standings.values()})
        trees = {place: self.scoring.rooted(ranking.tree(place)) for place in places}
        ranks = {place: ordinal(ranking.ranks.item(place)) for place in places}

        def row(place: int) -> Row:
            names = listed([name for name, its in standings.items() if its == place] or [""])
            brackets = Cell(in_brackets(trees[place], self.names), mark="letters")
            return Row(Heading(ranks[place]), [self.cell(kinds.RANKED(place)), Cell(names), brackets])

        headline = f"The best of all {count:,} trees {self.needs(ranking.scores[0])}"
        for name, place in standings.items():
            headline = f"The {name} comes {ranks[place]} of {count:,}"
        columns = [*map(Heading, (self.measure.capitalize(), "Name", "Branching"))]
        caption = f"{ranks[selected]} place: it {self.needs(ranking.scores[selected])}"
        options = replace(self.options, newick=trees[selected].newick(lengths=False))
        tie = f"{counted(ranking.best_count, 'tree').capitalize()} tie for the best."
        return Step(
            headline,
            f"Up to {MAX_RANKED_TAXA} taxa, every unrooted tree is scored. Select a score to see its tree.",
            [
                Table("Trees, the best first", columns, [*map(row, places)]),
                *[Pager([""] * min(count, _MOST_LISTED), (), _PAGE, "Trees")] * (count > _PAGE),
                self.picture(caption, trees[selected]),
            ],
            tie if ranking.best_count > 1 else "",
            notes=[Offer((Link("Work through this tree", options, FIRST.name),))],
        )

    # The result

    def _result(self, focus: Focus) -> Step:
        ranking, tree, whose = self.scoring.ranking, self.tree, "This tree"
        notes: list[Note] = []
        if ranking:
            tree = tree if self.options.newick else self._best_tree(ranking)
            if (place := ranking.place_of(tree)) is None or ranking.ranks[place] > 1:
                see = Link("See it", self.options, kinds.RANK.name)
                notes.append((f"The best tree {self.needs(ranking.scores[0])}.", see))
            elif ranking.best_count > 1:
                whose = f"One of the {counted(ranking.best_count, 'most parsimonious tree')}"
            else:
                whose = "The most parsimonious tree"
        elif len(self.taxa) > 3:
            notes.append(("There are too many trees to try them all here, so another may do better.",))
        changes = self._changes_on(tree)
        counts = {node: number_of(len(own), "change") for node, own in changes.items()}
        tables = [self._changes_table(tree, changes)] if changes else []
        return Step(
            f"{whose} {self.needs(self.scoring.scores_on(tree).sum().item())}",
            "The fewest changes are a guess at what happened, and a low one: where change is common, "
            "or some branches are much longer than others, parsimony can prefer a wrong tree.",
            [*tables, self.picture(whose, tree, on_branches=counts), Newick(tree.newick(lengths=False))],
            notes=notes,
        )

    def _changes_on(self, tree: Tree) -> dict[int, list[str]]:
        """One way to place them all, by branch. Nothing if they are too many to read."""
        changes, sites = defaultdict(list), np.flatnonzero(self.table.varies).tolist()
        for site in sites if max(len(sites), len(self.taxa)) <= _MOST_MAPPED else ():
            states, words = self.scoring.costed(tree, site).states, self.table.states_at(site)
            for node, parent in tree.parents.items():
                if states[node] != states[parent]:
                    change = f"{words[states[parent]]} → {words[states[node]]}"
                    changes[node].append(f"{self.site_name(site).strip('“”')}: {change}")
        return changes

    def _changes_table(self, tree: Tree, changes: dict[int, list[str]]) -> Table:
        """A branch with many changes takes several rows."""
        width, rows = (
            min(2 if isinstance(self.dataset, Characters) else 4, max(map(len, changes.values()))),
            [],
        )
        for node in sorted(changes, reverse=True):
            cells = [Cell(change, mark="words") for change in changes[node]] + [Cell()] * width
            for start in range(0, len(changes[node]), width):
                heading = Heading("…" if start else self.names.phrase(sorted(tree.tips[node]), 3))
                rows.append(Row(heading, cells[start : start + width]))
        columns = [Heading("Change")] * width
        return Table("One way to place the changes, by group", columns, rows)


def _place(ranking: ParsimonyRanking, key: Key | None) -> int | None:
    match key:
        case Key(kinds.RANKED, (place,)) if place < len(ranking.scores):
            return place
    return None
