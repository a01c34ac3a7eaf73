"""The choices that shape a walkthrough. They are the same in addresses, in forms and on the command line."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, get_args

from cladewalk.core.clustering.methods import Notation
from cladewalk.core.clustering.trace import Pair
from cladewalk.core.data.reading import Kind
from cladewalk.core.distances.metrics import METRICS
from cladewalk.core.distances.models import GAPS, MODELS, MOLECULES, Molecule
from cladewalk.core.fields import SEED, YES_OR_NO, Field, as_typed, one_of, whole_number
from cladewalk.core.limits import MAX_REPLICATES, MAX_SITES, MAX_TAXA
from cladewalk.core.numbers import plain_decimal

MOST_DECIMALS = 10
LONGEST_TREE = 20_000  # characters; every link of a page repeats them


def _scale(text: str) -> float:
    if not 0 < (scale := float(text.replace(",", "."))) < math.inf:
        raise ValueError
    return scale


def _ties(text: str) -> tuple[tuple[int, ...], ...]:
    if not re.fullmatch(r"(\d{1,3}\.\d{1,3}\.\d{1,3}(-|$))+", text):
        raise ValueError
    return tuple(tuple(map(int, tie.split("."))) for tie in text.strip("-").split("-"))


def _tree_text(text: str) -> str:
    if len(text) > LONGEST_TREE:
        raise ValueError
    return "\n".join(text.splitlines())


def _costs(text: str) -> str:
    return ",".join(plain_decimal(cost) for cost in map(float, text.split(",")))


def _option(default: object, reader: Field[Any], about: str) -> Any:
    return field(default=default, metadata={"reader": reader, "about": about})


KIND: Field[Kind] = one_of(*get_args(Kind))
_NAME = Field(str.lower, "a name")  # of a procedure, which only their registry can check
_DECIMALS = whole_number(range(MOST_DECIMALS + 1))


@dataclass(frozen=True)
class Options:
    """An option’s default must leave links and stored attempts as they were without it."""

    method: str = _option("upgma", _NAME, "How the tree is built.")
    analysis: str | None = _option(None, _NAME, "What to work through in place of building the tree.")
    kind: Kind | None = _option(
        None, KIND, "What the data is. By default, it is recognised from its content."
    )
    scale: float | None = _option(None, Field(_scale, "a number above 0"), "A taxon’s similarity to itself.")
    molecule: Molecule | None = _option(
        None, one_of(*MOLECULES), "By default, it is recognised from the letters."
    )
    model: str | None = _option(
        None,
        one_of(*MODELS, *METRICS),
        "By default, jc69 for DNA, poisson for protein, euclidean for measurements.",
    )
    gaps: Literal["pairwise", "complete", "state"] = _option(
        "pairwise", one_of(*GAPS), "Drop a gapped site per pair or for all, or count a gap as a state."
    )
    standardise: bool = _option(False, YES_OR_NO, "Give each measured variable mean 0 and deviation 1.")
    view: Literal["distance", "similarity"] = _option(
        "distance", one_of("distance", "similarity"), "The scale that linkage rounds work on."
    )
    heights: Literal["half", "full"] = _option(
        "half", one_of("half", "full"), "Put a linkage node at half the joining distance, or at all of it."
    )
    cut: int | None = _option(
        None, whole_number(range(2, MAX_TAXA + 1)), "Cut a linkage tree into so many clusters."
    )
    notation: Notation = _option(
        "m", one_of(*get_args(Notation)), "Of neighbor-joining’s transformed matrix."
    )
    decimals: int | None = _option(None, _DECIMALS, "Decimals shown. Never changes a result.")
    paper: int | None = _option(
        None, _DECIMALS, "Round each computed entry to so many decimals before it is used."
    )
    ties: tuple[tuple[int, int, int], ...] = _option(
        (),
        Field(_ties, "round.taxon.taxon, as in 3.1.4"),
        "Choices at ties: 3.1.4 joins taxa 1 and 4 (from 0) in round 3.",
    )
    seed: int | None = _option(
        None, SEED, "Break ties at random, and draw a bootstrap’s sites, the same way each time."
    )
    tree: Literal["unrooted", "rectangular"] | None = _option(
        None, one_of("unrooted", "rectangular"), "How a page draws a tree that has no root."
    )
    newick: str | None = _option(
        None,
        Field(_tree_text, f"a tree of up to {LONGEST_TREE:,} characters"),
        "A tree of the data’s taxa, for the method given or for parsimony; or several, for a consensus.",
    )
    character: int | None = _option(
        None, whole_number(range(1, MAX_SITES + 1)), "The site or character that parsimony works through."
    )
    costs: str | None = _option(
        None,
        Field(_costs, "numbers with commas between them, as in 2.5,1,2.5,2.5,1,2.5"),
        "For parsimony: what each change costs. For DNA, in the order AC,AG,AT,CG,CT,GT.",
    )
    replicates: int | None = _option(
        None, whole_number(range(1, MAX_REPLICATES + 1)), "Of a bootstrap. By default, 1,000."
    )
    consensus: Literal["majority", "strict"] = _option(
        "majority", one_of("majority", "strict"), "Keep the groups of more than half of the trees, or of all."
    )

    @property
    def choices(self) -> dict[int, Pair]:
        return {number: (first, second) for number, first, second in self.ties}

    def choosing(self, round_number: int, pair: Pair) -> "Options":
        """Take this pair at a tie. Later choices were made in another tree, so they lapse."""
        earlier = tuple(tie for tie in self.ties if tie[0] < round_number)
        return replace(self, ties=(*earlier, (round_number, *pair)))

    def updated(self, query: Mapping[str, str]) -> "Options":
        """Take the options that a query string or a form gives. An empty value asks for the default."""
        given = (option for option in fields(self) if option.name in query)
        changes = {each.name: each.metadata["reader"].get(query, each.name, each.default) for each in given}
        return replace(self, **changes)

    def query(self, base: "Options") -> dict[str, str]:
        """What `base.updated` needs to give these options. The method is always spelled out."""
        values, usual = vars(self).items(), vars(base)
        return {name: _text(value) for name, value in values if name == "method" or value != usual[name]}


class Link(NamedTuple):
    """Words that lead to this step, or the one named, under other options."""

    text: str
    options: Options
    step: str | None = None


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "-".join(".".join(map(str, item)) for item in value)
    return as_typed(value).removesuffix(".0")
