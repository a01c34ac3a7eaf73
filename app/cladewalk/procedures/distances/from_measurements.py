"""From a table of measurements to the distances, by way of standard scores if those are asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.short_names import leading_words
from cladewalk.core.distances.metrics import BRAY_CURTIS, EUCLIDEAN, MANHATTAN, METRICS, metric_named
from cladewalk.core.numbers import Floats, plain_decimal
from cladewalk.core.wording import counted
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.measurement_mistakes import CATALOG, AtMeasurements
from cladewalk.procedures.distances.standardising import Standardising
from cladewalk.procedures.distances.starting_matrix import StartingMatrix
from cladewalk.procedures.distances.to_distances import Picture, ToDistances
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import ENTRY, Key, NumberKind
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.names import Names
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Panel, Row, Table
from cladewalk.steps.panels.taxon_pair import Chooser, ModelSwitches, Window
from cladewalk.steps.procedure import Rule
from cladewalk.steps.settings import Setting, alternatives
from cladewalk.steps.step import Focus, Note, Offer, Spreadsheet, Step
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, named_sum

WINDOW = 8  # variables shown at a time
_MOST_SPELLED_OUT = 3  # variables whose subtractions are written in an equation
_LOPSIDED = 10  # times as much spread in one variable as in another
_RULES = {
    EUCLIDEAN: "Square the pair’s difference in each variable, add the squares, and take √ of the sum.",
    MANHATTAN: "Add the pair’s differences in all variables, without their signs.",
    BRAY_CURTIS: "Add the pair’s differences without their signs, and divide by the total of both rows.",
}


class FromMeasurements(ToDistances):
    def __init__(self, table: Measurements, start: StartingMatrix, names: Names, picture: Picture) -> None:
        super().__init__(start, names, picture)
        self.table, self.metric = table, metric_named(self.options.model)
        self.computed = {ENTRY: kinds.MEASURE}
        self.scores = Standardising(table, names, self.options) if self.options.standardise else None
        # The numbers that the distances are worked out from, and their kind.
        self.rows = self.scores.z if self.scores else table.values
        self.compared = kinds.SCORE if self.scores else kinds.MEASUREMENT

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The measurements as read"), self._as_read)
        if self.scores:
            yield StepEntry(kinds.SUMMARISE, self._summarised)
            yield StepEntry(kinds.STANDARDISE, self._standardised)
        yield StepEntry(kinds.MEASURE, self._distances)

    def values(self, kind: str) -> Floats:
        return self.scores.values[kind] if self.scores else self.table.values

    def working(self, key: Key) -> Working | None:
        return self.scores.working(key) if self.scores and key.kind != ENTRY else super().working(key)

    def is_given(self, key: Key) -> bool:
        return key.kind == kinds.MEASUREMENT

    def nodes_of(self, key: Key) -> Sequence[int]:
        """The last place in the key of a measurement, a score or a summary is its variable."""
        return key.at if key.kind == ENTRY else key.at[:-1]

    def term(self, key: Key) -> Term:
        count, metric = len(self.table.names), self.metric
        name = Name("Σ(u − v)²" if metric is EUCLIDEAN else "Σ|u − v|")
        summed: Term
        if count <= MOST_TERMS:
            summed = named_sum(name, [metric.part(self._difference(key.at, j)) for j in range(count)])
        else:
            first, second = self.rows[list(key.at)]
            cells = [self.compared(tip, j) for tip in key.at for j in range(min(count, 100))]
            summed = Quantity(name, float(metric.part(first - second).sum()), cells)
        totals = [
            Quantity(Name(f"Σ{letter}"), float(self.rows[tip].sum()))
            for letter, tip in zip("uv", key.at, strict=True)
        ]
        term: Term = metric.finish(summed, totals[0] + totals[1])
        return term

    def _difference(self, pair: Sequence[int], column: int) -> Term:
        u, v = (
            Quantity(Name(letter), self.rows.item(tip, column), [self.compared(tip, column)])
            for letter, tip in zip("uv", pair, strict=True)
        )
        if len(self.table.names) <= _MOST_SPELLED_OUT:
            return u - v
        return Quantity(u - v, u.value - v.value, [*u.cells, *v.cells])

    def settings(self) -> Iterator[Setting]:
        """Counts cannot be standardised, so each of the two settings gives way to the other."""
        options = replace(self.options, ties=(), model=self.metric.name)
        usable = {name: each.title for name, each in METRICS.items() if name in self.table.models}
        metrics = [
            each._replace(options=replace(each.options, standardise=False))
            if each.options.model == BRAY_CURTIS.name
            else each
            for each in alternatives(options, "model", usable)
        ]
        yield Setting("Distance", metrics, f"{self.metric.title}: {self.metric.arithmetic}.")
        if self.metric is not BRAY_CURTIS:
            scales = alternatives(options, "standardise", {False: "As measured", True: "Standardised"})
            yield Setting("Variables", scales, "Standardising gives each variable the same weight.")

    def conventions(self) -> list[str]:
        if self.scores:
            return [f"Distances are {self.metric.title}, on variables standardised with n − 1."]
        return [f"Distances are {self.metric.title}."]

    def rules(self) -> Iterator[Rule]:
        for entry in self.outline():
            step = entry.build(Focus(everything=True))
            firsts = {key.kind: key for key in reversed(step.results)}
            workings = (self.working(key) for key in reversed(firsts.values()))
            if firsts:
                yield Rule(entry.kind, step.rule, [each.equations[0] for each in workings if each])

    def most_asked(self, entry: StepEntry) -> int:
        if entry.kind == kinds.MEASURE and len(self.table.names) > WINDOW:
            return 0  # the variables are not all on show
        return (
            0 if len(self.tips) > MOST_TERMS and entry.kind == kinds.SUMMARISE else super().most_asked(entry)
        )

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        return CATALOG.wrong_answers(
            key.kind, AtMeasurements(self.table, self.rows, self.metric, key, self.value)
        )

    # The steps

    def pair(self, focus: Focus) -> tuple[int, int]:
        return super().pair(focus) if focus.selected and focus.selected.kind == ENTRY else (0, 1)

    def _window(self, focus: Focus) -> Window:
        return Window.at(focus.site, "variable", WINDOW, len(self.table.names))

    def _by_variable(
        self, focus: Focus, kind: NumberKind, *summaries: NumberKind, alone: bool = False
    ) -> Table:
        """A row for each taxon, and below them one for each kind of summary."""
        tables, shown = self.tables(focus, alone=alone), self._window(focus).shown
        names = [self.table.names[j] for j in shown]
        columns = [Heading(leading_words(name, 30), name[:200] if len(name) > 30 else "") for name in names]
        rows = [
            Row(self.names.heading(tip), [self._cell(kind(tip, j)) for j in shown]) for tip in tables.rows
        ]
        rows += [
            Row(
                Heading(Standardising.SYMBOLS[each]),
                [self._cell(each(j))._replace(mark="aside") for j in shown],
            )
            for each in summaries
        ]
        computed = (cell.key for row in rows for cell in row.cells if cell.computed and cell.key)
        is_rounded = bool(self.scores and not all(map(self.scores.is_exact, computed)))
        return Table(
            "Measurements" if kind == kinds.MEASUREMENT else "Standard scores, z",
            columns,
            rows,
            is_rounded,
            wraps=True,
        )

    def _cell(self, key: Key) -> Cell:
        if self.scores and not self.is_given(key):
            return Cell(self.scores.format_of(key)(self.value(key)), key, computed=True)
        return Cell(plain_decimal(self.value(key)).replace("-", "−"), key)

    def _panels(self, focus: Focus, *tables: Table) -> list[Panel]:
        pager = self.tables(focus).pager(has_columns=False)
        return [ModelSwitches(), *tables, *self.picture, Chooser(self._window(focus)), *pager]

    def _as_read(self, focus: Focus) -> Step:
        table = self.table
        taxa, variables = counted(len(self.tips), "taxon"), counted(len(table.names), "variable")
        return Step(
            headline=f"{taxa.capitalize()}, measured in {variables}",
            rule="Each column is a variable. Alike taxa have values that lie close together.",
            panels=self._panels(focus, self._by_variable(focus, kinds.MEASUREMENT, alone=True)),
            spreadsheet=lambda: Spreadsheet(table.taxa, table.names, table.values),
            notes=[*self.reading_notes("measurements"), *self._lopsidedness()],
        )

    def _lopsidedness(self) -> list[Note]:
        spreads = self.table.values.std(axis=0)
        if self.scores or self.metric is BRAY_CURTIS or not spreads.max() > _LOPSIDED * spreads.min() > 0:
            return []
        widest, narrowest = (
            leading_words(self.table.names[j], 30) for j in (spreads.argmax(), spreads.argmin())
        )
        link = Link("Standardise the variables", replace(self.options, standardise=True, ties=()))
        return [Offer((f"“{widest}” varies far more than “{narrowest}”, and will outweigh it.", link))]

    def _summarised(self, focus: Focus) -> Step:
        summaries = kinds.MEAN, kinds.DEVIATION
        return Step(
            headline="Find each variable’s mean and spread",
            question="What are each variable’s mean and standard deviation?",
            rule="The mean is that of the n values v in a column. "
            "Their standard deviation s divides by n − 1, as for a sample.",
            panels=self._panels(focus, self._by_variable(focus, kinds.MEASUREMENT, *summaries, alone=True)),
            results=[kind(j) for j in self._window(focus).shown for kind in summaries],
        )

    def _standardised(self, focus: Focus) -> Step:
        before = self._by_variable(focus, kinds.MEASUREMENT, kinds.MEAN, kinds.DEVIATION)
        rows, shown = self.tables(focus).rows, self._window(focus).shown
        return Step(
            headline="Put all variables on one scale",
            question="What are the standard scores?",
            rule="A score z says how many standard deviations a value v lies from its variable’s mean. "
            "A variable that does not vary scores 0.",
            panels=self._panels(focus, before, self._by_variable(focus, kinds.SCORE)),
            spreadsheet=lambda: Spreadsheet(self.taxa, self.table.names, self.rows),
            results=[kinds.SCORE(tip, j) for tip in rows for j in shown],
        )

    def _distances(self, focus: Focus) -> Step:
        tables, pair = self.tables(focus), self.pair(focus)
        return Step(
            headline=f"{self.names.phrase(pair)} are {self.show.about(self.value(keys.entry(*pair)))} apart",
            question=f"What are the {self.metric.title} distances?",
            rule=f"{_RULES[self.metric]} Here u and v are the values of the two taxa.",
            panels=[
                ModelSwitches(),
                self._by_variable(focus, self.compared),
                tables.matrix(f"{self.metric.title} distances", diagonal="0"),
                *self.picture,
                Chooser(self._window(focus)),
                *tables.pager(),
            ],
            spreadsheet=self.start.spreadsheet,
            results=self.results(tables, ENTRY),
        )
