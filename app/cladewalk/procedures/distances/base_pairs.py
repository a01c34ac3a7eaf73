"""One pair's 4 × 4 table of bases, from which the general time-reversible distance comes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import sub

import numpy as np

from cladewalk.core.distances.sites import BASES
from cladewalk.core.formulas import total
from cladewalk.core.numbers import Floats, Indices
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.to_distances import ToDistances
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import Key
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.panels import Cell, Heading, Mark, Table
from cladewalk.steps.panels.taxon_pair import (
    Chooser,
    ModelSwitches,
)
from cladewalk.steps.step import Spreadsheet, Step
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Operation, Quantity, Term, named_sum

_SIZES: dict[str, int] = {kinds.BASE_SHARE: 16, kinds.FREQUENCY: 4, kinds.LOGARITHM: 4}
_SYMBOLS: dict[str, str] = {
    kinds.BASE_COUNT: "n",
    kinds.BASE_SHARE: "F",
    kinds.FREQUENCY: "π",
    kinds.LOGARITHM: "L",
}
_FOUR = range(4)


class BasePairs:
    def __init__(self, steps: ToDistances, pair: tuple[int, int], counts: Indices) -> None:
        self.steps, self.pair, self.counts = steps, pair, counts
        self.shares: Floats = (counts + counts.T) / (2 * counts.sum())
        self.frequencies: Floats = self.shares.sum(axis=1)
        self.present: list[int] = np.flatnonzero(self.frequencies).tolist()
        self.show = replace(NumberFormat.suiting(self.frequencies, steps.options.decimals), spare=0)

    @staticmethod
    def computes(key: Key) -> bool:
        return len(key.at) == 3 and key.at[2] < _SIZES.get(key.kind, 0)

    def distance(self) -> Term:
        """−trace(Π log(Π⁻¹F)), of which only the logarithm's diagonal is needed."""
        (first, log), *rest = (
            (self._quantity(kinds.FREQUENCY, base), self._quantity(kinds.LOGARITHM, base))
            for base in self.present
        )
        # Subtracted one by one rather than in a bracket, so that the line can break between them.
        term: Term = reduce(sub, (pi * log for pi, log in rest), -first * log)
        return replace(term, name=Name("−Σ π × L")) if isinstance(term, Operation) else term

    def working(self, key: Key) -> Working:
        index = key.at[2]
        term: Term
        if key.kind == kinds.BASE_SHARE:
            row, column = divmod(index, 4)
            both = self._quantity(kinds.BASE_COUNT, index) + self._quantity(
                kinds.BASE_COUNT, 4 * column + row
            )
            term = both / (2 * Quantity(Name("sites"), int(self.counts.sum())))
        elif key.kind == kinds.FREQUENCY:
            term = named_sum(
                Name("row total of F"), [self._quantity(kinds.BASE_SHARE, 4 * index + base) for base in _FOUR]
            )
        else:
            eigenvalues, weights = self._spectrum
            parts = zip(weights[index].tolist(), eigenvalues.tolist(), strict=True)
            logs = total([Quantity(Name("w"), w) * np.log(Quantity(Name("λ"), value)) for w, value in parts])
            term = replace(logs, name=Name("Σ weight × ln(eigenvalue of Π⁻¹F)"))
        subject = self._quantity(key.kind, index)
        step = kinds.CORRECT if key.kind == kinds.LOGARITHM else kinds.TABULATE
        return Working(key, subject.value, (Equation(subject, term, self.show),), step.name)

    def step(self, tables: Tables) -> Step:
        first, second = (self.steps.names[tip] for tip in self.pair)
        on_paper = ("These shares keep all their decimals, since a matrix logarithm is not taken on paper.",)
        counts = self._table(tables, f"Sites: {first} down, {second} across", BASES, self._counted)
        shares = self._table(
            tables,
            "Shares, F",
            [*BASES, "π"],
            lambda base: [*self._row(kinds.BASE_SHARE, base), self._key(kinds.FREQUENCY, base)],
        )
        cells = sorted(range(16), key=lambda cell: cell != 2)  # A with G makes the best first example
        return Step(
            headline=f"Count every pairing of bases in {self.steps.names.phrase(self.pair)}",
            question="What share of the sites does each pairing of bases take?",
            rule="Change is taken to be as likely one way as the other, so F averages each count with its "
            "mirror image, as a share of the sites. Its row totals π are the frequencies of the bases.",
            panels=[ModelSwitches(), counts, shares, Chooser(None, self.pair), *self.steps.picture],
            spreadsheet=lambda: Spreadsheet(BASES, BASES, self.shares),
            results=[
                *(self._key(kinds.BASE_SHARE, cell) for cell in cells),
                *(self._key(kinds.FREQUENCY, base) for base in _FOUR),
            ],
            notes=[] if self.steps.options.paper is None else [on_paper],
        )

    def logarithms(self, tables: Tables) -> Table:
        def row(base: int) -> list[Key | Cell]:
            return [
                self._key(kinds.FREQUENCY, base),
                self._key(kinds.LOGARITHM, base) if base in self.present else Cell("absent"),
            ]

        return self._table(tables, self.steps.pair_name(self.pair), ["π", "L"], row)

    @cached_property
    def _spectrum(self) -> tuple[Floats, Floats]:
        """The eigenvalues of Π⁻¹F, and for each base the weight of each in the diagonal of the logarithm."""
        roots = np.sqrt(self.frequencies[self.present])
        eigenvalues, vectors = np.linalg.eigh(
            self.shares[self.present][:, self.present] / np.outer(roots, roots)
        )
        weights = np.zeros((4, len(roots)))
        weights[self.present] = vectors**2
        return eigenvalues, weights

    def _key(self, kind: str, index: int) -> Key:
        return Key(kind, (*self.pair, index))

    def _row(self, kind: str, base: int) -> list[Key]:
        return [self._key(kind, 4 * base + other) for other in _FOUR]

    def _counted(self, base: int) -> list[Cell]:
        return [Cell(str(self.counts.flat[key.at[2]]), key) for key in self._row(kinds.BASE_COUNT, base)]

    def _value(self, key: Key) -> float:
        if key.kind == kinds.LOGARITHM:
            eigenvalues, weights = self._spectrum
            return float(weights[key.at[2]] @ np.log(eigenvalues))
        tables: dict[str, Floats | Indices] = {
            kinds.BASE_COUNT: self.counts,
            kinds.BASE_SHARE: self.shares,
            kinds.FREQUENCY: self.frequencies,
        }
        return float(tables[key.kind].flat[key.at[2]])

    def _quantity(self, kind: str, index: int) -> Quantity:
        key, bases = (
            self._key(kind, index),
            divmod(index, 4) if kind in (kinds.BASE_COUNT, kinds.BASE_SHARE) else (index,),
        )
        return Quantity(Name(_SYMBOLS[kind], tuple(BASES[base] for base in bases)), self._value(key), (key,))

    def _table(
        self, tables: Tables, caption: str, columns: Sequence[str], row: Callable[[int], Sequence[Key | Cell]]
    ) -> Table:
        marks: dict[Key, Mark] = {self._key(kinds.FREQUENCY, base): "aside" for base in _FOUR}
        tables = replace(tables, value=self._value, show=self.show, marks=marks)
        return tables.table(
            caption, [*map(Heading, columns)], ((Heading(BASES[base]), row(base)) for base in _FOUR)
        )
