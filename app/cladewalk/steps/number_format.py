"""Writes numbers as short as is honest."""

import math
from dataclasses import dataclass, replace

import numpy as np

from cladewalk.core.numbers import NOISE, TRUSTED_DIGITS, Floats, round_half_up

MOST_EXTRA_DECIMALS = TRUSTED_DIGITS + 30  # reaches the last digit of the smallest value that is accepted


@dataclass(frozen=True)
class NumberFormat:
    """Call it on a number to get its text.

    >>> show = NumberFormat(decimals=2, spare=2)
    >>> show(0.7), show(-2 / 3), show(0.0625), show.about(2 / 3)
    ('0.7', '−0.67', '0.0625', '≈\\xa00.67')
    """

    decimals: int
    spare: int = 0  # further decimals that a number may take if they make it exact
    zero: float = 0.0  # anything smaller is floating-point noise
    automatic: bool = True  # give small numbers two significant digits, so that none passes for 0

    @classmethod
    def suiting(cls, values: Floats, decimals: int | None = None) -> "NumberFormat":
        """About four significant digits for numbers of this size, unless the user has set the decimals."""
        largest = float(np.abs(values).max()) or 1.0
        if decimals is not None:
            return cls(decimals, zero=largest * NOISE, automatic=False)
        decimals = max(2, 3 - math.floor(math.log10(largest * (1 - NOISE))))
        # Hand-sized data gives halves and quarters, which students expect to see to the last digit.
        is_short = np.allclose(values, values.round(decimals - 2), rtol=NOISE, atol=0)
        return cls(decimals, 2 if is_short else 0, largest * NOISE)

    def __call__(self, value: float) -> str:
        return written(*self.rounded(value))

    def about(self, value: float) -> str:
        """For use in a sentence."""
        return self(value) if self.is_exact(value) else f"≈\N{NO-BREAK SPACE}{self(value)}"

    def rounded(self, value: float) -> tuple[float, int]:
        """The number as it is shown, and the decimals that it is rounded to."""
        places = self.decimals
        if abs(value) <= self.zero:
            return 0.0, places
        if self.automatic and abs(value) < 10.0 ** (1 - places):
            places = 1 - math.floor(math.log10(abs(value)))
        if self.spare and self.same(value, longer := round(value, self.decimals + self.spare)):
            return longer, max(places, self.decimals + self.spare)
        return float(round_half_up(value, places)), places

    def same(self, first: float, second: float) -> bool:
        return abs(first - second) <= max(self.zero / 10, abs(first) * NOISE)

    def is_exact(self, value: float) -> bool:
        shown, _ = self.rounded(value)
        return self.same(value, shown) and is_vouched_for(shown)

    def finer(self, extra: int) -> "NumberFormat":
        return replace(self, decimals=self.decimals + extra)

    def keeping(self, paper: int | None) -> "NumberFormat":
        """Show all the decimals that are kept on paper, unless the user has set how many."""
        return replace(self, decimals=max(self.decimals, paper or 0)) if self.automatic else self

    def telling_apart(self, first: float, second: float) -> "NumberFormat":
        """With as many more decimals as it takes for two different numbers to look different."""
        for extra in range(MOST_EXTRA_DECIMALS):
            if round_half_up(first, self.decimals + extra) != round_half_up(second, self.decimals + extra):
                return self.finer(extra)
        return self


def is_vouched_for(shown: float) -> bool:
    """A number that fills all the trusted digits agrees with its value whether it was rounded or not."""
    return float(f"{shown:.{TRUSTED_DIGITS - 1}g}") == shown


def written(value: float, places: int) -> str:
    text = f"{value:.{places}f}"
    if len(text) > 16:  # past this, a float's binary expansion would show
        text = np.format_float_positional(float(text), precision=15, fractional=False)
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")
