"""The last step on the way to the distances: by subtraction, or by a model."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cladewalk.core.distances.models import MODELS, Model, composition_of
from cladewalk.core.numbers import Floats
from cladewalk.drawing.plot import Axis, Curve, Marker, Plot
from cladewalk.procedures.clustering.kinds import PICK
from cladewalk.procedures.distances.starting_matrix import in_view
from cladewalk.procedures.distances.to_distances import ToDistances
from cladewalk.steps import keys
from cladewalk.steps.keys import ENTRY
from cladewalk.steps.options import Link
from cladewalk.steps.panels import Panel, PlotPanel, Table
from cladewalk.steps.panels.taxon_pair import (
    ModelSwitches,
)
from cladewalk.steps.step import Offer, Step
from cladewalk.steps.tables import Tables

_LEAST_REACH = 1.2  # of corrected distances: enough to see the curve turn up towards its limit


def subtraction(steps: ToDistances, tables: Tables, before: Table) -> Step:
    stay = Link("Stay in similarities", in_view(steps.dataset, steps.options, "similarity"), PICK.named(1))
    note = Offer(("Do your notes never convert to distances?", stay))
    return replace(
        _to_distances(steps, tables, before),
        headline="Subtract from 1 to get distances",
        rule="Identical taxa are then 0 apart, and taxa with nothing in common are 1 apart.",
        notes=[note] if steps.start.similarity_scale else [],
    )


def correction(
    steps: ToDistances, tables: Tables, before: Table, shares: Sequence[Floats], bases: Floats | None = None
) -> Step:
    """`shares` add up to the raw proportions: p alone, or P and Q. `bases` are the base frequencies."""
    model, distances, pair = steps.start.model, steps.start.distances, steps.pair(tables.focus)
    raw = np.sum(shares, axis=0)
    spot = Marker(steps.pair_name(pair), raw.item(pair), steps.value(keys.entry(*pair)))
    parts = [share.item(pair) / spot.x if spot.x else 1 / len(shares) for share in shares]
    pairs = np.triu_indices(len(raw), 1)
    if model.takes == "table":  # it has no one curve, so the simplest stands in for it
        curves = saturation_curves(replace(MODELS["jc69"], title="Jukes–Cantor, for comparison"))
    else:
        curves = saturation_curves(model, parts, bases)
    plot = Plot(
        "Corrected against raw distance",
        Axis("raw proportion of differing sites", min(max(raw.max(), curves[-1].x[0] + 0.01), 1)),
        Axis("corrected distance", max(distances.max(), _LEAST_REACH)),
        raw[pairs],
        distances[pairs],
        curves=curves,
        marked=spot,
    )
    return replace(
        _to_distances(steps, tables, before, ModelSwitches(), PlotPanel(plot)),
        headline=f"Correct for hidden changes: {model.title}",
        rule="A site that changed twice shows one difference at most, so raw proportions fall short: "
        "a little for close relatives, and more and more towards saturation.",
    )


def saturation_curves(
    model: Model, parts: Sequence[float] = (1,), bases: Floats | None = None
) -> list[Curve]:
    """No correction, the model's, and its limit. `parts` are its shares over p, such as P / p and Q / p."""
    limit, title = model.limit or 1.0, model.title
    if model.takes == "PQ":
        limit, title = 1 / max(2 * parts[0] + parts[1], 2 * parts[1]), f"{title}, at this pair’s P : Q"
    elif bases is not None:
        (p1, p2, q), (r, y, k1, k2, _) = parts, composition_of(bases.tolist())
        limit = 1 / max(p1 / k1 + q / (2 * r), p2 / k2 + q / (2 * y), q / (2 * r * y))
        title = f"{title}, at this pair’s P₁ : P₂ : Q"
    # The curve is steep near its limit, so the points close in on it.
    raw = limit * (1 - np.geomspace(1, 1e-9, 250))
    unit = np.array([0.0, 1.0])
    return [
        Curve("equal", "no correction", unit, unit),
        Curve("model", title, raw, model(*(part * raw for part in parts), frequencies=bases)),
        Curve("limit", f"its saturation limit, {limit:.2g}", np.full(2, limit), unit * 1e3),
    ]


def _to_distances(steps: ToDistances, tables: Tables, before: Table, *others: Panel) -> Step:
    return Step(
        headline="",
        rule="",
        question="What are the distances?",
        panels=[before, tables.matrix("Distances", diagonal="0"), *others, *steps.picture, *tables.pager()],
        spreadsheet=steps.start.spreadsheet,
        results=steps.results(tables, ENTRY),
    )
