"""From a matrix to the distances: as read, then normalised and subtracted from 1, or corrected by a model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.numbers import Floats, plain_decimal
from cladewalk.core.wording import counted
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.conversions import correction, subtraction
from cladewalk.procedures.distances.starting_matrix import StartingMatrix
from cladewalk.procedures.distances.to_distances import Picture, ToDistances
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.names import Names
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, StepEntry
from cladewalk.steps.panels import Cell
from cladewalk.steps.step import Focus, Note, Step
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity, Term


class FromMatrix(ToDistances):
    def __init__(self, matrix: Matrix, start: StartingMatrix, names: Names, picture: Picture) -> None:
        super().__init__(start, names, picture)
        self.matrix = matrix
        self.is_similarity = matrix.kind == "similarity"
        self.top = plain_decimal(matrix.self_similarity) if self.is_similarity else ""
        self.normalises = self.is_similarity and not start.similarity and matrix.self_similarity != 1
        self.last_step = kinds.SUBTRACT if self.is_similarity else kinds.CORRECT
        self.computed = {kinds.SIMILARITY: kinds.NORMALISE} if self.normalises else {}
        if not start.is_as_given:
            self.computed |= {ENTRY: self.last_step}

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The matrix as read"), self._as_read)
        if self.normalises:
            yield StepEntry(kinds.NORMALISE, self._normalise)
        if not self.start.is_as_given:
            yield StepEntry(self.last_step, self._to_distances)

    def values(self, kind: str) -> Floats:
        return self.matrix.values if kind == kinds.GIVEN else self._similarities

    def term(self, key: Key) -> Term:
        if key.kind == kinds.SIMILARITY:
            top = Quantity(Name("s", ("self",)), self.matrix.self_similarity)
            term: Term = formulas.normalised(self.quantity(kinds.GIVEN.pair(*key.at)), top)
        else:
            formula = formulas.distance_from if self.is_similarity else self.start.model.formula
            term = formula(self.quantity((kinds.SIMILARITY if self.normalises else kinds.GIVEN)(*key.at)))
        return term

    def symbol(self, kind: str) -> str:
        if kind != kinds.GIVEN:
            return kind
        return "S" if self.is_similarity else "p"

    @cached_property
    def _similarities(self) -> Floats:
        shares: Floats = self.start.paper(self.matrix.similarities())
        return shares

    def _as_read(self, focus: Focus) -> Step:
        matrix = self.matrix
        show = NumberFormat.suiting(matrix.values, self.options.decimals)
        tables = Tables(self, focus, self.tips, show=replace(show, spare=3), alone=True)
        what = "similarities" if self.is_similarity else "distances"
        table = tables.matrix(what.capitalize(), key_of=self._as_typed, diagonal=self.top or "0")
        diagonal = matrix.self_similarity if self.is_similarity else 0
        return Step(
            headline=f"{counted(len(self.tips), 'taxon').capitalize()}, and the {what} between them",
            rule=(
                f"A larger number means more alike. A taxon’s similarity to itself is {self.top}."
                if self.is_similarity
                else "A larger number means more different. The tree will be built from these numbers alone."
            ),
            panels=[table, *self.picture, *tables.pager()],
            spreadsheet=self.spreadsheet(lambda: matrix.values + diagonal * np.eye(len(self.tips))),
            notes=self._reading_notes(what),
        )

    def _as_typed(self, i: int, j: int) -> Key | Cell:
        typed = self.matrix.fractions.get((min(i, j), max(i, j)))
        return Cell(typed, kinds.GIVEN.pair(i, j)) if typed else kinds.GIVEN.pair(i, j)

    def _reading_notes(self, what: str) -> list[Note]:
        options, matrix = replace(self.options, ties=(), model=None), self.matrix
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
        if matrix.models and self.start.is_as_given:
            changes.append(
                Link("Correct as raw DNA proportions", replace(options, model="jc69"), kinds.CORRECT.name)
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
            panels=[
                self.before(tables, "As read", kinds.GIVEN, self.top),
                tables.matrix("Normalised", key_of=kinds.SIMILARITY.pair, diagonal="1"),
                *self.picture,
                *tables.pager(),
            ],
            spreadsheet=self.spreadsheet(lambda: self._similarities),
            results=self.results(tables, kinds.SIMILARITY),
        )

    def _to_distances(self, focus: Focus) -> Step:
        tables = self.tables(focus)
        if self.is_similarity:
            caption, kind = ("Normalised", kinds.SIMILARITY) if self.normalises else ("As read", kinds.GIVEN)
            return subtraction(self, tables, self.before(tables, caption, kind, "1"))
        before = self.before(tables, "Raw proportions", kinds.GIVEN, "0")
        return correction(self, tables, before, [self.matrix.values])
