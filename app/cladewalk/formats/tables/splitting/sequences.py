"""Names and sequences that only white space parts, though both may have spaces in them."""

import re

from cladewalk.formats.tables.cells import Rows
from cladewalk.formats.tables.finding.sequences import sequence_roles
from cladewalk.formats.tables.letters import (
    BASES,
    LONG,
    RESIDUES,
    STRAND,
    is_sequence,
    letters_in,
)


def sequence_rows(lines: list[str]) -> Rows | None:
    """Part each line that has only spaces into a name and a sequence. None if the lines hold no sequences."""
    rows = _under_names(lines) or [_parted(line) for line in lines]
    roles = sequence_roles(rows)
    if roles is None:
        return None
    body = [row for i, row in enumerate(rows) if i != roles.header and i not in roles.skipped_rows]
    # In “cat FUR WARM” or “cat 4 0110”, the words before the last are states or numbers as well.
    is_long = all(BASES.fullmatch(letters_in(row[-1])) or len(row[-1]) >= LONG for row in body[:1])
    has_states = any(re.search(r" ([A-Z]{2,}|[\d.]{4,})$", row[0]) for row in body)
    return rows if is_long or not has_states else None


def _under_names(lines: list[str]) -> Rows:
    """FASTA without its >: each sequence on the line under its name."""
    rows = [[name.strip(" :"), line.strip()] for name, line in zip(lines[::2], lines[1::2], strict=False)]
    alternate = all(is_sequence(line) and not is_sequence(_parted(name)[-1]) for name, line in rows)
    return rows if alternate and len(lines) == 2 * len(rows) > 2 else []


def _parted(line: str) -> list[str]:
    """The sequence is the last word, or a run of equal blocks of letters with a shorter one at its end."""
    parts = (STRAND.sub(r"\1", line) if "5" in line else line).replace('"', " ").split() or [""]
    start = len(parts) - 1
    size = len(parts[start - 1])
    if start and size >= max(len(parts[-1]), 3):
        letters = RESIDUES if size == LONG else BASES
        while start and len(parts[start - 1]) == size and letters.fullmatch(letters_in(parts[start - 1])):
            start -= 1
    return [" ".join(parts[:start]).removesuffix(":"), " ".join(parts[start:])][not start :]
