"""Short names for taxa and clusters, so that tables stay narrow."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.drawing.labels.text import differences, look_alikes

_LONGEST_RUN_OF_LETTERS = 6
_FEW_TAXA = 5  # their tables have room for longer names, unless neighbor-joining adds its columns
# In letters:
_NARROW = 8
_LONGEST_IN_FORMULA = 12
_LONGEST_LABEL, _LONGEST_LABEL_OF_FEW = 15, 21
_LONGEST_IN_SENTENCE = 32


class Names:
    """Index it by node for the label of a row. Sentences have more room than that, and formulas less."""

    def __init__(self, taxa: Sequence[str], tree: Tree | None = None) -> None:
        """Clusters are named after the nodes of `tree`."""
        self._tree = tree = tree or Tree(tuple(taxa), ((),) * len(taxa), (0.0,) * len(taxa), rooted=True)
        room = _LONGEST_LABEL_OF_FEW if tree.rooted and len(tree.taxa) <= _FEW_TAXA else _LONGEST_LABEL
        self._short = shortened(tree.taxa, _LONGEST_LABEL, room)
        # A formula may repeat a name several times on one line. If one name is too long, all are brief.
        self.are_brief_in_formulas = max(map(len, tree.taxa)) > _LONGEST_IN_FORMULA
        self._are_letters = all(len(name) == 1 and name.isalpha() for name in tree.taxa)
        # An inner node must not get the name of a taxon.
        taken = {match[1] for name in tree.taxa if (match := re.fullmatch(r"(\w+) \d+", name))}
        self._word = next((word for word in ("Node", "Fork") if word not in taken), "Inner node")

    def __getitem__(self, node: int) -> str:
        if node < len(self._short):
            return self._short[node]
        if self._spells_members(node):
            return "".join(self._tree.taxa_below(node))
        return f"{self._word} {node + 1}"

    def full(self, node: int) -> str:
        return self._tree.taxa[node] if node < len(self._short) else self[node]

    def in_sentence(self, node: int) -> str:
        """In full, within reason."""
        return self._roomy[node] if node < len(self._short) else self[node]

    def phrase(self, nodes: Iterable[int], most: int = 6) -> str:
        """As in "cat, dog and Node 9"."""
        return listed([self.in_sentence(node) for node in nodes], most)

    def in_formula(self, node: int) -> str:
        return self.brief(node) if self.are_brief_in_formulas else self[node]

    def brief(self, node: int) -> str:
        """For the column headings of a crowded table, whose row headings spell the names out."""
        return self._brief[node] if node < len(self._short) else self[node]

    def meaning(self, node: int) -> str:
        """What the name stands for, unless it says so itself."""
        if node < len(self._short):
            return "" if self[node] == self.full(node) else self.full(node)
        tips = self._tree.tips[node]
        name = self.in_sentence if len(tips) == 2 else self.__getitem__
        return "" if self._spells_members(node) else listed([name(tip) for tip in tips], most=8)

    @cached_property
    def _roomy(self) -> list[str]:
        return shortened(self._tree.taxa, _LONGEST_IN_SENTENCE)

    @cached_property
    def _brief(self) -> list[str]:
        return shortened(self._tree.taxa, 5)

    def _spells_members(self, node: int) -> bool:
        return self._are_letters and len(self._tree.tips[node]) <= _LONGEST_RUN_OF_LETTERS


def shortened(names: Sequence[str], width: int, room: int | None = None) -> list[str]:
    """Abbreviate names longer than `width` to about that, or to `room`, keeping them distinct.

    >>> shortened(["Bacillus subtilis", "Bacillus stearothermophilus", "cat"], 12)
    ['B. subtilis', 'B. stearoth…', 'cat']
    >>> shortened(["Homo sapiens neanderthalensis", "Macaca fascicularis"], 15)
    ['H. sapiens…', 'M. fascicularis']
    >>> shortened(["Sample 7", "Sample 12"], 5)
    ['Sam.7', 'Sam.12']
    >>> shortened(["Influenza A virus strain 3 segment 4", "Influenza A virus strain 17 segment 4"], 14)
    ['Influenza…3…', 'Influenza…17…']
    """
    short = [name if len(name) <= width else _abbreviated(name, room or width) for name in names]

    def by_difference(rows: list[int]) -> list[str]:
        texts = differences([names[row] for row in rows])
        return [text if len(text) <= width + 2 else _later_part(text, width) for text in texts]

    def numbered(rows: list[int]) -> list[str]:
        return [f"{cut(names[row], width)} #{row + 1}" for row in rows]

    def in_full(rows: list[int]) -> list[str]:
        return [names[row] for row in rows]

    for told_apart in (by_difference, numbered, in_full):
        for rows in look_alikes(short):
            for row, text in zip(rows, told_apart(rows), strict=True):
                if len(names[row]) > width:
                    short[row] = text
    return short


def cut(text: str, width: int, room: int | None = None) -> str:
    """For a column of this width, of which the text may take `room`. In a narrow one, a dot marks the cut."""
    room = room or width
    return text if len(text) <= room else text[: room - 1].rstrip(". ") + ("." if width <= _NARROW else "…")


def _later_part(difference: str, width: int) -> str:
    """Without the word that all share. A serial number stays whole, since its end tells names apart."""
    rest = difference.partition("…")[2] or difference
    serial = re.match(r"\d{1,8}(?!\d)", rest)
    return f"…{serial[0] if serial and width <= _NARROW else cut(rest, width)}"


def _abbreviated(name: str, width: int) -> str:
    """Keep the number that ends a name, or the initial of a genus and its species."""
    if numbered := re.fullmatch(r"(\D+ |[^\d ]+(?: [^\d ]+)?)(\d{1,4})", name):
        return _cut_between_words(numbered[1], width, max(4, width - len(numbered[2]))) + numbered[2]
    if binomial := re.fullmatch(r"([^\W\d_])[^\W\d_]+[ _]([^\W\d_]{2}.*)", name):
        initial, species = binomial.groups()
        if width <= _NARROW:
            return cut(f"{initial}.{species}", width, width + 1)
        name = f"{initial}. {species}"
    return _cut_between_words(name, width, width)


def _cut_between_words(text: str, width: int, room: int) -> str:
    """Unless the column is narrow, or that would waste half of the room. Half a word gets no extra room."""
    if len(text) <= room:
        return text
    words = re.match(r".*[^\W_](?=\.?[ _/|(,;:])", text[:room])
    if width > _NARROW and words and words.end() >= room // 2:
        return f"{words[0]}…"
    return cut(text, width, min(room, _LONGEST_LABEL))
