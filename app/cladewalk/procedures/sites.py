"""What the procedures share that work on the sites or characters themselves, beside a finished tree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from cladewalk.core.bootstrap.draws import Columns
from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.clustering.trace import Trace
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.short_names import leading_words
from cladewalk.core.trees.tree import Tree
from cladewalk.steps.keys import Key
from cladewalk.steps.names import Names
from cladewalk.steps.options import Options
from cladewalk.steps.panels import Cell, Heading, Pager, Panel, Row, Table
from cladewalk.steps.panels.taxon_pair import Chooser, Window
from cladewalk.steps.step import Focus

Margins: TypeAlias = Mapping[str, Callable[[int], Cell]]  # headings, each with its cell for a site

_SITES, _LARGE_SITES, _CHARACTERS = 20, 15, 14  # shown at a time
MOST_BY_HAND = 40  # sites or characters, up to which practice and paper show them all
_SEQUENCES, _TAXA_ACROSS = 15, 8  # likewise
_LONGEST_TRAIT = 28


def exact(options: Options) -> Options:
    """Rounding on paper is for distances worked by hand, and has no part in these procedures."""
    return replace(options, paper=None, view="distance")


def distance_trace(data: Dataset, options: Options) -> Trace:
    """By the options’ method, or by neighbor-joining if that method joins no clusters."""
    method = options.method if options.method in METHODS else "nj"
    distances = data.distances(options.model, options.gaps)
    return build_trace(distances, data.taxa, method, choices=options.choices, seed=options.seed)


def in_brackets(tree: Tree, names: Names) -> str:
    """A tree’s branching on one line, with short names."""
    return replace(tree, taxa=names.of(range(len(tree.taxa)))).newick(lengths=False).replace("'", "")[:-1]


def site_name(data: Columns, site: int) -> str:
    """As it stands inside a sentence."""
    if isinstance(data, Characters):
        return f"“{leading_words(data.names[site], _LONGEST_TRAIT)}”"
    return f"site {site + 1:,}"


@dataclass(frozen=True)
class SiteTables:
    """Tables of a stretch of the data. Sites run across them, and the longer names of traits run down."""

    data: Columns
    names: Names
    focus: Focus
    around: int = 0  # a site to have on show, unless the reader has moved elsewhere
    tips: Sequence[int] = ()  # if only these taxa are wanted

    @property
    def window(self) -> Window:
        length = self.data.codes.shape[1]
        size = _CHARACTERS if self._is_upright else _LARGE_SITES if self.focus.large else _SITES
        size = MOST_BY_HAND if self.focus.everything and length <= MOST_BY_HAND else size
        return Window.at(self.focus.site or self.around // size * size + 1, self.data.noun, size, length)

    @property
    def guides(self) -> list[Panel]:
        labels = [self.names[tip] for tip in range(len(self.data.taxa))]
        pagers = [Pager(labels, (), self._most_taxa, "Taxa")] if len(self._tips) < len(labels) else []
        return [Chooser(self.window), *pagers]

    def table(
        self,
        caption: str,
        margins: Margins | None = None,
        sites: Sequence[int] | None = None,
        key: Key | None = None,
    ) -> Table:
        """Of the window, or of these sites. With `key`, the states are an answer."""
        sites, margins = self.window.shown if sites is None else sites, margins or {}
        rows = self.data.states
        taxa = [self.names.heading(tip) for tip in self._tips]
        across = [self._site(site) for site in sites]
        cells = [[Cell(rows[tip][site] or "?", key, mark="state") for site in sites] for tip in self._tips]
        cells += [[*map(margin, sites)] for margin in margins.values()]
        down = [*taxa, *map(Heading, margins)]
        if self._is_upright:
            across, down, cells = down, across, [*map(list, zip(*cells, strict=True))]
        return Table(caption, across, [*map(Row, down, cells)])

    @property
    def _is_upright(self) -> bool:
        return isinstance(self.data, Characters)

    @property
    def _most_taxa(self) -> int:
        return _TAXA_ACROSS if self._is_upright and not self.focus.everything else _SEQUENCES

    @property
    def _tips(self) -> Sequence[int]:
        count = len(self.data.taxa)
        start = self.focus.row if self.focus.row < count else 0
        return self.tips or range(start, min(count, start + self._most_taxa))

    def _site(self, site: int) -> Heading:
        if isinstance(self.data, Characters):
            return Heading(
                f"{site + 1} · {leading_words(self.data.names[site], _LONGEST_TRAIT)}", self.data.names[site]
            )
        return Heading(str(site + 1))
