"""How an input was understood."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["distance", "similarity", "characters", "alignment"]


@dataclass(frozen=True)
class Reading:
    """How the input was understood. The first step shows it, so that no misreading is silent."""

    format: str = "table"  # such as "PHYLIP" or "pair list"
    layout: str = ""  # such as "upper triangle"
    notes: tuple[str, ...] = ()  # whole sentences: what was left out, filled in or reordered
    assumed: bool = False  # nothing said whether the numbers are distances, so they were taken as such
