"""Decimal rounding as people do it, on top of binary floating point."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
# What a formula takes and gives: a number, an array, or a term that remembers how it was made.
Value: TypeAlias = Any

# Floating point keeps about 16 digits, and 500 rounds can spoil the last three.
TRUSTED_DIGITS = 12
NOISE = 10.0**-TRUSTED_DIGITS


def round_half_up(value: Value, decimals: int) -> Value:
    """Round halves away from zero, even where binary noise has put them just short.

    >>> float(round_half_up(1.005, 2)), float(round_half_up(-2.5, 0))
    (1.01, -3.0)
    """
    # A page rounds hundreds of single numbers, on which NumPy's functions are slow.
    least, signed = (min, math.copysign) if type(value) is float else (np.minimum, np.copysign)
    shifted = abs(value) * 10.0**decimals
    nudge = least(shifted * NOISE + 1e-9, 1e-3)
    return signed(np.floor(shifted + 0.5 + nudge), value) / 10.0**decimals + 0.0


def without_noise(distance: Value) -> Value:
    """Clear 1 − similarity of noise, which would be large beside a small distance and could hide a tie.

    >>> 1 - 0.99998, float(without_noise(1 - 0.99998))
    (2.0000000000020002e-05, 2e-05)
    """
    decimal = np.round(distance, TRUSTED_DIGITS)
    with np.errstate(invalid="ignore"):  # infinity stays as it is
        return np.where(abs(decimal - distance) < 5e-16, decimal, distance)[()]


def plain_decimal(value: float) -> str:
    """Write a number in full, with neither noise nor an exponent.

    >>> plain_decimal(0.1 + 0.2), plain_decimal(1e-6)
    ('0.3', '0.000001')
    """
    text = f"{value + 0.0:.{TRUSTED_DIGITS}g}"
    if "e" not in text:
        return text
    return np.format_float_positional(float(text), trim="-")


@dataclass(frozen=True)
class Rounding:
    """Rounds each computed entry before it is used, as notes do. With no decimals it changes nothing."""

    decimals: int | None = None
    similarity: float | None = None  # the top of the scale, when the notes work in similarities
    halves: bool = True  # whether the notes put a node at half the joining distance

    def __call__(self, distance: Value) -> Value:
        if self.decimals is None:
            return distance
        if self.similarity is None:
            return round_half_up(distance, self.decimals)
        shown = round_half_up(self.similarity * (1 - distance), self.decimals)
        return without_noise(1 - shown / self.similarity)

    def length(self, length: float) -> float:
        """Round a height or a branch length. Where nothing is halved, nothing is rounded."""
        return length if self.similarity or not self.halves else float(self(length))


EXACT = Rounding()
