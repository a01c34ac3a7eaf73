"""Mistakes in the picks, heights, branches and means of UPGMA and its relatives."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from statistics import fmean

from cladewalk.core import formulas
from cladewalk.practice.questions.pair import PAIR
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.mistakes import WRONG_ROW, InRound
from cladewalk.procedures.distances.mistakes import SIMILARITY_AS_DISTANCE
from cladewalk.procedures.linkage.working import HEIGHT
from cladewalk.steps.keys import BRANCH, ENTRY
from cladewalk.steps.mistakes import Catalog, WrongAnswer

At = InRound[Calculation]
CATALOG: Catalog[At] = Catalog()


def _old_entries(at: At) -> tuple[float, float]:
    a, b = at.round.joined
    return at.d(a, at.nodes[0]), at.d(b, at.nodes[0])


def _sizes(at: At) -> list[int]:
    return [len(at.rounds.tree.tips[node]) for node in at.round.joined]


def _both(at: At) -> str:
    return " and ".join(map(at.show, _old_entries(at)))


def _mean_of_originals(at: At, pairs: Iterable[tuple[int, ...]]) -> float:
    return fmean(at.d(*pair) for pair in pairs)


@CATALOG.add(
    "plain-mean",
    "Plain mean where a weighted one is due",
    "Here the mean is over pairs of taxa, not over rows: how many taxa does each joined row hold?",
    at=[ENTRY],
)
def plain_mean(at: At) -> Iterator[WrongAnswer]:
    variants = {
        "upgma": "Some notes call that UPGMA; its usual name is WPGMA.",
        "within": "That is WPGMA, a name that some notes give to the within-group average.",
    }
    if at.method in variants:
        yield WrongAnswer(
            fmean(_old_entries(at)), f"$answer is the plain mean of {_both(at)}.", variants[at.method]
        )


@CATALOG.add(
    "weighted-mean",
    "Weighted mean where a plain one is due",
    "Here the two joined rows count equally, however many taxa each holds.",
    at=[ENTRY],
)
def weighted_mean(at: At) -> Iterator[WrongAnswer]:
    if at.method == "wpgma":
        variant = "That is UPGMA, and notes often swap the two names."
        mean = formulas.weighted_mean(*_old_entries(at), *_sizes(at))
        yield WrongAnswer(mean, f"$answer is the mean of {_both(at)} weighted by cluster size.", variant)
        pairs = product(*(at.rounds.tree.tips[node] for node in at.nodes))
        yield WrongAnswer(
            _mean_of_originals(at, pairs), "$answer is the mean over the pairs of original taxa.", variant
        )


@CATALOG.add(
    "weights-swapped",
    "Weights swapped",
    "Each row is weighted by the size of its own cluster.",
    at=[ENTRY],
)
def weights_swapped(at: At) -> Iterator[WrongAnswer]:
    n_a, n_b = _sizes(at)
    if at.method == "upgma" and n_a != n_b:
        mean = formulas.weighted_mean(*_old_entries(at), n_b, n_a)
        yield WrongAnswer(mean, f"$answer weights {_both(at)} by {n_b} and {n_a}.")


@CATALOG.add("sum-for-mean", "Sum not divided", "A mean is a sum divided by its count.", at=[ENTRY])
def sum_for_mean(at: At) -> Iterator[WrongAnswer]:
    if at.method in ("upgma", "wpgma"):
        yield WrongAnswer(sum(_old_entries(at)), f"$answer is the sum of {_both(at)}.")


@CATALOG.add(
    "inside-pairs",
    "Pairs inside a cluster counted",
    "Only values between the two groups belong in this mean.",
    at=[ENTRY],
)
def inside_pairs(at: At) -> Iterator[WrongAnswer]:
    if at.method in ("upgma", "wpgma"):
        members = [tip for node in at.nodes for tip in at.rounds.tree.tips[node]]
        variant = "Some notes call that WPGMA; it is the within-group average."
        says = (
            f"$answer is the mean of all pairs among these {len(members)} taxa, those inside a cluster too."
        )
        mean = _mean_of_originals(at, combinations(members, 2))
        yield WrongAnswer(mean, says, variant if at.method == "wpgma" else "")


@CATALOG.add(
    "inside-pairs-left-out",
    "Pairs inside a cluster left out",
    "The within-group average also counts the pairs inside each group.",
    at=[ENTRY],
)
def inside_pairs_left_out(at: At) -> Iterator[WrongAnswer]:
    if at.method == "within":
        pairs = product(*(at.rounds.tree.tips[node] for node in at.nodes))
        yield WrongAnswer(
            _mean_of_originals(at, pairs), "$answer is the mean of only the pairs between the two groups."
        )


@CATALOG.add(
    "other-linkage",
    "Another method’s rule used",
    "Single linkage keeps the nearer of the two rows, and complete linkage the farther.",
    at=[ENTRY],
)
def other_linkage(at: At) -> Iterator[WrongAnswer]:
    if at.method in ("single", "complete"):
        yield WrongAnswer(fmean(_old_entries(at)), f"$answer is the mean of {_both(at)}.")
        yield WrongAnswer(min(_old_entries(at)), f"$answer is the smaller of {_both(at)}.")
        yield WrongAnswer(max(_old_entries(at)), f"$answer is the larger of {_both(at)}.")


@CATALOG.add(
    "distance-not-halved",
    "Distance not halved",
    "The path between two tips goes up to their node and down again, so it covers the height twice.",
    at=[HEIGHT, BRANCH],
)
def distance_not_halved(at: At) -> Iterator[WrongAnswer]:
    if not (at.rounds.similarity or at.rounds.full_heights):
        # Under these two names, and on other data than measurements, notes always halve.
        is_biology = at.method in ("upgma", "wpgma") and at.rounds.dataset.kind != "measurements"
        variant = (
            "" if is_biology else "Statistics courses draw it so, with full heights. Here heights are halved."
        )
        whole, (a, b) = at.d(*at.round.joined), map(at.name, at.round.joined)
        yield WrongAnswer(whole, f"$answer is the whole distance between {a} and {b}.", variant)
        if at.kind == BRANCH and (below := at.rounds.value(HEIGHT(*at.nodes))):
            for lower in (below, 2 * below):
                yield WrongAnswer(
                    whole - lower,
                    f"$answer is {at.show(whole)} − {at.show(lower)}, from the whole distance.",
                    variant if lower != below else "",
                )


@CATALOG.add(
    "distance-halved",
    "Distance halved",
    "With full heights, a node stands at the very distance at which its pair joins.",
    at=[HEIGHT, BRANCH],
)
def distance_halved(at: At) -> Iterator[WrongAnswer]:
    if at.rounds.full_heights:
        variant = "Biology courses draw it so, with half heights. Here nothing is halved."
        yield WrongAnswer(at.rounds.value(at.key) / 2, "$answer comes from half the distance.", variant)


@CATALOG.add(
    "similarity-halved",
    "Similarity halved",
    "In similarities nothing is halved: a node stands at the level where its pair joins.",
    at=[HEIGHT, BRANCH],
)
def similarity_halved(at: At) -> Iterator[WrongAnswer]:
    if at.rounds.similarity:
        level = at.d(*at.round.joined)
        yield WrongAnswer(level / 2, f"$answer is half of the similarity, {at.show(level)}.")
        if at.kind == BRANCH:
            yield WrongAnswer(at.rounds.value(at.key) / 2, "$answer is half of the gap between the levels.")


@CATALOG.add(
    "height-as-branch",
    "Node height given as branch length",
    "A branch reaches only from the new node to the cluster below it.",
    at=[BRANCH],
)
def height_as_branch(at: At) -> Iterator[WrongAnswer]:
    node, top = at.round.node, at.rounds.similarity
    height = at.rounds.value(HEIGHT(node))
    yield WrongAnswer(height, f"$answer is the {'level' if top else 'height'} of {at.name(node)}.")
    if top:
        yield WrongAnswer(top - height, f"$answer is the whole way from {at.name(node)} to the tips.")


@CATALOG.add(
    "farthest-pair",
    "Largest distance or smallest similarity picked",
    "The two that are most alike are joined first.",
    at=[PAIR],
)
def farthest_pair(at: At) -> Iterator[WrongAnswer]:
    sign, worst = (1, "smallest similarity") if at.rounds.similarity else (-1, "largest distance")
    for pair in at.lowest(lambda a, b: sign * at.d(a, b)):
        yield WrongAnswer(pair, f"$answer has the {worst}, {at.show(at.d(*pair))}.")


@CATALOG.add("zero-skipped", "Zero skipped", "Identical taxa are a pair like any other.", at=[PAIR])
def zero_skipped(at: At) -> Iterator[WrongAnswer]:
    distance = at.rounds.trace.node_distances.between.item
    apart = [pair for pair in at.pairs if distance(pair) > 0]
    if len(apart) < len(at.pairs):
        for pair in at.lowest(distance, apart):
            yield WrongAnswer(
                pair, f"$answer is the closest pair only if {at.show(at.rounds.similarity or 0)} is skipped."
            )


@CATALOG.add(*SIMILARITY_AS_DISTANCE, at=[HEIGHT])
def similarity_as_distance(at: At) -> Iterator[WrongAnswer]:
    if at.rounds.dataset.kind in ("similarity", "characters") and not at.rounds.similarity:
        similarity = 1 - at.d(*at.round.joined)
        yield WrongAnswer(similarity / 2, f"$answer is half of the similarity, {at.show(similarity)}.")


CATALOG.add(*WRONG_ROW, at=[ENTRY])(InRound.other_new_entries)
