"""The molecular clock: speed one lineage up, and watch UPGMA lose the true tree."""

from dataclasses import dataclass
from functools import cached_property

from cladewalk.core import formulas
from cladewalk.core.clustering.build import build_trace
from cladewalk.core.trees.fit import fit, tree_distances
from cladewalk.core.trees.splits import robinson_foulds
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, letters
from cladewalk.lessons.question import SHOW, Number, given, worked
from cladewalk.steps.terms import Name

_FAST = 1  # the tip B


@dataclass(frozen=True)
class Figure:
    rate: int

    @cached_property
    def truth(self) -> Tree:
        children = ((), (), (), (), (0, 1), (4, 2), (5, 3))
        return Tree(letters(4), children, (3, 3 * self.rate, 5, 8, 2, 3, 0), rooted=True)

    @property
    def pictures(self) -> list[Picture]:
        truth = Scene(self.truth, "phylogram", number=SHOW, roles={_FAST: "a"})
        found = Scene(self._found("upgma"), "heights", number=SHOW, roles={_FAST: "a"})
        return [Picture("What happened", truth), Picture("What UPGMA finds", found)]

    @property
    def first_join(self) -> str:
        tree = self._found("upgma")
        return listed(tree.taxa_below(len(tree.taxa)))

    def distance(self, pair: str) -> str:
        return SHOW(tree_distances(self.truth).item(*map(self.truth.taxa.index, pair)))

    def has_true_groups(self, method: str) -> bool:
        return not robinson_foulds(self._found(method), self.truth)

    def is_exact(self, method: str) -> bool:
        return not fit(self._found(method), tree_distances(self.truth)).sum_of_squares

    def _found(self, method: str) -> Tree:
        return build_trace(tree_distances(self.truth), self.truth.taxa, method).tree


def ask(dice: Dice) -> Number:
    return dice.one_of((_third_distance, _relative_rate))(dice)


def _third_distance(dice: Dice) -> Number:
    a, b, c = dice.shuffled(letters(3))
    near = 2 * dice.between(1, 9)
    far = near + 2 * dice.between(1, 9)
    facts = dice.shuffled([f"d({a}, {b}) = {near}", f"d({a}, {c}) = {far}"])
    return Number(
        prompt=f"Three taxa keep a perfect clock, with {listed(facts)}. What is d({b}, {c})?",
        answer=far,
        slips={
            near + far: f"That goes by way of {a}, but the path from {b} to {c} never visits that tip.",
            near: f"Then {a} and {c} alone would be far apart, which takes unequal rates.",
        },
        why=f"Under a clock the two largest of the three distances are equal. {a} and {b} are the close "
        f"pair, and {c} parted from both at the same moment, so it is {far} from each.",
    )


def _relative_rate(dice: Dice) -> Number:
    a, b, *_ = dice.shuffled(range(1, 10))
    beyond = max(a, b) + dice.between(2, 9)
    halfway = formulas.node_height(a + b)
    where, how = ("farther from", "longer") if a > b else ("nearer to", "shorter")
    term = formulas.distance_to_fork(
        given("d", a + b, "A", "B"), given("d", a + beyond, "A", "C"), given("d", b + beyond, "B", "C")
    )
    return Number(
        prompt=f"A and B are sisters and C is their outgroup, with d(A, B) = {a + b}, d(A, C) = {a + beyond} "
        f"and d(B, C) = {b + beyond}. How much has A changed since it parted from B?",
        answer=a,
        slips={
            halfway: "Half their distance is what a clock would give, and this clock is broken.",
            b: "That is the change in B.",
        },
        why=f"A is {abs(a - b)} {where} C than B is, so its branch is that much {how} than B’s. "
        f"Together the two branches make {a + b}.",
        working=worked(Name("branch", ("A",)), term),
    )


LESSON = Lesson(
    "clock",
    "The molecular clock",
    "UPGMA assumes that all lineages change at one rate, and can find the wrong tree when they do not.",
    [Knob("rate", range(1, 6), 1, "B’s rate, as a multiple of the others’")],
    Figure,
    ask,
)
