"""The tree builder as a page shows it: the student’s tree, with the last marks on whatever still stands."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from werkzeug.utils import cached_property

from cladewalk.core.errors import InputError
from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.scene import Scene
from cladewalk.formats.trees.newick_syntax import NewickError
from cladewalk.practice.attempt import Outcome
from cladewalk.practice.questions.tree import TreeMarks, TreeQuestion
from cladewalk.practice.tree_builder.answer import TreeAnswer
from cladewalk.practice.tree_builder.editor import Editor
from cladewalk.practice.tree_builder.sketch import name_of

_AROUND = 30  # characters shown on either side of a fault


class Fault(NamedTuple):
    """Why typed Newick cannot be read, and the character at fault with those around it."""

    says: str
    before: str = ""
    at: str = ""
    after: str = ""


@dataclass(frozen=True)
class BuilderView:
    question: TreeQuestion
    outcome: Outcome
    form: Mapping[str, str]

    @cached_property
    def last(self) -> TreeAnswer | None:
        """The latest tree that was marked."""
        return self.question.read(self.outcome.tried[-1].text) if self.outcome.tried else None

    @cached_property
    def marks(self) -> TreeMarks | None:
        return self.question.marks(self.last) if self.last else None

    @cached_property
    def editor(self) -> Editor:
        return Editor.sent(self.question.tips, self.form) if "sketch" in self.form else self._as_marked

    @property
    def entered(self) -> str:
        with suppress(InputError):
            return " ".join(self.question.entered(self.form).split())
        return ""

    @cached_property
    def wrong_group(self) -> str:
        """Its name in the sketch. Without a root, either side of the branch may be the one that is drawn."""
        if not (self.last and self.marks) or self.marks.wrong_group is None:
            return ""
        tree, nodes = self.last.tree, self.editor.sketch.nodes
        inside = tree.tips[self.marks.wrong_group]
        if (name := name_of(inside)) in nodes or self.question.tips.rooted:
            is_top = self.marks.wrong_group == tree.root
            return "" if is_top and nodes.get(name) != self._as_marked.sketch.nodes.get(name) else name
        return name_of(set(range(len(tree.taxa))) - set(inside))

    @cached_property
    def wrong_fields(self) -> set[str]:
        """Those marked wrong, until the student changes them."""
        if not (self.last and self.marks):
            return set()
        marked, editor = self._as_marked, self.editor
        names = (
            f"{marked.measure}-{name_of(self.last.tree.tips[node])}" for node in self.marks.wrong_numbers
        )
        return {name for name in names if marked.holds_same(editor, name)}

    @cached_property
    def typed(self) -> Drawing | Fault | None:
        """What stands beside the field for Newick."""
        if not (text := self.editor.newick or "").strip():
            return None
        try:
            return self.drawing(self.editor.answer())
        except NewickError as error:
            at = error.position
            return Fault(
                error.fault, text[max(0, at - _AROUND) : at], text[at : at + 1], text[at + 1 :][:_AROUND]
            )
        except InputError as error:
            return Fault(str(error))

    def drawing(self, answer: TreeAnswer) -> Drawing:
        scene = self.question.scene(answer)
        if self.marks and self.last and answer.tree.children == self.last.tree.children:
            lit = self.marks.wrong_numbers if answer.tree == self.last.tree and not answer.by_heights else ()
            scene = replace(scene, wrong=self.marks.wrong_group, lit=frozenset(lit))
        return self._laid_out(scene)

    @property
    def solution(self) -> Drawing:
        return self._laid_out(self.question.right)

    @cached_property
    def _as_marked(self) -> Editor:
        editor = Editor.start(self.question.tips)
        return replace(editor.showing(self.last), earlier=()) if self.last else editor

    def _laid_out(self, scene: Scene) -> Drawing:
        return lay_out(scene, 380, max(380, 100 + 36 * len(scene.tree.taxa)))
