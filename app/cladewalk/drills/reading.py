"""Questions on reading a tree. Wrong options come from reading along the tips and from counting nodes."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from cladewalk.core.trees.fit import path_between
from cladewalk.core.trees.rooting import branches, root_on_branch
from cladewalk.drawing.scene import Scene
from cladewalk.drills import shapes
from cladewalk.drills.drill import Drill, Option, Topic, mixed
from cladewalk.drills.material import Material, phrase
from cladewalk.drills.shapes import clades_of, cladogram
from cladewalk.lessons.pictures import Picture
from cladewalk.steps.number_format import NumberFormat

GROUP = "Reading a tree"
_ORDER_MEANS_NOTHING = "Any node can be turned, so the order of the tips means nothing."


def closest_relative(material: Material) -> Drill | None:
    dice = material.dice
    tree = shapes.turned(dice, material.rooted(7))
    taxa, order = tree.taxa, tree.tips[tree.root]
    tip = dice.one_of(order)
    name, sisters = taxa[tip], set(tree.tips[tree.parents[tip]]) - {tip}
    if not (others := [other for other in order if other != tip and other not in sisters]):
        return None

    def wrong() -> Iterator[Option]:
        for other in others:
            if abs(order.index(other) - order.index(tip)) == 1:
                yield Option(
                    taxa[other], f"{taxa[other]} is only drawn next to {name}. {_ORDER_MEANS_NOTHING}"
                )
        if dice.between(0, 1):  # or "equally" would give the answer away
            cousins = set(tree.tips[tree.parents[tree.parents[tip]]]) - {tip}
            says = f"They share an ancestor with {name}, but only some of them share a later one too."
            yield Option(f"{phrase(taxa, cousins)}, equally", says)
        steps = {other: len(path_between(tree, tip, other)) for other in order if other != tip}
        nearest = min(others, key=steps.__getitem__)
        says = f"Few nodes lie between {name} and {taxa[nearest]}, but their count only shows which taxa were"
        yield Option(taxa[nearest], f"{says} sampled. What matters is how recent the shared ancestor is.")
        if len(sisters) > 1:
            one = taxa[min(sorted(sisters), key=steps.__getitem__)]
            yield Option(one, f"{one} shares no later ancestor with {name} than the rest of its group does.")
        cousin = taxa[dice.one_of(others)]
        yield Option(cousin, f"{cousin} had already split off when {name} parted from its sister group.")

    right = phrase(taxa, sisters) + (", equally" if len(sisters) > 1 else "")
    options = mixed(material, right, wrong())
    why = f"Go back from {name} to the first node. All else that descends from it is closest: {right}."
    return Drill(f"What is the closest relative of {name}?", options, why, [cladogram("A rooted tree", tree)])


def common_ancestor(material: Material) -> Drill | None:
    dice = material.dice
    tree = shapes.turned(dice, material.rooted(7))
    numbers = {node: str(number) for number, node in enumerate(dice.shuffled(tree.forks), 1)}
    a, b, *_ = dice.shuffled(range(len(tree.taxa)))
    path, pair = path_between(tree, a, b), phrase(tree.taxa, (a, b))
    meeting = max(path)
    if len(path) == 3:
        return None

    def wrong() -> Iterator[Option]:
        if meeting != tree.root:
            says = "That is an ancestor of both, but there is a more recent one."
            yield Option(f"Node {numbers[dice.one_of([tree.parents[meeting], tree.root])]}", says)
        lower = (node for node in path[1:-1] if node != meeting)
        for node in sorted(lower, key=lambda node: abs(2 * path.index(node) - len(path) + 1))[:2]:
            stranger = tree.taxa[b if a in tree.tips[node] else a]
            says = f"That node lies on the way between them, but {stranger} does not descend from it."
            yield Option(f"Node {numbers[node]}", says)
        early = tree.taxa[a if path.index(meeting) < len(path) / 2 else b]
        yield Option(early, f"{early} is a tip. However early it branches off, no tip is another’s ancestor.")

    options = mixed(material, f"Node {numbers[meeting]}", wrong())
    why = f"Follow {pair} back towards the root. Their paths first meet at node {numbers[meeting]}."
    picture = cladogram("A rooted tree", tree, numbers)
    return Drill(f"What is the most recent common ancestor of {pair}?", sorted(options), why, [picture])


def clade(material: Material) -> Drill | None:
    dice = material.dice
    tree = shapes.turned(dice, material.rooted(7))
    order, clades = tree.tips[tree.root], sorted(map(sorted, clades_of(tree)))
    if not clades:
        return None
    right = dice.one_of(clades)

    def lacking(tips: tuple[int, ...]) -> str:
        """What else descends from their last common ancestor."""
        rest = set(tree.tips[tree.ancestor_of(*tips)]) - set(tips)
        return phrase(tree.taxa, rest) if rest else ""

    runs = [order[at : at + size] for size in (2, 3) for at in range(len(order) - size + 1)]
    wrong = [
        Option(
            phrase(tree.taxa, run), f"They are drawn side by side, but their ancestor also leads to {rest}."
        )
        for run in dice.shuffled(runs)
        if (rest := lacking(run))
    ][:2]
    whole = dice.one_of([*(each for each in clades if len(each) > 2), list(order)])
    if rest := lacking(part := tuple(dice.shuffled(whole)[1:])):
        says = f"They share an ancestor, but a clade has all of its descendants, and this leaves out {rest}."
        wrong.append(Option(phrase(tree.taxa, part), says))
    options = mixed(material, phrase(tree.taxa, right), wrong)
    why = (
        f"One cut takes {phrase(tree.taxa, right)} off the tree: an ancestor with all that descends from it."
    )
    return Drill("Which of these sets is a clade?", options, why, [cladogram("A rooted tree", tree)])


def same_tree(material: Material) -> Drill | None:
    dice = material.dice
    tree = material.rooted(6)
    same, clades = shapes.turned(dice, tree), clades_of(tree)
    others = {
        f"Its tips are in the same order, but it lacks the clade of $lost. {_ORDER_MEANS_NOTHING}": (
            shapes.rebracketed(dice, tree)
        ),
        "It has the same shape, but two taxa have changed places, which breaks up $lost.": (
            shapes.with_tips_swapped(dice, tree)
        ),
        "It has the same connections but another root, so $lost are no clade in it.": (
            root_on_branch(tree, dice.one_of(branches(tree))).tree
        ),
    }
    losses = [shapes.clades_lost(tree, other) for other in others.values()]
    are_distinct = len({frozenset(clades_of(other)) for other in others.values()}) == len(others)
    if same.tips[same.root] == tree.tips[tree.root] or not (all(losses) and are_distinct):
        return None
    wrong = [
        (other, says.replace("$lost", phrase(tree.taxa, lost[0])))
        for (says, other), lost in zip(others.items(), losses, strict=True)
    ]
    options, pictures, right = shapes.to_choose_from(dice.shuffled([(same, ""), *wrong]))
    spelled = "; ".join(phrase(tree.taxa, each) for each in sorted(map(sorted, clades), key=len))
    why = f"{right} only has some nodes turned. Its clades are the same: {spelled}."
    prompt = "Which drawing shows the same rooted tree as the first?"
    return Drill(prompt, options, why, [cladogram("The tree to match", tree), *pictures])


def path_length(material: Material) -> Drill | None:
    tree = material.rooted(6)
    a, b, *_ = material.dice.shuffled(range(len(tree.taxa)))
    path, show = path_between(tree, a, b), NumberFormat.suiting(np.array(tree.lengths))
    show = NumberFormat(show.decimals + 1, zero=show.zero, automatic=False)
    meeting, pair = max(path), phrase(tree.taxa, (a, b))
    lengths = [tree.lengths[min(step)] for step in pairwise(path)]
    if len(lengths) < 3:
        return None
    stem = sum(tree.lengths[node] for node in tree.forks if set(tree.tips[meeting]) <= set(tree.tips[node]))
    wrong = {
        sum(lengths) + 2 * stem: "That goes by way of the root, but the path turns at their common ancestor.",
        len(lengths): "That counts the branches on the way, rather than adding their lengths.",
        lengths[0] + lengths[-1]: "That adds the two branches at the tips, and skips those between them.",
        sum(lengths[: path.index(meeting)]): "That is only the way back to their common ancestor.",
    }
    options = mixed(material, show(sum(lengths)), map(Option, map(show, wrong), wrong.values()))
    why = (
        f"Go back from {tree.taxa[a]} to their common ancestor, then on to {tree.taxa[b]}: "
        f"{' + '.join(map(show, lengths))} = {show(sum(lengths))}."
    )
    picture = Picture("A tree with branch lengths", Scene(tree, "phylogram", number=show))
    return Drill(f"How long is the path between {pair}?", options, why, [picture])


TOPICS = [
    Topic("closest-relative", "The closest relative", GROUP, closest_relative, ["reading"]),
    Topic("common-ancestor", "The most recent common ancestor", GROUP, common_ancestor, ["reading"]),
    Topic("clade", "Clades", GROUP, clade, ["reading", "objects"]),
    Topic("same-tree", "The same tree, drawn differently", GROUP, same_tree, ["reading", "counting"]),
    Topic(
        "path-length", "The length of a path", GROUP, path_length, ["objects", "saturation", "three-points"]
    ),
]
