"""The data, the costs and the tree that parsimony is worked on, and the base of its procedures."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from math import comb

import numpy as np

from cladewalk.core.bootstrap.draws import resampled
from cladewalk.core.clustering.trace import Trace
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.errors import InputError, TooLargeError, blaming
from cladewalk.core.numbers import Floats, Indices
from cladewalk.core.parsimony.fitch import FitchSite, fitch_scores, fitch_site
from cladewalk.core.parsimony.ranking import ParsimonyRanking, can_rank, rank_by_parsimony
from cladewalk.core.parsimony.sankoff import Costs, SankoffSite, alphabet_of, sankoff_scores, sankoff_site
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.rooting import root_at_midpoint, root_on_outgroup
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Role, Scene
from cladewalk.formats.trees.reader import read_tree
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.procedures.parsimony import kinds
from cladewalk.procedures.sites import SiteTables, distance_trace, exact, site_name
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.names import Names
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Options
from cladewalk.steps.panels import Cell, Mark, TreePanel
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.step import Focus
from cladewalk.steps.terms import Name, Quantity, Term

DNA_COSTS = "2.5,1,2.5,2.5,1,2.5"
_TRANSITIONS = ({"A", "G"}, {"C", "T"})
_MOST_NAMED = 15  # taxa, beyond which the tree names only the nodes that have a role


class Scoring:
    """The tree is the one that the options give, or else the one that their method builds."""

    def __init__(self, dataset: Dataset, options: Options) -> None:
        with blaming("analysis"):
            self.table = table = StateTable.of(as_read(dataset, options), options.gaps)
        self.data, self.options, self.noun = table.data, exact(options), table.data.noun
        self.costs = Costs.read(table, options.costs)
        self.trace: Trace | None = None
        try:
            self.trace = distance_trace(self.data, options)
        except UndefinedDistanceError:  # parsimony itself needs no distances
            if not (options.newick or can_rank(table, self.costs)):
                raise
        self.tree = self._tree()
        self.scores = self.scores_on(self.tree)
        self.site = self._site()
        self.names = Names(table.taxa, self.tree)
        self.show = NumberFormat.suiting(self.costs.matrix if self.costs else np.ones(1), options.decimals)

    def scores_on(self, tree: Tree) -> Floats | Indices:
        return sankoff_scores(tree, self.costs) if self.costs else fitch_scores(tree, self.table)

    def worked(self, tree: Tree, site: int) -> FitchSite | SankoffSite:
        return sankoff_site(tree, self.costs, site) if self.costs else fitch_site(tree, self.table, site)

    def costed(self, tree: Tree, site: int) -> SankoffSite:
        """Even where every change counts 1, Sankoff’s costs show all the ways to place the changes.

        Fitch’s sets leave some out. The way that is chosen puts each change as late as can be.
        """
        if self.costs:
            return sankoff_site(tree, self.costs, site)
        table = StateTable.of(resampled(self.data, np.array([site])), self.options.gaps)
        return sankoff_site(tree, Costs.of(table, [1] * comb(len(table.states_at(0)), 2)), 0)

    @property
    def has_ranking(self) -> bool:
        return len(self.table.taxa) >= 4 and can_rank(self.table, self.costs)

    @cached_property
    def ranking(self) -> ParsimonyRanking | None:
        return rank_by_parsimony(self.table, self.costs) if self.has_ranking else None

    @cached_property
    def usual_costs(self) -> str:
        """A value of the option `costs` to start from: in DNA a transversion costs 2.5, and all else 1.

        It is empty if there are too many states for a cost table.
        """
        with suppress(TooLargeError):
            is_dna, pairs = self.table.letters.startswith("ACGT"), combinations(alphabet_of(self.table), 2)
            return ",".join("2.5" if is_dna and {*pair} not in _TRANSITIONS else "1" for pair in pairs)
        return ""

    def rooted(self, tree: Tree) -> Tree:
        """On the outgroup, unless costs are such that a root could change the score."""
        if tree.rooted or len(tree.taxa) < 3 or (self.costs and self.costs.has_detours):
            return tree
        with suppress(InputError):
            return root_on_outgroup(tree, self._outgroup).tree
        return root_on_outgroup(tree, self._outgroup[:1]).tree

    @cached_property
    def _outgroup(self) -> Sequence[int]:
        """For traits the first taxon, as in PHYLIP. For sequences, the side of the distance tree’s root."""
        if isinstance(self.data, Characters) or self.trace is None:
            return [0]
        tree = self.trace.tree if self.trace.tree.rooted else root_at_midpoint(self.trace.tree).tree
        return min((tree.tips[child] for child in tree.children[tree.root]), key=len)

    def _tree(self) -> Tree:
        if self.options.newick:
            with blaming("newick"):
                return self.rooted(read_tree(self.options.newick).of_taxa(self.table.taxa).tree)
        return self.rooted(
            self.trace.tree if self.trace else rank_by_parsimony(self.table, self.costs).tree(0)
        )

    def _site(self) -> int:
        """By default, the first of those that teach the most."""
        table, chosen = self.table, self.options.character
        if chosen and chosen > table.length:
            message = f"There is no {self.noun} {chosen:,}. The data has {counted(table.length, self.noun)}."
            raise InputError(message, options=["character"])
        repeats = fitch_scores(self.tree, table) > table.fewest_changes
        return (
            chosen - 1 if chosen else int(np.sum([table.varies, table.informative, repeats], axis=0).argmax())
        )


class OnTree(Procedure):
    def __init__(self, scoring: Scoring) -> None:
        super().__init__(scoring.data, scoring.options)
        self.scoring, self.table, self.tree = scoring, scoring.table, scoring.tree
        self.names, self.show = scoring.names, scoring.show
        self.inner = self.tree.forks

    def value(self, key: Key) -> float:
        """The score of a site. A subclass gives its own numbers."""
        return self.scoring.scores.item(key.at[0])

    def nodes_of(self, key: Key) -> Sequence[int]:
        return key.at[:1] if key.kind in (kinds.SET, kinds.CHANGES, kinds.STATE, kinds.COST) else ()

    def conventions(self) -> list[str]:
        return []

    def site_tables(self, focus: Focus) -> SiteTables:
        return SiteTables(self.scoring.data, self.names, focus, self.scoring.site)

    def worked_out(self, key: Key, name: Name | Term, term: Term, step: str, hint: str) -> Working:
        subject = Quantity(name, self.value(key), (key,))
        return Working(key, subject.value, (self.equation(subject, term),), step, hint)

    def cell(self, key: Key, mark: Mark = "") -> Cell:
        return Cell(self.show(self.value(key)), key, not self.is_given(key), mark)

    @property
    def measure(self) -> str:
        return "cost" if self.scoring.costs else "changes"

    def needs(self, score: float) -> str:
        """As in “This tree needs two changes”."""
        if self.scoring.costs:
            return f"costs {self.show.about(score)}"
        return f"needs {counted(round(score), 'change')}"

    def site_name(self, site: int) -> str:
        return site_name(self.scoring.data, site)

    def picture(
        self,
        caption: str,
        tree: Tree | None = None,
        *,
        roles: Mapping[int, Role] | None = None,
        at_nodes: Mapping[int, str] | None = None,
        on_branches: Mapping[int, str] | None = None,
    ) -> TreePanel:
        """The scored tree with its nodes named, or another. Parsimony takes no notice of branch lengths."""
        named = () if tree else self.inner if len(self.taxa) <= _MOST_NAMED else roles or ()
        scene = Scene(
            replace(tree or self.tree, rooted=True),
            "heights",
            node_names={node: self.names[node] for node in named if node in self.inner},
            roles=roles or {},
            cladogram=True,
            node_texts=at_nodes or {},
            branch_texts=on_branches or {},
        )
        return TreePanel(caption, scene, has_lengths=False)
