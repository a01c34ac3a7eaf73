"""Measuring and fitting text without knowing the reader's font."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import accumulate, takewhile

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
_SNUG = 8  # ems; a name up to this wide is never wrapped
_REGULAR = 0.9  # the width of regular digits and lowercase, as a share of bold


def _ems(letter: str) -> float:
    if width := _ASCII_WIDTHS.get(letter) or _ASCII_WIDTHS.get(unicodedata.normalize("NFD", letter)[0]):
        return width
    if unicodedata.combining(letter):
        return 0
    category = unicodedata.category(letter)
    return 1.35 if category in ("Lu", "So") else 0.95 if category == "Sm" else 1.05


def ems(text: str) -> float:
    """The width of a text in bold."""
    return sum(map(_ems, text))


def plain(text: str, size: int) -> Text:
    """One line of regular type, such as a number, which is never shortened."""
    return Text((text,), size, ems(text) * size * _REGULAR)


def fitted(name: str, size: int, width: float, max_lines: int = 1) -> Text:
    """A name in bold, wrapped to `width`. What is still too long loses its middle, as ends tell names apart.

    >>> fitted("Pan troglodytes", 16, 120, max_lines=2).lines
    ('Pan', 'troglodytes')
    >>> fitted("Escherichia coli K-12", 16, 150).lines
    ('Escheri…li K-12',)
    """
    room, rest, full = width / size, name, None
    lines: list[str] = []
    while (count := _letters_within(rest, room)) < len(rest):
        if len(lines) + 1 >= max_lines:
            head = _letters_within(rest, (room - _ems("…")) * 0.55)
            tail = _letters_within(rest[::-1], room - ems(rest[:head] + "…"))
            rest, full = f"{rest[:head].rstrip()}…{rest[len(rest) - tail :].lstrip()}", name
            break
        words = re.match(r".+(?:[_/|-](?=.)|(?= ))", rest[: count + 1])
        cut = words.end() if words else count
        lines.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    lines.append(rest)
    return Text(tuple(lines), size, size * max(map(ems, lines)), full)


def fitted_alike(names: tuple[str, ...], sizes: range, width: float, max_lines: int) -> tuple[Text, ...]:
    """Names in one size: the largest that breaks no word. They wrap early if that loses nothing."""
    words = {word for name in names for word in re.findall(r"[^ _/|-]+[_/|-]?", name)}
    longest = max(map(ems, words), default=0) + 0.01
    size = next((size for size in reversed(sizes) if longest * size <= width), sizes[0])
    snug = min(width, max(longest, _SNUG) * size)
    for narrower in (snug, (snug + width) / 2) if max_lines > 1 else ():
        narrow = tuple(fitted(name, size, narrower, max_lines) for name in names)
        if not any(text.full for text in narrow):
            return narrow
    texts = [fitted(name, size, width, max_lines) for name in names]

    def shorten(row: int, short: str) -> None:
        texts[row] = fitted(short, size, width, max_lines)._replace(full=names[row])

    for rows in look_alikes(text.lines for text in texts):
        for row, short in zip(rows, differences([names[row] for row in rows]), strict=True):
            shorten(row, short)
    for rows in look_alikes(text.lines for text in texts):
        for row in rows:
            shorten(row, f"{names[row]} #{row + 1}")
    return tuple(texts)


def look_alikes(texts: Iterable[Hashable]) -> list[list[int]]:
    """The rows that share a text, for each text that is shared."""
    rows = defaultdict(list)
    for row, text in enumerate(texts):
        rows[text].append(row)
    return [alike for alike in rows.values() if len(alike) > 1]


def differences(names: list[str]) -> list[str]:
    """Names without the words that they all share, but for the first. Numbers stay whole.

    >>> differences(["Flu virus strain 12 segment 4", "Flu virus strain 132 segment 4"])
    ['Flu…12…', 'Flu…132…']
    """
    split = [re.findall(r"\d+|[^\W\d_]+|.", name) for name in names]
    before = _shared_start(split)
    after = _shared_start([words[before:][::-1] for words in split])
    start = split[0][0] + "…" * (before > 1) if before else ""
    return [start + "".join(words[before : len(words) - after]) + "…" * (after > 0) for words in split]


def _shared_start(names: list[list[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False))))


def _letters_within(text: str, ems: float) -> int:
    return bisect_right(list(accumulate(map(_ems, text))), ems)
