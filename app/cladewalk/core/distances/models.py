"""Models that turn the differences between two taxa into a distance, by name.

As in `formulas`, each function computes on arrays and gives the equation that is shown on terms.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import NOISE, Floats, Value
from cladewalk.core.wording import quoted

Molecule: TypeAlias = Literal["dna", "protein"]
MOLECULES: dict[Molecule, str] = {"dna": "DNA", "protein": "protein"}
GAPS = ("pairwise", "complete", "state")


def proportion(count: Value, compared: Value) -> Value:
    return count / compared


def uncorrected(p: Value) -> Value:
    return p


def jukes_cantor(p: Value) -> Value:
    """Jukes and Cantor 1969."""
    return -(3 * np.log(1 - 4 * p / 3)) / 4


def kimura(transitions: Value, transversions: Value) -> Value:
    """Kimura 1980, from P and Q: the shares of sites that differ in each way."""
    return -np.log(1 - 2 * transitions - transversions) / 2 - np.log(1 - 2 * transversions) / 4


class Composition(NamedTuple):
    """What Tamura and Nei's formula needs to know of the base frequencies."""

    purines: Value
    pyrimidines: Value
    k1: Value
    k2: Value
    k3: Value


def composition_of(
    frequencies: Iterable[Value], named: Callable[[int, Value], Value] = lambda place, value: value
) -> Composition:
    """Where one part goes into another, an equation shows it as `named` gives it."""
    a, c, g, t = frequencies
    purines, pyrimidines = a + g, c + t
    r, y = named(0, purines), named(1, pyrimidines)
    k1, k2 = 2 * a * g / r, 2 * c * t / y
    return Composition(purines, pyrimidines, k1, k2, 2 * r * y - named(2, k1) * y - named(3, k2) * r)


def tamura_nei(p1: Value, p2: Value, q: Value, bases: Composition) -> Value:
    """Tamura and Nei 1993, from the shares of sites that differ as A and G, as C and T, and otherwise."""
    r, y, k1, k2, k3 = bases
    return (
        -k1 * np.log(1 - p1 / k1 - q / (2 * r))
        - k2 * np.log(1 - p2 / k2 - q / (2 * y))
        - k3 * np.log(1 - q / (2 * r * y))
    )


def poisson(p: Value) -> Value:
    return -np.log(1 - p)


def time_reversible(tables: Floats) -> Floats:
    """−trace(Π log(Π⁻¹F)) for one 4 × 4 table of site counts or a stack of them; NaN where undefined.

    Π⁻¹F has the eigenvalues of the symmetric Π^(−1/2) F Π^(−1/2). Working with that less the identity keeps
    small distances exact, and gives an absent base a row of zeros, which leaves it out.
    """
    symmetric = tables + tables.swapaxes(-1, -2)
    totals = symmetric.sum(axis=-1)
    roots = np.sqrt(np.where(totals > 0, totals, 1))
    change = (symmetric - totals[..., None] * np.eye(4)) / (roots[..., :, None] * roots[..., None, :])
    eigenvalues, vectors = np.linalg.eigh(change)
    logs = np.log1p(np.where(eigenvalues > NOISE - 1, eigenvalues, np.nan))
    with np.errstate(invalid="ignore"):
        distances: Floats = -np.einsum("...i,...ik,...k->...", totals, vectors**2, logs) / totals.sum(axis=-1)
    return distances + 0.0


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    arithmetic: str  # stands beside the title wherever a model is chosen
    molecules: tuple[Molecule, ...]
    takes: Literal["count", "p", "PQ", "PPQ", "table"]  # the arguments of `formula`
    formula: Callable[..., Value]
    limit: float | None = (
        None  # the p at which it saturates if every kind of change is as common as any other
    )
    saturation: str = ""  # when it is undefined, in words

    @property
    def corrects(self) -> bool:
        return self.limit is not None

    def __call__(self, *shares: Value, frequencies: Floats | None = None) -> Floats:
        """The formula on what it takes; NaN where it is undefined. Only tn93 uses the base frequencies."""
        with np.errstate(divide="ignore", invalid="ignore"):
            more = [composition_of(frequencies)] if frequencies is not None and self.takes == "PPQ" else []
            # Noise can leave shares that are exactly at the limit just short of it, so look a little past.
            defined = np.isfinite(self.formula(*(share * (1 + NOISE) for share in shares), *more))
            distances: Floats = np.where(defined, self.formula(*shares, *more) + 0.0, np.nan)
        return distances


_ALL = (
    Model("p", "Raw proportion", "the share of sites that differ", ("dna", "protein"), "p", uncorrected),
    Model(
        "differences",
        "Count of differences",
        "the number of sites or characters that differ",
        ("dna", "protein"),
        "count",
        uncorrected,
    ),
    Model(
        "jc69",
        "Jukes–Cantor",
        "corrects for repeated changes, all equally likely",
        ("dna",),
        "p",
        jukes_cantor,
        0.75,
        "3/4 of the sites or more differ",
    ),
    Model(
        "k2p",
        "Kimura two-parameter",
        "corrects transitions and transversions separately",
        ("dna",),
        "PQ",
        kimura,
        0.75,
        "2P + Q or 2Q reaches 1",
    ),
    Model(
        "tn93",
        "Tamura–Nei",
        "corrects two kinds of transition and transversions separately, for uneven bases",
        ("dna",),
        "PPQ",
        tamura_nei,
        0.75,
        "the argument of a logarithm is 0 or less, as it is for all pairs if a base never occurs",
    ),
    Model(
        "gtr",
        "General time-reversible",
        "gives each pair of bases its own rate, and each base its own frequency",
        ("dna",),
        "table",
        time_reversible,
        0.75,
        "the table of base pairs has an eigenvalue of 0 or less",
    ),
    Model(
        "poisson",
        "Poisson",
        "corrects for repeated changes of amino acid",
        ("protein",),
        "p",
        poisson,
        1.0,
        "every site differs",
    ),
    Model("jaccard", "Jaccard", "for presence and absence: what both lack is ignored", (), "p", uncorrected),
)
MODELS = {model.name: model for model in _ALL}


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise InputError(f"There is no model {quoted(name)}. Choose from {', '.join(MODELS)}.")
    return MODELS[name]


def check_gaps(gaps: str) -> None:
    if gaps not in GAPS:
        raise InputError(
            f"There is no way to handle gaps called {quoted(gaps)}. Choose from {', '.join(GAPS)}."
        )
