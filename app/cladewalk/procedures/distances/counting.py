"""From sequences or characters to distances that are plain counts of differences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from cladewalk.core.wording import number_of
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.from_characters import FromCharacters
from cladewalk.procedures.distances.from_sequences import WINDOW, FromSequences
from cladewalk.procedures.distances.sequence_pair import lined_up
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels.taxon_pair import Chooser, ModelSwitches
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.terms import Name, Quantity, Term

_MOST_BY_EYE = 2 * WINDOW  # sites


class CountingSites(FromSequences):
    def term(self, key: Key) -> Term:
        return self._changes(key)

    def most_asked(self, entry: StepEntry) -> int:
        return super().most_asked(entry) if len(self._worth_showing) <= _MOST_BY_EYE else 0

    def _proportions(self, focus: Focus) -> Step:
        tables, pair = self.tables(focus, alone=True), self.pair(focus)
        return Step(
            headline=self._differing(pair),
            question="At how many sites does each pair differ?",
            rule="The distance is the plain count of the sites that differ. Nothing is divided or corrected.",
            panels=[
                ModelSwitches(),
                replace(self._sites(tables, self._worth_showing[:_MOST_BY_EYE]), is_clue=True),
                tables.matrix("Differences", diagonal="0"),
                lined_up(self, self.alignment, pair, Chooser(self._window(focus))),
                *self.picture,
                *tables.pager(),
            ],
            spreadsheet=self.start.spreadsheet,
            results=self.results(tables, ENTRY),
        )

    @property
    def _worth_showing(self) -> Sequence[int]:
        """All sites of a short alignment, and of a longer one those that vary."""
        codes = self.alignment.codes
        if self.alignment.length <= WINDOW:
            return range(self.alignment.length)
        is_gap = self.alignment.gap_cells
        return list(np.flatnonzero(((codes != codes[0]) | (is_gap != is_gap[0])).any(axis=0)))


class CountingCharacters(FromCharacters):
    def term(self, key: Key) -> Term:
        matches, compared = self._counts(*key.at)
        return Quantity(Name("compared"), compared) - Quantity(Name("matches"), matches)

    def _comparing(self) -> Iterator[StepEntry]:
        yield StepEntry(kinds.COUNT_DIFFERENCES, self._differences)

    def _differences(self, focus: Focus) -> Step:
        tables, pair = self.tables(focus, alone=True), self.pair(focus)
        matches, compared = self._counts(*pair)
        return Step(
            headline=f"{self.names.phrase(pair)} differ in {compared - matches:,} of "
            + number_of(compared, "character"),
            question="In how many characters does each pair differ?",
            rule="The distance is the plain count of the characters that differ, among those known in both.",
            panels=self._comparison(focus, tables.matrix("Differences", diagonal="0")),
            spreadsheet=self.start.spreadsheet,
            results=self.results(tables, ENTRY),
        )
