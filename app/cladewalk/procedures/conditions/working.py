"""The numbers of a triple or a quartet, how each was worked out, and the table that sets them in a row."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TypeAlias

from cladewalk.core.distances.conditions import excess, pairings
from cladewalk.core.formulas import total
from cladewalk.procedures.conditions.kinds import GAP, QUARTETS, SHORTCUT, SUM, TRIPLES
from cladewalk.procedures.distances.on_distances import OnDistances
from cladewalk.steps import keys
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.outline import LAST
from cladewalk.steps.panels import Cell, Heading, Panel, Row, Table
from cladewalk.steps.step import Focus
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity, Term, evaluate

Group: TypeAlias = tuple[int, ...]  # three taxa or four, in row order

_COLUMNS = {3: ("ij", "ik", "jk"), 4: ("ij + kl", "ik + jl", "il + jk")}


def gap_key(group: Group, *, is_triangle: bool = False) -> Key:
    return (SHORTCUT if is_triangle else GAP)(*group)


def compared(group: Group) -> list[Key]:
    """A triple's three distances, or a quartet's three sums."""
    if len(group) == 3:
        return [keys.entry(*pair) for pair in combinations(group, 2)]
    return [SUM(*first, *second) for first, second in pairings(group)]


@dataclass(frozen=True)
class ConditionTable(Table):
    """Its marks and its last column tell which rows fail."""

    def hiding(self, hidden: Collection[Key]) -> Table:
        if not hidden:
            return self
        rows = [Row(row.heading, [cell._replace(mark="") for cell in row.cells[:-1]]) for row in self.rows]
        return Table(self.caption, self.columns[:-1], rows, self.is_rounded).hiding(hidden)


class ConditionNumbers(OnDistances):
    def value(self, key: Key) -> float:
        if key.kind == ENTRY:
            return super().value(key)
        value = evaluate(self._term(key))
        return value if abs(value) > self.show.zero else 0.0

    def ranked(self, group: Group) -> list[Key]:
        """The numbers that are compared, the largest first."""
        return sorted(compared(group), key=self.value, reverse=True)

    def working(self, key: Key) -> Working | None:
        group = tuple(sorted(set(key.at)))
        is_group = len(group) == len(key.at) in _COLUMNS and group[-1] < len(self.taxa)
        if not is_group or key not in (
            GAP(*group),
            *([SHORTCUT(*group)] if len(group) == 3 else compared(group)),
        ):
            return None
        subject = self._quantity(key)
        # A gap that is not 0 must not seem to be, nor the numbers that it lies between seem equal.
        equation = Equation(subject, self._term(key), replace(self.show, automatic=True))
        step = LAST if key.kind == SHORTCUT or not self.analysis else TRIPLES if len(group) == 3 else QUARTETS
        return Working(key, subject.value, (equation,), step.name)

    def tables_of(
        self, groups: Sequence[Group], chosen: Group, focus: Focus, *, is_triangle: bool = False
    ) -> list[Panel]:
        """The matrix, and a row for each group with its two largest numbers marked."""
        tables, show = Tables(self, focus, range(len(self.taxa)), chosen), replace(self.show, automatic=True)
        for group in groups:
            if self.value(GAP(*group)):
                show = show.telling_apart(*map(self.value, self.ranked(group)[:2]))

        def row(group: Group) -> tuple[Heading, list[Key | Cell]]:
            gap = gap_key(group, is_triangle=is_triangle)
            verdict = Cell("✗ fails" if self.value(gap) > 0 else "✓")
            name = ", ".join(self.names.of(group))
            return Heading(name), [*compared(group), gap, verdict]

        headings = (*_COLUMNS[len(chosen)], "Shortcut" if is_triangle else "Gap", "Holds")
        caption = "Taxa i, j, k" if len(chosen) == 3 else "Taxa i, j, k, l"
        table = replace(tables, show=show).table(caption, [*map(Heading, headings)], map(row, groups))
        # One distance stands in many rows, and is among the two largest only in some of them.
        rows = [
            Row(heading, [cell._replace(mark="tied") if cell.key in largest else cell for cell in cells])
            for (heading, cells), group in zip(table.rows, groups, strict=True)
            for largest in [self.ranked(group)[: 1 if is_triangle else 2]]
        ]
        matrix = tables.matrix("Distances", only_rows=chosen if tables.is_wide else ())
        return [matrix, ConditionTable(caption, table.columns, rows, table.is_rounded), *tables.guides]

    def _term(self, key: Key) -> Term:
        if key.kind == SUM:
            term: Term = total([self._quantity(keys.entry(*pair)) for pair in (key.at[:2], key.at[2:])])
        else:
            largest, second, least = map(self._quantity, self.ranked(key.at))
            term = excess(largest, second + least if key.kind == SHORTCUT else second)
        return term

    def _quantity(self, key: Key) -> Quantity:
        names = self.names.of(key.at)
        if key.kind == SUM:
            names = "–".join(names[:2]), "–".join(names[2:])
        return Quantity(Name(key.kind, names), self.value(key), (key,))
