"""The small panels that go with a step’s tables."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from cladewalk.steps.keys import Key
from cladewalk.steps.options import Link
from cladewalk.steps.panels.panel import Panel


@dataclass(frozen=True)
class Legend(Panel):
    """What short names stand for."""

    template, area = "legend.html", "key"

    meanings: Mapping[str, str]

    def hiding(self, hidden: Collection[Key]) -> "Legend":
        return self

    def lines(self) -> Iterator[str]:
        return (f"{name} = {meaning}" for name, meaning in self.meanings.items())


@dataclass(frozen=True)
class Pager(Panel):
    """Reaches the rows and columns of a large table that are not shown."""

    template, area = "pager.html", "below"
    height = 2.5

    rows: Sequence[str]
    columns: Sequence[str]
    size: int
    noun: str = "Rows"

    def hiding(self, hidden: Collection[Key]) -> "Pager":
        return self

    def lines(self) -> Iterator[str]:
        yield f"Only the first {self.size} rows and those that matter are shown."


@dataclass(frozen=True)
class Tie(Panel):
    """The choices that are equally good."""

    template, area = "tie.html", "working"
    height = 5

    text: str
    pairs: Sequence[Link]  # in row order
    taken: int  # an index into `pairs`

    def lines(self) -> Iterator[str]:
        pairs = [link.text for link in self.pairs]
        yield f"{self.text} Tied: {'; '.join(pairs)}. Taken: {pairs[self.taken]}."


@dataclass(frozen=True)
class TreeForm(Panel):
    """Takes a tree to set beside the data."""

    template, area = "tree_form.html", "working"

    text: str
    is_open: bool = True
    title: str = ""  # if not the usual one


@dataclass(frozen=True)
class Newick(Panel):
    template, area = "newick.html", "working"
    height = 6.5

    text: str

    def lines(self) -> Iterator[str]:
        yield self.text
