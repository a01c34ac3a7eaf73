"""Two taxa compared site by site or character by character, and the controls that go with that."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.core.wording import text_width
from cladewalk.steps.keys import Key
from cladewalk.steps.panels.panel import Panel
from cladewalk.steps.panels.table import Cell, Heading, Row, Table, padding

Comparison: TypeAlias = Literal["same", "match", "differs", "transition", "transversion", "dropped"]
# Each has a shape of its own, so that colour is never the only cue.
SIGNS: dict[Comparison, str] = {
    "same": "",
    "match": "✓",
    "differs": "≠",
    "transition": "○",
    "transversion": "■",
    "dropped": "–",
}


class Window(NamedTuple):
    """The stretch of sites or characters that is on show."""

    noun: str
    shown: range
    size: int
    total: int

    @classmethod
    def at(cls, site: int, noun: str, size: int, total: int) -> "Window":
        """From a site counted from 1, or the last full stretch if that is past the end."""
        start = max(0, site - 1 if site <= total else total - size)
        return cls(noun, range(start, min(start + size, total)), size, total)

    @property
    def is_whole(self) -> bool:
        return len(self.shown) == self.total

    def __str__(self) -> str:
        return f"{self.noun.capitalize()}s {self.shown.start + 1:,}–{self.shown.stop:,} of {self.total:,}"


class TaxonStates(NamedTuple):
    """One taxon’s states in the window."""

    name: str
    states: Sequence[str]


@dataclass(frozen=True)
class Chooser(Panel):
    """Moves the window, and chooses the pair on show where no table offers a way to."""

    template, area = "chooser.html", "below"
    height = 2.5

    window: Window | None
    pair: tuple[int, int] | None = None

    def hiding(self, hidden: Collection[Key]) -> "Chooser":
        return replace(self, window=None)  # what the window shows is hidden too

    def lines(self) -> Iterator[str]:
        if self.window and not self.window.is_whole:
            yield f"{self.window} are shown."


class ModelSwitches(Panel):
    """Changes the model and the handling of gaps, without leaving the step."""

    template, area = "model_switches.html", "above"

    def hiding(self, hidden: Collection[Key]) -> "ModelSwitches":
        return self


@dataclass(frozen=True)
class _TaxonPair(Panel):
    signs = SIGNS

    pair: tuple[TaxonStates, TaxonStates]
    comparisons: Sequence[Comparison]  # of each column of the window
    tally: Sequence[tuple[Comparison, str]]  # over all columns, in the window or not

    @property
    def _with_signs(self) -> list[TaxonStates]:
        signs = TaxonStates("", [SIGNS[comparison] or " " for comparison in self.comparisons])
        return [self.pair[0], signs, self.pair[1]]

    @property
    def _tally_line(self) -> str:
        return "  " + ", ".join(f"{SIGNS[comparison]} {text}".lstrip() for comparison, text in self.tally)


@dataclass(frozen=True)
class SequencePair(_TaxonPair):
    template, area = "sequence_pair.html", "below"
    height = 10

    window: Window
    chooser: Chooser
    others: Sequence[TaxonStates] = ()  # shown below the pair

    def lines(self) -> Iterator[str]:
        rows = [*self._with_signs, *self.others]
        width = max(text_width(row.name) for row in rows)
        yield ""
        yield from (f"  {name}{padding(name, width)}  {''.join(states)}".rstrip() for name, states in rows)
        yield from (self._tally_line, "", *self.chooser.lines())


@dataclass(frozen=True)
class CharacterPair(_TaxonPair):
    template, area = "character_pair.html", "beside"

    characters: Sequence[str]

    def lines(self) -> Iterator[str]:
        names, columns = zip(*self._with_signs, strict=True)
        lines = zip(self.characters, *columns, strict=True)
        rows = [Row(Heading(name), [*map(Cell, states)]) for name, *states in lines]
        *table, _ = Table("The pair, lined up", [*map(Heading, names)], rows).lines()
        yield from (*table, self._tally_line, "")
