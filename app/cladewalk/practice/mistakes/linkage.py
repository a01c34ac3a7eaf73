"""Mistakes in the heights, branches and means of UPGMA and its relatives."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from statistics import fmean

from cladewalk.core import formulas
from cladewalk.practice.mistakes.catalog import Slip, mistake
from cladewalk.practice.mistakes.spot import Spot
from cladewalk.steps import keys


def _old_entries(at: Spot) -> tuple[float, float]:
    a, b = at.round.joined
    return at.d(a, at.nodes[0]), at.d(b, at.nodes[0])


def _sizes(at: Spot) -> list[int]:
    return [len(at.walk.tree.tips[node]) for node in at.round.joined]


def _both(at: Spot) -> str:
    return " and ".join(map(at.show, _old_entries(at)))


def _mean_of_originals(at: Spot, pairs: Iterable[tuple[int, ...]]) -> float:
    return fmean(at.d(*pair) for pair in pairs)


@mistake(
    "plain-mean",
    "Plain mean where a weighted one is due",
    "Here the mean is over pairs of taxa, not over rows: how many taxa does each joined row hold?",
    at="linkage.d",
)
def plain_mean(at: Spot) -> Iterator[Slip]:
    variants = {
        "upgma": "Some notes call that UPGMA; its usual name is WPGMA.",
        "within": "That is WPGMA, a name that some notes give to the within-group average.",
    }
    if at.method in variants:
        yield Slip(fmean(_old_entries(at)), f"is the plain mean of {_both(at)}", variants[at.method])


@mistake(
    "weighted-mean",
    "Weighted mean where a plain one is due",
    "Here the two joined rows count equally, however many taxa each holds.",
    at="linkage.d",
)
def weighted_mean(at: Spot) -> Iterator[Slip]:
    if at.method == "wpgma":
        variant = "That is UPGMA, and notes often swap the two names."
        mean = formulas.weighted_mean(*_old_entries(at), *_sizes(at))
        yield Slip(mean, f"is the mean of {_both(at)} weighted by cluster size", variant)
        pairs = product(*(at.walk.tree.tips[node] for node in at.nodes))
        yield Slip(_mean_of_originals(at, pairs), "is the mean over the pairs of original taxa", variant)


@mistake(
    "weights-swapped",
    "Weights swapped",
    "Each row is weighted by the size of its own cluster.",
    at="linkage.d",
)
def weights_swapped(at: Spot) -> Iterator[Slip]:
    n_a, n_b = _sizes(at)
    if at.method == "upgma" and n_a != n_b:
        mean = formulas.weighted_mean(*_old_entries(at), n_b, n_a)
        yield Slip(mean, f"weights {_both(at)} by {n_b} and {n_a}")


@mistake("sum-for-mean", "Sum not divided", "A mean is a sum divided by its count.", at="linkage.d")
def sum_for_mean(at: Spot) -> Iterator[Slip]:
    if at.method in ("upgma", "wpgma"):
        yield Slip(sum(_old_entries(at)), f"is the sum of {_both(at)}")


@mistake(
    "inside-pairs",
    "Pairs inside a cluster counted",
    "Only values between the two groups belong in this mean.",
    at="linkage.d",
)
def inside_pairs(at: Spot) -> Iterator[Slip]:
    if at.method in ("upgma", "wpgma"):
        members = [tip for node in at.nodes for tip in at.walk.tree.tips[node]]
        variant = "Some notes call that WPGMA; it is the within-group average."
        says = f"is the mean of all pairs among these {len(members)} taxa, those inside a cluster too"
        mean = _mean_of_originals(at, combinations(members, 2))
        yield Slip(mean, says, variant if at.method == "wpgma" else "")


@mistake(
    "inside-pairs-left-out",
    "Pairs inside a cluster left out",
    "The within-group average also counts the pairs inside each group.",
    at="linkage.d",
)
def inside_pairs_left_out(at: Spot) -> Iterator[Slip]:
    if at.method == "within":
        pairs = product(*(at.walk.tree.tips[node] for node in at.nodes))
        yield Slip(_mean_of_originals(at, pairs), "is the mean of only the pairs between the two groups")


@mistake(
    "other-linkage",
    "Another method’s rule used",
    "Single linkage keeps the nearer of the two rows, and complete linkage the farther.",
    at="linkage.d",
)
def other_linkage(at: Spot) -> Iterator[Slip]:
    if at.method in ("single", "complete"):
        yield Slip(fmean(_old_entries(at)), f"is the mean of {_both(at)}")
        yield Slip(min(_old_entries(at)), f"is the smaller of {_both(at)}")
        yield Slip(max(_old_entries(at)), f"is the larger of {_both(at)}")


@mistake(
    "distance-not-halved",
    "Distance not halved",
    "The path between two tips goes up to their node and down again, so it covers the height twice.",
    at="linkage.h linkage.b",
)
def distance_not_halved(at: Spot) -> Iterator[Slip]:
    if not at.walk.similarity:
        whole, (a, b) = at.d(*at.round.joined), map(at.name, at.round.joined)
        yield Slip(whole, f"is the whole distance between {a} and {b}")
        if at.kind == "b" and (below := at.walk.value(keys.height(*at.nodes))):
            for lower in (below, 2 * below):
                yield Slip(whole - lower, f"is {at.show(whole)} − {at.show(lower)}, from the whole distance")


@mistake(
    "similarity-halved",
    "Similarity halved",
    "In similarities nothing is halved: a node stands at the level where its pair joins.",
    at="linkage.h linkage.b",
)
def similarity_halved(at: Spot) -> Iterator[Slip]:
    if at.walk.similarity:
        level = at.d(*at.round.joined)
        yield Slip(level / 2, f"is half of the similarity, {at.show(level)}")
        if at.kind == "b":
            yield Slip(at.walk.value(keys.Key("b", at.nodes)) / 2, "is half of the gap between the levels")


@mistake(
    "height-as-branch",
    "Node height given as branch length",
    "A branch reaches only from the new node to the cluster below it.",
    at="linkage.b",
)
def height_as_branch(at: Spot) -> Iterator[Slip]:
    node, top = at.round.node, at.walk.similarity
    height = at.walk.value(keys.height(node))
    yield Slip(height, f"is the {'level' if top else 'height'} of {at.name(node)}")
    if top:
        yield Slip(top - height, f"is the whole way from {at.name(node)} to the tips")
