"""The steps that the rounds of all clustering methods have in common."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import ClassVar, TypeAlias

import numpy as np

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.clustering.trace import Pair, Round
from cladewalk.core.numbers import Floats
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Role
from cladewalk.practice.questions.pair import PAIR, Candidate, PairQuestion
from cladewalk.procedures.clustering import kinds
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Link
from cladewalk.steps.outline import StepEntry, StepKind
from cladewalk.steps.panels import Mark, Tie, TreePanel
from cladewalk.steps.panels.pictures import in_colours
from cladewalk.steps.question import Question
from cladewalk.steps.step import Focus, Note, Spreadsheet, Step
from cladewalk.steps.tables import Tables

StepBuilders: TypeAlias = dict[StepKind, Callable[[Round, Focus], Step]]

_MOST_NAMED = 12  # rows, beyond which the tree names only the clusters that have a role


class Clustering(Calculation):
    step_kinds: ClassVar[Sequence[StepKind]] = (
        kinds.TOTALS,
        kinds.TRANSFORM,
        kinds.PICK,
        kinds.BRANCHES,
        kinds.REDUCE,
    )

    @abstractmethod
    def steps_of(self, round_: Round) -> StepBuilders:
        """The steps of one round, in order."""

    def score_key(self, round_: Round, a: int, b: int) -> Key:
        """The number by which a pair of clusters is picked."""
        return keys.entry(a, b)

    def outline(self) -> Iterator[StepEntry]:
        for round_ in self.trace.rounds:
            for kind, build in self.steps_of(round_).items():
                yield StepEntry(kind, partial(build, round_), round_.number)
        yield self.result_entry()

    def notation(self) -> str:
        return (
            "Circle each pair that you pick; at a tie, take any. "
            "Here a and b join at a new node u, and k is any other row."
        )

    def questions(self, entry: StepEntry) -> Sequence[Question]:
        if entry.kind != kinds.PICK or not (round_ := self.trace.rounds[entry.number - 1]).others:
            return []
        pairs = {"{}.{}".format(*self.trace.choice_of(pair)): pair for pair in combinations(round_.rows, 2)}
        candidates = {text: Candidate(pair, self.score_key(round_, *pair)) for text, pair in pairs.items()}
        # A round lists only its first ties, but counts them all.
        scores = round_.matrix if round_.transformed is None else round_.transformed
        ranked = np.array(list(pairs))[np.argsort(scores[np.triu_indices(len(scores), 1)])]
        right = sorted(ranked[: round_.tie_count + 1].tolist(), key=lambda text: pairs[text] != round_.joined)
        table = "table" if round_.transformed is None else "transformed matrix"
        instruction = f"Select its cell in the {table}. If pairs tie, any of them is right."
        wrong, remark = list(self.wrong_answers(Key(PAIR, ()), entry)), self.tie_remark(round_)
        return [PairQuestion(self, candidates, right, wrong, instruction, remark, bool(self.similarity))]

    def question_pattern(self, entry: StepEntry) -> Hashable:
        return self.method.name, len(self.taxa)

    def tie_remark(self, round_: Round) -> str:
        """What a student is told on picking one of several best pairs."""
        return f"That pair tied with {counted(round_.tie_count, 'other')}. We go on from your choice."

    # What its steps are made of

    def growing_tree(
        self, joins: int, rows: Sequence[int], roles: dict[int, Role], before: TreePanel | None
    ) -> TreePanel:
        named = [*rows, *roles] if len(rows) <= _MOST_NAMED else list(roles)
        is_whole = joins == len(self.trace.rounds)
        reach = None if is_whole else self.reach
        return replace(self.picture(self.scene(joins, named, roles)), before=before, reach=reach)

    def tree_before(self, round_: Round) -> TreePanel:
        return self.growing_tree(round_.number - 1, round_.rows, {}, None)

    def tree_picking(self, round_: Round) -> TreePanel:
        roles = in_colours(round_.joined)
        return self.growing_tree(round_.number - 1, round_.rows, roles, self.tree_before(round_))

    def tree_joining(self, round_: Round) -> TreePanel:
        before = replace(self.tree_picking(round_), before=None)
        roles: dict[int, Role] = {**before.scene.roles, round_.node: "new"}
        return self.growing_tree(round_.number, [*round_.rows, round_.node], roles, before)

    def spreadsheet(self, nodes: list[int]) -> Callable[[], Spreadsheet]:
        def whole() -> Spreadsheet:
            labels = [self.names.full(node) for node in nodes]
            return Spreadsheet(labels, labels, self.shown_matrix(nodes))

        return whole

    def switch_to(self, method: str) -> Link:
        return Link(f"Switch to {METHODS[method].in_sentence}", replace(self.options, method=method))

    def deciding_tables(self, round_: Round, focus: Focus, scores: Floats) -> Tables:
        """For picking from `scores`: the best cells marked, with decimals enough to set them apart."""
        marks: dict[Key, Mark] = {self.score_key(round_, *round_.joined): "picked"}
        marks |= {self.score_key(round_, *pair): "tied" for pair in round_.ties}
        matter = [*round_.joined, *(node for pair in round_.ties[:3] for node in pair)]
        values, last_best, show = scores[np.triu_indices(len(scores), 1)], round_.tie_count, self.show
        if last_best + 1 < len(values):
            values.partition((last_best, last_best + 1))
            show = show.telling_apart(*self.start.shown(values[last_best : last_best + 2]))
        return Tables(self, focus, round_.rows, matter, marks, show)

    def joining_tables(self, round_: Round, focus: Focus, results: Sequence[Key]) -> Tables:
        return Tables(self, focus, round_.rows, (*round_.joined, round_.node), dict.fromkeys(results, "new"))

    def tie(
        self,
        round_: Round,
        value: str,
        consequence: str = "Any of them is right, and the choice may change the tree.",
    ) -> list[Tie]:
        if not round_.tie_count:
            return []
        taken: Pair = (round_.joined[0], round_.joined[1])
        pairs = sorted((taken, *round_.ties), key=self.trace.choice_of)
        links = [
            Link(
                f"{self.names[a]} + {self.names[b]}",
                self.options.choosing(round_.number, self.trace.choice_of((a, b))),
            )
            for a, b in pairs
        ]
        count = round_.tie_count + 1
        rest = f" The first {len(links)} are listed." if count > len(links) else ""
        text = f"{counted(count, 'pair').capitalize()} tie at {value}. {consequence}{rest}"
        return [Tie(text, links, pairs.index(taken))]

    def picking_closest(self, round_: Round, focus: Focus, rule: str) -> Step:
        pair = self.names.phrase(round_.joined)
        tables = replace(self.deciding_tables(round_, focus, round_.matrix), alone=True)
        value = (tables.show or self.show).about(self.value(keys.entry(*round_.joined)))
        headline = f"{pair} are most alike" if self.similarity else f"{pair} are closest"
        return Step(
            headline=headline if round_.others else f"Only {pair} are left",
            question="Which pair is joined next?",
            rule=rule,
            finding=f"Here that is {value}.",
            panels=[
                tables.matrix(self.start.measures.capitalize()),
                self.tree_picking(round_),
                *self.tie(round_, value),
                *tables.guides,
            ],
            picked=list(tables.marks),
            spreadsheet=self.spreadsheet(round_.rows),
        )

    def reduction(self, round_: Round, focus: Focus, rule: str, notes: Sequence[Note] = ()) -> Step:
        """The matrix before a join, beside the matrix after it."""
        new, results = self.names[round_.node], [keys.entry(round_.node, other) for other in round_.others]
        tables = self.joining_tables(round_, focus, results)
        roles = dict(self.tree_joining(round_).scene.roles)
        return Step(
            headline=f"Replace {self.names.phrase(round_.joined)} by one row, {new}",
            question=f"What goes in the row for {new}?",
            rule=rule,
            panels=[
                tables.matrix("Before", only_rows=round_.joined if tables.is_wide else ()),
                tables.matrix("After", round_.rows_after),
                self.growing_tree(round_.number, round_.rows_after, roles, None),
                *tables.guides,
            ],
            results=results,
            notes=notes,
            spreadsheet=self.spreadsheet(round_.rows_after),
        )
