"""What questions are made from: a few taxa of some data, or else made-up ones. Each call draws afresh."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.fields import SEEDS
from cladewalk.core.numbers import Floats, round_half_up
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.graph import hung_from
from cladewalk.core.trees.rooting import root_at_midpoint
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.generator import generate
from cladewalk.generator.dice import Dice
from cladewalk.lessons.pictures import letters, random_rooted
from cladewalk.procedures.distances.starting_matrix import StartingMatrix, as_read
from cladewalk.steps.names import Names
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Options
from cladewalk.steps.panels import Cell, Heading, Row, Table

FEWEST_TAXA = 4
# Columns of made-up sites, as patterns over the taxa: the same digit stands for the same base.
_PATTERNS = ("00000", "10000", "12000", "11000", "11000", "11002", "00110")


class Distances(NamedTuple):
    """Rounded as they are shown, so that a question is about the very numbers in its table."""

    taxa: tuple[str, ...]
    values: Floats
    show: NumberFormat

    @property
    def table(self) -> Table:
        rows = (
            [Cell(self.show(value) if column > row else "") for column, value in enumerate(values)][1:]
            for row, values in enumerate(self.values[:-1].tolist())
        )
        headings = [Heading(name, node=tip) for tip, name in enumerate(self.taxa)]
        return Table("Distances", headings[1:], list(map(Row, headings, rows)))


class Sites(NamedTuple):
    labels: Sequence[str]  # their numbers in the data
    states: StateTable

    @property
    def table(self) -> Table:
        data = self.states.data
        rows = [
            Row(Heading(name, node=tip), [Cell(state, mark="letters") for state in data.states[tip]])
            for tip, name in enumerate(data.taxa)
        ]
        return Table("Sites", [Heading(label) for label in self.labels], rows)


@dataclass(frozen=True)
class Material:
    dice: Dice
    dataset: Dataset | None
    options: Options

    def rooted(self, most: int) -> Tree:
        """With up to so many tips, and lengths of a few digits."""
        if self.dataset is None:
            tree = random_rooted(self.dice, self.dice.between(most - 1, most))
            names = self.dice.shuffled(tree.taxa)
            lengths = (*(float(self.dice.between(1, 9)) for _ in range(tree.root)), 0.0)
            return replace(tree, taxa=tuple(names), lengths=lengths)
        tips = self._some_taxa(most)
        tree = _pruned(self._whole_tree, tips, self._names(tips))
        return replace(tree, lengths=tuple(_brief(np.array(tree.lengths))[0].tolist()))

    def distances(self, most: int, shapes: Sequence[str]) -> Distances:
        """Made-up ones have one of these shapes of generated problem."""
        if self.dataset is None:
            made = generate(most, self.dice.one_of(shapes), self.dice.one_of(SEEDS), "nj")
            return Distances(made.taxa, *_brief(made.distances()))
        tips = self._some_taxa(most)
        return Distances(self._names(tips), *_brief(self._all_distances[np.ix_(tips, tips)]))

    def sites(self, most_taxa: int, most: int) -> Sites:
        """As even a mix of constant, uninformative and informative sites as the data has."""
        if self.dataset is None:
            taxa, columns = letters(most_taxa), [self._made_up_site(most_taxa) for _ in range(most)]
            return _sites(taxa, range(most), columns)
        data, tips = StateTable.of(as_read(self.dataset, self.options)).data, self._some_taxa(most_taxa)
        rows = [data.states[tip] for tip in tips]
        known = np.flatnonzero((data.codes[tips] >= 0).all(axis=0))
        table = StateTable(data, data.codes[tips].astype(np.int16))
        kinds = table.varies[known].astype(int) + table.informative[known]
        pools = [pool for kind in (2, 1, 2, 0) if len(pool := known[kinds == kind])]
        chosen = sorted({int(self.dice.one_of(pool)) for pool in (pools * most)[:most]})
        return _sites(self._names(tips), chosen, [[row[site] for row in rows] for site in chosen])

    def _made_up_site(self, count: int) -> list[str]:
        bases = self.dice.shuffled("ACGT")
        return self.dice.shuffled(bases[int(digit)] for digit in self.dice.one_of(_PATTERNS)[:count])

    def _some_taxa(self, most: int) -> list[int]:
        assert self.dataset
        return sorted(self.dice.shuffled(range(len(self.dataset.taxa)))[:most])

    def _names(self, tips: Iterable[int]) -> tuple[str, ...]:
        return tuple(self._short[tip] for tip in tips)

    @cached_property
    def _short(self) -> Names:
        assert self.dataset
        return Names(self.dataset.taxa)

    @cached_property
    def _all_distances(self) -> Floats:
        assert self.dataset
        return StartingMatrix(self.dataset, self.options, takes_similarities=False).distances

    @cached_property
    def _whole_tree(self) -> Tree:
        assert self.dataset
        if isinstance(self.dataset, Phylogeny):
            tree = self.dataset.tree
        else:
            method = self.options.method if self.options.method in METHODS else "nj"
            tree = build_trace(self._all_distances, self.dataset.taxa, method).tree
        return tree if tree.rooted else root_at_midpoint(tree).tree


def phrase(taxa: Sequence[str], tips: Iterable[int]) -> str:
    """In alphabetical order, which gives nothing away."""
    names = sorted(taxa[tip] for tip in tips)
    return listed(names, most=len(names))


def _pruned(tree: Tree, tips: Sequence[int], taxa: Sequence[str]) -> Tree:
    kept = {node for node, below in enumerate(tree.tips) if not set(tips).isdisjoint(below)}
    branches = {
        node: {child: tree.lengths[child] for child in tree.children[node] if child in kept} for node in kept
    }
    return hung_from(tree.root, branches, tips, taxa, rooted=True)[0]


def _brief(values: Floats) -> tuple[Floats, NumberFormat]:
    """To as many decimals as a walkthrough would show."""
    decimals = NumberFormat.suiting(values).decimals
    return round_half_up(values, decimals), NumberFormat.suiting(values, decimals)


def _sites(taxa: tuple[str, ...], numbers: Iterable[int], columns: Sequence[Sequence[str]]) -> Sites:
    labels = tuple(str(number + 1) for number in numbers) or ("1",)
    rows = tuple(zip(*columns, strict=True)) or (("?",),) * len(taxa)
    return Sites(labels, StateTable.of(Characters(taxa, labels, rows)))
