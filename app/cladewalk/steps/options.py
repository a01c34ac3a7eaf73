"""The choices that shape a walkthrough, and how they are written in an address."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from cladewalk.core.clustering.methods import METHODS, Notation
from cladewalk.core.clustering.trace import Pair
from cladewalk.core.data.reading import Kind
from cladewalk.core.distances.models import GAPS, MODELS, MOLECULES, Molecule
from cladewalk.core.errors import InputError

MOST_DECIMALS = 10


@dataclass(frozen=True)
class Options:
    method: str = "upgma"
    kind: Kind | None = None  # overrules how the data was read
    scale: float | None = None  # overrules the top of a similarity scale
    molecule: Molecule | None = None  # overrules what sequences were taken for
    model: str | None = None
    gaps: Literal["pairwise", "complete"] = "pairwise"
    view: Literal["distance", "similarity"] = "distance"
    notation: Notation = "m"
    decimals: int | None = None  # shown; never changes a result
    paper: int | None = None  # decimals that each computed entry is rounded to before it is used
    ties: tuple[tuple[int, int, int], ...] = ()  # a round, and the first taxon of each cluster chosen
    seed: int | None = None  # draws among tied pairs
    tree: Literal["unrooted", "rectangular"] | None = None  # None: whichever suits the number of taxa

    @property
    def choices(self) -> dict[int, Pair]:
        return {number: (first, second) for number, first, second in self.ties}

    def choosing(self, round_number: int, pair: Pair) -> "Options":
        """Take this pair at a tie. Later choices were made in another tree, so they lapse."""
        earlier = tuple(tie for tie in self.ties if tie[0] < round_number)
        return replace(self, ties=(*earlier, (round_number, *pair)))

    def updated(self, query: Mapping[str, str]) -> "Options":
        """Take the options that a query string or a form gives. An empty value asks for the default."""
        changes: dict[str, Any] = {}
        for option in fields(self):
            if (text := query.get(option.name)) is None:
                continue
            parse, expected = _PARSERS[option.name]
            try:
                changes[option.name] = parse(text.strip().lower()) if text.strip() else option.default
            except ValueError:
                raise InputError(
                    f"The option {option.name} cannot be “{text[:40]}”. Use {expected}."
                ) from None
        return replace(self, **changes)

    def query(self, base: "Options") -> dict[str, str]:
        """What `base.updated` needs to give these options. The method is always spelled out."""
        values, usual = vars(self).items(), vars(base)
        return {name: _text(value) for name, value in values if name == "method" or value != usual[name]}


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "-".join(".".join(map(str, item)) for item in value)
    return "" if value is None else str(value).removesuffix(".0")


_Parser = tuple[Callable[[str], Any], str]


def _one_of(*words: str) -> _Parser:
    return lambda text: words[words.index(text)], f"one of {', '.join(words)}"


def _up_to(most: int) -> _Parser:
    return lambda text: range(most + 1).index(int(text)), f"a whole number from 0 to {most:,}"


def _scale(text: str) -> float:
    if not 0 < (scale := float(text.replace(",", "."))) < math.inf:
        raise ValueError
    return scale


def _ties(text: str) -> tuple[tuple[int, ...], ...]:
    if not re.fullmatch(r"(\d{1,3}\.\d{1,3}\.\d{1,3}(-|$))+", text):
        raise ValueError
    return tuple(tuple(map(int, tie.split("."))) for tie in text.strip("-").split("-"))


_PARSERS: dict[str, _Parser] = {
    "method": _one_of(*METHODS),
    "kind": _one_of(*get_args(Kind)),
    "scale": (_scale, "a number above 0"),
    "molecule": _one_of(*MOLECULES),
    "model": _one_of(*MODELS),
    "gaps": _one_of(*GAPS),
    "view": _one_of("distance", "similarity"),
    "notation": _one_of(*get_args(Notation)),
    "decimals": _up_to(MOST_DECIMALS),
    "paper": _up_to(MOST_DECIMALS),
    "ties": (_ties, "round.taxon.taxon, as in 3.1.4"),
    "seed": _up_to(999_999_999),
    "tree": _one_of("unrooted", "rectangular"),
}
