"""Endless practice problems: draw drafts of a shape until one keeps its promises.

Links and worksheets name a problem by its seed, so a seed must give the same problem in every release. Any
change to what is drawn or accepted breaks that. To offer other problems, add a shape.
"""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase

from cladewalk.core.clustering.methods import METHODS, Method
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.wording import quoted
from cladewalk.generator import matrices, presences, sequences, sites
from cladewalk.generator.dice import Dice
from cladewalk.procedures.registry import method_named
from cladewalk.steps.options import Options

TAXON_COUNTS = range(4, 13)


@dataclass(frozen=True)
class _Shape:
    description: str
    draft: Callable[[Dice, tuple[str, ...], Method], Dataset | None]  # None if it breaks a promise


_SHAPES = {
    "clock": _Shape("Distances that fit a molecular clock exactly", matrices.clock),
    "additive": _Shape("Distances that fit a tree exactly, with unequal rates", matrices.additive),
    "noisy": _Shape("Distances that no tree fits exactly, as in real data", matrices.noisy),
    "upgma-fails": _Shape("Rates so unequal that UPGMA finds the wrong tree", matrices.upgma_fails),
    "tie": _Shape("Distances with a tie that changes the tree", matrices.tie),
    "dna": _Shape("A short DNA alignment to count by eye", sequences.dna),
    "unknown": _Shape("Distances that fit a clock, a tree or neither: find out which", matrices.unknown),
    "homoplasy": _Shape("A few DNA sites that disagree, for parsimony or a bootstrap", sites.homoplasy),
    "presences": _Shape("Presence and absence, for Jaccard’s distance", presences.presences),
    "tree": _Shape("A tree, to turn into its distances", matrices.given_tree),
}
# The methods that can do nothing with other shapes.
_ONLY = {"additive": ("additive", "clock", "upgma-fails", "tree"), "given": ("tree",)}
_SUITING = {
    "additive": "additive",
    "given": "tree",
    "conditions": "unknown",
    "parsimony": "homoplasy",
    "bootstrap": "homoplasy",
    "consensus": "tie",
}
DNA_SHAPES = ("dna", "homoplasy")
SHAPES = {name: shape.description for name, shape in _SHAPES.items()}


def generate(taxa: int, shape: str, seed: int, method: str = "upgma") -> Dataset:
    """Make a problem to work by hand. Except in `tie`, the method meets no tie that could change the tree.

    >>> generate(4, "clock", seed=1).distances()[0].tolist()
    [0.0, 4.0, 14.0, 12.0]
    """
    chosen = _tried_with(method_named(method).name, shape)
    if shape not in _SHAPES:
        raise InputError(f"There is no shape {quoted(shape)}. Choose from {', '.join(SHAPES)}.")
    if taxa not in TAXON_COUNTS:
        raise InputError(f"A problem has {TAXON_COUNTS[0]} to {TAXON_COUNTS[-1]} taxa, not {taxa}.")
    dice, names = Dice(f"{shape}/{taxa}/{seed}"), tuple(ascii_uppercase[:taxa])
    while (problem := _SHAPES[shape].draft(dice, names, chosen)) is None:
        pass
    return problem


def shape_suiting(options: Options) -> str | None:
    """For a procedure that most shapes do not suit."""
    return _SUITING.get(options.analysis or options.method)


def shape_for(options: Options, asked: str | None) -> str:
    """The one asked for, unless the procedure could do nothing with it."""
    suiting = shape_suiting(options)
    usable = DNA_SHAPES if suiting in DNA_SHAPES else _ONLY.get(options.method, SHAPES)
    if asked in SHAPES.keys() - usable:
        asked = None
    return asked or suiting or "noisy"


def model_for(shape: str, asked: str | None) -> str | None:
    """Only sequences leave a choice."""
    return asked if shape in DNA_SHAPES else "jaccard" if shape == "presences" else None


def _tried_with(method: str, shape: str) -> Method:
    """The method that a draft must go smoothly under."""
    if shape not in _ONLY.get(method, (shape,)):
        usable = " or ".join(f"“{SHAPES[name]}” ({name})" for name in _ONLY[method])
        raise InputError(
            f"{method_named(method).title} needs another kind of data. Choose {usable}.", options=["shape"]
        )
    return METHODS.get(method, METHODS["nj"])  # for a method that has no rounds
