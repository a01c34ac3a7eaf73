"""Distances that do not exist. They are named and explained, never replaced by a number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.distances.models import MODELS, Model
from cladewalk.core.errors import InputError

NAMED_PAIRS = 5


class Remedy(NamedTuple):
    """Settings under which every distance is defined."""

    model: str
    gaps: str


class UndefinedDistanceError(InputError):
    """Some pairs are saturated or have nothing to compare."""

    last_resort = "leave out one taxon of each such pair"

    def __init__(
        self,
        taxa: Sequence[str],
        undefined: NDArray[np.bool_],
        cause: str,
        remedies: Sequence[Remedy] = (),
        gaps: str = "pairwise",
    ) -> None:
        rows, columns = np.triu(undefined, 1).nonzero()
        self.pairs: tuple[tuple[int, int], ...] = tuple(zip(rows.tolist(), columns.tolist(), strict=True))
        self.cause = cause
        self.remedies = tuple(remedies)
        named = ", ".join(f"{taxa[i]}–{taxa[j]}" for i, j in self.pairs[:NAMED_PAIRS])
        if len(self.pairs) > NAMED_PAIRS:
            named += f" and {len(self.pairs) - NAMED_PAIRS:,} more"
        fixes = [
            f"use the model {MODELS[remedy.model].title} ({remedy.model})"
            + ("" if remedy.gaps == gaps else f" with {remedy.gaps} deletion")
            for remedy in remedies
        ]
        advice = ", or ".join([*fixes, self.last_resort])
        super().__init__(f"The distance is undefined for {named}: {cause}. To go on, {advice}.")


def saturated_under(model: Model) -> str:
    return f"{model.title} ({model.name}) cannot correct a saturated pair, one where {model.saturation}"
