"""Find tables with a column of sequences, such as `Human ACGTTA` on each line."""

from collections import Counter

from cladewalk.formats.tables.cells import Rows, as_line, filled_count, padded
from cladewalk.formats.tables.headings import heads_names
from cladewalk.formats.tables.letters import (
    BASES,
    CODES,
    LONG,
    NOT_BASES,
    RESIDUES,
    are_codes,
    are_mostly_bases,
    is_sequence,
    letters_in,
)
from cladewalk.formats.tables.roles import Roles
from cladewalk.formats.words import is_note

_SAMPLE = 200  # columns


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
    is_dna = are_mostly_bases("".join(letters_in(rows[i][columns[0]][:20]) for i in body[-2:]))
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
    is_sure = all(len(cell) >= LONG or BASES.fullmatch(letters_in(cell)) for cell in bare)
    return (
        len(bare) > 1 and is_sure and len(bare) > sum(len(row) > 1 and is_sequence(row[-1]) for row in rows)
    )


def _sequence_columns(rows: Rows) -> list[int]:
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    columns = {j: [row[j] for row in rows if j < len(row)] for j in range(1, min(width, _SAMPLE))}
    if width == 2 and are_codes(columns[1]):
        return [1]
    found = [
        j
        for j, cells in columns.items()
        if sum(is_sequence(cell, alone=width == 2) for cell in cells[:20]) >= max(2, len(cells[:20]) // 3)
        or (width == 2 and any(len(cell) >= LONG and BASES.fullmatch(cell) for cell in cells[:2]))
    ]
    return list(range(1, width)) if len(found) == _SAMPLE - 1 else found


def _holds_letters(cell: str) -> bool:
    return is_sequence(cell) or bool(CODES.fullmatch(cell) or BASES.fullmatch(cell))


def _is_entry(row: list[str], column: int, typical: int, is_dna: bool) -> bool:
    """A sequence that is too short, or has a slip in it, is data all the same, and will be refused."""
    letters = letters_in("".join(row[column : column + 1]))
    if not letters or (column and heads_names(row[0]) and not BASES.fullmatch(letters)):
        return False
    if are_mostly_bases(letters) or CODES.fullmatch(letters):
        return not (letters.isdigit() and len(letters) != typical and is_note(as_line(row)))
    if is_dna:
        return 3 * len(NOT_BASES.findall(letters)) <= len(letters)
    looks_alike = RESIDUES.fullmatch(letters) or is_sequence(letters) or len(letters) == typical >= LONG
    return bool(looks_alike) and (len(letters) == typical or not is_note(as_line(row)))
