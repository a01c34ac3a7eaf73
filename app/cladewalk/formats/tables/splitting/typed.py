"""Pairs and points in the notation of a textbook. The text must hold nothing else."""

import re

from cladewalk.formats.tables.cells import Rows

_NAME = r"([^-–,=:\t\n]{1,200})"
_EQUATION = re.compile(
    rf"(?:d?\(([^,()]+),([^,()]+)\)|{_NAME}(?:[-–,]| vs\.? ){_NAME}|([A-Z])([A-Z]))"  # d(A,B), A-B or AB
    r" ?[=:] ?(\d[\d./%]*(?:,\d+)?)[,;\s]*"
)
_POINT = re.compile(r"(\w*+) ?[=:]? *+\( *+((?:-?[\d.]++ *+, *+)++-?[\d.]++) *+\)[,;\s]*+")


def pairs(text: str) -> Rows:
    """
    >>> pairs("AB=2, d(A,C) = 4; B-C: 5")
    [['A', 'B', '2'], ['A', 'C', '4'], ['B', 'C', '5']]
    """
    rows = [[cell.strip() for cell in match.groups() if cell] for match in _throughout(_EQUATION, text)]
    return rows if all(map(all, rows)) else []


def points(text: str) -> Rows:
    """
    >>> points("A (3,2), B = (3.5, -5)")
    [['A', '3', '2'], ['B', '3.5', '-5']]
    """
    matches = _throughout(_POINT, text)
    rows = [[*filter(None, [match[1]]), *match[2].replace(",", " ").split()] for match in matches]
    return rows if len(rows) > 1 else []


def _throughout(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches, if they make up the whole text."""
    text = text.strip()
    matches, position = [], 0
    while match := pattern.match(text, position):
        matches.append(match)
        position = match.end()
    return matches if position == len(text) else []
