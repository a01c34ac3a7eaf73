"""UPGMA and WPGMA: the same join, averaged in two ways."""

from dataclasses import dataclass

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.numbers import Floats
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, letters
from cladewalk.lessons.question import SHOW, Choice, Number, Quiz, given, worked
from cladewalk.steps.equations import Equation
from cladewalk.steps.terms import Constant, Name

_AVERAGES = {"upgma": formulas.weighted_mean, "wpgma": formulas.plain_mean}
_REASONS = {
    "upgma": "UPGMA gives every taxon one vote, so each row counts as often as it has taxa.",
    "wpgma": "WPGMA gives each of the two rows one vote, whatever its size.",
}


@dataclass(frozen=True)
class Join:
    """Two clusters that become one, and how far each is from K."""

    names: tuple[str, str]  # one letter for each taxon
    distances: tuple[int, int]

    def value(self, method: str) -> float:
        return float(_AVERAGES[method](*self.distances, *map(len, self.names)))

    def working(self, method: str) -> Equation:
        rows = zip(self.names, self.distances, strict=True)
        d_ak, d_bk = (given("d", far, name, "K") for name, far in rows)
        n_a, n_b = (Constant(len(name)) for name in self.names)
        return worked(Name("d", ("".join(self.names), "K")), _AVERAGES[method](d_ak, d_bk, n_a, n_b))


@dataclass(frozen=True)
class Figure:
    size: int

    @property
    def join(self) -> Join:
        return Join(("".join(letters(self.size)), "X"), (10, 22))

    def picture(self, method: str) -> Picture:
        tree = build_trace(self.distances, [*"".join(self.join.names), "K"], method).tree
        a, b = tree.children[tree.root - 1]
        reach = formulas.node_height(self.join.value("wpgma"))
        scene = Scene(tree, "heights", number=None, roles={a: "a", b: "b"}, reach=reach)
        return Picture(METHODS[method].title, scene)

    @property
    def distances(self) -> Floats:
        """The taxa of the cluster join one by one, then X, then K."""
        rows = np.arange(self.size + 2.0)
        distances: Floats = np.maximum.outer(rows, rows)
        distances[-2, :] = distances[:, -2] = 7
        near, far = self.join.distances
        distances[-1, :-1] = distances[:-1, -1] = [*[near] * self.size, far]
        np.fill_diagonal(distances, 0)
        return distances


def ask(dice: Dice) -> Quiz:
    n_a, n_b, *_ = dice.shuffled(range(1, 5))
    taxa = "".join(letters(n_a + n_b))
    d_ak, d_bk, *_ = dice.shuffled(range(8, 31, 2))
    join = Join((taxa[:n_a], taxa[n_a:]), (d_ak, d_bk))
    a, b = join.names
    method, other = dice.shuffled(_AVERAGES)
    title, other_title = METHODS[method].title, METHODS[other].title
    facts = (
        f"{a} ({counted(n_a, 'taxon')}) joins {b} ({counted(n_b, 'taxon')}). "
        f"Before the join, d({a}, K) = {d_ak} and d({b}, K) = {d_bk}."
    )
    if dice.between(0, 1):
        remarks = {title: "", other_title: f"{other_title} would give {SHOW.about(join.value(other))}."}
        return Choice(
            prompt=f"{facts} Your notes put the new cluster {SHOW.about(join.value(method))} from K. "
            "Which method do they use, whatever they call it?",
            answer=title,
            choices=dict(sorted(remarks.items())),
            why=_REASONS[method],
            working=join.working(method),
        )
    backwards = formulas.weighted_mean(d_ak, d_bk, n_b, n_a)
    return Number(
        prompt=f"{facts} How far is the new cluster from K by {title}?",
        answer=join.value(method),
        decimals=2,
        slips={
            join.value(other): f"That is what {other_title} gives.",
            backwards: "That weights each row by the size of the other.",
        },
        why=_REASONS[method],
        working=join.working(method),
    )


LESSON = Lesson(
    "averages",
    "UPGMA, WPGMA and your notes",
    "UPGMA gives every taxon one vote, WPGMA gives every cluster one, and many notes mix up the names.",
    [Knob("size", range(1, 7), 3, "Taxa in the first cluster")],
    Figure,
    ask,
)
