"""How an input was understood."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["distance", "similarity", "characters", "measurements", "alignment", "tree"]
MAY_BE_MATRIX = (None, "distance", "similarity")  # what the user may have said that the data is
KINDS: dict[Kind, str] = {
    "distance": "distances",
    "similarity": "similarities",
    "characters": "characters",
    "measurements": "measurements",
    "alignment": "sequences",
    "tree": "a tree",
}


@dataclass(frozen=True)
class Reading:
    """Shown at the first step, so that no misreading is silent."""

    format: str = "table"  # such as "PHYLIP" or "pair list"
    layout: str = ""  # such as "upper triangle"
    notes: tuple[str, ...] = ()  # whole sentences: what was left out, filled in or reordered
    assumed: bool = False  # nothing said whether the numbers are distances, so they were taken as such
    source: str = ""  # the text that was read, where it is kept to show what was left out
    choices: str = ""  # how the user had it read, as a query string

    def noting(self, *notes: str) -> "Reading":
        return replace(self, notes=(*self.notes, *notes))
