"""The state of the builder. A form carries all of it, and each button sends the form with one edit."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import plain_decimal
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted, listed, quoted
from cladewalk.practice.arithmetic import read_number
from cladewalk.practice.tree_builder.answer import TreeAnswer
from cladewalk.practice.tree_builder.sketch import Sketch, Subtree, name_of

Measure: TypeAlias = Literal["height", "length"]
TREE = "tree"  # the key of the question, and the field for Newick
_MOST_UNDONE = 20


class Tips(NamedTuple):
    """What a tree is to be built from."""

    taxa: tuple[str, ...]
    labels: tuple[str, ...]  # their short names
    rooted: bool
    similarity: float | None = None  # then a node has a level, which falls from this at the tips

    @property
    def longest(self) -> str:
        return max(self.labels, key=len)

    def read(self, newick: str) -> TreeAnswer:
        """A tree that was typed, with the names that the page shows or with those of the data."""
        try:
            tree = (answer := TreeAnswer.read(newick, self.labels)).tree
        except InputError as error:
            try:
                tree = (answer := TreeAnswer.read(newick, self.taxa)).tree
            except InputError:
                raise error from None
        return TreeAnswer(replace(tree, taxa=self.taxa), answer.has_lengths)

    def turned(self, value: float) -> float:
        """A height as a level, or a level as a height."""
        return self.similarity - value if self.similarity else value


@dataclass(frozen=True)
class Editor:
    tips: Tips
    sketch: Sketch
    measure: Measure
    numbers: Mapping[str, str] = field(default_factory=dict)  # as typed, by field, such as `height-ABC`
    selected: Subtree | None = None
    earlier: Sequence[str] = ()  # sketches to undo to, the latest last
    newick: str | None = None  # while the tree is typed rather than built

    @classmethod
    def start(cls, tips: Tips) -> "Editor":
        sketch = Sketch.read("", len(tips.taxa), rooted=tips.rooted)
        return cls(tips, sketch, "height" if tips.rooted else "length")

    @classmethod
    def sent(cls, tips: Tips, form: Mapping[str, str]) -> "Editor":
        """As a form left it, after the edit that its button asks for."""
        sketch = Sketch.read(form.get("sketch", ""), len(tips.taxa), rooted=tips.rooted)
        editor = cls(
            tips,
            sketch,
            "height" if tips.rooted and form.get("measure") != "length" else "length",
            {name: text for name, text in form.items() if name.startswith(("height-", "length-")) and text},
            sketch.nodes.get(form.get("selected", "")),
            form.get("earlier", "").replace("-", " ").split(),
            form.get(TREE),
        )
        return editor._after(form.get("edit", ""))

    def showing(self, answer: TreeAnswer) -> "Editor":
        """With this tree built. Numbers that it lacks stay as they were typed."""
        tree, numbers = answer.tree, dict(self.numbers)
        measure: Measure = "height" if answer.by_heights and self.tips.rooted else "length"
        if not answer.has_lengths:
            measure = self.measure
        elif measure == "height":
            levels = (self.tips.turned(height) for height in answer.heights)
            numbers |= _fields("height", tree, dict(enumerate(levels)))
        else:
            lengths = dict(enumerate(tree.lengths))
            if len(top := tree.children[tree.root]) == 2 and not self.tips.rooted and len(tree.taxa) > 2:
                lengths |= dict.fromkeys(top, sum(lengths[node] for node in top))  # they are one branch
            numbers |= _fields("length", tree, lengths)
        sketch = Sketch.of(tree, rooted=self.tips.rooted)
        return replace(self._drawn(sketch), measure=measure, numbers=numbers, newick=None)

    # Its form

    def field_of(self, node: Subtree) -> str | None:
        """The field for a node’s number, if it takes one."""
        takes_one = node.children if self.measure == "height" else node not in self.sketch.pieces
        return f"{self.measure}-{node.name}" if takes_one else None

    @property
    def fields(self) -> dict[str, Subtree]:
        return {name: node for node in self.sketch.nodes.values() if (name := self.field_of(node))}

    @property
    def hidden(self) -> dict[str, str]:
        """What the form must carry besides the fields on show."""
        shown = self.fields if self.newick is None else {}
        state = {"sketch": str(self.sketch), "measure": self.measure, "earlier": "-".join(self.earlier)}
        state["selected"] = self.selected.name if self.selected else ""
        return state | {name: text for name, text in self.numbers.items() if name not in shown}

    @property
    def noun(self) -> str:
        return "level" if self.measure == "height" and self.tips.similarity else self.measure

    def holds_same(self, other: "Editor", name: str) -> bool:
        """Whether a field comes to the same number in both, however it is written."""
        ours, theirs = (read_number(each.numbers.get(name, "")) for each in (self, other))
        return ours is not None and theirs is not None and math.isclose(ours, theirs, abs_tol=1e-9)

    def spoken(self, node: Subtree) -> str:
        return listed([self.tips.labels[tip] for tip in node.tips], most=len(node.tips))

    # Its answer

    def answer(self) -> TreeAnswer:
        """An InputError says what is still missing."""
        if self.newick is not None:
            return self.tips.read(self.newick)
        if not self.sketch.is_whole:
            pieces = counted(len(self.sketch.pieces), "piece")
            raise InputError(f"The tree is still in {pieces}. Join them first.")
        if not any(self.numbers.get(name, "").strip() for name in self.fields):
            return TreeAnswer(self.sketch.tree(self.tips.taxa), has_lengths=False)
        values = {node.name: self._number(name, node) for name, node in self.fields.items()}
        if self.measure == "length":
            return TreeAnswer(self.sketch.tree(self.tips.taxa, values))
        heights = {name: self.tips.turned(value) for name, value in values.items()}
        forks = (node for node in self.sketch.nodes.values() if node.children)
        lengths = {
            child.name: heights[fork.name] - heights.get(child.name, 0)
            for fork in forks
            for child in fork.children
        }
        return TreeAnswer(self.sketch.tree(self.tips.taxa, lengths), by_heights=True)

    def _number(self, name: str, node: Subtree) -> float:
        text = self.numbers.get(name, "").strip()
        if not text:
            raise InputError(f"The {self.noun} for {self.spoken(node)} is still empty.")
        if (value := read_number(text, self.tips.similarity or 1)) is None:
            raise InputError(f"{quoted(text)} cannot be read as a number. Write it like 0.25 or 1/4.")
        return value

    # Its edits

    def _after(self, edit: str) -> "Editor":
        sketch, selected = self.sketch, self.selected
        match edit:
            case "detach" if selected:
                return self._drawn(sketch.detaching(selected))
            case "rotate" if selected:
                return self._drawn(sketch.rotating(selected))
            case "undo" if self.earlier:
                before = Sketch.read(self.earlier[-1], len(self.tips.taxa), rooted=sketch.rooted)
                return replace(self, sketch=before, selected=None, earlier=self.earlier[:-1])
            case "clear":
                return self._drawn(self.start(self.tips).sketch)
            case "height" | "length" as measure if self.tips.rooted:
                return replace(self, measure=measure)
            case "type":
                return replace(self, newick=self._as_newick(), selected=None)
            case "build":
                return self._from_newick()
        return self._selecting(sketch.nodes[edit]) if edit in sketch.nodes else self

    def _selecting(self, node: Subtree) -> "Editor":
        first = self.selected
        if first is None or first.holds(node) or node.holds(first):
            return replace(self, selected=None if node == first else node)
        return self._drawn(self.sketch.joining(first, node))

    def _drawn(self, sketch: Sketch) -> "Editor":
        earlier = self.earlier if sketch == self.sketch else [*self.earlier, str(self.sketch)]
        return replace(self, sketch=sketch, selected=None, earlier=earlier[-_MOST_UNDONE:])

    def _as_newick(self) -> str:
        for editor in (self, replace(self, numbers={})):
            with suppress(InputError):
                answer = editor.answer()
                return replace(answer.tree, taxa=self.tips.labels).newick(lengths=answer.has_lengths)
        return ""

    def _from_newick(self) -> "Editor":
        """Text that cannot be read stays on show, with its error."""
        if not self.newick or self.newick.strip() == replace(self, newick=None)._as_newick():
            return replace(self, newick=None)
        with suppress(InputError):
            return self.showing(self.answer())
        return self


def _fields(measure: Measure, tree: Tree, values: Mapping[int, float]) -> dict[str, str]:
    nodes = tree.forks if measure == "height" else range(tree.root)
    return {f"{measure}-{name_of(tree.tips[node])}": plain_decimal(values[node]) for node in nodes}
