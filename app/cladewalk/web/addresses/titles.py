"""The title and instructions that an instructor gives to practice, an exercise or a worksheet."""

from collections.abc import Mapping

from cladewalk.core.errors import InputError
from cladewalk.exercises.parts.part import LONGEST_PROMPT, LONGEST_TITLE

LONGEST = {"title": LONGEST_TITLE, "instructions": LONGEST_PROMPT}


def words_in(fields: Mapping[str, str]) -> dict[str, str]:
    # A browser counts a line break as one character, but sends two.
    words = {name: fields.get(name, "").strip().replace("\r\n", "\n") for name in LONGEST}
    if too_long := [name for name, most in LONGEST.items() if len(words[name]) > most]:
        room = " and ".join(f"{LONGEST[name]:,} characters of {name}" for name in too_long)
        raise InputError(f"There is room for {room}. Shorten the text.", options=too_long)
    return words
