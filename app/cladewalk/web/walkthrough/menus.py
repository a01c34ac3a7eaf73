"""The options that the step page offers to change in place."""

from collections.abc import Iterator
from dataclasses import replace

from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.distances.on_distances import OnDistances
from cladewalk.steps.options import Options
from cladewalk.steps.settings import Alternative, Setting, alternatives
from cladewalk.steps.walkthrough import Walkthrough


def settings_of(walk: Walkthrough) -> Iterator[Setting]:
    options, digits = walk.options, {count: str(count) for count in range(7)}
    for procedure in walk.chain:
        yield from procedure.settings()
    yield Setting("Decimals shown", alternatives(options, "decimals", {None: "Auto", **digits}))
    if isinstance(walk.procedure, OnDistances):
        yield Setting(
            "Round as on paper",
            alternatives(options, "paper", {None: "Off", **digits}),
            "Rounds each computed entry before it is used, which can change the tree.",
        )
    if isinstance(walk.procedure, Calculation):
        yield Setting("At a tie", _tie_breaks(options))


def _tie_breaks(options: Options) -> list[Alternative]:
    first = replace(options, ties=(), seed=None)
    draw = replace(first, seed=(options.seed or 0) + 1)
    is_drawn = options.seed is not None
    return [
        Alternative("First pair", first, options == first),
        Alternative(f"Draw again (seed {options.seed})" if is_drawn else "Random", draw, is_drawn),
    ]
