"""States of characters as people write them: ticks, signs, NA and small slips."""

import re
from itertools import chain
from unicodedata import normalize

from cladewalk.core.data.characters import MISSING_STATES
from cladewalk.core.wording import quoted
from cladewalk.formats.numerals import is_number
from cladewalk.formats.tables.cells import Rows

_DASHES = frozenset("-–—−")
_UNKNOWN = frozenset(
    ["NA", "N/A", "n/a", "n.a.", "n.d.", "NaN", "nan", "#N/A", "<NA>", "??", "unknown", "Unknown", "UNKNOWN"]
)
_RESPELLED = (_UNKNOWN | _DASHES) - set(MISSING_STATES)
MISSING = _RESPELLED.union(MISSING_STATES)
_ANSWERS = frozenset(["yes", "no", "present", "absent", "true", "false", "+", "✓", "✔", "✗"])
_INITIALS = {"y": "yes", "n": "no"}
_SAMPLE = 200  # columns


def is_plain_state(cell: str) -> bool:
    """Whether the cell is a state whatever its character, and so neither a name nor a heading."""
    return cell in MISSING or cell.casefold() in _ANSWERS or is_number(cell)


def columns_of(cells: Rows) -> Rows:
    """The known states in each of the first columns, without regard to case."""
    width = min(max(map(len, cells), default=0), _SAMPLE)
    return [
        [row[j].casefold() for row in cells if j < len(row) and row[j] not in MISSING] for j in range(width)
    ]


def is_checklist(cells: Rows) -> bool:
    """Whether no character has more than one mark, so that its other state is written as nothing."""
    if len({mark.casefold() for mark in set(chain.from_iterable(cells)) - MISSING}) == 1:
        return True
    return len(cells) > 2 and max(map(len, map(set, columns_of(cells))), default=0) == 1


def respelled(cells: Rows) -> tuple[Rows, list[str]]:
    """Give each state one spelling, and say which were changed."""
    states = set(chain.from_iterable(cells))
    known = set(map(str.casefold, states))
    # A stray full stop, 1.0 for 1 or full-width letters make no new state.
    plain = {state: re.sub(r"\.0?$", "", normalize("NFKC", state)) for state in states}
    spelling = {old: new for old, new in plain.items() if new and new != old and new.casefold() in known}
    if known >= {"yes", "no"}:
        spelling |= {state: _INITIALS[state.lower()] for state in states if state.lower() in _INITIALS}
    spelling |= dict.fromkeys(states & _RESPELLED, "?")
    if "+" in states and states & _DASHES:  # opposite a plus, a dash is not unknown
        spelling |= dict.fromkeys(states & _DASHES, "absent")
    elif (blanks := states & {"", *_DASHES}) and is_checklist(cells):
        notes = _changes({old: new for old, new in spelling.items() if old not in blanks})
        notes.append("The table has only one kind of mark, so a blank or dash was read as “absent”.")
        return _replaced(cells, spelling | dict.fromkeys(blanks, "absent")), notes
    return _replaced(cells, spelling), _changes(spelling)


def escaped(state: str) -> str:
    """An apostrophe keeps a state such as NA from being read as missing."""
    return f"'{state}" if state.lstrip("'") in _RESPELLED else state


def unescaped(cells: Rows) -> tuple[Rows, list[str]]:
    states = set(chain.from_iterable(cells))
    missing = dict.fromkeys(states & _RESPELLED, "?")
    kept = {state: state[1:] for state in states - _RESPELLED if state.lstrip("'") in _RESPELLED}
    return _replaced(cells, missing | kept), _changes(missing)


def _replaced(cells: Rows, spelling: dict[str, str]) -> Rows:
    return [list(map(spelling.get, row, row)) for row in cells] if spelling else cells


def _changes(spelling: dict[str, str]) -> list[str]:
    changes = [f"{quoted(old)} as {quoted(new)}" for old, new in sorted(spelling.items())]
    return [f"Read {', '.join(changes[:5])}{' and so on' if changes[5:] else ''}."] if changes else []
