"""Whether the lines that a reading leaves out hold data of their own, of any kind and however separated."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

from cladewalk.formats.numerals import is_number, is_value
from cladewalk.formats.words import is_note, is_title

_CELL = re.compile(r'[^\s,;|"]+')
_SEQUENCE = re.compile(r"[ACGTUN-]{8,}|[acgtun-]{10,}|[A-Z-]{12,}")
_SEPARATORS = [re.compile(mark) for mark in ("\t", ",", ";", r"\|", "  +")]
_MOST_LINES, _MOST_LETTERS = 200, 400


def data_among(lines: Sequence[str]) -> int | None:
    """The first of several lines that end in numbers or a sequence, share states, or are parted alike.

    >>> data_among(["Week 3", "cat;fur;four", "dog;fur;two", "hen;down;two"])
    1
    >>> data_among(["Rows 4", "Sites 9"])
    """
    kept = (i for i, line in enumerate(lines[:_MOST_LINES]) if not is_note(line.strip()))
    rows = {i: cells for i in kept if (cells := _CELL.findall(lines[i][:_MOST_LETTERS]))}
    spread = Counter(cell for cells in rows.values() for cell in set(cells[1:]))
    sure = [i for i, cells in rows.items() if _ends_in_data(cells)]
    likely = [i for i, cells in rows.items() if i in sure or _has_states(cells, spread)]
    parted = _parted_alike({i: lines[i][:_MOST_LETTERS] for i in rows})
    # The short end of a triangle has one number, next to a line with more.
    beside = (j for i in sure for j in (i - 1, i + 1) if j in rows and not is_title(lines[j]))
    tips = [j for j in beside if is_number(rows[j][-1])]
    signs = (sorted({*sure, *tips}), 2), (likely, 3), (parted, 3)
    return next((found[0] for found, least in signs if len(found) >= least), None)


def _parted_alike(lines: dict[int, str]) -> list[int]:
    """The most lines that one separator parts into the same number of cells, whatever those hold."""
    alike = defaultdict(list)
    for (i, line), separator in product(lines.items(), _SEPARATORS):
        cells = separator.split(line.strip(" |"))
        if len(cells) > 2 and sum(bool(cell.strip(' "')) for cell in cells) > 1:
            alike[separator, len(cells)].append(i)
    return max(alike.values(), key=len, default=[])


def _ends_in_data(cells: list[str]) -> bool:
    is_sequence = bool(_SEQUENCE.fullmatch(cells[-1]) and cells[-1].strip("-"))
    return is_sequence or sum(map(is_value, cells[1:][-2:])) == 2


def _has_states(cells: list[str], spread: Counter[str]) -> bool:
    """A long word in capitals may be a short protein."""
    known = sum(is_value(cell) or spread[cell] > 1 for cell in cells[1:])
    return 2 * known >= len(cells) - 1 > 1 or (len(cells[-1]) >= 8 and cells[-1].isupper())
