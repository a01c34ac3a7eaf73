"""A round of neighbor-joining: row totals, transformed matrix, pick, branch lengths, reduce."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import Criterion, NeighborJoining
from cladewalk.core.clustering.trace import Round
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.rounds import Rounds, Tasks
from cladewalk.procedures.neighbor_joining.working import neighbor_joining_working
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Focus, Heading, Link, Note, Sheet, Step, Table
from cladewalk.steps.tables import Side, Tables

_DIGITS = len("−123.45")  # of a transformed value
_WHAT_IS_TAKEN_AWAY: dict[Criterion, str] = {
    formulas.m_value: "From each distance, take away r/(N−2) of both rows, "
    "so that long branches cannot hide a pair.",
    formulas.q_value: "Multiply each distance by N−2, then take away r of both rows, "
    "so that long branches cannot hide a pair.",
    formulas.half_sum_value: "From each distance, take away half the sum of the two rows’ r. "
    "With more than four rows, that takes away too much.",
}


class NeighborJoiningRounds(Rounds):
    def __init__(self, walk: Calculation, method: NeighborJoining) -> None:
        super().__init__(walk)
        self._criterion = method.criterion_in(walk.options.notation)

    def working(self, key: Key) -> Working:
        return neighbor_joining_working(self.walk, self._criterion, key)

    def tasks(self, round_: Round) -> Tasks:
        if round_ is self.walk.trace.rounds[-1]:
            return {"branches": self._branches}
        return {
            "totals": self._totals,
            "transform": self._transform,
            "pick": self._pick,
            "branches": self._branches,
            "reduce": self._reduce,
        }

    @property
    def _is_shortcut(self) -> bool:
        return self._criterion is formulas.half_sum_value

    def _totals(self, round_: Round, focus: Focus) -> Step:
        walk, size = self.walk, len(round_.rows)
        results = [key(node) for node in round_.rows for _, key in _sides(round_)]
        tables = Tables(walk, focus, round_.rows, marks=dict.fromkeys(results, "new"), alone=True)
        r = round_.totals.r
        farthest = [
            node for node, total in zip(round_.rows, r, strict=True) if walk.show.same(total, r.max())
        ]
        verb = "is" if len(farthest) == 1 else "are"

        def sheet() -> Sheet:
            rows, columns, values = tables.sheet()()
            return Sheet(rows, [*columns, "r", "r/(N-2)"], np.column_stack([values, *round_.totals]))

        return Step(
            headline=(
                f"{self.named(farthest)} {verb} farthest from the rest"
                if len(farthest) <= 2
                else "Add up how far each row is from the rest"
            ),
            question="How far is each row from all the others?",
            rule=f"r is the total of a row. It is divided by N − 2 = {size - 2}, "
            "the number of other rows beside any pair.",
            tables=[tables.matrix(f"Distances, N = {size}", square=True, sides=_sides(round_))],
            scene=walk.scene(round_.number - 1, round_.rows),
            sheet=sheet,
            results=results,
            legend=tables.legend,
            paging=tables.paging,
        )

    def _transform(self, round_: Round, focus: Focus) -> Step:
        walk = self.walk
        tables = Tables(walk, focus, round_.rows, digits=_DIGITS)
        rows = round_.rows[:2] if tables.paging else round_.rows
        pairs = combinations(rows, 2)
        return Step(
            headline="Allow for how far each row is from the rest",
            question=(
                f"What is the transformed value for {self.named(tables.source_rows)}?"
                if tables.source_rows  # the other rows' distances are not on show
                else "What are the transformed values?"
            ),
            rule=_WHAT_IS_TAKEN_AWAY[self._criterion],
            tables=self._beside_transformed(round_, tables, tables.source_rows),
            scene=walk.scene(round_.number - 1, round_.rows),
            sheet=partial(self._transformed_sheet, round_),
            results=[keys.transformed(round_.number, *pair) for pair in pairs],
            notes=self._other_notations(round_, tables),
            legend=tables.legend,
            paging=tables.paging,
        )

    def _pick(self, round_: Round, focus: Focus) -> Step:
        walk, key_of = self.walk, partial(keys.transformed, round_.number)
        scores = round_.scored_by(self._criterion)
        tables = replace(self.deciding_tables(round_, focus, scores, key_of), digits=_DIGITS)
        value = (tables.show or walk.show).about(walk.value(key_of(*round_.joined)))
        pair = self.named(round_.joined)
        is_harmless = len(round_.rows) == 4 and round_.ties == (tuple(round_.others),)
        consequence = (
            "With four rows a pair always ties with the other two, and this cannot change the tree."
            if is_harmless
            else "Any of them is right, and the choice may change the tree."
        )
        # Showing only the pair's own rows of distances would give the answer away.
        both = self._beside_transformed(round_, tables, ())
        return Step(
            headline=f"The shortcut picks {pair}" if self._is_shortcut else f"{pair} are neighbors",
            question="Which pair are neighbors?",
            rule="The pair with the smallest transformed value, the most negative, is joined.",
            finding=f"Here that is {value}.",
            tables=both[1:] if tables.is_wide else both,
            scene=walk.scene(round_.number - 1, round_.rows, self.roles(round_, joined=False)),
            sheet=partial(self._transformed_sheet, round_),
            picked=list(tables.marks),
            tie=self.tie(round_, value, consequence),
            notes=self._other_pick(round_),
            legend=tables.legend,
            paging=tables.paging,
        )

    def _branches(self, round_: Round, focus: Focus) -> Step:
        walk, size, joined = self.walk, len(round_.rows), self.named(round_.joined)
        results = [keys.branch(node) for node in round_.joined]
        tables = Tables(
            walk, focus, round_.rows, (*round_.joined, round_.node), dict.fromkeys(results, "new")
        )
        sides = _sides(round_) if size > 2 else []
        lengths = [(tables.heading(node), [keys.branch(node)]) for node in round_.joined]
        negative = [
            node for node, length in zip(round_.joined, round_.branch_lengths, strict=True) if length < 0
        ]
        rules = {
            2: "With no third taxon to say where the node belongs, it goes halfway.",
            3: "Three rows fit one node exactly. For each: add its two distances, subtract the third, halve.",
        }
        return Step(
            headline=f"Join {joined} at {'a new node' if round_.others else 'the last node'}",
            question=f"How long are the branches to {joined}?",
            rule=rules.get(
                size,
                "The two branches share the pair’s distance. The row farther from the rest gets more.",
            ),
            tables=[
                tables.matrix(
                    f"Distances, N = {size}",
                    square=True,
                    sides=sides,
                    only_rows=round_.joined if tables.is_wide else (),
                ),
                tables.table(f"To {walk.names[round_.node]}", [Heading("Branch")], lengths),
            ],
            scene=walk.scene(round_.number, [*round_.rows, round_.node], self.roles(round_)),
            sheet=tables.sheet(),
            results=results,
            notes=[negative_branches(self.named(negative))] if negative else [],
            legend=tables.legend,
            paging=tables.paging,
        )

    def _reduce(self, round_: Round, focus: Focus) -> Step:
        x, y = map(self.walk.names.in_sentence, round_.joined)
        rule = (
            f"The paths from any other row to {x} and to {y} both pass through the new node. "
            "Add them, take away the part beyond the node, and halve."
        )
        return self.reduction(round_, focus, rule)

    def _beside_transformed(self, round_: Round, tables: Tables, only_rows: Sequence[int]) -> list[Table]:
        size, sides = len(round_.rows), _sides(round_)
        is_small = len(self.walk.taxa) <= 6
        if not is_small:  # keep only the column that the formula uses
            totals, shares = sides
            sides = [shares if self._criterion is formulas.m_value else totals]
        return [
            tables.matrix(f"Distances, N = {size}", square=is_small, sides=sides, only_rows=only_rows),
            tables.matrix(
                f"Transformed matrix {self.walk.criterion}", key_of=partial(keys.transformed, round_.number)
            ),
        ]

    def _transformed_sheet(self, round_: Round) -> Sheet:
        labels = [self.walk.names.full(node) for node in round_.rows]
        return Sheet(labels, labels, round_.scored_by(self._criterion, diagonal=np.nan))

    def _other_notations(self, round_: Round, tables: Tables) -> list[Note]:
        walk = self.walk
        pair = tables.selected if len(tables.selected) == 2 else round_.rows[:2]
        i, j = (walk.divergence(round_, node) for node in pair)
        distance = walk.value(keys.entry(*pair))
        printed = {walk.show(walk.value(keys.transformed(round_.number, *pair)))}
        ways = {
            formulas.m_value: ("M, with r/(N−2)", replace(walk.options, method="nj", notation="m")),
            formulas.q_value: ("Q = (N−2)·M", replace(walk.options, method="nj", notation="q")),
            formulas.half_sum_value: ("the half-sum shortcut", replace(walk.options, method="nj-half-sum")),
        }
        note: list[str | Link] = []
        for criterion, (words, options) in ways.items():
            theirs = walk.show(walk.paper(criterion(distance, i, j, len(round_.rows))))
            if theirs not in printed:  # a number that looks the same tells no two notations apart
                printed.add(theirs)
                note += [f"{'Or' if note else 'Do your notes say'} {theirs}?", Link(f"Use {words}", options)]
        return [tuple(note)] if note else []

    def _other_pick(self, round_: Round) -> list[Note]:
        """Say so if neighbor-joining and the half-sum shortcut disagree on this matrix."""
        walk, size = self.walk, len(round_.rows)
        rival = formulas.m_value if self._is_shortcut else formulas.half_sum_value
        scores = round_.scored_by(rival, diagonal=np.inf)
        if walk.show.same(scores.min(), scores[tuple(map(round_.rows.index, round_.joined))]):
            return []
        pair = self.named([round_.rows[row] for row in sorted(divmod(int(scores.argmin()), size))])
        if self._is_shortcut:
            text = f"Here the shortcut goes wrong: neighbor-joining would join {pair}."
            return [(text, self.switch_to("nj"))]
        text = f"Do your notes join {pair}? They may halve r where N−2 should divide it."
        return [(text, self.switch_to("nj-half-sum"))]


def negative_branches(to: str) -> Note:
    return (
        f"A negative branch leads to {to}. No real lineage can have one, so this tree could not "
        "have given these distances. It is kept, since the path lengths depend on it.",
    )


def _sides(round_: Round) -> list[Side]:
    return [("r", partial(keys.row_total, round_.number)), ("r/(N−2)", partial(keys.share, round_.number))]
