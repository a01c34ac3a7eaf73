"""Opens on a matrix: as read, then normalised and subtracted from 1, or corrected by a model."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.models import model_named
from cladewalk.core.numbers import Floats, plain_decimal
from cladewalk.core.wording import counted
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.distances.conversions import correction, subtraction
from cladewalk.procedures.distances.procedure import Opening
from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.step import Cell, Focus, Link, Note, Place, Step
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity, Term

_given, _normalised = partial(keys.of_pair, "given"), partial(keys.of_pair, "s")


class MatrixOpening(Opening):
    def __init__(self, walk: Calculation, matrix: Matrix) -> None:
        super().__init__(walk)
        self.matrix = matrix
        self.is_similarity = matrix.kind == "similarity"
        self.top = plain_decimal(matrix.self_similarity) if self.is_similarity else ""
        self.normalises = self.is_similarity and not walk.similarity and matrix.self_similarity != 1
        self.model = model_named(walk.options.model or "p")
        self.computed = {"s": "normalise"} if self.normalises else {}
        if not walk.starts_as_given:
            self.computed |= {"d": "distances"}

    def places(self) -> list[Place]:
        places = [Place("data", "Data", "The matrix as read", self._as_read)]
        if self.normalises:
            places.append(Place("normalise", "Data", "Normalise", self._normalise))
        if not self.walk.starts_as_given:
            task = "Subtract from 1" if self.is_similarity else "Correct the distances"
            places.append(Place("distances", "Data", task, self._to_distances))
        return places

    def values(self, kind: str) -> Floats:
        return self.matrix.values if kind == "given" else self._similarities

    def term(self, key: Key) -> Term:
        if key.kind == "s":
            top = Quantity(Name("s", ("self",)), self.matrix.self_similarity)
            term: Term = formulas.normalised(self.quantity(_given(*key.at)), top)
        else:
            formula = formulas.distance_from if self.is_similarity else self.model.formula
            term = formula(self.quantity((_normalised if self.normalises else _given)(*key.at)))
        return term

    def symbol(self, kind: str) -> str:
        if kind != "given":
            return kind
        return "S" if self.is_similarity else "p"

    @cached_property
    def _similarities(self) -> Floats:
        shares: Floats = self.walk.paper(self.matrix.similarities())
        return shares

    def _as_read(self, focus: Focus) -> Step:
        walk, matrix = self.walk, self.matrix
        show = NumberFormat.suiting(matrix.values, walk.options.decimals)
        tables = Tables(walk, focus, self.tips, show=replace(show, spare=3), value=self.value, alone=True)
        what = "similarities" if self.is_similarity else "distances"
        table = tables.matrix(what.capitalize(), key_of=self._as_typed, diagonal=self.top or "0")
        diagonal = matrix.self_similarity if self.is_similarity else 0
        return Step(
            headline=f"{counted(len(self.tips), 'taxon', 'taxa').capitalize()}, and the {what} between them",
            rule=(
                f"A larger number means more alike. A taxon’s similarity to itself is {self.top}."
                if self.is_similarity
                else "A larger number means more different. The tree will be built from these numbers alone."
            ),
            tables=[table],
            scene=self.scene(),
            sheet=self.sheet(lambda: matrix.values + diagonal * np.eye(len(self.tips))),
            notes=self._reading_notes(what),
            paging=tables.paging,
        )

    def _as_typed(self, i: int, j: int) -> Key | Cell:
        typed = self.matrix.fractions.get((min(i, j), max(i, j)))
        return Cell(typed, _given(i, j)) if typed else _given(i, j)

    def _reading_notes(self, what: str) -> list[Note]:
        options, matrix = replace(self.walk.options, ties=(), model=None), self.matrix
        changes = []
        if self.is_similarity:
            changes.append(
                Link("Read as distances", replace(options, kind="distance", scale=None, view="distance"))
            )
        elif matrix.values.max() <= (matrix.scale or 100):
            changes.append(Link("Read as similarities", replace(options, kind="similarity")))
        if self.is_similarity and matrix.values.max() <= 10 and (matrix.scale is None or options.scale):
            tops = [top for top in (1, 10, 100) if matrix.values.max() <= top != matrix.self_similarity]
            changes += [Link(f"Out of {top}", replace(options, scale=top)) for top in tops]
        if matrix.models and self.walk.starts_as_given:
            changes.append(
                Link("Correct as raw DNA proportions", replace(options, model="jc69"), "distances")
            )
        notes = self.reading_notes(what, *changes)
        if matrix.reading.assumed:
            notes.append(
                ("The table has no diagonal or title to say what its numbers are, so distances are assumed.",)
            )
        if matrix.scale and not self.is_similarity:
            notes.append((f"The {plain_decimal(matrix.scale)} on the diagonal is ignored.",))
        return notes

    def _normalise(self, focus: Focus) -> Step:
        tables = self.tables(focus)
        return Step(
            headline=f"Divide every similarity by {self.top}",
            question="How do we put the similarities on a scale from 0 to 1?",
            rule="Dividing by a taxon’s similarity to itself puts every value on a scale from 0 to 1.",
            tables=[
                self.before(tables, "As read", "given", self.top),
                tables.matrix("Normalised", key_of=_normalised, diagonal="1"),
            ],
            scene=self.scene(),
            sheet=self.sheet(lambda: self._similarities),
            results=self.results(tables, "s"),
            paging=tables.paging,
        )

    def _to_distances(self, focus: Focus) -> Step:
        tables = self.tables(focus)
        if self.is_similarity:
            caption, kind = ("Normalised", "s") if self.normalises else ("As read", "given")
            return subtraction(self, tables, self.before(tables, caption, kind, "1"))
        before = self.before(tables, "Raw proportions", "given", "0")
        return correction(self, tables, before, self.model, [self.matrix.values])
