"""From an alignment to Tamura–Nei distances: three shares for each pair, and weights that all pairs share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from cladewalk.core.distances.models import Composition, composition_of, proportion
from cladewalk.core.distances.sites import BASES
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.conversions import correction
from cladewalk.procedures.distances.from_sequences import FromSequences
from cladewalk.procedures.distances.kinds import POOLED, PURINE_TRANSITIONS, PYRIMIDINE_TRANSITIONS, WEIGHT
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import ENTRY, Key, NumberKind
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading, Row, Table
from cladewalk.steps.panels.taxon_pair import ModelSwitches
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity, Term, evaluate

# In the order of `Composition`.
_WEIGHTS = (Name("π", ("R",)), Name("π", ("Y",)), Name("k₁"), Name("k₂"), Name("k₃"))
_POOLED = [POOLED(base) for base in range(len(BASES))]
_DERIVED = [WEIGHT(place) for place in range(len(_WEIGHTS))]
_MOST_PAIRS = 28  # listed: those of 8 taxa


class TamuraNei(FromSequences):
    proportions_rule = (
        "P₁ is the share of the sites used that differ as A and G, P₂ as C and T, and Q by a transversion."
    )
    proportions_prompt = "What share of the sites differ as A and G (P₁), as C and T (P₂), and otherwise (Q)?"

    def outline(self) -> Iterator[StepEntry]:
        *counting, correcting = super().outline()
        yield from (*counting, StepEntry(kinds.WEIGH, self._weighed), correcting)

    def value(self, key: Key) -> float:
        return self._number(key).value if key.kind in (POOLED, WEIGHT) else super().value(key)

    def nodes_of(self, key: Key) -> Sequence[int]:
        return () if key.kind in (POOLED, WEIGHT) else key.at

    def working(self, key: Key) -> Working | None:
        if key not in self._terms:
            return super().working(key)
        subject = self._number(key)
        equation = Equation(subject, self._terms[key], self._show)
        return Working(key, subject.value, (equation,), kinds.WEIGH.name, "Use the table of bases.")

    def most_asked(self, entry: StepEntry) -> int:
        return len(self._terms) if entry.kind == kinds.WEIGH else super().most_asked(entry)

    def term(self, key: Key) -> Term:
        if key.kind != ENTRY:
            return super().term(key)
        shares = (self._share(Key(kind, key.at)) for kind in self.shares)
        term: Term = self.model.formula(*shares, Composition(*map(self._number, _DERIVED)))
        return term

    @cached_property
    def _terms(self) -> dict[Key, Term]:
        counts = self.alignment.base_counts.tolist()
        everything = Quantity(Name("all bases"), sum(counts))
        pooled = [
            proportion(Quantity(Name("n", (base,)), count), everything)
            for base, count in zip(BASES, counts, strict=True)
        ]
        frequencies = (
            Quantity(Name("π", (base,)), evaluate(term), (key,))
            for base, term, key in zip(BASES, pooled, _POOLED, strict=True)
        )

        def named(place: int, term: Term) -> Quantity:
            return Quantity(_WEIGHTS[place], evaluate(term), (_DERIVED[place],))

        return dict(zip((*_POOLED, *_DERIVED), (*pooled, *composition_of(frequencies, named)), strict=True))

    @cached_property
    def _show(self) -> NumberFormat:
        return replace(self.show, spare=0)

    def _number(self, key: Key) -> Quantity:
        name = _WEIGHTS[key.at[0]] if key.kind == WEIGHT else Name("π", (BASES[key.at[0]],))
        return Quantity(name, evaluate(self._terms[key]), (key,))

    def _changes(self, key: Key) -> Term:
        name = {PURINE_TRANSITIONS: "A ↔ G", PYRIMIDINE_TRANSITIONS: "C ↔ T"}.get(
            NumberKind(key.kind), "transversions"
        )
        return Quantity(Name(name), self._changed[NumberKind(key.kind)].item(key.at))

    def _pairs(self, tables: Tables) -> list[tuple[int, int]]:
        """The selected pair is among them, however many there are."""
        rows = tables.rows
        pairs = [(i, j) for i in rows for j in rows if i < j]
        return pairs if tables.focus.everything else sorted({*pairs[:_MOST_PAIRS], self.pair(tables.focus)})

    def _shares_table(
        self, tables: Tables, kind: NumberKind = kinds.PROPORTION, *, is_source: bool = False
    ) -> Table:
        pairs = (
            [self.pair(tables.focus)] if is_source and not tables.focus.everything else self._pairs(tables)
        )
        rows = ((Heading(self.pair_name(pair)), [kind(*pair) for kind in self.shares]) for pair in pairs)
        return tables.table("Shares of the sites", [Heading(self.symbol(kind)) for kind in self.shares], rows)

    def _counted_clue(self, tables: Tables) -> Table:
        counts = (*self._changed.values(), self.counts.compared)
        rows = (
            (Heading(self.pair_name(pair)), [Cell(str(each.item(pair))) for each in counts])
            for pair in self._pairs(tables)
        )
        return tables.table("Sites", [*map(Heading, ("A ↔ G", "C ↔ T", "Transversions", "Used"))], rows)

    def _weights(self, tables: Tables) -> Table:
        rows = ((Heading(str(name)), [key]) for name, key in zip(_WEIGHTS, _DERIVED, strict=True))
        return replace(tables, show=self._show).table("Weights", [Heading("Value")], rows)

    def _weighed(self, focus: Focus) -> Step:
        tables, counts = replace(self.tables(focus), show=self._show), self.alignment.base_counts.tolist()
        rows: list[tuple[Heading, list[Key | Cell]]] = [
            (Heading(base), [Cell(str(count), mark="words"), key])
            for base, count, key in zip(BASES, counts, _POOLED, strict=True)
        ]
        on_paper = ("These keep all their decimals, since every distance depends on them.",)
        return Step(
            headline="Weigh each kind of change by how common its bases are",
            question="What are the base frequencies, and the weights that follow from them?",
            rule="Pool the bases of all sequences into frequencies π. R stands for A or G, and Y for C or T.",
            panels=[
                ModelSwitches(),
                tables.table("Bases", [Heading("n"), Heading("π")], rows),
                self._weights(tables),
                *self.picture,
            ],
            results=list(self._terms),
            notes=[] if self.options.paper is None else [on_paper],
        )

    def _corrected(self, focus: Focus) -> Step:
        tables = self.tables(focus)
        shares, weights = self._shares_table(tables, is_source=True), self._weights(tables)
        step = correction(self, tables, shares, list(self.shares.values()), self.alignment.base_frequencies)
        if focus.everything:
            return step.with_tables([shares, weights, step.tables[-1]])
        # One row of all that goes in leaves room for the long equation.
        [(pair, cells)] = shares.rows
        columns = [*shares.columns, *(row.heading for row in weights.rows)]
        row = Row(pair, [*cells, *(row.cells[0] for row in weights.rows)])
        return step.with_tables(
            [
                Table("Shares and weights", columns, [row], shares.is_rounded or weights.is_rounded),
                step.tables[-1],
            ]
        )
