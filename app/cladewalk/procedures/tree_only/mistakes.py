"""Mistakes that show in a whole tree. Each finder looks at the student’s tree, and says what it sees."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from cladewalk.core.clustering.methods import MAIN_METHODS, METHODS
from cladewalk.core.clustering.steering import Target
from cladewalk.procedures.linkage import mistakes as _linkage  # noqa: F401 (it declares those shared here)
from cladewalk.procedures.tree_only.comparison import Comparison
from cladewalk.steps.mistakes import MISTAKES, Catalog, WrongAnswer

GROUPS, NUMBERS = "groups", "numbers"  # what is wrong with the tree
CATALOG: Catalog[Comparison] = Catalog()  # the likeliest explanation first
ROOT_CLAIMED = "This method finds no root: the two branches at the top of your tree are one."
_SWAPPED_NAMES = {"upgma", "wpgma", "within"}


def _seen(says: str, variant: str = "") -> WrongAnswer:
    return WrongAnswer(None, says, variant)


@CATALOG.add(*MISTAKES["height-as-branch"], at=[NUMBERS])
def heights_as_lengths(at: Comparison) -> Iterator[WrongAnswer]:
    if not at.rooted or at.by_heights:
        return
    tree, heights = at.answer.tree, at.nearest.heights
    height = [at.standard.scale * heights[frozenset(tips)] for tips in tree.tips]
    of_upper_end = {node: height[parent] for node, parent in tree.parents.items()}
    of_fork_below = of_upper_end | {node: height[node] for node in range(len(tree.taxa), tree.root)}
    unit = 10.0**-at.standard.places
    for misread in (of_upper_end, of_fork_below):
        if all(abs(tree.lengths[node] - value) <= unit for node, value in misread.items()):
            yield _seen("You gave the heights of nodes as the lengths of branches.")


@CATALOG.add(*MISTAKES["distance-not-halved"], at=[NUMBERS])
def not_halved(at: Comparison) -> Iterator[WrongAnswer]:
    is_halved = at.rooted and at.standard.scale == 1
    if is_halved and at.holds({group: value / 2 for group, value in at.numbers.items()}):
        yield _seen("Each node stands at the whole distance between its two clusters.")


@CATALOG.add(*MISTAKES["distance-halved"], at=[NUMBERS])
def halved(at: Comparison) -> Iterator[WrongAnswer]:
    is_full = at.standard.scale == 2 and not at.standard.building.similarity
    if is_full and at.holds({group: 2 * value for group, value in at.numbers.items()}):
        yield _seen("Each node stands at half the distance between its two clusters.")


@CATALOG.add(*MISTAKES["similarity-halved"], at=[NUMBERS])
def similarity_halved(at: Comparison) -> Iterator[WrongAnswer]:
    if top := at.standard.building.similarity:
        doubled = {group: 2 * value - top * at.by_heights for group, value in at.numbers.items()}
        if at.holds(doubled):
            yield _seen("Each number is half of what it should be.")


@CATALOG.add(
    "root-claimed",
    "A root claimed for an unrooted tree",
    "Without a root, two branches that meet at the top are one branch, whose length is their sum.",
    at=[NUMBERS],
)
def root_claimed(at: Comparison) -> Iterator[WrongAnswer]:
    tree = at.answer.tree
    if not at.rooted and len(top := tree.children[tree.root]) == 2:
        halves = at.theirs.branch_above(top[0])
        if at.fitted(at.numbers).misses(at.numbers) == [halves]:
            yield _seen("You put a root on a branch, and its two parts do not add up to that branch.")


@CATALOG.add(
    "root-misplaced",
    "Root missing or misplaced",
    "This method gives a rooted tree. Its root is the last join, of just two clusters.",
    at=[GROUPS],
)
def root_misplaced(at: Comparison) -> Iterator[WrongAnswer]:
    tree = at.answer.tree
    if at.rooted and len(tree.taxa) > 3 and not at.nearest.stray and len(tree.children[tree.root]) > 2:
        yield _seen("Your tree has no two-way root.")
    elif at.rooted and len(tree.taxa) > 4 and replace(at, rooted=False, most_runs=1).agreeing:
        yield _seen("Your tree would be right if it hung from another root.")


@CATALOG.add(
    "ladder",
    "A ladder in row order",
    "The order of the rows means nothing. Each round joins the best pair, which may be two loose tips.",
    at=[GROUPS],
)
def ladder(at: Comparison) -> Iterator[WrongAnswer]:
    count = len(at.answer.tree.taxa)
    rungs = {at.theirs.side(frozenset(range(size))) for size in range(2, count - (not at.rooted))}
    if count > 3 + (not at.rooted) and at.theirs.groups == rungs:
        yield _seen("Your tree adds the taxa one by one, in the order of their rows.")


@CATALOG.add(
    "other-method",
    "Another method’s tree",
    "Check which rule is in use: it is under the method’s name, at the top.",
    at=[GROUPS, NUMBERS],
)
def other_method(at: Comparison) -> Iterator[WrongAnswer]:
    others = [
        replace(at, method=method, rooted=at.rooted and method.rooted, most_runs=1)
        for method in METHODS.values()
        if method != at.method
    ]
    for other in others:
        name = other.method.in_sentence
        if at.answer.has_lengths and other.rooted == at.rooted and other.holds(other.numbers):
            is_taught = {at.method.name, other.method.name} <= _SWAPPED_NAMES
            variant = "Notes often swap these names." if is_taught else ""
            yield _seen(f"These are the {'numbers' if at.agreeing else 'groups'} that {name} gives.", variant)
    # By its groups alone, a small tree is some method’s by chance. So only the best known count.
    for other in others if not at.agreeing else ():
        if other.method.name in MAIN_METHODS and other.agreeing:
            yield _seen(f"These are the groups that {other.method.in_sentence} gives.")


@CATALOG.add(
    "tips-swapped",
    "Two tips swapped",
    "Check the names at the tips against your working.",
    at=[GROUPS],
)
def tips_swapped(at: Comparison) -> Iterator[WrongAnswer]:
    tree = at.answer.tree
    if len(tree.taxa) < (5 if at.rooted else 6):
        return  # smaller trees are nearly all one swap apart
    for a, b in combinations(range(len(tree.taxa)), 2):
        if Target(tree.swapping(a, b), at.rooted).groups == at.nearest.ours.groups:
            yield _seen("The shape is right, but two tips have changed places.")
