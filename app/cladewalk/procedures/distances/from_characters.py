"""From a table of characters to the distances: in words, coded as numbers, then compared."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.short_names import leading_words
from cladewalk.core.distances.models import proportion
from cladewalk.core.numbers import Floats
from cladewalk.core.wording import counted, number_of
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.conversions import subtraction
from cladewalk.procedures.distances.starting_matrix import StartingMatrix
from cladewalk.procedures.distances.to_distances import Picture, ToDistances
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.names import Names
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Panel, Row, Table
from cladewalk.steps.panels.taxon_pair import (
    CharacterPair,
    Chooser,
    Comparison,
    TaxonStates,
    Window,
)
from cladewalk.steps.step import Focus, Spreadsheet, Step
from cladewalk.steps.terms import Name, Quantity, Term

WINDOW = 15  # characters shown at a time
_MOST_MEANINGS = 5
_LONGEST = 30  # letters shown of a character's name or of a state


class FromCharacters(ToDistances):
    counted_as = ("matches", "compared")  # the top and the bottom of a similarity
    shading = "shaded where unlike the first state"

    def __init__(self, characters: Characters, start: StartingMatrix, names: Names, picture: Picture) -> None:
        super().__init__(start, names, picture)
        self.characters = characters
        last_step = kinds.COUNT_MATCHES if start.similarity else kinds.SUBTRACT
        self.computed = {kinds.SIMILARITY: kinds.COUNT_MATCHES, ENTRY: last_step}
        if start.model.takes == "count":
            self.computed = {ENTRY: kinds.COUNT_DIFFERENCES}

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The characters as read"), self._as_read)
        yield StepEntry(kinds.CODE, self._coded)
        yield from self._comparing()

    def _comparing(self) -> Iterator[StepEntry]:
        yield StepEntry(kinds.COUNT_MATCHES, self._similarity_matrix)
        if not self.start.similarity:
            yield StepEntry(kinds.SUBTRACT, self._to_distances)

    def values(self, kind: str) -> Floats:
        return self._similarities

    def term(self, key: Key) -> Term:
        if self.computed[key.kind] == kinds.SUBTRACT:
            distance: Term = formulas.distance_from(self.quantity(kinds.SIMILARITY(*key.at)))
            return distance
        term: Term = proportion(*map(Quantity, map(Name, self.counted_as), self._counts(*key.at)))
        return self.start.similarity * term if self.start.similarity else term

    @cached_property
    def _similarities(self) -> Floats:
        start = self.start
        shown: Floats = (
            start.shown(start.distances) if start.similarity else start.paper(self.characters.similarities())
        )
        return shown

    def _counts(self, i: int, j: int) -> tuple[int, int]:
        return self.characters.matches.item(i, j), self.characters.compared.item(i, j)

    def _window(self, focus: Focus) -> Window:
        return Window.at(focus.site, "character", WINDOW, len(self.characters.names))

    def _state(self, tip: int, column: int) -> str:
        return _cut(self.characters.states[tip][column] or "?")

    def _code(self, tip: int, column: int) -> str:
        return str(code) if (code := self.characters.codes.item(tip, column)) >= 0 else "?"

    def _states(self, focus: Focus, caption: str, text: Callable[[int, int], str]) -> Table:
        """The first taxon's states are plain and all others shaded, so that the pattern shows."""
        tables, shown = self.tables(focus, alone=True), self._window(focus).shown
        codes, names = self.characters.codes, [self.characters.names[column] for column in shown]
        body = (
            (
                self.names.heading(tip),
                [Cell(text(tip, column), mark="aside" if codes[tip, column] > 0 else "") for column in shown],
            )
            for tip in tables.rows
        )
        headings = [Heading(_cut(name), "" if _cut(name) == name else name[:200]) for name in names]
        return replace(tables.table(caption, headings, body), wraps=True)

    def _as_read(self, focus: Focus) -> Step:
        characters = self.characters
        missing = int((characters.codes < 0).sum())
        return Step(
            headline=f"{counted(len(self.tips), 'taxon').capitalize()}, described by "
            + counted(len(characters.names), "character"),
            rule="Each column is a character, and each cell is its state. Alike taxa share many states.",
            finding=f"Missing: {counted(missing, 'state')}." if missing else "",
            panels=[
                self._states(focus, f"Characters ({self.shading})", self._state),
                *self.picture,
                Chooser(self._window(focus)),
                *self.tables(focus).pager(has_columns=False),
            ],
            spreadsheet=lambda: Spreadsheet(
                characters.taxa, characters.names, np.where(characters.codes < 0, np.nan, characters.codes)
            ),
            notes=self.reading_notes("characters", *self._other_readings),
        )

    @cached_property
    def _other_readings(self) -> list[Link]:
        return self.other_reading("Read as sequences", kind="alignment")

    def _coded(self, focus: Focus) -> Step:
        coded = self._with_meanings(self._states(focus, "Coded", self._code), self._window(focus).shown)
        return replace(
            self._as_read(focus).with_tables([coded]),
            headline="Write each state as a number",
            rule="In each column the first state is 0, the next new one 1, and so on. They are only labels.",
            finding="",
            notes=[("A character that is the same in every taxon stays in, as a match for every pair.",)],
        )

    def _with_meanings(self, table: Table, shown: range) -> Table:
        """Under each column, the states that its first few codes stand for."""
        codes = self.characters.codes[:, shown]

        def meaning(code: int, column: int) -> Cell:
            tips = np.flatnonzero(codes[:, column - shown.start] == code)
            return Cell(self._state(tips[0], column) if len(tips) else "", mark="meaning")

        meanings = (
            Row(Heading(f"{code} means"), [meaning(code, column) for column in shown])
            for code in range(min(codes.max() + 1, _MOST_MEANINGS))
        )
        return replace(table, rows=[*table.rows, *meanings])

    def _similarity_matrix(self, focus: Focus) -> Step:
        tables, pair = self.tables(focus, alone=True), self.pair(focus)
        # The rounds know these same cells by the keys of the working matrix, and link back by those.
        is_from_rounds = self.start.similarity and focus.selected and focus.selected.kind == ENTRY
        kind = ENTRY if is_from_rounds else kinds.SIMILARITY
        caption, top = ("Similarities, in percent", "100") if self.start.similarity else ("Similarities", "1")
        matches, compared = self._counts(*pair)
        return Step(
            headline=f"{self.names.phrase(pair)} match in {matches:,} of {number_of(compared, 'character')}",
            question="How similar is each pair?",
            rule="A pair’s similarity is the share of characters that match, among those known in both.",
            panels=self._comparison(focus, tables.matrix(caption, key_of=kind.pair, diagonal=top)),
            spreadsheet=self.spreadsheet(lambda: self._similarities),
            results=self.results(tables, kind),
        )

    def _comparison(self, focus: Focus, matrix: Table) -> list[Panel]:
        """A matrix of what was counted, with the selected pair beside it."""
        tables, window = self.tables(focus, alone=True), self._window(focus)
        clue = self._states(focus, "Coded", self._code)
        if tables.is_paged or not window.is_whole:
            caption = " / ".join(self.counted_as).capitalize()
            clue = tables.matrix(caption, key_of=lambda i, j: Cell("{}/{}".format(*self._counts(i, j))))
        pair = self._side_by_side(self.pair(focus), window.shown)
        return [replace(clue, is_clue=True), matrix, pair, *self.picture, Chooser(window), *tables.pager()]

    def _counts_as(self, first: int, second: int) -> Comparison:
        return "dropped" if min(first, second) < 0 else "match" if first == second else "differs"

    def _tally(self, matches: int, differences: int, dropped: int) -> dict[Comparison, str]:
        return {
            "match": f"{matches:,} the same",
            "differs": f"{differences:,} different",
            "dropped": f"{dropped:,} missing, not compared",
        }

    def _side_by_side(self, pair: tuple[int, int], shown: Sequence[int]) -> CharacterPair:
        names, codes = self.characters.names, self.characters.codes[list(pair)]
        first, second = (
            TaxonStates(self.names[tip], [self._state(tip, column) for column in shown]) for tip in pair
        )
        matches, compared = self._counts(*pair)
        tally = self._tally(matches, compared - matches, len(names) - compared)
        return CharacterPair(
            (first, second),
            [self._counts_as(a, b) for a, b in codes.T[shown]],
            list(tally.items())[: 3 if compared < len(names) else 2],
            [_cut(names[column]) for column in shown],
        )

    def _to_distances(self, focus: Focus) -> Step:
        tables = self.tables(focus)
        return subtraction(self, tables, self.before(tables, "Similarities", kinds.SIMILARITY, "1"))


def _cut(text: str) -> str:
    return leading_words(text, _LONGEST)
