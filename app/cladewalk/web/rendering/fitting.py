"""Arranges a step's tables so that their numbers are as large as can be.

Choices are made for a laptop's screen. fitting.css then sizes the type to the room that there really is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cladewalk.steps.panels import Table
from cladewalk.web.rendering.table_widths import Size, sizes_of, width_class

_ARROW, _GAP = 1.9, 0.4  # between tables, in em
_TALLEST = 40  # the tall-N classes of fitting.css
_SMALLEST_TYPE = 13  # px; below this a table scrolls instead
_WORTH_OF_SLANTED, _WORTH_OF_STACKED = 0.86, 0.97  # the share of the type's size that each counts for
_LEAST_HEIGHT = 100  # px; under that the pane scrolls


class Room(NamedTuple):
    """The pane that holds the tables, in px at 1366 × 768."""

    widths: tuple[int, ...]  # as the picture beside it gives way, step by step
    height: int
    type: int  # of its prose
    least_type: float  # of the numbers, for which prose and picture give way
    ample_type: float  # a larger size is no better


READING = Room((850, 942), 624, 16, 15.3, 19)
PRESENTING = Room((855, 948, 1041, 1326), 648, 18, 20.3, 26)
ENLARGED = Room((1326,), 648, 18, 30, 40)
PRACTISING = Room((850,), 280, 16, 0, 15)
PRINTING = Room((700,), 2000, 10, 0, 12)


class Fitting(NamedTuple):
    """Sizes are in em."""

    width: int
    widest: int  # of any one table
    height: int
    beside: bool
    slants: tuple[int, ...]  # by table: the height of its slanted column names, or 0
    folds: bool = False
    widened: int = 0  # by how many steps the picture gives way


@dataclass(frozen=True)
class _Arrangement:
    sizes: Sequence[Size]
    beside: bool

    @cached_property
    def width(self) -> int:
        widths = [size.width for size in self.sizes]
        width = sum(widths) + _ARROW * (len(widths) - 1) if self.beside else max(widths)
        return max(width_class(width), math.ceil(width))  # it may be wider than any class

    @cached_property
    def height(self) -> int:
        heights = [size.height for size in self.sizes]
        return math.ceil(max(heights) if self.beside else sum(heights) + _GAP * (len(heights) - 1))

    def type_size(self, width: int, height: int) -> float:
        return min(width / self.width, height / self.height)

    def worth(self, width: int, height: int, ample: float) -> float:
        size = min(self.type_size(width, height), ample)
        if size < min(_SMALLEST_TYPE, ample):  # then what counts is how much is in sight
            size = min(width / self.width, _SMALLEST_TYPE) * min(height / self.height / _SMALLEST_TYPE, 1)
        is_slanted = any(size.slant for size in self.sizes)
        return size * (_WORTH_OF_SLANTED if is_slanted else 1) * (1 if self.beside else _WORTH_OF_STACKED)


def fitting(tables: Sequence[Table], room: Room, prose: tuple[float, float] = (0, 0)) -> Fitting:
    """First the prose is folded, then the picture is narrowed, until the type is large enough.

    `prose` is the height in em of all else in the pane, before and after folding.
    """
    if not tables:
        return Fitting(width_class(0), width_class(0), 0, True, ())
    level, slanted = zip(*map(sizes_of, tables), strict=True)
    choices = level, (slanted[0], *level[1:]), (level[0], *slanted[1:]), slanted
    arrangements = [_Arrangement(sizes, beside) for sizes in choices for beside in (True, False)]

    def best(width: int, height: int) -> tuple[_Arrangement, float]:
        """Of those that are large enough, if any is."""
        sized = ((each, min(each.type_size(width, height), room.least_type)) for each in arrangements)
        enough = [each for each, size in sized if size == room.least_type]
        chosen = max(enough or arrangements, key=lambda each: each.worth(width, height, room.ample_type))
        return chosen, min(chosen.type_size(width, height), room.least_type)

    height, folded_height = (max(round(room.height - ems * room.type), _LEAST_HEIGHT) for ems in prose)
    trials = [best(room.widths[0], height), *(best(width, folded_height) for width in room.widths)]
    concessions, (chosen, _) = max(enumerate(trials), key=lambda trial: trial[1][1])
    widest = width_class(max(size.width for size in chosen.sizes))
    slants = tuple(size.slant for size in chosen.sizes)
    tall = min(chosen.height, _TALLEST)
    return Fitting(
        width_class(chosen.width),
        widest,
        tall,
        chosen.beside,
        slants,
        concessions > 0,
        max(concessions - 1, 0),
    )
