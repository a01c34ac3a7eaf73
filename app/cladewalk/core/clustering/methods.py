"""The tree-building methods, by name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeAlias

from cladewalk.core import formulas
from cladewalk.core.errors import InputError
from cladewalk.core.formulas import Divergence
from cladewalk.core.numbers import Value
from cladewalk.core.wording import quoted

Average: TypeAlias = Callable[..., Value]  # see core/formulas.py for its arguments
Criterion: TypeAlias = Callable[[Value, Divergence, Divergence, Value], Value]
Notation: TypeAlias = Literal["m", "q"]


@dataclass(frozen=True)
class MethodName:
    name: str
    title: str
    arithmetic: str  # stands beside the title wherever a method is chosen, since notes disagree on names
    keeps_capitals: bool = field(default=False, kw_only=True)  # in the middle of a sentence
    rooted: ClassVar[bool] = False

    @property
    def in_sentence(self) -> str:
        return self.title if self.keeps_capitals else self.title.lower()


@dataclass(frozen=True)
class Linkage(MethodName):
    average: Average | None  # None where the two old rows do not determine the new one
    takes_similarities: bool = True  # whether its rule gives the same tree when applied to them
    rooted: ClassVar[bool] = True


@dataclass(frozen=True)
class NeighborJoining(MethodName):
    criterion: Criterion

    def criterion_in(self, notation: Notation) -> Criterion:
        return formulas.q_value if notation == "q" and self.criterion is formulas.m_value else self.criterion


@dataclass(frozen=True)
class FitchMargoliash(MethodName):
    rooted: ClassVar[bool] = False


Method: TypeAlias = Linkage | NeighborJoining | FitchMargoliash

_ALL: tuple[Method, ...] = (
    Linkage(
        "upgma",
        "UPGMA",
        "mean of the two rows, weighted by cluster size",
        formulas.weighted_mean,
        keeps_capitals=True,
    ),
    Linkage(
        "wpgma",
        "WPGMA",
        "plain mean of the two rows (called UPGMA in many notes)",
        formulas.plain_mean,
        keeps_capitals=True,
    ),
    NeighborJoining("nj", "Neighbor-joining", "each distance less r/(N−2) of both rows", formulas.m_value),
    Linkage("single", "Single linkage", "the nearer of the two rows", formulas.smaller),
    Linkage("complete", "Complete linkage", "the farther of the two rows", formulas.larger),
    Linkage(
        "within",
        "Within-group average",
        "mean of all pairs, those inside a cluster too (called WPGMA in some notes)",
        None,
    ),
    Linkage(
        "ward",
        "Ward’s method",
        "the join that adds least to the sum of squares",
        formulas.ward,
        False,
        keeps_capitals=True,
    ),
    NeighborJoining(
        "nj-half-sum",
        "Half-sum shortcut",
        "each distance less half the sum of r (called neighbor-joining in some notes)",
        formulas.half_sum_value,
    ),
    FitchMargoliash(
        "fitch-margoliash",
        "Fitch–Margoliash",
        "UPGMA’s joins, with branches from three-point tables",
        keeps_capitals=True,
    ),
)
METHODS = {method.name: method for method in _ALL}
MAIN_METHODS = ("upgma", "wpgma", "nj")


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"There is no method {quoted(name)}. Choose from {', '.join(METHODS)}.")
    return METHODS[name]
