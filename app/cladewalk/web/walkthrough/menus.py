"""The options that the step page offers to change in place."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.distances.models import MODELS
from cladewalk.procedures.distances.starting_matrix import in_view
from cladewalk.steps.options import Options
from cladewalk.steps.walkthrough import Walkthrough

_SHORT_TITLES = {"k2p": "Kimura", "gtr": "GTR"}


class Choice(NamedTuple):
    text: str
    options: Options
    is_current: bool


class Setting(NamedTuple):
    title: str
    choices: list[Choice]
    help: str = ""


def _choices(options: Options, name: str, texts: Mapping[Any, str]) -> list[Choice]:
    current = getattr(options, name)
    return [
        Choice(text, replace(options, **{name: value}), value == current) for value, text in texts.items()
    ]


def distance_settings(walk: Walkthrough) -> Iterator[Setting]:
    """How sequences or raw proportions become distances. New distances undo choices at ties."""
    dataset = walk.dataset
    if isinstance(dataset, Characters) or not dataset.models:
        return
    default = dataset.default_model if isinstance(dataset, Alignment) else "p"
    model = MODELS[walk.options.model or default]
    options = replace(walk.options, ties=(), model=model.name)
    about = "Raw proportion changes nothing. Jukes–Cantor corrects for DNA, Poisson for protein."
    if isinstance(dataset, Alignment):
        about = f"{model.title}: {model.arithmetic}."
    models = {name: _SHORT_TITLES.get(name, MODELS[name].title) for name in dataset.models}
    yield Setting("Model", _choices(options, "model", models), about)
    if isinstance(dataset, Alignment) and not dataset.complete_sites.all():
        texts = {"pairwise": "Pairwise deletion", "complete": "Complete deletion"}
        about = "Drop a gapped site per pair, or for all pairs."
        yield Setting("Gaps", _choices(options, "gaps", texts), about)


def settings_of(walk: Walkthrough) -> Iterator[Setting]:
    options = walk.options
    choices = partial(_choices, options)
    yield from distance_settings(walk)
    digits = {count: str(count) for count in range(7)}
    if walk.similarity_scale:
        views = choices("view", {"distance": "Distances", "similarity": "Similarities"})
        yield Setting(
            "Work in",
            [view._replace(options=in_view(walk.dataset, options, view.options.view)) for view in views],
        )
    if walk.method.name == "nj":
        yield Setting("Notation", choices("notation", {"m": "M = d − r/(N−2) …", "q": "Q = (N−2)·M"}))
    if not walk.method.rooted:
        shapes = {None: "Auto", "unrooted": "Unrooted", "rectangular": "Rectangular"}
        yield Setting("Tree", choices("tree", shapes))
    yield Setting("Decimals shown", choices("decimals", {None: "Auto", **digits}))
    yield Setting(
        "Round as on paper",
        choices("paper", {None: "Off", **digits}),
        "Rounds each computed entry before it is used, which can change the tree.",
    )
    yield Setting("At a tie", _tie_breaks(options))


def _tie_breaks(options: Options) -> list[Choice]:
    first = replace(options, ties=(), seed=None)
    draw = replace(first, seed=(options.seed or 0) + 1)
    is_drawn = options.seed is not None
    return [
        Choice("First pair", first, options == first),
        Choice(f"Draw again (seed {options.seed})" if is_drawn else "Random", draw, is_drawn),
    ]
