"""Reads the states of characters as present or absent."""

import re
from collections.abc import Sequence

from cladewalk.core.errors import InputError
from cladewalk.core.wording import quoted

_PRESENT = re.compile(r"y|yes|present|true|x|[+✓✔]|[0.,]*[1-9][0-9.,]*")
_ABSENT = re.compile(r"n|no|absent|false|none|[−–✗✘]|0[0.,]*")
_BLANKS = ("", "-")


def presence_codes(
    taxa: Sequence[str], names: Sequence[str], states: Sequence[Sequence[str]]
) -> dict[str, int]:
    """For each state as written: 1 if present, 0 if absent, and −1 if unknown. A count above 0 is present.

    In a table that has no word for absent, a blank or a dash is that word.
    """
    codes: dict[str, int] = {}
    for taxon, row in zip(taxa, states, strict=True):
        for written in filter(lambda written: written not in codes, dict.fromkeys(row)):
            state = written.strip().casefold()
            if state not in ("?", *_BLANKS) and not (_PRESENT.fullmatch(state) or _ABSENT.fullmatch(state)):
                raise InputError(
                    f"Jaccard needs presence and absence, but {taxon} has {quoted(written)} for "
                    f"{quoted(names[row.index(written)])}. Write 1 and 0, or choose another model.",
                    options=["model"],
                )
            codes[written] = 1 if _PRESENT.fullmatch(state) else 0 if _ABSENT.fullmatch(state) else -1
    return (
        codes
        if 0 in codes.values()
        else codes | {written: 0 for written in codes if written.strip() in _BLANKS}
    )
