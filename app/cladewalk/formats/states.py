"""States of characters as people write them: ticks, signs, NA and small slips."""

import re
from unicodedata import normalize

from cladewalk.core.data.characters import MISSING_STATES
from cladewalk.formats.notes import quoted
from cladewalk.formats.numerals import is_caption
from cladewalk.formats.rows import Rows, trimmed

_NOT_AVAILABLE = {"NA", "N/A", "n/a", "NaN", "nan", "#N/A", "<NA>"}
_SAMPLE = 200  # columns


def states_in(rows: Rows) -> set[str]:
    return {cell.casefold() for row in rows for cell in row[1:_SAMPLE] if cell}


def with_absences(rows: Rows) -> tuple[Rows, list[str]]:
    """Where a table has one mark and blanks, as a checklist does, a blank is a state and not unknown."""
    top = max(range(len(rows)), key=lambda i: sum(map(bool, rows[i][1:])), default=0)
    marks = states_in(rows[top + 1 :]) - set(MISSING_STATES)
    if len(marks) != 1:
        return rows, []
    top += marks.isdisjoint(states_in([rows[top]]))  # past the header
    width = max(len(trimmed(row)) for row in rows)
    filled = rows[:top] + [
        [row[0], *("absent" if cell in ("", "-") else cell for cell in (row + [""] * width)[1:width])]
        if any(row[1:]) or (row[1:] and not is_caption(row[0]))
        else row
        for row in rows[top:]
    ]
    if "absent" not in states_in(filled[top:]) - marks:
        return rows, []
    return filled, ["The table has only one kind of mark, so a blank or dash was read as “absent”."]


def respelled(body: Rows) -> tuple[Rows, list[str]]:
    """Give each state one spelling, and say which were changed."""
    spelling = _respellings(set().union(*(row[1:] for row in body)))
    if not spelling:
        return body, []
    changes = [f"{quoted(old)} as {quoted(new)}" for old, new in sorted(spelling.items())]
    return (
        [[row[0], *(spelling.get(cell, cell) for cell in row[1:])] for row in body],
        [f"Read {', '.join(changes[:5])}{' and so on' if changes[5:] else ''}."],
    )


def _respellings(states: set[str]) -> dict[str, str]:
    """NA is missing. A stray full stop, 1.0 for 1 or full-width letters make no new state."""
    known = set(map(str.casefold, states))
    plain = {state: re.sub(r"\.0?$", "", normalize("NFKC", state)) for state in states}
    slips = {old: new for old, new in plain.items() if new and new != old and new.casefold() in known}
    minuses = states & {"-", "–", "—", "−"} if "+" in states else ()  # opposite a plus, it is not unknown
    return slips | dict.fromkeys(states & _NOT_AVAILABLE, "?") | dict.fromkeys(minuses, "absent")
