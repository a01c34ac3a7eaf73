"""How many trees there are."""

from dataclasses import dataclass, replace
from itertools import permutations

from cladewalk.core.trees.splits import splits
from cladewalk.core.trees.topologies import MAX_RANKED_TAXA, count_rooted, count_unrooted
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, random_unrooted
from cladewalk.lessons.question import Number

_MOST_DRAWN, _SAMPLE = 15, 3
_SECONDS = {"year": 31_557_600, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}


@dataclass(frozen=True)
class Figure:
    taxa: int
    most_ranked = MAX_RANKED_TAXA

    @property
    def unrooted(self) -> int:
        return count_unrooted(self.taxa)

    @property
    def rooted(self) -> int:
        return count_rooted(self.taxa)

    @property
    def product(self) -> str:
        return _product(self.taxa)

    @property
    def pictures(self) -> list[Picture]:
        """All the unrooted trees, or a few if there are too many."""
        dice = Dice(f"sample/{self.taxa}")
        if self.unrooted <= _MOST_DRAWN:
            # Up to five taxa all trees have one shape, and differ only in where the names go.
            shape = random_unrooted(dice, self.taxa)
            named = (replace(shape, taxa=taxa) for taxa in permutations(shape.taxa))
            trees = list({frozenset(splits(tree).values()): tree for tree in named}.values())
        else:
            trees = [random_unrooted(dice, self.taxa) for _ in range(_SAMPLE)]
        return [Picture(f"Tree {number}", Scene(tree, "unrooted")) for number, tree in enumerate(trees, 1)]

    @property
    def wait(self) -> str:
        """How long it takes to try a million of the unrooted trees a second.

        >>> Figure(15).wait
        'about 92 days'
        """
        seconds = self.unrooted // 10**6
        for unit, size in _SECONDS.items():
            if seconds >= size:
                count = (2 * seconds + size) // (2 * size)
                return f"about {counted(round(count, 2 - len(str(count))), unit)}"
        return "less than a second"


def ask(dice: Dice) -> Number:
    taxa, kind = dice.between(7, 10), dice.one_of(("unrooted", "rooted", "neighbors"))
    if kind == "unrooted":
        return Number(
            prompt=f"How many unrooted trees are there for {taxa} taxa?",
            answer=count_unrooted(taxa),
            slips={count_rooted(taxa): "That is one factor too many: it counts the rooted trees."},
            why=f"Each taxon after the third can go on any branch so far: "
            f"{_product(taxa)} = {count_unrooted(taxa):,}.",
        )
    if kind == "rooted":
        taxa -= 1
        return Number(
            prompt=f"How many rooted trees are there for {taxa} taxa?",
            answer=count_rooted(taxa),
            slips={count_unrooted(taxa): "That counts the unrooted trees. Each of them still needs a root."},
            why=f"The last factor is for the root, which can go on any branch: "
            f"{_product(taxa + 1)} = {count_rooted(taxa):,}.",
        )
    return Number(
        prompt=f"Of {taxa + 1} taxa, you know that A and B are neighbors. "
        "How many unrooted trees are still possible?",
        answer=count_unrooted(taxa),
        slips={count_unrooted(taxa + 1): "That counts every tree, even those that part A from B."},
        why=f"A and B move as one tip, which leaves {taxa} tips: "
        f"{_product(taxa)} = {count_unrooted(taxa):,}.",
    )


def _product(taxa: int) -> str:
    """The factors of the number of unrooted trees, one for each taxon from the third."""
    return " × ".join(str(count_unrooted(tips) // count_unrooted(tips - 1)) for tips in range(3, taxa + 1))


LESSON = Lesson(
    "counting",
    "How many trees there are",
    "Each new taxon multiplies the number of possible trees, until no computer could try them all.",
    [Knob("taxa", range(3, 26), 4, "Taxa")],
    Figure,
    ask,
)
