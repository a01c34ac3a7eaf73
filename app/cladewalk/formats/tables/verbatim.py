"""Tables as Cladewalk writes them. A title says what they hold, so nothing in them has to be guessed.

A table of characters that would be too large has a key in its title, and one letter for each state.
"""

import re
from itertools import chain
from string import ascii_letters, digits

from cladewalk.core.data.characters import Characters
from cladewalk.core.data.conversions import numbered
from cladewalk.formats.tables.cells import Rows, Table, trimmed
from cladewalk.formats.tables.roles import Content, Roles
from cladewalk.formats.tables.splitting import delimited
from cladewalk.formats.tables.states import escaped

TITLES: dict[Content, str] = {"characters": "Table of characters", "measurements": "Table of measurements"}
CORNER = "taxon"
_KEY = "one letter each"
_SIGNATURE = re.compile(f"({'|'.join(TITLES.values())})(\t{_KEY}.*)?\n{CORNER} *\t")


def is_verbatim(head: str) -> bool:
    return bool(_SIGNATURE.match(head))


def table_in(lines: list[str]) -> Table:
    title, header, *body = delimited.split(lines, "\t")
    if len(title) > 1:
        state_of = {entry[0]: entry[2:] for entry in title[2:] if entry}
        body = [[name, *(state_of.get(letter, letter) for letter in "".join(row))] for name, *row in body]
        header = header if any(header[1:]) else [CORNER, *numbered(max(map(len, body), default=1) - 1)]
    return Table([title[:1], header, *filter(any, body)], delimited.FORMATS["\t"], is_verbatim=True)


def roles_of(table: Table) -> Roles:
    [holds] = [content for content, title in TITLES.items() if [title] == trimmed(table.rows[0])]
    return Roles(holds, header=1, skipped_rows=frozenset({0}))


def in_letters(table: Characters) -> Rows | None:
    """The rows of the short form, unless there are more states than letters."""
    states = dict.fromkeys(chain.from_iterable(table.states))
    free = [letter for letter in digits + ascii_letters if letter not in states]
    long = [state for state in states if not re.fullmatch("[0-9A-Za-z?]", state)]
    if len(long) > len(free):
        return None
    letter_of = dict(zip(long, free, strict=False))
    return [
        [TITLES["characters"], _KEY, *(f"{letter}={escaped(state)}" for state, letter in letter_of.items())],
        [CORNER, *([""] if table.names == numbered(len(table.names)) else table.names)],
        *(
            [taxon, "".join(map(letter_of.get, row, row))]
            for taxon, row in zip(table.taxa, table.states, strict=True)
        ),
    ]
