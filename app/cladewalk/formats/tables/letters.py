"""Sequences as people write them in a cell."""

import re

from cladewalk.formats.sequences.assembly import DASHES, squeezed

_SHORTEST = 4  # letters; fewer could be a state
LONG = 10  # letters that are no word in capitals
_SAMPLE = 200  # letters
BASES = re.compile(r"[ACGTUN?.-]+|[acgtun?.-]+")
RESIDUES = re.compile(r"[A-Z?.*-]+")
CODES = re.compile(r"[0-9?-]+")
STRAND = re.compile(r"5['’′][- ]*+([A-Za-z ?.–-]+?)-? ?3['’′]")  # 5′-ACGT-3′
NOT_BASES = re.compile(r"[^ACGTUN?.-]", re.I)


def is_sequence(cell: str, *, alone: bool = True) -> bool:
    """Beside other columns, it takes more letters to tell a sequence from a state."""
    letters = letters_in(cell[:_SAMPLE])
    if len(letters) < _SHORTEST or not letters.strip("?.-") or not _is_in_blocks(cell[:_SAMPLE].split()[:-1]):
        return False
    if BASES.fullmatch(letters) or (len(letters) >= LONG and are_mostly_bases(letters)):
        return alone or len(letters) >= 2 * _SHORTEST
    if RESIDUES.fullmatch(letters):
        return alone or len(letters) >= 2 * LONG
    return alone and len(letters) >= 2 * LONG and letters.replace("-", "").isalpha() and " " not in cell


def are_codes(cells: list[str]) -> bool:
    """Strings such as 0110 are no numbers if they are long, or have only 0 and 1, a leading 0 or a ?."""
    strings = [cell for cell in cells if len(cell) >= _SHORTEST and CODES.fullmatch(cell)]
    if len(strings) < 2 or any(re.fullmatch(r"-\d+|\d{4}-\d\d-\d\d", cell) for cell in strings[:1]):
        return False
    is_binary = set("".join(strings)) <= set("01?-")
    return is_binary or any(cell[0] == "0" or "?" in cell or len(cell) > LONG for cell in strings)


def letters_in(cell: str) -> str:
    letters = squeezed(STRAND.sub(r"\1", cell) if cell[:1] == "5" else cell)
    return letters if letters.isascii() else letters.translate(DASHES)


def _is_in_blocks(blocks: list[str]) -> bool:
    return len(set(map(len, blocks))) <= 1 or blocks[0][0] == "5"


def are_mostly_bases(letters: str) -> bool:
    return 10 * len(NOT_BASES.findall(letters[:_SAMPLE])) <= len(letters[:_SAMPLE])
