"""Why the taxa that are most alike need not be the closest relatives, shown on three of them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from cladewalk.core.data.characters import Characters
from cladewalk.core.parsimony.sankoff import possible_states
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted
from cladewalk.procedures.parsimony.scoring import OnTree
from cladewalk.procedures.sites import SiteTables
from cladewalk.steps.panels import Cell
from cladewalk.steps.step import Focus, Step

_RULE = (
    "Similarity counts every match, even an old state that two taxa have merely kept. "
    "Only a change that they share is evidence of an ancestor of their own."
)
_MOST_SHOWN = 14  # characters


class Misfit(NamedTuple):
    """A taxon that is more like another than it is like a closer relative."""

    taxon: int
    look_alike: int
    relative: int


def similarity_step(steps: OnTree, data: Characters, best: Tree, focus: Focus) -> Step:
    """`best` is the most parsimonious tree."""
    names, alike = steps.names, data.similarities()
    picture = steps.picture(f"A best tree, rooted on {names[0]}", best)
    misfits = [each for each in _triples(best) if alike[each[:2]] > alike[each[::2]]]
    if not misfits:
        finding = "In this table, no taxon is more like a distant relative than like a closer one."
        return Step("Here, similarity and shared changes agree", _RULE, [picture], finding)
    # The tightest three make the plainest case, and among those the widest gap.
    taxon, look_alike, relative = misfit = min(
        misfits, key=lambda it: (len(best.tips[best.ancestor_of(*it)]), alike[it[::2]] - alike[it[:2]])
    )
    mine, theirs, kin = steps.table.codes[[*misfit]]
    telling = (mine >= 0) & (theirs >= 0) & (kin >= 0) & ((mine == theirs) != (mine == kin))
    sites = sorted(telling.nonzero()[0].tolist(), key=lambda site: mine[site] == kin[site])
    for_kin = [site for site in sites if mine[site] == kin[site]]

    def reason(site: int) -> Cell:
        """Only what holds however the changes are placed."""
        other, state = relative if site in for_kin else look_alike, mine.item(site)
        common = best.ancestor_of(taxon, other)
        possible = possible_states(best, steps.scoring.costed(best, site))
        path = [possible[node] for node in range(common + 1) if {taxon, other} & {*best.tips[node]}]
        oldest = possible[best.ancestor_of(*misfit)]
        if any(state not in states for states in path):
            return Cell("arose twice")
        if all(states == {state} for states in path) and state not in oldest:
            return Cell("a shared change", mark="new")
        is_old = all(states == {state} for states in (*path, oldest))
        return Cell("an old state, kept" if is_old else "old or new")

    def match(site: int) -> Cell:
        return Cell(names[relative if site in for_kin else look_alike], mark="state")

    shown = sites if len(sites) <= _MOST_SHOWN else sites[: _MOST_SHOWN // 2] + sites[-_MOST_SHOWN // 2 :]
    margins = {f"{names[taxon]} matches": match, "That is": reason}
    table = SiteTables(data, names, focus, tips=misfit).table(
        "The characters that tell the three apart", margins, shown
    )
    a, b, c = (names[tip] for tip in misfit)
    return Step(
        f"{a} is more like {b}, but more closely related to {c}",
        _RULE,
        [table, replace(picture, scene=replace(picture.scene, roles={look_alike: "b", relative: "a"}))],
        f"{a} matches {b} alone in {counted(len(sites) - len(for_kin), 'character')}, "
        f"and {c} alone in {counted(len(for_kin), 'character')}.",
        notes=[(f"Old and new depend on the root. The first taxon, {names[0]}, is taken as the outgroup.",)],
    )


def _triples(tree: Tree) -> Iterator[Misfit]:
    """Each taxon with a more distant relative, and then a closer one."""
    for triple in map(Misfit._make, permutations(range(len(tree.taxa)), 3)):
        if triple.look_alike not in tree.tips[tree.ancestor_of(triple.taxon, triple.relative)]:
            yield triple
