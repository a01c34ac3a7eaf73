"""The groups of many trees, counted: the tables of a tally, and the support that follows from them."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil

from cladewalk.core.trees.consensus import support
from cladewalk.core.trees.sample import Sample
from cladewalk.core.trees.splits import Group, groups
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import listed
from cladewalk.drawing.scene import Scene
from cladewalk.procedures.consensus import kinds
from cladewalk.procedures.consensus.mistakes import SHARES, Share
from cladewalk.steps.equations import Equation, Working
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.names import Names
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading, Mark, Pager, Row, Table, TreePanel
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.step import Focus
from cladewalk.steps.terms import Name, Quantity, Term, named_sum

PERCENTS = NumberFormat(decimals=1, automatic=False)
_BLOCKS = 10  # columns, in which any number of trees is counted
_SHORT_LIST = 26  # characters
PAGE = 6  # groups, whose names may take two lines each


class Counting(Procedure):
    """Its groups are numbered by their places in `listed`."""

    hundred_percent = 100.0
    noun = "tree"

    def count(self, sample: Sample, first: Sequence[Group] = ()) -> None:
        """Take the trees. The groups `first` lead the list, and the others follow from the commonest."""
        self.sample, self.tally = sample, sample.tally(also=first)
        self.listed = list(dict.fromkeys([*first, *self.tally.ranked]))
        self.places = {group: place for place, group in enumerate(self.listed)}
        self.names = Names(self.taxa)

    @abstractmethod
    def tallies(self) -> dict[int, str]:
        """The name of the step that counts the first so many trees."""

    def value(self, key: Key) -> float:
        if key.kind == kinds.BLOCK:
            trees, place, block = key.at
            return int(self.sample.having(self.listed[place])[_blocks(trees)[block]].sum())
        trees, place = key.at
        count = int(self.sample.having(self.listed[place])[:trees].sum())
        return count if key.kind == kinds.COUNT else float(support(count, self._with_tree(trees)))

    def is_given(self, key: Key) -> bool:
        return key.kind == kinds.BLOCK

    def nodes_of(self, key: Key) -> Sequence[int]:
        return ()

    def working(self, key: Key) -> Working | None:
        if key.kind not in (kinds.COUNT, kinds.SUPPORT) or len(key.at) != 2:
            return None
        trees, place = key.at
        if trees not in self.tallies() or place >= len(self.listed):
            return None
        if key.kind == kinds.COUNT:
            blocks = [kinds.BLOCK(trees, place, block) for block in range(len(_blocks(trees)))]
            term: Term = named_sum(Name(f"Σ over the {self.noun}s"), [*map(self._quantity, blocks)])
        else:
            term = support(
                self._quantity(kinds.COUNT(*key.at)), Quantity(Name("trees"), self._with_tree(trees))
            )
        subject = self._quantity(key)
        return Working(key, subject.value, (Equation(subject, term, PERCENTS),), self.tallies()[trees])

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        count = round(self.value(kinds.COUNT(*key.at)))
        return SHARES.wrong_answers(key.kind, Share(count, self._with_tree(key.at[0]), key.at[0]))

    def _with_tree(self, trees: int) -> int:
        return int(self.sample.has_tree[:trees].sum())

    def _quantity(self, key: Key) -> Quantity:
        symbol = "support" if key.kind == kinds.SUPPORT else "count"
        return Quantity(Name(symbol, (f"group {key.at[1] + 1}",)), self.value(key), (key,))

    # What its steps are made of

    def words(self, group: Group, most: int = 4) -> str:
        """Short names are all given, since “A, B, C and 2 more” could be any of several groups."""
        names = [self.names[tip] for tip, name in enumerate(self.taxa) if name in group]
        return listed(names, len(names) if len(", ".join(names)) <= _SHORT_LIST else most)

    def percent(self, group: Group) -> str:
        return f"{PERCENTS.about(self.tally.percent(group))}%"

    @property
    def group_rule(self) -> str:
        if self.sample.rooted:
            return "A group is a clade: all the taxa below one node."
        return "With no root, a group is the smaller side of an inner branch."

    def cell(self, key: Key, mark: Mark = "") -> Cell:
        return Cell(PERCENTS(self.value(key)), key, True, mark)

    def group_row(self, place: int, cells: Sequence[Cell]) -> Row:
        return Row(Heading(str(place + 1)), [Cell(self.words(self.listed[place]), mark="words"), *cells])

    def group_numbers(self, tree: Tree, places: range) -> dict[int, str]:
        """For the branches of a tree that make one of these groups."""
        found = {node: self.places.get(group, -1) for node, group in groups(tree).items()}
        return {node: f"group {place + 1}" for node, place in found.items() if place in places}

    def paged(self, places: Sequence[int], focus: Focus) -> tuple[Sequence[int], list[Pager]]:
        """The groups to show, and the way to the others."""
        if len(places) <= PAGE + 2 or focus.everything:
            return places, []
        return places[focus.row :][:PAGE] or places[:PAGE], [Pager([""] * len(places), (), PAGE, "Groups")]

    def selected_group(self, focus: Focus) -> Group | None:
        match focus.selected:
            case Key(kinds.COUNT | kinds.SUPPORT, (_, place)) if place < len(self.listed):
                return self.listed[place]
        return None

    def tally_table(self, trees: int, places: Sequence[int], asked: Mapping[int, Key] = {}) -> Table:
        """The first so many trees: a tick for each, or a count for each tenth of them.

        `asked` gives the key of a column that is the answer to an earlier step.
        """
        blocks = _blocks(trees)
        are_ticks = len(blocks) == trees

        def counts(place: int) -> Iterator[Cell]:
            having = self.sample.having(self.listed[place])
            for column, block in enumerate(blocks):
                count, key = int(having[block].sum()), asked.get(column, kinds.BLOCK(trees, place, column))
                tick = "·✓"[bool(count)] if self.sample.has_tree[block.start] else "–"
                yield Cell(tick if are_ticks else str(count), key)
            yield from (self.cell(kind(trees, place), "new") for kind in (kinds.COUNT, kinds.SUPPORT))

        rows = [self.group_row(place, [*counts(place)]) for place in places]
        if failed := trees - self._with_tree(trees):
            by_block = (str(len(block) - self.sample.has_tree[block].sum()) for block in blocks)
            cells = [Cell(text, mark="state") for text in (*by_block, str(failed), "")]
            rows.append(Row(Heading("–"), [Cell("Failed: no tree", mark="words"), *cells]))
        columns = [
            Heading(str(block.stop), f"{block.start + 1} to {block.stop}" * (not are_ticks))
            for block in blocks
        ]
        caption = f"{self.noun.capitalize()}s that have each group"
        if not are_ticks:
            caption = f"{self.noun.capitalize()}s, counted {len(blocks[0]):,} at a time"
        is_rounded = not all(PERCENTS.is_exact(self.value(kinds.SUPPORT(trees, place))) for place in places)
        return Table(caption, [Heading("Group"), *columns, Heading("Count"), Heading("%")], rows, is_rounded)

    def tally_results(self, trees: int, places: Sequence[int]) -> list[Key]:
        return [kinds.SUPPORT(trees, place) for place in places]


def _blocks(trees: int) -> list[range]:
    size = ceil(trees / _BLOCKS)
    return [range(start, min(start + size, trees)) for start in range(0, trees, size)]


def group_picture(caption: str, scene: Scene, texts: dict[int, str], lit: Group | None = None) -> TreePanel:
    """A tree with texts on its inner branches in the place of lengths. Hidden, it shows neither."""
    nodes = frozenset(node for node, group in groups(scene.tree).items() if group == lit)
    bare = TreePanel(caption, replace(scene, number=None), has_lengths=False)
    return replace(bare, scene=replace(bare.scene, branch_texts=texts, lit=nodes), before=bare)


def scene_of(tree: Tree, *, has_lengths: bool = True) -> Scene:
    """Rectangular, which leaves each branch room for a value."""
    return Scene(tree, "heights" if tree.rooted else "phylogram", cladogram=not has_lengths)
