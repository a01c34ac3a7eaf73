"""Why neighbor-joining divides by N−2: with any other divisor, the length of a branch sways the choice."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations

from cladewalk.core import formulas
from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.trace import Pair
from cladewalk.core.formulas import Divergence
from cladewalk.core.numbers import TRUSTED_DIGITS, Value
from cladewalk.core.trees.fit import branches_between, tree_distances
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.scene import Scene
from cladewalk.examples import examples
from cladewalk.generator import generate
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture
from cladewalk.lessons.question import SHOW, Number, given, worked
from cladewalk.steps.terms import Name

_STRETCHED = 2  # the tip C


@dataclass(frozen=True)
class Figure:
    divisor: int
    length: int  # of the branch to C

    @cached_property
    def tree(self) -> Tree:
        lengths = list(_trap().lengths)
        lengths[_STRETCHED] = self.length
        return replace(_trap(), lengths=tuple(lengths))

    @cached_property
    def scores(self) -> dict[Pair, float]:
        distances = tree_distances(self.tree)
        r = distances.sum(axis=1)
        pairs = combinations(range(len(r)), 2)
        return {(i, j): float(_score(distances[i, j], r[i], r[j], self.divisor)) for i, j in pairs}

    @cached_property
    def picked(self) -> list[Pair]:
        """The pair with the smallest value, and any that tie with it."""
        least = min(self.scores.values())
        return [pair for pair, score in self.scores.items() if SHOW.same(score, least)]

    @property
    def picture(self) -> Picture:
        scene = Scene(self.tree, "unrooted", number=SHOW, lit=branches_between(self.tree, *self.picked[0]))
        return Picture("The true tree, with the picked pair marked", scene)

    @property
    def is_rounded(self) -> bool:
        return not all(map(SHOW.is_exact, self.scores.values()))

    @property
    def shifts(self) -> list[str]:
        """What one more unit of length does to the value of a pair with C, and of a pair without."""
        longer = replace(self, length=self.length + 1).scores
        shifts = (longer[pair] - self.scores[pair] for pair in ((0, _STRETCHED), (0, 1)))
        return [SHOW.about(round(shift, TRUSTED_DIGITS)) for shift in shifts]

    def cell(self, pair: Pair) -> str:
        return SHOW(self.scores[pair])

    def are_neighbors(self, pair: Pair) -> bool:
        return self.tree.parents[pair[0]] == self.tree.parents[pair[1]]


def ask(dice: Dice) -> Number:
    count = dice.between(5, 8)
    problem = generate(count, "additive", dice.between(0, 10**6), "nj")
    i, j = sorted(dice.shuffled(range(count))[:2])
    a, b, distances = problem.taxa[i], problem.taxa[j], problem.distances()
    d, r_a, r_b = float(distances[i, j]), float(distances[i].sum()), float(distances[j].sum())
    n = given("N", count)
    rows = (Divergence(r, formulas.share_of(r, n)) for r in (given("r", r_a, a), given("r", r_b, b)))
    answer = _score(d, r_a, r_b, count - 2)
    return Number(
        prompt=f"A matrix has {count} rows, with d({a}, {b}) = {SHOW(d)} and row totals "
        f"r({a}) = {SHOW(r_a)} and r({b}) = {SHOW(r_b)}. What is the transformed value M({a}, {b})?",
        answer=answer,
        decimals=2,
        slips={
            _score(d, r_a, r_b, 2): "That halves the totals, which is right only for four rows.",
            _score(d, r_a, r_b, count - 1): "That divides by N − 1, the number of distances in a row.",
            _score(d, r_a, r_b, count): "That divides by N.",
            answer * (count - 2): "That is Q, which is M times N − 2. It picks the same pair.",
            -answer: "The sign is lost: the totals are taken away from the distance.",
        },
        why=f"Beside {a} and {b} there are N − 2 = {count - 2} other rows, "
        f"so each total is divided by {count - 2}.",
        working=worked(Name("M", (a, b)), formulas.m_value(given("d", d, a, b), next(rows), next(rows), n)),
    )


def _score(distance: float, r_i: float, r_j: float, divisor: int) -> Value:
    """M, with any divisor in the place of N−2."""
    return formulas.m_value(distance, Divergence(r_i, r_i / divisor), Divergence(r_j, r_j / divisor), None)


@cache
def _trap() -> Tree:
    dataset = examples()["half-sum-trap"].dataset
    return build_trace(dataset.distances(), dataset.taxa, "nj").tree


LESSON = Lesson(
    "divisor",
    "Why neighbor-joining divides by N\u00a0−\u00a02",
    "N\u00a0−\u00a02 is the one divisor with which a long branch neither attracts nor repels.",
    [
        Knob("divisor", range(1, 7), 2, "Divide each row total r by"),
        Knob("length", range(1, 17), 8, "Length of C’s branch"),
    ],
    Figure,
    ask,
)
