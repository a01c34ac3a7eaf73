"""Names for the numbers of a walkthrough, which stay the same from step to step."""

import re
from typing import NamedTuple


class Key(NamedTuple):
    """A number’s kind, and the rounds and nodes that it belongs to. In an address: `d.3.7`."""

    kind: str
    at: tuple[int, ...]

    def __str__(self) -> str:
        return ".".join((self.kind, *map(str, self.at)))

    @classmethod
    def parse(cls, text: str) -> "Key | None":
        if not re.fullmatch(r"[a-z]{1,12}(\.[0-9]{1,6}){1,5}", text):
            return None
        kind, *at = text.split(".")
        return cls(kind, tuple(map(int, at)))


class NumberKind(str):
    """A kind of number, as it is spelled in links and stored answers. Call it to make a key."""

    def __call__(self, *at: int) -> Key:
        return Key(self, at)

    def pair(self, a: int, b: int) -> Key:
        """The key of a number that is the same for a and b as for b and a."""
        return Key(self, (a, b) if a < b else (b, a))


# Any procedure may have these two. All other kinds are declared by the procedure that works them out.
ENTRY = NumberKind("d")  # a cell of the working matrix
BRANCH = NumberKind("b")  # the length of the branch above a node
entry = ENTRY.pair
