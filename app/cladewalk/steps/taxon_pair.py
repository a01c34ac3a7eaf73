"""What a step about characters or sequences shows besides its tables: one pair of taxa, lined up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Verdict: TypeAlias = Literal["same", "match", "differs", "transition", "transversion", "dropped"]
# Each verdict has a shape of its own, so that colour is never the only cue.
SIGNS: dict[Verdict, str] = {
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
    """One taxon's states in the window."""

    name: str
    states: Sequence[str]


@dataclass(frozen=True)
class TaxonPair:
    pair: tuple[TaxonStates, TaxonStates]
    verdicts: Sequence[Verdict]  # on each column of the window
    tally: Sequence[tuple[Verdict, str]]  # over all columns, in the window or not
    characters: Sequence[str] = ()  # the columns' names; sites have none
    others: Sequence[TaxonStates] = ()
