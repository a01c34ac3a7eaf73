"""From bytes to plain text."""

import re
import unicodedata
from math import inf

from cladewalk.core.errors import InputError

# What copying from web pages, terminals and chats leaves in a text without showing it.
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00\x1a\u00ad\u200b\ufeff]|^```\w*$", re.M)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_UNICODE = "The file was read as Western European text. If names look wrong, save it as UTF-8."


def decoded(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is uncertain."""
    from charset_normalizer import from_bytes

    # A table has too few words to judge by how natural it looks, so the smallest sample leaves the choice
    # to validity alone. No bytes are valid UTF-8 by chance.
    text = from_bytes(
        data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if text is None or re.search(r"[\x01-\x08]", str(text)[:4000]):
        raise InputError(
            "The file is neither text nor an .xlsx workbook, or its text is not UTF-8, UTF-16 or Western "
            "European. Save it as .xlsx or as CSV UTF-8, or paste its cells."
        )
    return str(text), [_NOT_UNICODE] if text.encoding == "cp1252" else []


def plain(text: str) -> str:
    """One line ending, one spelling of each accent, and no invisible marks."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.encode(errors="replace").decode()).replace("\xa0", " ")
    if not text.isascii() or any(mark in text for mark in "\x00\x1a\x1b`"):
        text = _UNSEEN.sub("", text)
    return text
