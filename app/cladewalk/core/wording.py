"""Counts, lists and quotations in words, for error messages and steps alike."""

from collections.abc import Sequence
from decimal import Decimal
from unicodedata import east_asian_width

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_PLURALS = {"branch": "branches", "taxon": "taxa", "try": "tries"}
_LONGEST_QUOTE = 60
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def number_of(count: int, one: str) -> str:
    """Write a count in digits, for one that the reader will compare with another.

    >>> number_of(1, "site"), number_of(1200, "site")
    ('1 site', '1,200 sites')
    """
    return f"{count:,} {one if count == 1 else _PLURALS.get(one, one + 's')}"


def counted(count: int, one: str) -> str:
    """Write a count as running text does, with small numbers spelled out.

    >>> counted(1, "taxon"), counted(12, "pair")
    ('one taxon', '12 pairs')
    """
    digits, _, noun = number_of(count, one).partition(" ")
    return f"{_WORDS[count] if count < len(_WORDS) else digits} {noun}"


def listed(items: Sequence[str], most: int = 6) -> str:
    """
    >>> listed(["A", "B", "C"]), listed(list("ABCDE"), most=3)
    ('A, B and C', 'A, B and 3 more')
    """
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def quoted(text: str) -> str:
    """Quote a user’s text in a message: on one line, and cut short if it is long."""
    text = "".join(filter(str.isprintable, " ".join(text[: 4 * _LONGEST_QUOTE].split())))
    return f"“{text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rstrip() + '…'}”"


def sentence_case(text: str) -> str:
    """Unlike `str.capitalize`, this leaves names as they are."""
    return text[:1].upper() + text[1:]


def text_width(text: str) -> int:
    """In letters, of which a Chinese or Japanese one counts twice."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def ordinal(number: int) -> str:
    """
    >>> [ordinal(number) for number in (1, 2, 13, 23, 1011)]
    ['1st', '2nd', '13th', '23rd', '1,011th']
    """
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def large(number: int) -> str:
    """
    >>> large(10395), large(221_643_095_476_699_771_875)
    ('10,395', 'about 2.2 × 10²⁰')
    """
    if number < 10**15:
        return f"{number:,}"
    digits, power = f"{Decimal(number):.1e}".split("e+")
    return f"about {digits} × 10{power.translate(_SUPERSCRIPTS)}"
