"""What the pages that judge a tree share. They judge in distances, whatever scale the steps were shown on."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from cladewalk.core.trees.fit import Fit, fit
from cladewalk.core.trees.splits import Group
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import number_of
from cladewalk.drawing.scene import Scene
from cladewalk.procedures.linkage.working import LINKAGES
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.number_format import NumberFormat
from cladewalk.steps.options import Options
from cladewalk.steps.tables import WHOLE
from cladewalk.steps.terms import Name, Quantity

_MOST_GROUPS = 12


@dataclass(frozen=True)
class Report:
    walk: TreeBuilding

    @cached_property
    def fit(self) -> Fit:
        return fit(self.walk.distance_tree, self.walk.distances)

    @cached_property
    def show(self) -> NumberFormat:
        """The format for distances. It ignores decimals set for similarities, and is terse in wide tables."""
        show = NumberFormat.suiting(self.walk.distances) if self.walk.similarity else self.walk.show
        return show if len(self.walk.taxa) <= 6 else replace(show, spare=0)

    @cached_property
    def statistic(self) -> NumberFormat:
        """The format for residuals and their squares, which never shows a small one as 0."""
        return replace(self.show, automatic=True, zero=0.0)

    @property
    def is_small(self) -> bool:
        return len(self.walk.taxa) <= WHOLE

    @property
    def scale_note(self) -> str:
        if (top := self.walk.similarity) is None:
            is_full = self.walk.assumes_clock and self.walk.options.heights == "full"
            return "Trees are judged at half heights, at which paths add up to distances." if is_full else ""
        return f"Trees are judged in distances: 1 − similarity{'' if top == 1 else f' / {top:g}'}."

    def distance(self, a: int, b: int) -> Quantity:
        return Quantity(Name("d", self.walk.names.of((a, b))), self.walk.distances.item(a, b))

    def scene(self, tree: Tree, lit: Iterable[int] = ()) -> Scene:
        scene = Scene(tree, self.walk.shape, number=self.show, lit=frozenset(lit))
        return scene if tree.rooted else replace(scene, shape=self.walk.unrooted_shape(tree))

    def groups(self, groups: Collection[Group], most: int = _MOST_GROUPS) -> list[str]:
        """The smallest groups in words, and how many more there are."""
        tips = sorted((sorted(map(self._tips.__getitem__, group)) for group in groups), key=_small_first)
        texts = [self.walk.names.phrase(group, most=9) for group in tips[:most]]
        return texts if len(tips) <= most else [*texts, number_of(len(tips) - most, "more group")]

    @cached_property
    def _tips(self) -> dict[str, int]:
        return {name: tip for tip, name in enumerate(self.walk.taxa)}


def _small_first(tips: list[int]) -> tuple[int, list[int]]:
    return len(tips), tips


def with_method(options: Options, method: str) -> Options:
    """Choices at ties belong to the method that they were made for, so they do not carry over.

    Nor does rounding meant for similarities, since neighbor-joining works in distances alone.
    """
    if method == options.method:
        return options
    changes_scale = options.view == "similarity" and (method in LINKAGES) != (options.method in LINKAGES)
    return replace(options, method=method, ties=(), seed=None, paper=None if changes_scale else options.paper)
