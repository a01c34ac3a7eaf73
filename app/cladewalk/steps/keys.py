"""Names for the numbers of a walkthrough, which stay the same from step to step."""

import re
from typing import NamedTuple


class Key(NamedTuple):
    """What a number is, and the rounds and nodes that it belongs to. In an address: `d.3.7`."""

    kind: str
    at: tuple[int, ...]

    def __str__(self) -> str:
        return ".".join((self.kind, *map(str, self.at)))

    @classmethod
    def parse(cls, text: str) -> "Key | None":
        if not re.fullmatch(r"[a-z]{1,12}(\.[0-9]{1,6}){1,3}", text):
            return None
        kind, *at = text.split(".")
        return cls(kind, tuple(map(int, at)))

    @property
    def nodes(self) -> tuple[int, ...]:
        return self.at[1:] if self.kind in ("r", "share", "m") else self.at


def of_pair(kind: str, a: int, b: int) -> Key:
    return Key(kind, (a, b) if a < b else (b, a))


def entry(a: int, b: int) -> Key:
    """A cell of the working matrix."""
    return of_pair("d", a, b)


def height(node: int) -> Key:
    return Key("h", (node,))


def branch(node: int) -> Key:
    """The length of the branch above a node."""
    return Key("b", (node,))


def row_total(round_number: int, node: int) -> Key:
    return Key("r", (round_number, node))


def share(round_number: int, node: int) -> Key:
    """r/(N−2)."""
    return Key("share", (round_number, node))


def transformed(round_number: int, a: int, b: int) -> Key:
    return Key("m", (round_number, min(a, b), max(a, b)))
