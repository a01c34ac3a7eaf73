"""The rectangle that a label takes, level or turned."""

import cmath
import math

from cladewalk.drawing.geometry import SHARE_LEFT_OF, Anchor, Point, Text


class Rectangle:
    __slots__ = ("bounds", "half", "middle", "turn")

    def __init__(self, middle: Point, half: Point, turn: Point = 1) -> None:
        """`half` holds half of its width and half of its height."""
        self.middle, self.half, self.turn = middle, half, turn
        reach = half if turn == 1 else _reach(half, turn)
        first, last = middle - reach, middle + reach
        self.bounds = first.real, first.imag, last.real, last.imag

    def meets(self, other: "Rectangle") -> bool:
        return self._is_reached_by(other) and other._is_reached_by(self)

    def is_cut_by(self, start: Point, end: Point) -> bool:
        at, run, half = ((start + end) / 2 - self.middle) / self.turn, (end - start) / self.turn, self.half
        across, down = abs(run.real), abs(run.imag)
        return (
            abs((run.conjugate() * at).imag) <= down * half.real + across * half.imag
            and abs(at.real) < half.real + across / 2
            and abs(at.imag) < half.imag + down / 2
        )

    def _is_reached_by(self, other: "Rectangle") -> bool:
        """Whether the two overlap along both of this one's axes."""
        gap = (other.middle - self.middle) / self.turn
        reach = self.half + _reach(other.half, other.turn / self.turn)
        return abs(gap.real) < reach.real and abs(gap.imag) < reach.imag


def rectangle_of(text: Text, at: Point, anchor: Anchor, angle: int = 0, padding: Point = 0) -> Rectangle:
    turn = cmath.rect(1, math.radians(angle)) if angle else 1
    middle = at + turn * text.width * (0.5 - SHARE_LEFT_OF[anchor])
    return Rectangle(middle, complex(text.width, text.height) / 2 + padding, turn)


def _reach(half: Point, turn: Point) -> Point:
    """How far a turned rectangle reaches across and down from its middle."""
    cos, sin = abs(turn.real), abs(turn.imag)
    return complex(half.real * cos + half.imag * sin, half.real * sin + half.imag * cos)
