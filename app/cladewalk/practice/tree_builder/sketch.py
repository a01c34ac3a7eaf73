"""A tree that is being put together: the branching alone, in one piece or several.

In an address, taxa are capital letters in the data’s order, and a digit joins so many pieces before it.
`AB2C2DE2` is ((A, B), C) and (D, E). A subtree goes by its letters in alphabetical order, as `ABC` does.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits

from cladewalk.core.trees.tree import Tree

_COUNTS = digits + ascii_lowercase


@dataclass(frozen=True)
class Subtree:
    children: tuple["Subtree", ...] = ()
    tip: int = -1

    @cached_property
    def tips(self) -> list[int]:
        """In drawing order."""
        return [tip for child in self.children for tip in child.tips] or [self.tip]

    @cached_property
    def name(self) -> str:
        return name_of(self.tips)

    def __str__(self) -> str:
        return "".join(map(str, self.children)) + _COUNTS[len(self.children)] if self.children else self.name

    def nodes(self) -> Iterator["Subtree"]:
        """Each after its children."""
        for child in self.children:
            yield from child.nodes()
        yield self

    def holds(self, other: "Subtree") -> bool:
        return set(other.tips) <= set(self.tips)

    def changed(self, node: "Subtree", change: Callable[["Subtree"], list["Subtree"]]) -> list["Subtree"]:
        """With one node changed into any number of others. A fork that is left with one child goes."""
        if self == node:
            return change(self)
        children = [each for child in self.children for each in child.changed(node, change)]
        return [Subtree(tuple(children))] if len(children) > 1 else children or [self]


def name_of(tips: Iterable[int]) -> str:
    return "".join(ascii_uppercase[tip] for tip in sorted(tips))


@dataclass(frozen=True)
class Sketch:
    """
    >>> sketch = Sketch.read("AB2CD", 4, rooted=True)
    >>> str(sketch.joining(sketch.nodes["D"], sketch.nodes["AB"])), str(sketch.detaching(sketch.nodes["A"]))
    ('AB2D2C', 'BACD')
    """

    pieces: tuple[Subtree, ...]
    rooted: bool  # if not, the last three pieces meet at one node

    @classmethod
    def read(cls, text: str, count: int, *, rooted: bool) -> "Sketch":
        """Loose tips, if the text is no sketch of so many taxa."""
        loose = cls(tuple(Subtree(tip=tip) for tip in range(count)), rooted)
        pieces: list[Subtree] = []
        for letter in text[: 2 * count]:
            if letter in ascii_uppercase:
                pieces.append(Subtree(tip=ascii_uppercase.index(letter)))
            elif 2 <= (joined := _COUNTS.find(letter)) <= len(pieces):
                pieces[-joined:] = [Subtree(tuple(pieces[-joined:]))]
            else:
                return loose
        has_all = sorted(tip for piece in pieces for tip in piece.tips) == list(range(count))
        return cls(tuple(pieces), rooted) if has_all else loose

    @classmethod
    def of(cls, tree: Tree, *, rooted: bool) -> "Sketch":
        nodes = [Subtree(tip=tip) for tip in range(len(tree.taxa))]
        for children in tree.children[len(nodes) :]:
            nodes.append(Subtree(tuple(nodes[child] for child in children)))
        return cls((nodes[-1],), rooted)._with(nodes[-1:])

    def __str__(self) -> str:
        return "".join(map(str, self.pieces))

    @cached_property
    def nodes(self) -> dict[str, Subtree]:
        """By name, each after its children."""
        return {node.name: node for piece in self.pieces for node in piece.nodes()}

    @property
    def is_whole(self) -> bool:
        return len(self.pieces) == 1

    def tree(self, taxa: tuple[str, ...], lengths: Mapping[str, float] = {}) -> Tree:
        """Of a sketch that is whole. `lengths` gives the branch above each subtree, by name."""
        nodes = sorted(self.nodes.values(), key=lambda node: (len(node.tips), node.tip))
        children = tuple(tuple(map(nodes.index, node.children)) for node in nodes)
        return Tree(taxa, children, tuple(lengths.get(node.name, 0.0) for node in nodes), self.rooted)

    def joining(self, moved: Subtree, other: Subtree) -> "Sketch":
        """Make two subtrees sisters. Neither may hold the other. A loose one moves, or else the first."""
        if moved in self.pieces and other in self.pieces:
            other, moved = sorted((moved, other), key=self.pieces.index)
            if len(self.pieces) == 3 and not self.rooted:
                return self._with([Subtree(self.pieces)])
        elif other in self.pieces:
            moved, other = other, moved
        rest = self._changed(moved, lambda _: [])
        return self._with([each for piece in rest for each in piece.changed(other, _joined_to(moved))])

    def detaching(self, node: Subtree) -> "Sketch":
        """Make a subtree loose. One that is loose already falls apart at its top."""
        if node in self.pieces:
            return self._with(self._changed(node, lambda top: list(top.children) or [top]))
        return self._with([each for piece in self.pieces for each in _apart(piece, node)])

    def rotating(self, node: Subtree) -> "Sketch":
        return self._with(self._changed(node, lambda fork: [Subtree(fork.children[::-1], fork.tip)]))

    def _changed(self, node: Subtree, change: Callable[[Subtree], list[Subtree]]) -> list[Subtree]:
        return [each for piece in self.pieces for each in piece.changed(node, change)]

    def _with(self, pieces: list[Subtree]) -> "Sketch":
        """A whole tree that has no root hangs from a node with three branches."""
        top = pieces[0]
        if len(pieces) == 1 and not self.rooted and len(top.children) == 2:
            larger = max(top.children, key=lambda child: len(child.tips))
            pieces = top.changed(larger, lambda fork: list(fork.children) or [fork])
        return Sketch(tuple(pieces), self.rooted)


def _joined_to(moved: Subtree) -> Callable[[Subtree], list[Subtree]]:
    return lambda other: [Subtree((other, moved))]


def _apart(piece: Subtree, node: Subtree) -> list[Subtree]:
    return [*piece.changed(node, lambda _: []), node] if piece.holds(node) else [piece]
