"""Find tables with a column of sequences, such as `Human ACGTTA` on each line."""

import re
from collections import Counter

from cladewalk.formats.sequences.assembly import DASHES, squeezed
from cladewalk.formats.tables.cells import Rows, as_line, filled_count, padded
from cladewalk.formats.tables.headings import heads_names
from cladewalk.formats.tables.roles import Roles
from cladewalk.formats.words import is_note

_SHORTEST = 4  # letters; fewer could be a state
_LONG = 10  # letters that are no word in capitals
_SAMPLE = 200  # letters, or columns
_BASES = re.compile(r"[ACGTUN?.-]+|[acgtun?.-]+")
_RESIDUES = re.compile(r"[A-Z?.*-]+")
_CODES = re.compile(r"[0-9?-]+")
_STRAND = re.compile(r"5['’′][- ]*+([A-Za-z ?.–-]+?)-? ?3['’′]")  # 5′-ACGT-3′
_NOT_BASES = re.compile(r"[^ACGTUN?.-]", re.I)


def is_sequence(cell: str, *, alone: bool = True) -> bool:
    """Beside other columns, it takes more letters to tell a sequence from a state."""
    letters = letters_in(cell[:_SAMPLE])
    if len(letters) < _SHORTEST or not letters.strip("?.-") or not _is_in_blocks(cell[:_SAMPLE].split()[:-1]):
        return False
    if _BASES.fullmatch(letters) or (len(letters) >= _LONG and _are_mostly_bases(letters)):
        return alone or len(letters) >= 2 * _SHORTEST
    if _RESIDUES.fullmatch(letters):
        return alone or len(letters) >= 2 * _LONG
    return alone and len(letters) >= 2 * _LONG and letters.replace("-", "").isalpha() and " " not in cell


def _are_codes(cells: list[str]) -> bool:
    """Strings such as 0110 are no numbers if they are long, or have only 0 and 1, a leading 0 or a ?."""
    strings = [cell for cell in cells if len(cell) >= _SHORTEST and _CODES.fullmatch(cell)]
    if len(strings) < 2 or any(re.fullmatch(r"-\d+|\d{4}-\d\d-\d\d", cell) for cell in strings[:1]):
        return False
    is_binary = set("".join(strings)) <= set("01?-")
    return is_binary or any(cell[0] == "0" or "?" in cell or len(cell) > _LONG for cell in strings)


def letters_in(cell: str) -> str:
    letters = squeezed(_STRAND.sub(r"\1", cell) if cell[:1] == "5" else cell)
    return letters if letters.isascii() else letters.translate(DASHES)


def _is_in_blocks(blocks: list[str]) -> bool:
    return len(set(map(len, blocks))) <= 1 or blocks[0][0] == "5"


def _are_mostly_bases(letters: str) -> bool:
    return 10 * len(_NOT_BASES.findall(letters[:_SAMPLE])) <= len(letters[:_SAMPLE])


def sequence_rows(lines: list[str]) -> Rows | None:
    """Part each line that has only spaces into a name and a sequence. None if the lines hold no sequences."""
    rows = [_parted(line) for line in lines]
    roles = sequence_roles(rows)
    if roles is None:
        return None
    body = [row for i, row in enumerate(rows) if i != roles.header and i not in roles.skipped_rows]
    # In “cat FUR WARM” or “cat 4 0110”, the words before the last are states or numbers as well.
    is_long = all(_BASES.fullmatch(letters_in(row[-1])) or len(row[-1]) >= _LONG for row in body[:1])
    has_states = any(re.search(r" ([A-Z]{2,}|[\d.]{4,})$", row[0]) for row in body)
    return rows if is_long or not has_states else None


def _parted(line: str) -> list[str]:
    """The sequence is the last word, or a run of equal blocks of letters with a shorter one at its end."""
    parts = (_STRAND.sub(r"\1", line) if "5" in line else line).replace('"', " ").split() or [""]
    start = len(parts) - 1
    size = len(parts[start - 1])
    if start and size >= max(len(parts[-1]), 3):
        letters = _RESIDUES if size == _LONG else _BASES
        while start and len(parts[start - 1]) == size and letters.fullmatch(letters_in(parts[start - 1])):
            start -= 1
    return [" ".join(parts[:start]).removesuffix(":"), " ".join(parts[start:])][not start :]


def sequence_roles(rows: Rows) -> Roles | None:
    """The roles, if most rows have a sequence in one column. Several such columns are joined."""
    names: tuple[int, ...] = () if _are_bare(rows) else (0,)
    if not names:
        columns, body = [0], [i for i, row in enumerate(rows) if len(row) == 1 and is_sequence(row[0])]
    elif columns := _sequence_columns([row for row in rows if filled_count(row) > 1]):
        body = [i for i, row in enumerate(rows) if _holds_letters(padded(row, columns[0] + 1)[columns[0]])]
    else:
        return None
    typical = Counter(len(letters_in(rows[i][columns[0]])) for i in body).most_common(1)[0][0]
    is_dna = _are_mostly_bases("".join(letters_in(rows[i][columns[0]][:20]) for i in body[-2:]))
    data = [i for i, row in enumerate(rows) if _is_entry(row, columns[0], typical, is_dna)] or body
    above = data[0] - 1
    header = (
        above
        if names and above >= 0 and filled_count(rows[above]) > 1 and not is_note(as_line(rows[above]))
        else None
    )
    skipped = frozenset([*range(data[0]), *range(data[-1] + 1, len(rows))]) - {header}
    others = frozenset(range(max(map(len, rows)) if names else 0)).difference(names, columns)
    return Roles("alignment", header, names, skipped, others)


def _are_bare(rows: Rows) -> bool:
    """Without names, words in capitals are not enough."""
    bare = [row[0] for row in rows if len(row) == 1 and is_sequence(row[0])]
    is_sure = all(len(cell) >= _LONG or _BASES.fullmatch(letters_in(cell)) for cell in bare)
    return (
        len(bare) > 1 and is_sure and len(bare) > sum(len(row) > 1 and is_sequence(row[-1]) for row in rows)
    )


def _sequence_columns(rows: Rows) -> list[int]:
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    columns = {j: [row[j] for row in rows if j < len(row)] for j in range(1, min(width, _SAMPLE))}
    if width == 2 and _are_codes(columns[1]):
        return [1]
    found = [
        j
        for j, cells in columns.items()
        if sum(is_sequence(cell, alone=width == 2) for cell in cells[:20]) >= max(2, len(cells[:20]) // 3)
        or (width == 2 and any(len(cell) >= _LONG and _BASES.fullmatch(cell) for cell in cells[:2]))
    ]
    return list(range(1, width)) if len(found) == _SAMPLE - 1 else found


def _holds_letters(cell: str) -> bool:
    return is_sequence(cell) or bool(_CODES.fullmatch(cell) or _BASES.fullmatch(cell))


def _is_entry(row: list[str], column: int, typical: int, is_dna: bool) -> bool:
    """A sequence that is too short, or has a slip in it, is data all the same, and will be refused."""
    letters = letters_in("".join(row[column : column + 1]))
    if not letters or (column and heads_names(row[0]) and not _BASES.fullmatch(letters)):
        return False
    if _are_mostly_bases(letters) or _CODES.fullmatch(letters):
        return not (letters.isdigit() and len(letters) != typical and is_note(as_line(row)))
    if is_dna:
        return 3 * len(_NOT_BASES.findall(letters)) <= len(letters)
    looks_alike = _RESIDUES.fullmatch(letters) or is_sequence(letters) or len(letters) == typical >= _LONG
    return bool(looks_alike) and (len(letters) == typical or not is_note(as_line(row)))
