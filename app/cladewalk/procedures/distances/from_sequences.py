"""From an alignment to the distances: as read, then raw proportions, then corrected by a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from textwrap import wrap

import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.distances.models import MOLECULES, Molecule, proportion
from cladewalk.core.numbers import Floats, Indices
from cladewalk.core.wording import counted, number_of, sentence_case
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.base_pairs import BasePairs
from cladewalk.procedures.distances.conversions import correction
from cladewalk.procedures.distances.sequence_pair import lined_up
from cladewalk.procedures.distances.starting_matrix import StartingMatrix
from cladewalk.procedures.distances.to_distances import Picture, ToDistances
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import ENTRY, Key, NumberKind
from cladewalk.steps.names import Names
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Mark, Table
from cladewalk.steps.panels.taxon_pair import (
    Chooser,
    ModelSwitches,
    Window,
)
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity, Term

WINDOW = 60  # sites shown at a time
_MOST_AS_CHARACTERS = 1_000_000  # letters; a table of characters takes far more memory than sequences


class FromSequences(ToDistances):
    # Under a model that takes several shares.
    proportions_rule = (
        "P is the share of the sites used that differ by a transition, and Q by a transversion."
    )
    proportions_prompt = "What share of the sites differ by a transition (P), and by a transversion (Q)?"

    def __init__(self, alignment: Alignment, start: StartingMatrix, names: Names, picture: Picture) -> None:
        super().__init__(start, names, picture)
        self.alignment = alignment
        self.model, self.counts = start.model, alignment.counts(self.options.gaps)
        self.shares = start.raw_proportions(alignment)
        last_step = kinds.CORRECT if self.model.corrects else kinds.COUNT_DIFFERENCES
        counted_shares = () if self.model.takes == "count" else self.shares
        self.computed = {**dict.fromkeys(counted_shares, kinds.COUNT_DIFFERENCES), ENTRY: last_step}

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The alignment as read"), self._as_read)
        yield StepEntry(kinds.COUNT_DIFFERENCES, self._proportions)
        if self.model.takes == "table":
            yield StepEntry(kinds.TABULATE, self._tabulated)
        if self.model.corrects:
            yield StepEntry(kinds.CORRECT, self._corrected)

    def values(self, kind: str) -> Floats:
        return self.shares[NumberKind(kind)]

    def working(self, key: Key) -> Working | None:
        if self.model.takes == "table" and BasePairs.computes(key):
            return self._base_pairs(key.at).working(key) if key.at[0] < key.at[1] < len(self.tips) else None
        return super().working(key)

    def most_asked(self, entry: StepEntry) -> int:
        # Nobody takes a matrix logarithm by hand.
        is_by_hand = self.model.takes != "table" or entry.kind == kinds.COUNT_DIFFERENCES
        return super().most_asked(entry) if is_by_hand else 0

    def prompt(self, entry: StepEntry, worked: Key | None) -> str:
        if len(self.shares) > 1 and entry.kind == kinds.COUNT_DIFFERENCES:
            return self.proportions_prompt
        return super().prompt(entry, worked)

    def term(self, key: Key) -> Term:
        term: Term
        if self.computed[key.kind] == kinds.COUNT_DIFFERENCES:
            term = proportion(self._changes(key), Quantity(Name("sites"), self.counts.compared.item(key.at)))
        elif self.model.takes == "table":
            term = self._base_pairs(key.at).distance()
        else:
            term = self.model.formula(*(self._share(Key(kind, key.at)) for kind in self.shares))
        return term

    @cached_property
    def _changed(self) -> dict[NumberKind, Indices]:
        return self.start.changes(self.alignment)

    def _share(self, key: Key) -> Quantity:
        """Named without its taxa, since the formula is long enough as it is."""
        return replace(self.quantity(key), name=Name(self.symbol(key.kind)))

    def _changes(self, key: Key) -> Term:
        def count(name: str) -> Quantity:
            return Quantity(Name(name), getattr(self.counts, name).item(key.at))

        if self.alignment.molecule == "protein" or self.options.gaps == "state":
            return count("differences")
        transitions, transversions = count("transitions"), count("transversions")
        counts: dict[str, Term] = {kinds.TRANSITIONS: transitions, kinds.TRANSVERSIONS: transversions}
        return counts.get(key.kind, transitions + transversions)

    def _base_pairs(self, at: tuple[int, ...]) -> BasePairs:
        return BasePairs(self, (at[0], at[1]), self.alignment.table(at[0], at[1], self.options.gaps))

    def _window(self, focus: Focus) -> Window:
        return Window.at(focus.site, "site", WINDOW, self.alignment.length)

    def _as_read(self, focus: Focus) -> Step:
        alignment, tables, window = self.alignment, self.tables(focus), self._window(focus)
        molecule, pair = MOLECULES[alignment.molecule], self.pair(focus)
        if focus.selected and focus.selected.at == pair[::-1]:  # as the two lists have it
            pair = pair[1], pair[0]
        sequences, sites = counted(len(self.tips), f"{molecule} sequence"), counted(alignment.length, "site")
        rule = "Each column is a site, where two sequences have the same amino acid or differ."
        if alignment.molecule == "dna":
            rule = "A transition is A with G, or C with T. Any other difference at a site is a transversion."
        return Step(
            headline=f"{sentence_case(sequences)}, aligned over {sites}",
            rule=f"{rule} {self._gaps_rule}",
            panels=[
                ModelSwitches(),
                lined_up(self, alignment, pair, Chooser(window, pair), tables.rows),
                *self.picture,
                *tables.pager(has_columns=False),
            ],
            spreadsheet=self.spreadsheet(lambda: self.counts.differences.astype(float)),
            notes=self.reading_notes(f"{molecule} sequences", *self._other_readings),
        )

    @property
    def _gaps_rule(self) -> str:
        if self.alignment.complete_sites.all():
            return ""
        if self.options.gaps == "state":
            return "A gap is a state of its own: it differs from any letter, and matches a gap."
        whose = "for every pair" if self.options.gaps == "complete" else "for the pairs that it affects"
        return f"A site with a gap or an uncertain letter is dropped {whose}."

    @cached_property
    def _other_readings(self) -> list[Link]:
        other: Molecule = "protein" if self.alignment.molecule == "dna" else "dna"
        links = self.other_reading(f"Read as {MOLECULES[other]}", molecule=other)
        if self.alignment.codes.size <= _MOST_AS_CHARACTERS:
            links += self.other_reading("Read as characters", kind="characters")
        return links

    def _shares_table(
        self, tables: Tables, kind: NumberKind = kinds.PROPORTION, *, is_source: bool = False
    ) -> Table:
        rows = tables.source_rows if is_source else ()
        if self.model.takes != "PQ":
            return tables.matrix(
                "Raw proportions, p",
                key_of=kind.pair,
                diagonal="0",
                only_rows=rows,
            )
        below = (kinds.TRANSVERSIONS.pair(i, j) for i in tables.rows for j in range(i))
        marks: dict[Key, Mark] = dict.fromkeys(below, "aside")
        return replace(tables, marks=marks).matrix(
            "P above the diagonal, Q below",
            key_of=lambda i, j: (kinds.TRANSITIONS if i < j else kinds.TRANSVERSIONS).pair(i, j),
            square=True,
            only_rows=rows,
        )

    def _proportions(self, focus: Focus) -> Step:
        tables, pair, window = self.tables(focus), self.pair(focus), self._window(focus)
        computed, shares = list(self.shares), list(self.shares.values())
        # Uncorrected, the rounds know these cells by the keys of the working matrix, and link back by those.
        if self.model.name == "p" and focus.selected and focus.selected.kind == ENTRY:
            computed = [ENTRY]
        rule = "The raw proportion p is the share of the sites used that differ."
        if len(shares) > 1:
            rule = self.proportions_rule
        elif self.model.name == "p":
            rule += " With no correction, it is the distance."
        return Step(
            headline=self._differing(pair),
            question="At what share of its sites does each pair differ?",
            rule=rule,
            panels=[
                ModelSwitches(),
                replace(self._clue(tables, window), is_clue=True),
                self._shares_table(replace(tables, alone=len(self.tips) <= 5), computed[0]),
                lined_up(self, self.alignment, pair, Chooser(window)),
                *self.picture,
                *tables.pager(),
            ],
            spreadsheet=self.spreadsheet(lambda: np.triu(shares[0]) + np.tril(shares[-1])),
            results=self.results(tables, *computed),
        )

    def _differing(self, pair: tuple[int, int]) -> str:
        differences, compared = self.counts.differences.item(pair), self.counts.compared.item(pair)
        return f"{self.names.phrase(pair)} differ at {differences:,} of {number_of(compared, 'site')}"

    def _clue(self, tables: Tables, window: Window) -> Table:
        """The sequences if they can be compared by eye, or else the counts."""
        is_short = window.is_whole and not tables.is_paged
        return self._sites(tables, window.shown) if is_short else self._counted_clue(tables)

    def _sites(self, tables: Tables, sites: Sequence[int]) -> Table:
        """All sites, or those that vary, in blocks of ten."""

        def blocks(tip: int) -> list[Cell]:
            letters = "".join(self.alignment.sequences[tip][site] for site in sites)
            return [Cell(text, mark="letters") for text in wrap(letters, 10, break_on_hyphens=False)]

        caption = "Sequences" if len(sites) == self.alignment.length else "The sites that vary"
        columns = [Heading(str(site + 1)) for site in sites[::10]] or [Heading("none")]
        rows = ((self.names.heading(tip), blocks(tip) or [Cell()]) for tip in tables.rows)
        return tables.table(caption, columns, rows)

    def _counted_clue(self, tables: Tables) -> Table:
        counts, is_split = self.counts, self.model.takes == "PQ"
        above, below = (counts.transitions, counts.transversions) if is_split else (counts.differences,) * 2

        def cell(i: int, j: int) -> Cell:
            changes = above if i < j else below
            return Cell(f"{changes[i, j]}/{counts.compared[i, j]}")

        caption = (
            "Transitions / sites above, transversions / sites below" if is_split else "Differences / sites"
        )
        return tables.matrix(caption, key_of=cell, square=is_split)

    def _tabulated(self, focus: Focus) -> Step:
        return self._base_pairs(self.pair(focus)).step(self.tables(focus))

    def _corrected(self, focus: Focus) -> Step:
        tables, shares = self.tables(focus), list(self.shares.values())
        if self.model.takes != "table":
            before = self.excerpt(tables, *self.shares) or self._shares_table(tables, is_source=True)
            return correction(self, tables, before, shares)
        pair = self.pair(focus)
        return replace(
            correction(self, tables, self._base_pairs(pair).logarithms(tables), shares),
            rule="The distance is −trace(Π L), where Π holds the π and L is the matrix logarithm of Π⁻¹F.",
            results=[keys.entry(*pair)],  # no other can be worked out from this pair's table
        )
