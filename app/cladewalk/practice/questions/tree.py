"""A question that is answered with a whole tree, built from loose tips or typed as Newick."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from cladewalk.core.errors import InputError
from cladewalk.core.wording import counted
from cladewalk.drawing.scene import Scene
from cladewalk.practice.tree_builder.answer import TreeAnswer
from cladewalk.practice.tree_builder.editor import TREE, Editor, Tips
from cladewalk.steps.question import Hint, Judgement, Question


class Retrace(NamedTuple):
    """How to go through the rounds in search of a slip."""

    step: str  # where to start; the first if there is none of this name
    ties: tuple[tuple[int, int, int], ...]  # the student’s own choices, as the option has them


class TreeMarks(NamedTuple):
    judgement: Judgement
    wrong_group: int | None = None  # a node of the student’s tree
    wrong_numbers: Sequence[int] = ()  # the nodes whose height, or whose branch above, is wrong
    retrace: Retrace | None = None


@dataclass(frozen=True)
class TreeQuestion(Question):
    widget, stands_beside, key, name = "tree.html", True, TREE, "the tree"

    tips: Tips
    places: int  # the decimals that are enough
    right: Scene  # one of the right trees
    first_join: str  # a sentence
    marks: Callable[[TreeAnswer], TreeMarks]

    @property
    def decimals(self) -> str:
        return counted(self.places, "decimal")

    @property
    def solution(self) -> str:
        return "The right tree is now shown."

    @property
    def hint(self) -> Hint:
        return Hint(self.first_join, {})

    def entered(self, form: Mapping[str, str]) -> str:
        return str(Editor.sent(self.tips, form).answer())

    def read(self, text: str) -> TreeAnswer:
        return TreeAnswer.read(text, self.tips.taxa)

    def judge(self, text: str, accepted: Mapping[str, str]) -> Judgement:
        try:
            return self.marks(self.read(text)).judgement
        except InputError as error:
            return Judgement("unreadable", str(error))

    def quoted(self, text: str) -> str:
        return self.read(text).newick

    def are_same(self, text: str, other: str) -> bool:
        with suppress(InputError):
            return _branches(self.read(text)) == _branches(self.read(other))
        return False

    def scene(self, answer: TreeAnswer) -> Scene:
        """A student’s tree, drawn as the right one would be."""
        tree = replace(answer.tree, rooted=self.tips.rooted)
        if not answer.has_lengths:
            return Scene(tree, self.right.shape, cladogram=True)
        # A height axis spans only the root’s height, and a node that was typed above that could be anywhere.
        fits = (answer.by_heights and min(tree.lengths) >= 0) or not self.tips.rooted
        return replace(self.right, tree=tree, shape=self.right.shape if fits else "phylogram")


def _branches(answer: TreeAnswer) -> set[tuple[frozenset[int], float | None]]:
    """The same whatever the rotation."""
    lengths = (length if answer.has_lengths else None for length in answer.tree.lengths)
    return set(zip(map(frozenset, answer.tree.tips), lengths, strict=True))
