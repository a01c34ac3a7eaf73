"""The numbers of a triple or a quartet, how each was worked out, and the table that sets them in a row."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TypeAlias

import numpy as np

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.distances.conditions import excess, pairings
from cladewalk.core.formulas import total
from cladewalk.core.numbers import Value
from cladewalk.core.trees.rooting import root_at_midpoint
from cladewalk.drawing.scene import Scene
from cladewalk.procedures.conditions.kinds import GAP, QUARTETS, SHORTCUT, SIDE, SUM, TRIPLES
from cladewalk.procedures.distances.on_distances import OnDistances
from cladewalk.steps import keys
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.outline import LAST
from cladewalk.steps.panels import Cell, Heading, Panel, Row, Table, TreePanel
from cladewalk.steps.step import Focus
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity

Group: TypeAlias = tuple[int, ...]  # three taxa or four, in row order

_WHOLE_MATRIX = 5  # taxa, up to which all distances stand with the quartets
_COLUMNS = {3: ("ij", "ik", "jk"), 4: ("ij + kl", "ik + jl", "il + jk")}


def gap_key(group: Group, *, is_triangle: bool = False) -> Key:
    return (SHORTCUT if is_triangle else GAP)(*group)


def compared(group: Group) -> list[Key]:
    """A triple's three distances, or a quartet's three sums."""
    if len(group) == 3:
        return [
            SIDE(*pair, third) for pair, third in zip(combinations(group, 2), reversed(group), strict=True)
        ]
    return [SUM(*first, *second) for first, second in pairings(group)]


@dataclass(frozen=True)
class ConditionTable(Table):
    """Its marks and its last column tell which rows fail."""

    def hiding(self, hidden: Collection[Key]) -> Table | None:
        if not hidden:
            return self
        rows = [Row(row.heading, [cell._replace(mark="") for cell in row.cells[:-1]]) for row in self.rows]
        return Table(self.caption, self.columns[:-1], rows, self.is_rounded).hiding(hidden)


class ConditionNumbers(OnDistances):
    def value(self, key: Key) -> float:
        if key.kind == ENTRY:
            return super().value(key)
        value: float = self._formula(key, lambda each, name: self.value(each))
        return value if abs(value) > self.show.zero else 0.0

    def is_given(self, key: Key) -> bool:
        return super().is_given(keys.entry(*key.at[:2]) if key.kind == SIDE else key)

    def ranked(self, group: Group) -> list[Key]:
        """The numbers that are compared, the largest first."""
        return sorted(compared(group), key=self.value, reverse=True)

    def working(self, key: Key) -> Working | None:
        group = tuple(sorted(set(key.at)))
        is_group = len(group) == len(key.at) in _COLUMNS and group[-1] < len(self.taxa)
        of_triple = [SHORTCUT(*group)] if len(group) == 3 else []
        if not is_group or key not in (GAP(*group), *of_triple, *compared(group)) or self.is_given(key):
            return None
        subject = self._quantity(key)
        # A gap that is not 0 must not seem to be, nor the numbers that it lies between seem equal.
        equation = Equation(subject, self._formula(key, self._quantity), replace(self.show, automatic=True))
        step = LAST if key.kind == SHORTCUT or not self.analysis else TRIPLES if len(group) == 3 else QUARTETS
        return Working(key, subject.value, (equation,), step.name)

    def panels_of(
        self, groups: Sequence[Group], chosen: Group, focus: Focus, *, is_triangle: bool = False
    ) -> list[Panel]:
        """A row for each group with its two largest numbers marked, after the matrix if sums come from it."""
        largest = (key for group in groups for key in self.ranked(group)[: 1 if is_triangle else 2])
        tables = Tables(self, focus, range(len(self.taxa)), chosen, dict.fromkeys(largest, "tied"))
        show = replace(self.show, automatic=True)
        for group in groups:
            if self.value(GAP(*group)):
                show = show.telling_apart(*map(self.value, self.ranked(group)[:2]))

        def row(group: Group) -> tuple[Heading, list[Key | Cell]]:
            gap = gap_key(group, is_triangle=is_triangle)
            verdict = Cell("✗ fails" if self.value(gap) > 0 else "✓")
            return Heading(self.row_name(group)), [*compared(group), gap, verdict]

        headings = (*_COLUMNS[len(chosen)], "Shortcut" if is_triangle else "Gap", "Holds")
        caption = "Taxa i, j, k" if len(chosen) == 3 else "Taxa i, j, k, l"
        table = replace(tables, show=show).table(caption, [*map(Heading, headings)], map(row, groups))
        rows = ConditionTable(caption, table.columns, table.rows, table.is_rounded)
        if len(chosen) == 3:
            return [rows, self.picture_of(chosen)]
        if len(self.taxa) > _WHOLE_MATRIX and not focus.everything:  # the rows need its room
            tables = replace(tables, nodes=chosen)
        return [tables.matrix("Distances"), rows, self.picture_of(chosen), *tables.guides]

    def row_name(self, group: Group) -> str:
        return ", ".join(self.names.of(group))

    def picture_of(self, group: Group) -> TreePanel:
        """The tree of these taxa alone. Three always fit one, but only under a clock are its tips level."""
        tree = build_trace(self.distances[np.ix_(group, group)], self.names.of(group), "nj").tree
        holds = not self.value(GAP(*group))
        if len(group) == 4:
            caption = "These four fit this tree" if holds else "The nearest tree misses these four"
        elif min(tree.lengths) < 0:
            caption = "These three need a negative branch"
        else:
            caption = "These three: the tips are level" if holds else "These three: the tips cannot be level"
            tree = root_at_midpoint(tree).tree
        scene = Scene(tree, "phylogram" if tree.rooted else "unrooted", number=self.show)
        return TreePanel(caption, scene, self.loose_taxa(), has_lengths=False, stands_for=group)

    def _formula(self, key: Key, number: Callable[[Key, str], Value]) -> Value:
        """`number` gives a value or a quantity, for a key and any word that it goes by here."""
        if key.kind == SIDE:
            return number(keys.entry(*key.at[:2]), "")
        if key.kind == SUM:
            return total([number(keys.entry(*pair), "") for pair in (key.at[:2], key.at[2:])])
        largest, second, least = map(number, self.ranked(key.at), ("largest", "second largest", "least"))
        return excess(largest, second + least if key.kind == SHORTCUT else second)

    def _quantity(self, key: Key, word: str = "") -> Quantity:
        names = self.names.of(key.at)
        if key.kind == SUM:
            names = "–".join(names[:2]), "–".join(names[2:])
        name = Name(ENTRY, names[:2]) if key.kind == SIDE else Name(key.kind, names)
        return Quantity(Name(word) if word else name, self.value(key), (key,))
