"""The students of an exercise, and how their names are read, compared and sorted."""

import re
import unicodedata
from dataclasses import dataclass

from cladewalk.core.errors import InputError

LONGEST_NAME = 80
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in Indic scripts
# Unicode does not take these apart into a letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


@dataclass(frozen=True)
class Student:
    name: str
    external_id: str = ""  # the school's own, as its gradebook has it
    section: str = ""
    id: int = 0  # in the store
    is_listed: bool = True  # or else they typed their name
    extension: int | None = None  # their own due time, in seconds since 1970
    points: float | None = None  # a mark by the instructor, in place of the one that was earned


def tidied(typed: str) -> str:
    """Drop invisible characters and extra spaces, so that names which look the same are equal.

    >>> tidied("  Student\\t 17\\u202e ")
    'Student 17'
    """
    seen = (
        letter
        for letter in unicodedata.normalize("NFC", typed)
        if letter.isspace() or letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf")
    )
    return " ".join("".join(seen).split())


def plain_text(typed: str) -> str:
    """An answer or a comment, with its line breaks but no other control characters."""
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", typed).strip()


def student_name(typed: str) -> str:
    if not (name := tidied(typed)).strip(f" {_JOINERS}"):
        raise InputError("Type your name or ID, so that your instructor knows whose work this is.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have up to {LONGEST_NAME} characters. Shorten it, or use your ID.")
    return name


def name_order(name: str) -> tuple[list[str | int], str]:
    """Sort as people do.

    >>> sorted(["Zoe", "Student 10", "Émile", "student 2", "Øystein"], key=name_order)
    ['Émile', 'Øystein', 'student 2', 'Student 10', 'Zoe']
    """
    pieces = re.split("([0-9]+)", " ".join(_words(name)))
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)], name.casefold()


def likeness(name: str) -> tuple[str, ...]:
    """The same for two spellings of one name.

    >>> likeness("Ana Díaz") == likeness("DIAZ, Ana")
    True
    """
    return tuple(sorted(_words(name)))


def as_spoken(name: str) -> str:
    """Stricter than `likeness`, since there is no list to check it by: only a comma turns a name round.

    >>> as_spoken("Ana Díaz"), as_spoken("DIAZ, Ana"), as_spoken("Li Wei") == as_spoken("Wei Li")
    ('ana diaz', 'ana diaz', False)
    """
    family, _, given = name.partition(",")
    return " ".join(_words(f"{given} {family}"))


def code_in(typed: str) -> str:
    """A code, given alone or as the end of its link.

    >>> code_in(" BCD-fgh "), code_in("https://school.example/e/bcdfgh/")
    ('bcdfgh', 'bcdfgh')
    """
    return "".join(typed.split()).rstrip("/").rpartition("/")[2].replace("-", "").lower()


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return re.sub("[\u0300-\u036f'’]", "", letters).replace(",", " ").split()
