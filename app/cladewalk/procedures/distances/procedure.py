"""What the openings of all kinds of data have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import Floats
from cladewalk.drawing.scene import Scene
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Focus, Heading, Link, Note, Place, Sheet, Table
from cladewalk.steps.tables import Tables
from cladewalk.steps.terms import Name, Quantity, Term

_SYMBOLS = {"ts": "P", "tv": "Q"}
_MOST_BESIDE = 6  # taxa


class Opening(ABC):
    """Its numbers each belong to a pair of taxa, and are of a kind such as "s", "p" or "d"."""

    computed: Mapping[str, str]  # each kind that is worked out, with the name of the step that does so

    def __init__(self, walk: Calculation) -> None:
        self.walk = walk
        self.tips = list(range(len(walk.taxa)))

    @abstractmethod
    def places(self) -> list[Place]:
        """The steps, of which the first is named "data"."""

    @abstractmethod
    def values(self, kind: str) -> Floats:
        """The whole matrix of one kind, other than "d"."""

    @abstractmethod
    def term(self, key: Key) -> Term:
        """How a number is worked out."""

    def computes(self, key: Key) -> bool:
        return key.kind in self.computed and len(key.at) == 2 and key.at[0] < key.at[1] < len(self.tips)

    def working(self, key: Key) -> Working:
        subject = self.quantity(key)
        return Working(
            key, subject.value, (self.walk.equation(subject, self.term(key)),), self.computed[key.kind]
        )

    def value(self, key: Key) -> float:
        return self.walk.value(key) if key.kind == "d" else self.values(key.kind).item(key.at)

    def symbol(self, kind: str) -> str:
        return self.walk.measure[0] if kind == "d" else _SYMBOLS.get(kind, kind)

    def quantity(self, key: Key) -> Quantity:
        return Quantity(
            Name(self.symbol(key.kind), tuple(map(self.walk.names.in_formula, key.at))),
            self.value(key),
            (key,),
        )

    def names(self, tips: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.walk.names[tip] for tip in tips)

    def scene(self) -> Scene:
        return self.walk.scene(0, [])

    def pair(self, focus: Focus) -> tuple[int, int]:
        """The taxa of the selected number, or else the first two."""
        match focus.selected:
            case Key(_, (a, b, *_)) if a != b and max(a, b) < len(self.tips):
                return min(a, b), max(a, b)
        return 0, 1

    def tables(self, focus: Focus) -> Tables:
        focus = focus._replace(selected=keys.entry(*self.pair(focus)))
        return Tables(self.walk, focus, self.tips, value=self.value)

    def before(self, tables: Tables, caption: str, kind: str, diagonal: str) -> Table:
        """The matrix that a step starts from."""
        key_of = partial(keys.of_pair, kind)
        return self.excerpt(tables, kind) or tables.matrix(
            caption, key_of=key_of, diagonal=diagonal, only_rows=tables.source_rows
        )

    def excerpt(self, tables: Tables, *kinds: str) -> Table | None:
        """The selected pair's numbers alone, where long numbers leave no room for two whole matrices."""
        if len(self.tips) <= _MOST_BESIDE or self.walk.show.spare or tables.focus.everything:
            return None
        first, second = pair = self.pair(tables.focus)
        body = ((Heading(self.symbol(kind)), [Key(kind, pair)]) for kind in kinds)
        heading = Heading(
            f"{self.walk.names.brief(first)}–{self.walk.names.brief(second)}", "–".join(self.names(pair))
        )
        return tables.table("Pair", [heading], body)

    def results(self, tables: Tables, *kinds: str) -> list[Key]:
        # Of a large matrix, one row is result enough.
        rows = self.tips[:1] if tables.paging else self.tips
        return [Key(kind, (i, j)) for i in rows for j in self.tips[i + 1 :] for kind in kinds]

    def sheet(self, values: Callable[[], Floats]) -> Callable[[], Sheet]:
        return lambda: Sheet(self.walk.taxa, self.walk.taxa, values())

    def reading_notes(self, what: str, *changes: Link) -> list[Note]:
        """How the input was read, with the ways to change that, and whatever was left out."""
        reading = self.walk.dataset.reading
        facts = (
            what,
            f"{len(self.tips)} taxa",
            reading.layout,
            "" if reading.format == "table" else reading.format,
        )
        return [
            (f"Read as {', '.join(filter(None, facts))}.", *changes),
            *((note,) for note in reading.notes),
        ]

    def other_reading(self, text: str, **changes: Any) -> list[Link]:
        """The link to another reading of characters or sequences, if the data can be read that way."""
        options = replace(
            self.walk.options, ties=(), model=None, gaps="pairwise", view="distance", paper=None, **changes
        )
        try:
            as_read(self.walk.dataset, options)
        except InputError:
            return []
        return [Link(text, options)]
