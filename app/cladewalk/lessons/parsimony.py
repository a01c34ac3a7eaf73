"""Parsimony: the tree that needs the fewest changes."""

from dataclasses import dataclass, replace
from functools import cached_property

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.parsimony.fitch import fitch_scores, fitch_site
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.consensus import tree_with
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed, number_of
from cladewalk.drawing.scene import Scene
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob, Lesson
from cladewalk.lessons.pictures import Picture, random_rooted
from cladewalk.lessons.question import Number

TAXA = ("W", "X", "Y", "Z")


def four_sequences(columns: list[str]) -> Alignment:
    return Alignment(TAXA, ["".join(row) for row in zip(*columns, strict=True)], "dna")


@dataclass(frozen=True)
class Figure:
    wx: int  # sites that pair W with X
    wy: int
    own: int  # sites at which X alone has changed

    @cached_property
    def data(self) -> Alignment:
        return four_sequences(["AAGG"] * self.wx + ["CTCT"] * self.wy + ["GTGG"] * self.own)

    @cached_property
    def scores(self) -> dict[str, int]:
        """By the partner of W."""
        return {name: int(fitch_scores(_pairing(name), StateTable.of(self.data)).sum()) for name in TAXA[1:]}

    @property
    def pictures(self) -> list[Picture]:
        return [
            Picture(
                f"W with {name}: {number_of(score, 'change')}",
                Scene(_pairing(name), "unrooted", cladogram=True),
            )
            for name, score in self.scores.items()
        ]

    @property
    def best(self) -> list[str]:
        return [name for name, score in self.scores.items() if score == min(self.scores.values())]

    @property
    def most_alike(self) -> list[str]:
        """The taxa that differ least from W."""
        differences = self.data.counts().differences[0, 1:]
        return [name for name, count in zip(TAXA[1:], differences, strict=True) if count == differences.min()]


def _pairing(partner: str) -> Tree:
    return tree_with(TAXA, [frozenset({"W", partner})], rooted=False)


def ask(dice: Dice) -> Number:
    """On a site where the tree forces some state to arise twice."""
    while True:
        tree = replace(random_rooted(dice, 6), taxa=tuple("UVWXYZ"))  # names that are no bases
        states = [dice.one_of("CCTTG") for _ in tree.taxa]
        table = StateTable.of(Alignment(tree.taxa, states, "dna"))
        changes = fitch_site(tree, table, 0).changes
        if (score := sum(changes)) > (fewest := table.fewest_changes.item()):
            break
    unions = ["".join(sorted(tree.taxa_below(node))) for node, count in enumerate(changes) if count]
    slips = {
        len(states)
        - max(map(states.count, states)): "That counts tips. One change in an ancestor can explain several.",
        fewest: "That would do on the best tree for this site. On this one, some base must arise twice.",
    }
    scene = Scene(tree, "heights", cladogram=True, node_texts=dict(enumerate(states)))
    having = ", ".join(f"{name} has {state}" for name, state in zip(tree.taxa, states, strict=True))
    return Number(
        prompt=f"At one site, {having}. What is the fewest changes that this tree needs?",
        answer=score,
        slips={value: says for value, says in slips.items() if value != score},
        why=f"Going up, the children share no base at the ancestors of {listed(unions)}: {score} changes.",
        pictures=[Picture("The tree", scene)],
    )


LESSON = Lesson(
    "parsimony",
    "Counting changes",
    "Parsimony prefers the tree that needs the fewest changes, and only a shared change can make a group.",
    [
        Knob("wx", range(1, 7), 3, "Sites that pair W with X"),
        Knob("wy", range(7), 2, "Sites that pair W with Y"),
        Knob("own", range(9), 0, "Changes in X alone"),
    ],
    Figure,
    ask,
)
