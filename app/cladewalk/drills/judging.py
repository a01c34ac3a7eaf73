"""Questions on choosing between trees, and on what a root, a support value or a cut says."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.cut import cut
from cladewalk.core.parsimony.fitch import fitch_scores
from cladewalk.core.trees.rooting import branches, root_on_branch
from cladewalk.core.trees.topologies import rank_topologies
from cladewalk.core.wording import listed
from cladewalk.drawing.scene import Scene
from cladewalk.drills import shapes
from cladewalk.drills.data import NEEDS_SITES, pair_sums
from cladewalk.drills.drill import Drill, Option, Topic, mixed
from cladewalk.drills.material import Material, phrase
from cladewalk.drills.shapes import clades_of, cladogram
from cladewalk.lessons.pictures import Picture

GROUP = "Judging"


def best_fit(material: Material) -> Drill | None:
    distances = material.distances(4, ["upgma-fails", "noisy"])
    taxa, show, trees = distances.taxa, distances.show, shapes.quartet_trees(distances.taxa)
    sums, ranking = pair_sums(distances, range(4)), rank_topologies(distances.values, taxa)
    best = int(np.argmin(sums))
    if (found := ranking.of(trees[best])).rank > 1 or found.tie_count:
        return None
    closest = min(((a, b) for a in range(4) for b in range(a)), key=distances.values.item)

    def misconception(place: int) -> str:
        says = (
            f"The distances within its two pairs add up to {show(sums[place])}, and another tree’s to less."
        )
        if set(closest) in ({0, place + 1}, {1, 2, 3} - {place + 1}):
            return (
                f"{phrase(taxa, closest)} are closest, but at unequal rates they need not be sisters. {says}"
            )
        return says

    marked = [(tree, "" if place == best else misconception(place)) for place, tree in enumerate(trees)]
    options, pictures, right = shapes.to_choose_from(marked)
    why = (
        f"For each tree, add the distances within its two pairs: {listed([*map(show, sums)])}. "
        f"The other paths cross the inner branch, so the least sum marks the best tree: {right.lower()}."
    )
    prompt = "Which unrooted tree can fit these distances best, with no negative branch?"
    return Drill(prompt, options, why, pictures, distances.table)


def fewest_changes(material: Material) -> Drill | None:
    sites = material.sites(4, 8)
    trees = shapes.quartet_trees(sites.states.taxa)
    by_site = np.array([fitch_scores(tree, sites.states) for tree in trees])
    scores, favoured = by_site.sum(axis=1).tolist(), by_site < by_site.max(axis=0)
    if scores.count(least := min(scores)) > 1:
        return None

    def backing(place: int) -> str:
        labels = [label for label, is_for in zip(sites.labels, favoured[place], strict=True) if is_for]
        if not labels:
            return "No site favours it: to share a state, a pair must also differ from the other pair."
        noun = "sites" if labels[1:] else "site"
        return f"It has {noun} {listed(labels, 8)} on its side, but all sites count."

    marked = [
        (tree, "" if score == least else f"{backing(place)} It needs {score} changes.")
        for place, (tree, score) in enumerate(zip(trees, scores, strict=True))
    ]
    options, pictures, right = shapes.to_choose_from(marked)
    why = (
        "A site that parts the taxa two and two takes one change on the tree with those pairs, and two on "
        f"the others. Other sites cost the same on all. The totals are {listed([*map(str, scores)])}, so "
        f"{right.lower()} needs fewest."
    )
    return Drill("Which tree needs the fewest changes at these sites?", options, why, pictures, sites.table)


def shared_groups(material: Material) -> Drill | None:
    dice = material.dice
    first = material.rooted(7)
    second = shapes.turned(dice, shapes.with_tips_swapped(dice, first))
    ours, theirs = clades_of(first), clades_of(second)
    if not ours & theirs or ours == theirs:
        return None

    def named(groups: Iterable[frozenset[int]]) -> str:
        return _as_sets(first.taxa, groups)

    def wrong() -> Iterator[Option]:
        for number, own in enumerate((ours - theirs, theirs - ours), 1):
            extra = min(own, key=sorted)
            says = (
                f"{phrase(first.taxa, extra)} are a clade in tree {number} alone. Check each in both trees."
            )
            yield Option(named({*ours & theirs, extra}), says)
        yield Option("None", "The tips stand in another order, but a clade is the same wherever it is drawn.")

    options = mixed(material, named(ours & theirs), wrong())
    why = f"Tree 1 has these clades: {named(ours)}. Of those, tree 2 also has: {named(ours & theirs)}."
    prompt = "Apart from the whole, which clades do these two trees share?"
    pictures = [cladogram("Tree 1", first), cladogram("Tree 2", second)]
    return Drill(prompt, options, why, pictures)


def outgroup(material: Material) -> Drill | None:
    dice = material.dice
    tree = shapes.unrooted(material.rooted(6))
    tip = dice.between(0, len(tree.taxa) - 1)
    name, everyone = tree.taxa[tip], set(range(len(tree.taxa)))
    right = root_on_branch(tree, tip).tree
    # The branches that meet the outgroup’s own.
    fork = tree.parents[tip]
    near = [node for node in branches(tree) if node != tip and fork in (node, tree.parents[node])]
    elsewhere = root_on_branch(tree, dice.one_of(near)).tree
    swapped = shapes.with_tips_swapped(dice, right)
    lost = shapes.clades_lost(right, swapped)
    if not lost or frozenset(everyone - {tip}) not in clades_of(swapped):
        return None
    broken = phrase(tree.taxa, lost[0])
    marked = [
        (right, ""),
        (
            elsewhere,
            f"Its root is one branch off, so {name} is nearer kin to some of the others than they are.",
        ),
        (
            swapped,
            f"{name} is outside, but it breaks up {broken}. A root moves no branch.",
        ),
    ]
    options, pictures, answer = shapes.to_choose_from(dice.shuffled(marked))
    why = f"The root goes on the branch to {name}, and all connections stay as they are: {answer.lower()}."
    prompt = f"The outgroup is {name}. Which rooted tree does that give?"
    return Drill(prompt, options, why, [cladogram("The unrooted tree", tree), *pictures])


def support(material: Material) -> Drill | None:
    dice = material.dice
    tree = material.rooted(6)
    if not (nodes := tree.forks[:-1]):
        return None
    values = dict(zip(nodes, dice.shuffled(range(51, 100)), strict=False))
    node = dice.one_of(nodes)
    value, group = values[node], phrase(tree.taxa, tree.tips[node])
    wrong = {
        f"There is a {value}% chance that {group} are truly a clade": (
            "Support measures how steadily these data and this method give a group. A misled method "
            "can give a wrong group every time."
        ),
        f"{group} are alike at {value}% of their sites": "Likeness shows in branch lengths, not in support.",
        f"{value}% of the sites favour {group} as a group": (
            "Replicates are counted, not sites. A few sites can give high support if none is against."
        ),
        f"{value}% of the replicates gave this very tree": "Each value is for one group alone.",
    }
    right = f"{value}% of the replicates gave a tree with {group} as a group"
    options = mixed(material, right, dice.shuffled(map(Option, wrong, wrong.values())))
    why = (
        "A replicate draws the sites anew, with replacement, and builds a tree from them. The value on a "
        f"branch is the share of those trees that have the group below it: here {group}."
    )
    picture = cladogram(
        "Bootstrap support, in percent", tree, branch_texts={n: str(v) for n, v in values.items()}
    )
    prompt = f"Suppose that a bootstrap gave these values. What does the {value} mean?"
    return Drill(prompt, options, why, [picture])


def clusters_of_cut(material: Material) -> Drill | None:
    distances, method = material.distances(7, ["noisy"]), material.options.method
    trace = build_trace(distances.values, distances.taxa, method if method in _LINKAGES else "upgma")
    tree, count = trace.tree, material.dice.between(2, len(trace.taxa) - 2)
    clusters, height = cut(trace, count)
    heights = [round_.height or 0 for round_ in trace.rounds]
    if height is None or min(abs(each - height) for each in heights) < max(heights) / 30:
        return None  # too near a node to be read from a picture

    def named(groups: Iterable[Sequence[int]]) -> str:
        return _as_sets(tree.taxa, groups)

    def wrong() -> Iterator[Option]:
        if any(len(tips) == 1 for tips in right):
            says = "A taxon whose own branch is cut is a cluster too."
            yield Option(named(tips for tips in right if len(tips) > 1), says)
        says = "That undoes one join too many: its node lies between the line and the tips."
        yield Option(named(tree.tips[node] for node in cut(trace, count + 1).clusters), says)
        if count > 2:
            says = "That keeps a join whose node lies beyond the line, on the side of the root."
            yield Option(named(tree.tips[node] for node in cut(trace, count - 1).clusters), says)
        order = tree.tips[tree.root]
        ends = [len(order) * part // count for part in range(count + 1)]
        says = "That shares out the tips as they are drawn. Follow each cut branch to its own tips."
        yield Option(named(order[start:end] for start, end in pairwise(ends)), says)

    right = [tree.tips[node] for node in clusters]
    options = mixed(material, named(right), wrong())
    why = f"The line crosses {count} branches, and all that hangs from one is a cluster: {named(right)}."
    picture = Picture("A dendrogram, cut", Scene(tree, "heights", number=None, cut=float(f"{height:.3g}")))
    return Drill("Which clusters does the cut give?", options, why, [picture])


_LINKAGES = ("wpgma", "single", "complete", "ward")
TOPICS = [
    Topic("best-fit", "The tree that fits best", GROUP, best_fit, ["divisor", "counting", "three-points"]),
    Topic(
        "fewest-changes",
        "The tree with the fewest changes",
        GROUP,
        fewest_changes,
        ["parsimony"],
        NEEDS_SITES,
    ),
    Topic("shared-groups", "What two trees share", GROUP, shared_groups, ["counting", "bootstrap"]),
    Topic("outgroup", "Rooting by an outgroup", GROUP, outgroup, ["rooting"]),
    Topic("support", "What a support value means", GROUP, support, ["bootstrap"]),
    Topic("cut", "The clusters of a cut", GROUP, clusters_of_cut, ["cutting", "averages", "absences"]),
]


def _as_sets(taxa: Sequence[str], groups: Iterable[Iterable[int]]) -> str:
    return "  ".join(sorted(f"{{{', '.join(sorted(taxa[tip] for tip in tips))}}}" for tips in groups))
