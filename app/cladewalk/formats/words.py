"""The words of a line, and what a line looks like: a caption, a sentence or a row of numbers."""

import re

from cladewalk.formats.numerals import is_number, is_value

_WORD = re.compile(r""""([^"]*)"(?!\S)|'((?:[^']|'')*)'(?!\S)|(\S+)""")
_CAPTION = re.compile(r"\S+: \S|[\w .]+=(?: |$)|(table|figure|source|notes?)\b|\[\d+ rows|>( |$)|# ", re.I)
_TITLE = re.compile(r"(lab|week|exercise|homework|problem|question|part|practical|worksheet) \d", re.I)
_DATE = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.? \d\d?, 20\d\d\W*$", re.I)
_PROSE = re.compile(r"\s(the|of|from|and|by|for|is|are|was|were|means|=)\s|\w{2}[?!]$|\w \w+ \w{3,}\.$", re.I)


def words(line: str) -> list[str]:
    """Split at spaces, except within quotation marks.

    >>> words("'Grevy''s zebra' 0 3")
    ["Grevy's zebra", '0', '3']
    """
    if '"' not in line and "'" not in line:
        return line.split()
    return [double or single.replace("''", "'") or bare for double, single, bare in _WORD.findall(line)]


def named(row: list[str]) -> list[str]:
    """Join the words before the first value into one name. A name that starts with a number is one word.

    >>> named(["sea", "lion", "48", "33"]), named(["101", "4"])
    (['sea lion', '48', '33'], ['101', '4'])
    """
    end = next((i for i, word in enumerate(row) if i and is_value(word)), len(row))
    return [" ".join(row[:end]).removesuffix(":"), *row[end:]] if row else []


def is_rule(line: str) -> bool:
    """Whether the line is only drawn, under a header or round a table or a title."""
    return not line.strip("-=+:|_# ") and any(mark in line for mark in ("--", "==", "-|", ":", "#"))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))


def is_title(text: str) -> bool:
    """Whether it starts as the title of coursework does. The name of a sample might too."""
    return bool(_TITLE.match(text))


def is_note(text: str) -> bool:
    """Whether the text reads as a caption, a date or a sentence."""
    return is_caption(text) or bool(_DATE.match(text) or _PROSE.search(text[:400]))


def has_shape_of_numbers(line: str) -> bool:
    """Whether the line could be a row of a matrix: it ends in numbers, with no more than a name before them.

    >>> list(map(has_shape_of_numbers, ["sea lion 4 0.5", "Sites 896", "Table 2 of 3", "1. Nei 1972"]))
    [True, False, False, False]
    """
    if _DATE.match(line):
        return False
    name, *cells = named(re.split(r"[\s,;|]+", line.strip()))
    numbers = sum(map(is_number, [name, *cells]))
    return numbers > 1 and 4 * sum(map(is_value, cells)) >= 3 * len(cells) and not is_note(f"{name} ")
