"""A scene together with the room that it is drawn in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from cladewalk.core.data.short_names import short_names
from cladewalk.drawing.forest import Forest, forest_of
from cladewalk.drawing.geometry import LENGTH_TYPE, Colour, Text
from cladewalk.drawing.labels.text import plain, wrapped_alike
from cladewalk.drawing.scene import Scene

MARGIN = 8
TIP_GAP = 11  # between a tip and its name
SMALL_TYPE = 13
THUMBNAIL_TYPE = 11
FEW_TAXA = 12  # up to here every label is written
MANY_TAXA = 100  # past here only what the step is about is annotated, which keeps the page small


@dataclass(frozen=True)
class Canvas:
    scene: Scene
    width: float
    height: float
    bare: bool = False  # a thumbnail: no axis or scale bar, and smaller type
    named: bool = True  # whether the tips are labelled
    in_full: bool = False  # every label is wanted, however many taxa there are
    finished: "Canvas | None" = None  # of the whole tree, if this shows one of its rounds

    @cached_property
    def forest(self) -> Forest:
        """What is drawn."""
        whole = self.finished.forest if self.finished else forest_of(self.scene.tree)
        return whole.after(self.scene.joins, self.scene.secret)

    @cached_property
    def roles(self) -> dict[int, Colour]:
        wrong = [] if self.scene.wrong is None else self.forest.below(self.scene.wrong)
        return {**dict.fromkeys(wrong, "wrong"), **self.scene.roles}

    @cached_property
    def names(self) -> tuple[str, ...]:
        taxa = self.scene.tree.taxa
        # Lines for a student to write on are all the same, and must not be numbered to tell them apart.
        return short_names(taxa) if len(set(taxa)) > 1 else taxa

    @property
    def shows_every_label(self) -> bool:
        return self.in_full or self.forest.tip_count <= FEW_TAXA

    @cached_property
    def lengths(self) -> Callable[[int], Text]:
        """Gives a node's length as it is written. Most of a large tree's are never asked for."""
        if self.finished:
            return self.finished.lengths
        number, lengths = self.scene.number or (lambda _: ""), self.forest.lengths
        return cache(lambda node: plain(number(lengths[node]).replace("-", "−"), LENGTH_TYPE))

    def length(self, node: int) -> str:
        return self.lengths(node).lines[0]

    def tip_names(self, size: int, width: float, max_lines: int) -> list[Text]:
        """The names of the tips in type of this size, or smaller if they are long."""
        if not self.named:
            return []
        sizes = range(THUMBNAIL_TYPE if self.bare else SMALL_TYPE, size + 1)
        texts = wrapped_alike(self.names, sizes, width, max_lines)
        return [
            Text(text.lines, text.size, text.width, taxon) if name != taxon else text
            for text, name, taxon in zip(texts, self.names, self.scene.tree.taxa, strict=True)
        ]


def with_even_lengths(scene: Scene) -> Scene:
    """The scene of a cladogram. Its tips stand level, or if it is drawn unrooted its branches are equal."""
    tree = scene.tree
    levels: list[int] = []
    for children in tree.children:
        levels.append(max((levels[child] + 1 for child in children), default=0))
    is_spread = scene.shape == "unrooted"
    lengths = [1.0 if is_spread else levels[tree.parents[node]] - levels[node] for node in range(tree.root)]
    tree = replace(tree, lengths=(*lengths, 0.0))
    return replace(scene, tree=tree, shape="unrooted" if is_spread else "heights", number=None)
