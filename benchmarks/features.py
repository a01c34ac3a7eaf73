"""The features that are timed through every interface, each on small data and on data near its limit."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import cladewalk
from benchmarks import files
from benchmarks.inputs import Inputs

Draw = Callable[..., bytes]  # from the inputs and a size
Call = Callable[[Any], object]  # on what `cladewalk.read` gives


class Sizes(NamedTuple):
    small: tuple[int, ...]
    large: tuple[int, ...]
    unit: str

    def __str__(self) -> str:
        small, large = (" × ".join(f"{count:,}" for count in size) for size in (self.small, self.large))
        return f"{small} / {large} {self.unit}"


class Feature(NamedTuple):
    """Those with the same title share a row, which gives the slowest."""

    title: str
    sizes: Sizes
    draw: Draw
    query: str = ""
    call: Call | None = None  # if Python offers it
    page: str = "result"  # that follows the upload, if any does
    sign: str = 'data-step="result"'  # by which that page is known
    needs_server: bool = False  # the static site refuses it

    def timed(self, inputs: Inputs, seconds_on: Callable[[bytes], float]) -> "Timing":
        """The first run only warms up."""
        small, large, _ = self.sizes
        _, *taken = (seconds_on(self.draw(inputs, *size)) for size in (small, small, large))
        return Timing(self.title, str(self.sizes), *taken)


class Timing(NamedTuple):
    title: str
    sizes: str
    small: float
    large: float


def _trace(data: Any, method: str = "upgma", **options: object) -> cladewalk.Trace:
    return cladewalk.build_trace(data.distances(**options), data.taxa, method)


def _distances(title: str, sizes: Sizes, draw: Draw, **options: str) -> Feature:
    query = "&".join(f"{name}={value}" for name, value in options.items())
    return Feature(title, sizes, draw, query, partial(_trace, **options))


def _cut(data: Any) -> object:
    return cladewalk.cut(_trace(data, "ward"), 3)


def _additive(data: Any) -> object:
    return cladewalk.additive_phylogeny(data.distances(), data.taxa)


_TAXA = Sizes((6,), (500,), "taxa")
_SITES = Sizes((6, 100), (100, 90_000), "sites")
_COLUMNS = Sizes((6, 10), (500, 3000), "columns")
_RESAMPLED = Sizes((6, 100), (100, 10_000), "sites")
_RANKED = Sizes((5, 100), (8, 100_000), "sites")
_TREES = Sizes((5, 6), (40, 500), "tips")
_BY_HAND = Sizes((6,), (15,), "taxa")
_IN_FILE = Sizes((5,), (10,), "taxa")

_METHODS = "Ward with a cut, Fitch–Margoliash"
_ON_TREES = "Additive phylogeny, a tree of your own"
_MODELS = "Tamura–Nei, differences with gaps as a state"
_METRICS = "Measurements, Jaccard"
_PARSIMONY = "Parsimony of all trees, with or without costs"

FEATURES = [
    Feature(_METHODS, _TAXA, Inputs.table, "method=ward&heights=full&cut=3", _cut),
    Feature(
        _METHODS, _TAXA, Inputs.table, "method=fitch-margoliash", partial(_trace, method="fitch-margoliash")
    ),
    Feature(_ON_TREES, _TAXA, files.newick, "method=additive", _additive),
    Feature(_ON_TREES, _TAXA, files.newick, "method=given"),
    Feature("The clock and tree conditions", _TAXA, Inputs.table, "analysis=conditions"),
    _distances(_MODELS, _SITES, Inputs.fasta, model="tn93"),
    _distances(_MODELS, _SITES, Inputs.fasta, model="differences", gaps="state"),
    *(
        _distances(_METRICS, _COLUMNS, files.measurements, model=name)
        for name in ("euclidean", "bray-curtis")
    ),
    _distances(_METRICS, _COLUMNS, files.presences, model="jaccard"),
    *(
        Feature("Stockholm, MSF, PIR", _SITES, draw, call=_trace, needs_server=True)
        for draw in (files.stockholm, files.msf, files.pir)
    ),
    _distances("EMBOSS distmat", _TAXA, files.distmat),
    Feature("The grid for an ambiguous table", _TAXA, files.identities, page="", sign="Your cells"),
    Feature("Parsimony of one tree", _SITES._replace(small=(9, 100)), Inputs.fasta, "analysis=parsimony"),
    Feature(_PARSIMONY, _RANKED, Inputs.fasta, "analysis=parsimony"),
    Feature(_PARSIMONY, _RANKED, Inputs.fasta, "analysis=parsimony&costs=2.5,1,2.5,2.5,1,2.5"),
    Feature(
        "1,000 bootstrap replicates",
        _RESAMPLED,
        Inputs.fasta,
        "analysis=bootstrap&method=nj",
        partial(cladewalk.bootstrap, method="nj"),
    ),
    Feature("Consensus", _TREES, files.trees, "analysis=consensus"),
    Feature("An exam question", _TAXA, Inputs.table, "method=nj", page="questions", sign='id="drill"'),
    Feature(
        "Practice: Tree only", _BY_HAND, Inputs.table, "method=nj&level=tree", page="practice", sign="Start"
    ),
    Feature("One file", _IN_FILE, Inputs.table, "method=nj", page="steps.html"),
]
