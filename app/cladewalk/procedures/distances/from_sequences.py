"""Opens on an alignment: as read, then raw proportions, then corrected by a model."""

from dataclasses import replace
from functools import cached_property, partial
from textwrap import wrap

import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.distances.models import MOLECULES, Molecule, proportion
from cladewalk.core.numbers import Floats
from cladewalk.core.wording import counted, number_of
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.distances.base_pairs import BasePairs
from cladewalk.procedures.distances.conversions import correction
from cladewalk.procedures.distances.procedure import Opening
from cladewalk.procedures.distances.sequence_pair import lined_up
from cladewalk.procedures.distances.starting_matrix import model_of, raw_proportions
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Cell, Focus, Heading, Link, Mark, Place, Step, Table
from cladewalk.steps.tables import Tables
from cladewalk.steps.taxon_pair import Window
from cladewalk.steps.terms import Name, Quantity, Term

WINDOW = 60  # sites shown at a time
_MOST_AS_CHARACTERS = 1_000_000  # letters; a table of characters takes far more memory than sequences


class SequencesOpening(Opening):
    def __init__(self, walk: Calculation, alignment: Alignment) -> None:
        super().__init__(walk)
        self.alignment = alignment
        self.model = model_of(alignment, walk.options)
        self.counts = alignment.counts(walk.options.gaps)
        self.shares = raw_proportions(alignment, walk.options, walk.paper)
        self.computed = dict.fromkeys(self.shares, "proportions")
        self.computed |= {"d": "proportions" if self.model.name == "p" else "distances"}

    def places(self) -> list[Place]:
        places = [
            Place("data", "Data", "The alignment as read", self._as_read),
            Place("proportions", "Data", "Count the differences", self._proportions),
        ]
        if self.model.takes == "table":
            places.append(Place("base-pairs", "Data", "Tabulate the bases", self._tabulated))
        if self.model.name != "p":
            places.append(Place("distances", "Data", "Correct the distances", self._corrected))
        return places

    def values(self, kind: str) -> Floats:
        return self.shares[kind]

    def computes(self, key: Key) -> bool:
        if self.model.takes == "table" and BasePairs.computes(key):
            return super().computes(Key("d", key.at[:2]))
        return super().computes(key)

    def working(self, key: Key) -> Working:
        return super().working(key) if key.kind in self.computed else self._base_pairs(key.at).working(key)

    def term(self, key: Key) -> Term:
        term: Term
        if self.computed[key.kind] == "proportions":
            term = proportion(self._changes(key), Quantity(Name("sites"), self.counts.compared.item(key.at)))
        elif self.model.takes == "table":
            term = self._base_pairs(key.at).distance()
        else:
            term = self.model.formula(*(self._share(Key(kind, key.at)) for kind in self.shares))
        return term

    def _share(self, key: Key) -> Quantity:
        """Named without its taxa, since the formula is long enough as it is."""
        return replace(self.quantity(key), name=Name(self.symbol(key.kind)))

    def _changes(self, key: Key) -> Term:
        def count(name: str) -> Quantity:
            return Quantity(Name(name), getattr(self.counts, name).item(key.at))

        if self.alignment.molecule == "protein":
            return count("differences")
        transitions, transversions = count("transitions"), count("transversions")
        return {"ts": transitions, "tv": transversions}.get(key.kind, transitions + transversions)

    def _base_pairs(self, at: tuple[int, ...]) -> BasePairs:
        return BasePairs(
            self.walk, (at[0], at[1]), self.alignment.table(at[0], at[1], self.walk.options.gaps)
        )

    def _window(self, focus: Focus) -> Window:
        return Window.at(focus.site, "site", WINDOW, self.alignment.length)

    def _as_read(self, focus: Focus) -> Step:
        alignment, tables, window = self.alignment, self.tables(focus), self._window(focus)
        molecule = MOLECULES[alignment.molecule]
        sequences, sites = counted(len(self.tips), f"{molecule} sequence"), counted(alignment.length, "site")
        rule = "Each column is a site, where two sequences have the same amino acid or differ."
        if alignment.molecule == "dna":
            rule = "A transition is A with G, or C with T. Any other difference at a site is a transversion."
        return Step(
            headline=f"{sequences[0].upper()}{sequences[1:]}, aligned over {sites}",
            rule=f"{rule} {self._gaps_rule}",
            tables=[],
            scene=self.scene(),
            sheet=self.sheet(lambda: self.counts.differences.astype(float)),
            notes=self.reading_notes(f"{molecule} sequences", *self._other_readings),
            paging=tables.paging and tables.paging._replace(columns=()),
            lineup=lined_up(self.walk, alignment, self.pair(focus), window.shown, tables.rows),
            window=window,
            pair=self.pair(focus),
        )

    @property
    def _gaps_rule(self) -> str:
        if self.alignment.complete_sites.all():
            return ""
        whose = "for every pair" if self.walk.options.gaps == "complete" else "for the pairs that it affects"
        return f"A site with a gap or an uncertain letter is dropped {whose}."

    @cached_property
    def _other_readings(self) -> list[Link]:
        other: Molecule = "protein" if self.alignment.molecule == "dna" else "dna"
        links = self.other_reading(f"Read as {MOLECULES[other]}", molecule=other)
        if self.alignment.codes.size <= _MOST_AS_CHARACTERS:
            links += self.other_reading("Read as characters", kind="characters")
        return links

    def _shares_table(self, tables: Tables, kind: str = "p", *, is_source: bool = False) -> Table:
        rows = tables.source_rows if is_source else ()
        if self.model.takes != "PQ":
            return tables.matrix(
                "Raw proportions, p",
                key_of=partial(keys.of_pair, kind),
                diagonal="0",
                only_rows=rows,
            )
        below = (keys.of_pair("tv", i, j) for i in tables.rows for j in range(i))
        marks: dict[Key, Mark] = dict.fromkeys(below, "aside")
        return replace(tables, marks=marks).matrix(
            "P above the diagonal, Q below",
            key_of=lambda i, j: keys.of_pair("ts" if i < j else "tv", i, j),
            square=True,
            only_rows=rows,
        )

    def _proportions(self, focus: Focus) -> Step:
        tables, pair, window = self.tables(focus), self.pair(focus), self._window(focus)
        kinds, shares = list(self.shares), list(self.shares.values())
        # Uncorrected, the rounds know these cells by the keys of the working matrix, and link back by those.
        if self.model.name == "p" and focus.selected and focus.selected.kind == "d":
            kinds = ["d"]
        rule = "The raw proportion p is the share of the sites used that differ."
        if self.model.takes == "PQ":
            rule = "P is the share of the sites used that differ by a transition, and Q by a transversion."
        elif self.model.name == "p":
            rule += " With no correction, it is the distance."
        differences, compared = self.counts.differences.item(pair), self.counts.compared.item(pair)
        return Step(
            headline=f"{self.walk.names.phrase(pair)} differ at {differences:,} of "
            + number_of(compared, "site"),
            question="At what share of its sites does each pair differ?",
            rule=rule,
            tables=[self._shares_table(replace(tables, alone=len(self.tips) <= 5), kinds[0])],
            scene=self.scene(),
            sheet=self.sheet(lambda: np.triu(shares[0]) + np.tril(shares[-1])),
            results=self.results(tables, *kinds),
            paging=tables.paging,
            lineup=lined_up(self.walk, self.alignment, pair, window.shown),
            window=window,
            clues=[self._clue(tables, window)],
        )

    def _clue(self, tables: Tables, window: Window) -> Table:
        """The sequences if they can be compared by eye, or else the counts."""
        if window.is_whole and not tables.paging:
            blocks = [wrap(sequence, 10, break_on_hyphens=False) for sequence in self.alignment.sequences]
            columns = [Heading(str(site + 1)) for site in window.shown[::10]]
            body = (
                (tables.heading(tip), [Cell(text, mark="letters") for text in blocks[tip]])
                for tip in self.tips
            )
            return tables.table("Sequences", columns, body)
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
        return self._base_pairs(self.pair(focus)).step(self.tables(focus), self.scene())

    def _corrected(self, focus: Focus) -> Step:
        tables, shares = self.tables(focus), list(self.shares.values())
        if self.model.takes != "table":
            before = self.excerpt(tables, *self.shares) or self._shares_table(tables, is_source=True)
            return correction(self, tables, before, self.model, shares)
        pair = self.pair(focus)
        return replace(
            correction(self, tables, self._base_pairs(pair).logarithms(tables), self.model, shares),
            rule="The distance is −trace(Π L), where Π holds the π and L is the matrix logarithm of Π⁻¹F.",
            results=[keys.entry(*pair)],  # no other can be worked out from this pair's table
        )
