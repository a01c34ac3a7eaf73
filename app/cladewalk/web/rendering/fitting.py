"""Arranges a step's tables so that their numbers are as large as can be.

Choices are made for a laptop's screen. fitting.css then sizes the type to the room that there really is.
"""

import math
from collections.abc import Sequence
from itertools import product
from operator import methodcaller
from typing import NamedTuple

from cladewalk.steps.panels import Table
from cladewalk.web.rendering.table_widths import Size, sizes_of, width_class

_ARROW, _GAP = 1.9, 0.4  # between tables, in em
_TALLEST = 40  # the tall-N classes of fitting.css
_SMALLEST_TYPE = 13  # px; below this a table scrolls instead
_WORTH_OF_SLANTED, _WORTH_OF_BROKEN, _WORTH_OF_STACKED = 0.86, 0.94, 0.97
_LEAST_HEIGHT = 100  # px; under that the pane scrolls


class Room(NamedTuple):
    """The pane that holds the tables, in px at 1366 × 768."""

    widths: tuple[int, ...]  # as the picture beside it gives way, step by step
    height: int
    type: int  # of its prose
    least_type: float  # of the numbers, for which prose and picture give way
    ample_type: float  # a larger size is no better


READING = Room((850, 942), 624, 16, 15.3, 19)
PRESENTING = Room((855, 948, 1041), 676, 18, 20.3, 26)
ENLARGED = Room((1326,), 676, 18, 30, 40)
PRACTISING = Room((850,), 280, 16, 0, 15)
SCROLLING = Room((860,), 2000, 16, 15.3, 16)  # a page that grows as long as it needs
PRINTING = Room((700,), 2000, 10, 0, 12)


class Fitting(NamedTuple):
    """Sizes are in em."""

    width: int
    widest: int  # of any one table
    height: int
    beside: bool
    sizes: Sequence[Size]  # by table
    folds: bool = False
    widened: int = 0  # by how many steps the picture gives way


class _Arrangement(NamedTuple):
    sizes: Sequence[Size]
    beside: bool
    width: int
    height: int
    share: float  # of its type's size, that it counts for: some are harder to read than others

    @classmethod
    def of(cls, sizes: Sequence[Size], beside: bool) -> "_Arrangement":
        widths, heights, slants, breaks = zip(*sizes, strict=True)
        width = sum(widths) + _ARROW * (len(sizes) - 1) if beside else max(widths)
        height = max(heights) if beside else sum(heights) + _GAP * (len(sizes) - 1)
        share = _WORTH_OF_SLANTED if any(slants) else _WORTH_OF_BROKEN if any(breaks) else 1
        return cls(
            sizes,
            beside,
            max(width_class(width), math.ceil(width)),  # it may be wider than any class
            math.ceil(height),
            share if beside else share * _WORTH_OF_STACKED,
        )

    def type_size(self, width: int, height: int) -> float:
        return min(width / self.width, height / self.height)

    def worth(self, width: int, height: int, room: Room) -> tuple[bool, float]:
        """First of all, whether its type is large enough."""
        size = min(self.type_size(width, height), room.ample_type)
        is_enough = size >= room.least_type
        if size < min(_SMALLEST_TYPE, room.ample_type):  # then what counts is how much is in sight
            size = min(width / self.width, _SMALLEST_TYPE) * min(height / self.height / _SMALLEST_TYPE, 1)
        return is_enough, size * self.share


def fitting(tables: Sequence[Table], room: Room, prose: tuple[float, float] = (0, 0)) -> Fitting:
    """First the prose is folded, then the picture is narrowed, until the type is large enough.

    `prose` is the height in em of all else in the pane, before and after folding.
    """
    if not tables:
        return Fitting(width_class(0), width_class(0), 0, True, ())
    ways = (True, False) if len(tables) > 1 else (True,)
    choices = product(*map(sizes_of, tables))
    arrangements = [_Arrangement.of(sizes, beside) for sizes in choices for beside in ways]
    whole, folded = (max(round(room.height - ems * room.type), _LEAST_HEIGHT) for ems in prose)
    panes = [(room.widths[0], whole), *((width, folded) for width in room.widths)]

    trials: list[tuple[float, _Arrangement]] = []
    for width, height in panes:
        best = max(arrangements, key=methodcaller("worth", width, height, room))
        trials.append((size := best.type_size(width, height), best))
        if size >= room.least_type:
            break
    concessions, (_, chosen) = max(enumerate(trials), key=lambda trial: trial[1][0])
    return Fitting(
        width=width_class(chosen.width),
        widest=width_class(max(size.width for size in chosen.sizes)),
        height=min(chosen.height, _TALLEST),
        beside=chosen.beside,
        sizes=chosen.sizes,
        folds=concessions > 0,
        widened=max(concessions - 1, 0),
    )
