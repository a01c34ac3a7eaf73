"""A round of neighbor-joining: row totals, transformed matrix, pick, branch lengths, reduce."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.clustering.trace import Round
from cladewalk.procedures.clustering import kinds
from cladewalk.procedures.clustering.procedure import Clustering, StepBuilders
from cladewalk.procedures.neighbor_joining import rules
from cladewalk.procedures.neighbor_joining.kinds import ROW_TOTAL, SHARE
from cladewalk.procedures.neighbor_joining.mistakes import CATALOG, At
from cladewalk.procedures.neighbor_joining.working import VARIANTS, NeighborJoiningNumbers
from cladewalk.steps import keys
from cladewalk.steps.keys import BRANCH, Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.options import Link
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Heading, Table
from cladewalk.steps.procedure import Rule
from cladewalk.steps.settings import Setting, alternatives
from cladewalk.steps.step import Focus, Note, Offer, Spreadsheet, Step
from cladewalk.steps.tables import SideColumn, Tables

_DIGITS = len("−123.45")  # of a transformed value


class NeighborJoiningRounds(NeighborJoiningNumbers, Clustering):
    methods = tuple(VARIANTS.values())

    def steps_of(self, round_: Round) -> StepBuilders:
        if round_ is self.trace.rounds[-1]:
            return {kinds.BRANCHES: self._branches}
        builders = (self._totals, self._transform, self._pick, self._branches, self._reduce)
        return dict(zip(self.step_kinds, builders, strict=True))

    def rules(self) -> list[Rule]:
        """A formula stands without its words, which would cost each worksheet another page."""
        return [
            rules.adding_up(),
            rules.transforming(self)._replace(text=""),
            rules.PICKING,
            rules.joining(self, 4)._replace(text=""),
            rules.reducing(self)._replace(text=""),
            rules.joining(self, 3)._replace(text="For the last three rows:"),
        ]

    def notation(self) -> str:
        return f"{super().notation()} N is the number of rows left."

    def settings(self) -> Iterator[Setting]:
        if self.criterion in (formulas.m_value, formulas.q_value):
            notations = {"m": "M = d − r/(N−2) …", "q": "Q = (N−2)·M"}
            yield Setting("Notation", alternatives(self.options, "notation", notations))
        yield from super().settings()

    def conventions(self) -> list[str]:
        as_q = ["Q is (N−2) times each distance, less r of both rows."]
        return [
            *(as_q if self.criterion is formulas.q_value else super().conventions()),
            "The pair with the lowest value is joined. r is a row’s total, and N is the number of rows left.",
        ]

    def tie_remark(self, round_: Round) -> str:
        if len(round_.rows) == 4 and round_.tie_count == 1:
            return "With four rows, the other two always tie with them and give the same tree."
        return super().tie_remark(round_)

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        return CATALOG.wrong_answers(key.kind, At(self, self.trace.rounds[entry.number - 1], key))

    @property
    def _is_shortcut(self) -> bool:
        return self.criterion is formulas.half_sum_value

    def _totals(self, round_: Round, focus: Focus) -> Step:
        size = len(round_.rows)
        results = [key(node) for node in round_.rows for _, key in _sides(round_)]
        tables = Tables(self, focus, round_.rows, marks=dict.fromkeys(results, "new"), alone=True)
        r = round_.totals.r
        farthest = [
            node for node, total in zip(round_.rows, r, strict=True) if self.show.same(total, r.max())
        ]
        headlines = {1: "{} is farthest from the rest", 2: "{} are farthest from the rest"}
        headline = headlines.get(len(farthest), "Add up how far each row is from the rest")

        def with_totals() -> Spreadsheet:
            rows, columns, values = self.spreadsheet(round_.rows)()
            return Spreadsheet(rows, [*columns, "r", "r/(N-2)"], np.column_stack([values, *round_.totals]))

        return Step(
            headline=headline.format(self.names.phrase(farthest)),
            question="How far is each row from all the others?",
            rule=rules.adding_up(size).text,
            panels=[
                tables.matrix(f"Distances, N = {size}", square=True, sides=_sides(round_)),
                self.tree_before(round_),
                *tables.guides,
            ],
            spreadsheet=with_totals,
            results=results,
        )

    def _transform(self, round_: Round, focus: Focus) -> Step:
        tables = Tables(self, focus, round_.rows, digits=_DIGITS)
        rows = round_.rows[:2] if tables.is_paged else round_.rows
        pairs = combinations(rows, 2)
        return Step(
            headline="Allow for how far each row is from the rest",
            question=(
                f"What is the transformed value for {self.names.phrase(tables.source_rows)}?"
                if tables.source_rows  # the other rows' distances are not on show
                else "What are the transformed values?"
            ),
            rule=rules.transforming(self).text,
            panels=[
                *self._beside_transformed(round_, tables, tables.source_rows),
                self.tree_before(round_),
                *tables.guides,
            ],
            spreadsheet=partial(self._transformed_values, round_),
            results=[self.score_key(round_, *pair) for pair in pairs],
            notes=self._other_notations(round_, tables),
        )

    def _pick(self, round_: Round, focus: Focus) -> Step:
        scores = round_.scored_by(self.criterion)
        tables = replace(self.deciding_tables(round_, focus, scores), digits=_DIGITS)
        value = (tables.show or self.show).about(self.value(self.score_key(round_, *round_.joined)))
        pair = self.names.phrase(round_.joined)
        is_harmless = len(round_.rows) == 4 and round_.ties == (tuple(round_.others),)
        harmless = "With four rows a pair always ties with the other two, and this cannot change the tree."
        tie = self.tie(round_, value, harmless) if is_harmless else self.tie(round_, value)
        # Showing only the pair's own rows of distances would give the answer away.
        both = self._beside_transformed(round_, tables, ())
        return Step(
            headline=f"The shortcut picks {pair}" if self._is_shortcut else f"{pair} are neighbors",
            question="Which pair are neighbors?",
            rule=rules.PICKING.text,
            finding=f"Here that is {value}.",
            panels=[*(both[1:] if tables.is_wide else both), self.tree_picking(round_), *tie, *tables.guides],
            spreadsheet=partial(self._transformed_values, round_),
            picked=list(tables.marks),
            notes=self._other_pick(round_),
        )

    def _branches(self, round_: Round, focus: Focus) -> Step:
        size, joined = len(round_.rows), self.names.phrase(round_.joined)
        results = [BRANCH(node) for node in round_.joined]
        tables = self.joining_tables(round_, focus, results)
        sides = _sides(round_) if size > 2 else []
        lengths = [(self.names.heading(node), [BRANCH(node)]) for node in round_.joined]
        return Step(
            headline=f"Join {joined} at {'a new node' if round_.others else 'the last node'}",
            question=f"How long are the branches to {joined}?",
            rule=rules.joining(self, size).text,
            panels=[
                tables.matrix(
                    f"Distances, N = {size}",
                    square=True,
                    sides=sides,
                    only_rows=round_.joined if tables.is_wide else (),
                ),
                tables.table(f"To {self.names[round_.node]}", [Heading("Branch")], lengths),
                self.tree_joining(round_),
                *tables.guides,
            ],
            spreadsheet=self.spreadsheet(round_.rows),
            results=results,
            notes=self.negative_branches(round_.joined),
        )

    def _reduce(self, round_: Round, focus: Focus) -> Step:
        rule = rules.reducing(self, *self.names.of(round_.joined))
        return self.reduction(round_, focus, rule.text)

    def _beside_transformed(self, round_: Round, tables: Tables, only_rows: Sequence[int]) -> list[Table]:
        size, sides = len(round_.rows), _sides(round_)
        is_small = len(self.taxa) <= 6
        if not is_small:  # keep only the column that the formula uses
            totals, shares = sides
            sides = [shares if self.criterion is formulas.m_value else totals]
        return [
            tables.matrix(f"Distances, N = {size}", square=is_small, sides=sides, only_rows=only_rows),
            tables.matrix(f"Transformed matrix {self.letter}", key_of=partial(self.score_key, round_)),
        ]

    def _transformed_values(self, round_: Round) -> Spreadsheet:
        labels = [self.names.full(node) for node in round_.rows]
        return Spreadsheet(labels, labels, round_.scored_by(self.criterion, diagonal=np.nan))

    def _other_notations(self, round_: Round, tables: Tables) -> list[Note]:
        pair = tables.selected if len(tables.selected) == 2 else round_.rows[:2]
        i, j = (self.divergence(round_, node) for node in pair)
        distance = self.value(keys.entry(*pair))
        printed = {self.show(self.value(self.score_key(round_, *pair)))}
        ways = {
            formulas.m_value: ("M, with r/(N−2)", replace(self.options, method="nj", notation="m")),
            formulas.q_value: ("Q = (N−2)·M", replace(self.options, method="nj", notation="q")),
            formulas.half_sum_value: ("the half-sum shortcut", replace(self.options, method="nj-half-sum")),
        }
        note: list[str | Link] = []
        for criterion, (words, options) in ways.items():
            theirs = self.show(self.paper(criterion(distance, i, j, len(round_.rows))))
            if theirs not in printed:  # a number that looks the same tells no two notations apart
                printed.add(theirs)
                note += [f"{'Or' if note else 'Do your notes say'} {theirs}?", Link(f"Use {words}", options)]
        return [Offer(note)] if note else []

    def _other_pick(self, round_: Round) -> list[Note]:
        """Say so if neighbor-joining and the half-sum shortcut disagree on this matrix."""
        size = len(round_.rows)
        rival = formulas.m_value if self._is_shortcut else formulas.half_sum_value
        scores = round_.scored_by(rival, diagonal=np.inf)
        if self.show.same(scores.min(), scores[tuple(map(round_.rows.index, round_.joined))]):
            return []
        pair = self.names.phrase([round_.rows[row] for row in sorted(divmod(int(scores.argmin()), size))])
        if self._is_shortcut:
            text = f"Here the shortcut goes wrong: neighbor-joining would join {pair}."
            return [(text, self.switch_to("nj"))]
        text = f"Do your notes join {pair}? They may halve r where N−2 should divide it."
        return [(text, self.switch_to("nj-half-sum"))]


def _sides(round_: Round) -> list[SideColumn]:
    return [("r", partial(ROW_TOTAL, round_.number)), ("r/(N−2)", partial(SHARE, round_.number))]
