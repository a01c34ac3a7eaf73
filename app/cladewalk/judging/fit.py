"""The measured distances beside those along the tree, and one pair worked out."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import comb

import numpy as np

from cladewalk.core.clustering.trace import Pair
from cladewalk.core.numbers import NOISE
from cladewalk.core.trees.fit import branches_between, residual
from cladewalk.drawing.plot import Axis, Curve, Marker, Plot
from cladewalk.drawing.scene import Scene
from cladewalk.judging.report import Report
from cladewalk.procedures.distances.from_tree import path_length
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import Key, NumberKind
from cladewalk.steps.panels import Cell, Table, TreePanel
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, named_sum

_CAPTIONS = {"measured": "Measured", "path": "Along the tree", "residual": "Residual: tree − measured"}
_MOST_SQUARES = 28  # all the pairs of 8 taxa


@dataclass(frozen=True)
class FitReport(Report):
    focus: Focus

    @cached_property
    def pair(self) -> Pair:
        """The pair that is selected, or else the one that fits worst."""
        match self.focus.selected:
            case Key(kind, (a, b)) if kind in _CAPTIONS and a < b < len(self.walk.taxa):
                return a, b
        return self._worst

    @cached_property
    def step(self) -> Step:
        walk = self.walk
        focus = self.focus._replace(selected=Key("residual", self.pair))
        tables = Tables(walk, focus, range(len(walk.taxa)), show=self.show, value=self._value)
        measured, in_tree, residuals = (
            replace(tables, show=self.statistic if kind == "residual" else self.show).matrix(
                caption, key_of=NumberKind(kind).pair
            )
            for kind, caption in _CAPTIONS.items()
        )
        return Step(
            headline=self._headline,
            rule="Add up the branches between two tips, and a perfect tree gives back the measured distance.",
            finding=self.scale_note,
            panels=[measured, in_tree, self._shaded(residuals), TreePanel("", self._picture), *tables.guides],
        )

    @property
    def path_ends(self) -> list[str]:
        return [self.walk.names[tip] for tip in self.pair]

    @property
    def working(self) -> Working:
        measured, in_tree, difference = (self._quantity(kind, self.pair) for kind in _CAPTIONS)
        equations = (
            Equation(difference, residual(in_tree, measured), self.statistic),
            Equation(in_tree, path_length(self.walk.distance_tree, self.walk.names, *self.pair), self.show),
        )
        return Working(Key("residual", self.pair), difference.value, equations, "fit")

    @property
    def sum_of_squares(self) -> Equation | None:
        """The sum of squares written out, or None if every residual is 0."""
        rows, columns = np.nonzero(np.triu(self.fit.residuals))
        if not len(rows):
            return None
        squares = self.fit.residuals[rows, columns] ** 2
        order = np.argsort(-squares, kind="stable") if len(rows) > _MOST_SQUARES else np.arange(len(rows))
        shown, rest = np.split(order, [MOST_TERMS if len(rows) > _MOST_SQUARES else len(rows)])
        terms: list[Term] = [
            self._quantity("residual", (rows.item(at), columns.item(at))) ** 2 for at in shown
        ]
        if len(rest):
            terms.append(Quantity(Name("the rest"), float(squares[rest].sum())))
        subject = Quantity(Name("sum of squares"), self.fit.sum_of_squares)
        return Equation(subject, named_sum(Name("Σ residual²"), terms), self.statistic)

    @property
    def about_squares(self) -> str:
        if not self._misses:
            return "Every residual is 0, so the sum of their squares is 0. No tree can do better."
        text = "Square each pair’s residual, so that misses either way count, and add up. Smaller is better."
        if self._misses > _MOST_SQUARES:
            rest = self._misses - MOST_TERMS
            return f"{text} The largest are written out; the last number is the total of the other {rest:,}."
        return f"{text} Residuals of 0 are left out." if self._misses < self._pair_count else text

    @property
    def correlation(self) -> str:
        if (r := self.fit.cophenetic_correlation) is None:
            return (
                "There is none here: a correlation needs distances that vary, both measured and in the tree."
            )
        show = replace(self.statistic, decimals=4, spare=0)
        written = (show.telling_apart(r, 1) if r < 1 - NOISE else show).about(r)
        return f"The correlation between measured and tree distances is {written}. A perfect fit gives 1."

    @property
    def plot(self) -> Plot:
        pairs = np.triu_indices(len(self.walk.taxa), 1)
        measured, in_tree = self.fit.measured[pairs], self.fit.in_tree[pairs]
        reach = float(max(measured.max(), in_tree.max()))
        ends = np.array([0, reach or 1])
        names = self.walk.names.phrase(self.pair)
        # The axes start at 0, so a path that negative branches take below it has no place.
        is_shown, path = in_tree >= 0, self.fit.in_tree.item(self.pair)
        return Plot(
            "Tree distances against measured ones",
            Axis("measured distance", reach),
            Axis("distance along the tree", reach),
            measured[is_shown],
            in_tree[is_shown],
            "each pair of taxa" if is_shown.all() else "each pair whose path is not negative",
            [Curve("equal", "a perfect fit", ends, ends)],
            Marker(names, self.fit.measured.item(self.pair), path) if path >= 0 else None,
        )

    @property
    def _picture(self) -> Scene:
        """In a tree that has to be scrolled, the ends of the path are marked too."""
        tree, (a, b) = self.walk.distance_tree, self.pair
        scene = self.scene(tree, branches_between(tree, a, b))
        return scene if self.is_small else replace(scene, roles={a: "a", b: "b"})

    @property
    def _headline(self) -> str:
        if self._misses:
            miss = self.fit.residuals.item(*self._worst)
            pair, size = self.walk.names.phrase(self._worst), self.statistic.about(abs(miss))
            if miss > 0:
                return f"The tree fits {pair} worst: it puts them too far apart by {size}"
            return f"The tree fits {pair} worst: it puts them too close by {size}"
        if (count := self._pair_count) == 1:
            return "The tree gives back the distance exactly"
        if min(self.walk.distance_tree.lengths) < 0:
            return f"The tree gives back all {count:,} distances exactly, but needs a negative branch"
        return f"The tree gives back all {count:,} distances exactly"

    @property
    def _pair_count(self) -> int:
        return comb(len(self.walk.taxa), 2)

    @cached_property
    def _misses(self) -> int:
        return int(np.count_nonzero(self.fit.residuals)) // 2

    @cached_property
    def _worst(self) -> Pair:
        """Of pairs that fit equally badly, the first in row order."""
        sizes = abs(self.fit.residuals)
        is_worst = np.triu(sizes >= sizes.max() - NOISE * self.walk.distances.max(), 1)
        return divmod(int(is_worst.argmax()), len(sizes))

    def _value(self, key: Key) -> float:
        values = {"measured": self.fit.measured, "path": self.fit.in_tree, "residual": self.fit.residuals}
        return values[key.kind].item(*key.at)

    def _quantity(self, kind: str, pair: Pair) -> Quantity:
        key, symbol = Key(kind, pair), "d" if kind == "measured" else kind
        return Quantity(Name(symbol, self.walk.names.of(pair)), self._value(key), (key,))

    def _shaded(self, table: Table) -> Table:
        half = abs(self.fit.residuals.item(*self._worst)) / 2

        def shaded(cell: Cell) -> Cell:
            if cell.key is None or not (value := self._value(cell.key)):
                return cell
            if value > 0:
                return cell._replace(text=f"+{cell.text}", mark="far-over" if value > half else "over")
            return cell._replace(mark="far-under" if -value > half else "under")

        return table.with_cells(shaded)
