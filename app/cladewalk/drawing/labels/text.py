"""Measuring and wrapping text without knowing the reader's font."""

import math
import re
import unicodedata
from collections.abc import Sequence

from cladewalk.drawing.geometry import Text

# Upper bounds in ems for bold type, mostly set by DejaVu Sans, the widest of the common system fonts.
_ASCII_BY_WIDTH = {
    0.38: " ',.Iijl|",
    0.5: "!()-/:;[\\]`frt",
    0.6: '"*J_csz',
    0.72: "$0123456789?EFLSTabdeghknopquvxy{}",
    0.78: "ABCKPRVXYZ",
    0.88: "#&+<=>DGHNOQU^~",
    1.11: "%@MWmw",
}
_ASCII_WIDTHS = {letter: width for width, letters in _ASCII_BY_WIDTH.items() for letter in letters}
# A word ends at a space or after a separator, and keeps its initial. Chinese and Japanese wrap anywhere.
_WORD = re.compile(r"[\u3000-\u9fff] *|(?:\w\. )?[^ _/|…\u3000-\u9fff]+[_/|…]* *|[ _/|…]+")
_SNUG = 8  # ems; a name up to this wide is never wrapped
_REGULAR = 0.9  # the width of regular digits and lowercase, as a share of bold


def _ems(letter: str) -> float:
    if width := _ASCII_WIDTHS.get(unicodedata.normalize("NFD", letter)[0]):
        return width
    if unicodedata.combining(letter):
        return 0
    category = unicodedata.category(letter)
    return 1.35 if category in ("Lu", "So") else 0.95 if category == "Sm" else 1.05


def ems(text: str) -> float:
    """The width of a text in bold."""
    return sum([_ASCII_WIDTHS.get(letter) or _ems(letter) for letter in text])


def plain(text: str, size: int) -> Text:
    """One line of regular type, such as a number."""
    return Text((text,), size, ems(text) * size * _REGULAR)


def wrapped(name: str, size: int, width: float = math.inf) -> Text:
    """A text in bold, wrapped between its words. A word that is wider than `width` stays whole.

    >>> wrapped("Pan troglodytes", 16, 60).lines
    ('Pan', 'troglodytes')
    """
    if (whole := ems(name) * size) <= width:
        return Text((name,), size, whole)
    lines = [""]
    for word in _WORD.findall(name):
        if lines[-1] and ems((lines[-1] + word).rstrip()) * size > width:
            lines.append("")
        lines[-1] += word
    lines = [line.rstrip() for line in lines]
    return Text(tuple(lines), size, size * max(map(ems, lines)))


def wrapped_alike(names: Sequence[str], sizes: range, width: float, max_lines: int) -> list[Text]:
    """Names in one size: the largest at which all fit, or else the smallest. They wrap early if they may."""
    for size in reversed(sizes):
        for wrap_at in (min(width, _SNUG * size), width) if max_lines > 1 else (math.inf,):
            texts = [wrapped(name, size, wrap_at) for name in names]
            if all(text.width <= width and len(text.lines) <= max_lines for text in texts):
                return texts
    return [
        text if len(text.lines) <= max_lines else wrapped(name, size)
        for name, text in zip(names, texts, strict=True)
    ]
