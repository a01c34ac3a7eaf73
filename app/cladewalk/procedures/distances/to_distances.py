"""What the ways from all kinds of data to the distances have in common."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.distances.models import MODELS
from cladewalk.core.errors import InputError
from cladewalk.core.numbers import Floats
from cladewalk.procedures.distances import kinds
from cladewalk.procedures.distances.mistakes import CATALOG, AtPair
from cladewalk.procedures.distances.starting_matrix import StartingMatrix, as_read
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import ENTRY, Key, NumberKind
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.names import Names
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, StepEntry, StepKind
from cladewalk.steps.panels import Heading, Panel, Table
from cladewalk.steps.panels.taxon_pair import SequencePair
from cladewalk.steps.procedure import Procedure, Rule
from cladewalk.steps.settings import Setting, alternatives
from cladewalk.steps.step import Focus, Note, Spreadsheet
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity, Term

Picture: TypeAlias = Callable[[], Sequence[Panel]]  # makes what stands beside the steps, if one is shown

_SYMBOLS: dict[str, str] = {
    kinds.TRANSITIONS: "P",
    kinds.TRANSVERSIONS: "Q",
    kinds.PURINE_TRANSITIONS: "P₁",
    kinds.PYRIMIDINE_TRANSITIONS: "P₂",
}
_SHORT_TITLES = {"differences": "Count", "k2p": "Kimura", "gtr": "GTR"}
_MOST_BESIDE = 6  # taxa


class ToDistances(Procedure):
    """Each of its numbers belongs to a pair of taxa."""

    step_kinds = (
        FIRST,
        kinds.NORMALISE,
        kinds.CODE,
        kinds.COUNT_MATCHES,
        kinds.COUNT_DIFFERENCES,
        kinds.TABULATE,
        kinds.SUMMARISE,
        kinds.STANDARDISE,
        kinds.WEIGH,
        kinds.CORRECT,
    )

    computed: Mapping[str, StepKind]  # each kind of number that is worked out, with the step that does so

    def __init__(self, start: StartingMatrix, names: Names, picture: Picture) -> None:
        super().__init__(start.dataset, start.options)
        self.start, self.names, self.show, self._picture = start, names, start.show, picture
        self.tips = list(range(len(self.taxa)))

    @property
    def picture(self) -> Sequence[Panel]:
        return self._picture()

    @abstractmethod
    def values(self, kind: str) -> Floats:
        """The whole matrix of one kind of number, other than the distances."""

    @abstractmethod
    def term(self, key: Key) -> Term:
        """How a number is worked out."""

    def value(self, key: Key) -> float:
        if key.kind == ENTRY:
            value = float(self.start.shown(self.start.distances.item(key.at)))
            return int(value) if self.start.model.takes == "count" else value
        return self.values(key.kind).item(key.at)

    def working(self, key: Key) -> Working | None:
        if not (key.kind in self.computed and len(key.at) == 2 and key.at[0] < key.at[1] < len(self.tips)):
            return None
        subject, step = self.quantity(key), self.computed[key.kind]
        working = Working(key, subject.value, (self.equation(subject, self.term(key)),), step.name)
        if working.sources:
            return working
        hint = f"Count for just the two taxa of {subject.name}, leaving out whatever is missing in either."
        # Where a count needs no conversion, the rounds start from the very number that it gives.
        same = [kind for kind, its in self.computed.items() if key.kind == ENTRY != kind and its == step]
        return replace(working, hint=hint, also=[Key(kind, key.at) for kind in same])

    def is_given(self, key: Key) -> bool:
        return key.kind == kinds.GIVEN

    def settings(self) -> Iterator[Setting]:
        """How sequences or raw proportions become distances. New distances undo choices at ties."""
        dataset, model = self.dataset, self.start.model
        if not dataset.models:
            return
        options = replace(self.options, ties=(), model=model.name)
        about = "Raw proportion changes nothing. Jukes–Cantor corrects for DNA, Poisson for protein."
        if not isinstance(dataset, Matrix):
            about = f"{model.title}: {model.arithmetic}."
        models = {name: _SHORT_TITLES.get(name, MODELS[name].title) for name in dataset.models}
        if isinstance(dataset, Characters):
            models["p"], about = "Share that differ", "Jaccard is for presence and absence."
        # A correction cannot count a gap as a state, so choosing one gives that up.
        is_state = options.gaps == "state"
        choices = [
            each._replace(options=replace(each.options, gaps="pairwise"))
            if is_state and MODELS[name].corrects
            else each
            for name, each in zip(models, alternatives(options, "model", models), strict=True)
        ]
        yield Setting("Model", choices, about)
        if isinstance(dataset, Alignment) and not dataset.complete_sites.all():
            texts = {"pairwise": "Pairwise deletion", "complete": "Complete deletion"}
            about = "Drop a gapped site per pair, or for all pairs."
            if not model.corrects:
                texts["state"] = "A state"
            yield Setting("Gaps", alternatives(options, "gaps", texts), about)

    def conventions(self) -> list[str]:
        title = self.start.model.title
        if not isinstance(self.dataset, Alignment):
            return [f"Distances are by {title}."] if self.options.model else []
        if self.options.gaps == "state":
            return [f"Distances are by {title}, with a gap as a state of its own."]
        if self.options.gaps == "pairwise":
            return [f"Distances are by {title}, with gaps left out pair by pair."]
        return [f"Distances are by {title}, with gaps left out for all pairs."]

    def rules(self) -> Iterator[Rule]:
        """Nothing is joined yet, so the steps’ own rules and the first pair’s formulas give nothing away."""
        said: set[str] = set()
        for entry in self.outline():
            step = entry.build(Focus(keys.entry(0, 1), everything=True))
            if step.results or step.panel(SequencePair):  # which says what its differences are called
                sentences = [each for each in re.split(r"(?<=\.) ", step.rule.strip()) if each not in said]
                said.update(sentences)
                workings = (self.working(key) for key in step.results if self.nodes_of(key) in ((0, 1), ()))
                yield Rule(entry.kind, " ".join(sentences), [each.equations[0] for each in workings if each])

    def most_asked(self, entry: StepEntry) -> int:
        return 3  # every pair is done in the same way

    def prompt(self, entry: StepEntry, worked: Key | None) -> str:
        is_corrected = entry.kind == kinds.CORRECT
        return f"What are the {self.start.model.title} distances?" if is_corrected else ""

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        return CATALOG.wrong_answers(key.kind, AtPair(self.start, key, self.value))

    # What its steps are made of

    def symbol(self, kind: str) -> str:
        return self.start.symbol if kind == ENTRY else _SYMBOLS.get(kind, kind)

    def quantity(self, key: Key) -> Quantity:
        name = Name(self.symbol(key.kind), self.names.of(key.at))
        return Quantity(name, self.value(key), (key,))

    def pair(self, focus: Focus) -> tuple[int, int]:
        """The taxa of the selected number, or else the first two."""
        match focus.selected:
            case Key(_, (a, b, *_)) if a != b and max(a, b) < len(self.tips):
                return min(a, b), max(a, b)
        return 0, 1

    def pair_name(self, pair: Iterable[int]) -> str:
        return "–".join(self.names[tip] for tip in pair)

    def tables(self, focus: Focus, *, alone: bool = False) -> Tables:
        focus = focus._replace(selected=keys.entry(*self.pair(focus)))
        return Tables(self, focus, self.tips, alone=alone)

    def before(self, tables: Tables, caption: str, kind: NumberKind, diagonal: str) -> Table:
        """The matrix that a step starts from."""
        return self.excerpt(tables, kind) or tables.matrix(
            caption, key_of=kind.pair, diagonal=diagonal, only_rows=tables.source_rows
        )

    def excerpt(self, tables: Tables, *shown: NumberKind) -> Table | None:
        """The selected pair’s numbers alone, where long numbers leave no room for two whole matrices."""
        if len(self.tips) <= _MOST_BESIDE or self.show.spare or tables.focus.everything:
            return None
        pair = self.pair(tables.focus)
        body = ((Heading(self.symbol(kind)), [kind(*pair)]) for kind in shown)
        return tables.table("Pair", [Heading(self.pair_name(pair))], body)

    def results(self, tables: Tables, *computed: NumberKind) -> list[Key]:
        # Of a large matrix, one row is result enough.
        rows = self.tips[:1] if tables.is_paged else self.tips
        return [kind(i, j) for i in rows for j in self.tips[i + 1 :] for kind in computed]

    def spreadsheet(self, values: Callable[[], Floats]) -> Callable[[], Spreadsheet]:
        return lambda: Spreadsheet(self.taxa, self.taxa, values())

    def reading_notes(self, what: str, *changes: Link) -> list[Note]:
        """How the input was read, with the ways to change that, and whatever was left out."""
        reading = self.dataset.reading
        facts = (
            what,
            f"{len(self.tips)} taxa",
            reading.layout,
            "" if reading.format == "table" else reading.format,
        )
        return [
            (
                f"Read as {', '.join(filter(None, facts))}.",
                *changes,
                Link("How this was read", self.options, "reading"),
            ),
            *((note,) for note in reading.notes),
        ]

    def other_reading(self, text: str, **changes: Any) -> list[Link]:
        """The link to another reading of characters or sequences, if the data can be read that way."""
        options = replace(
            self.options, ties=(), model=None, gaps="pairwise", view="distance", paper=None, **changes
        )
        try:
            as_read(self.dataset, options)
        except InputError:
            return []
        return [Link(text, options)]
