"""The instructor's own data with other numbers: the same names and tree, but not the same answers."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.reading import Reading
from cladewalk.core.distances.conditions import worst_quartet, worst_triangle, worst_triple
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.numbers import Floats
from cladewalk.generator.dice import Dice

MOST_LETTERS = 50_000  # since each student's copy is stored
_DRAFTS = 200
_MOST_DIGITS = 4  # that a varied matrix keeps of its largest number
_READING = Reading(
    "varied copy", notes=("These values were varied for you. They are not real measurements.",)
)


def varied(dataset: Dataset, dice: Dice, outcome: Callable[[Dataset], Hashable]) -> Dataset | None:
    """A draft with the same `outcome` as the original, or None if none is found. Later drafts dare less."""
    wanted = outcome(dataset)
    for draft in islice(_drafts(dataset, dice), _DRAFTS):
        with suppress(InputError):  # as when a model has no distance for the draft
            if draft and outcome(draft) == wanted:
                return draft
    return None


def _drafts(dataset: Dataset, dice: Dice) -> Iterator[Dataset | None]:
    if isinstance(dataset, Matrix):
        return _matrices(dataset, dice)
    if isinstance(dataset, Characters):
        return _character_tables(dataset, dice)
    if isinstance(dataset, Alignment):
        return _alignments(dataset, dice)
    if isinstance(dataset, Measurements):
        return _measurements(dataset, dice)
    raise InputError("Data of this kind cannot be varied. Give everyone the same.")


def _measurements(table: Measurements, dice: Dice) -> Iterator[Measurements]:
    """Each variable is stretched, and each value nudged, in units of the variable's last decimal."""
    for turn in range(_DRAFTS):
        columns, stretch = [], dice.between(80, 200) / 100
        for column in table.values.T:
            per_unit = 10 ** _decimals(abs(column))
            spread = max(1, round(column.std() * per_unit * 3 / (10 + turn)))
            nudges = [dice.between(-spread, spread) for _ in column]
            draft = (np.rint(column * per_unit * stretch) + nudges) / per_unit
            columns.append(abs(draft) if column.min() >= 0 else draft)
        yield replace(table, values=np.array(columns).T, reading=_READING)


def _alignments(alignment: Alignment, dice: Dice) -> Iterator[Alignment | None]:
    """Some sites give way to copies of others, and all change places."""
    if len(alignment.taxa) * alignment.length > MOST_LETTERS:
        raise TooLargeError(f"An alignment of up to {MOST_LETTERS:,} letters can be varied. Use fewer sites.")
    sites = range(alignment.length)
    for turn in range(_DRAFTS):
        replaced = max(2, len(sites) * 10 // (20 + turn))
        chosen = dice.shuffled(
            [*dice.shuffled(sites)[replaced:], *(dice.one_of(sites) for _ in sites[:replaced])]
        )
        rows = ["".join(sequence[site] for site in chosen) for sequence in alignment.sequences]
        draft = Alignment(alignment.taxa, rows, alignment.molecule, _READING)
        yield draft if _differs(draft.distances_or_nan("p"), alignment.distances_or_nan("p")) else None


def _character_tables(table: Characters, dice: Dice) -> Iterator[Characters]:
    """A trait cannot be made up, so some are left out."""
    count = len(table.names)
    while count > 1:
        kept = sorted(dice.shuffled(range(count))[dice.between(1, max(1, count // 4)) :])
        states = tuple(tuple(row[column] for column in kept) for row in table.states)
        yield Characters(table.taxa, tuple(table.names[column] for column in kept), states)


def _matrices(matrix: Matrix, dice: Dice) -> Iterator[Matrix | None]:
    """In whole units of the last decimal, so that what fits a clock or a tree still does, exactly."""
    top = matrix.self_similarity if matrix.kind == "similarity" else None
    apart = 1 - np.eye(len(matrix.taxa))
    distances = matrix.values if top is None else (top - matrix.values) * apart
    per_unit = 10 ** (2 if matrix.fractions else _decimals(distances))
    ceiling = top or (1 if distances.max() <= 1 else np.inf)  # proportions stay proportions
    # Small numbers have few neighbours. So they may grow more, or under a ceiling take one more decimal.
    is_coarse = distances.max() * per_unit < 30
    grain = 10 if is_coarse and ceiling < np.inf else 1
    per_unit *= grain
    units = np.rint(distances * per_unit / grain) * grain
    fits_clock, fits_tree, is_metric = _conditions(units)
    for turn in range(_DRAFTS):
        stretch = dice.between(80, 300 if is_coarse and ceiling == np.inf else 130) / 100
        if turn >= _DRAFTS / 2:
            # This keeps every join and tie of every method.
            factor, finer = (dice.between(1, 3), 1) if ceiling == np.inf else (dice.between(5, 9), 10)
            shift = dice.between(0, max(9, int(units.max()) * factor // (2 * grain))) * grain
            draft = (units * factor + shift * apart) / (per_unit * finer)
        elif fits_tree and not fits_clock:
            draft = _with_other_branches(units, matrix.taxa, stretch, dice) / per_unit
        else:
            draft = _with_other_values(units, stretch, dice) / per_unit
        is_fit = draft.min() >= 0 and draft.max() <= ceiling and _differs(draft, distances)
        if is_fit and _conditions(draft) in {
            (fits_clock, fits_tree, is_metric),
            (fits_clock, fits_tree, True),
        }:
            values = draft if top is None else np.round(top - draft, 12) * apart
            yield replace(matrix, values=values, scale=top, fractions={}, reading=_READING)
        else:
            yield None


def _with_other_values(units: Floats, stretch: float, dice: Dice) -> Floats:
    """Equal values stay equal, and the rest keep their order."""
    values, places = np.unique(units, return_inverse=True)
    gaps = [_near(gap * stretch, dice) for gap in np.diff(values)]
    return np.cumsum([0.0, *gaps])[places].reshape(units.shape)


def _with_other_branches(units: Floats, taxa: tuple[str, ...], stretch: float, dice: Dice) -> Floats:
    tree, draft = build_trace(units, taxa, "nj").tree, units.copy()
    for below, length in zip(tree.tips, tree.lengths, strict=True):
        if length >= 0.5:
            side = np.isin(np.arange(len(taxa)), below)
            draft += (_near(length * stretch, dice) - int(length + 0.01)) * (side[:, None] != side)
    return draft


def _near(size: float, dice: Dice) -> int:
    spread = max(1, round(size / 4))
    return max(1, round(size) + dice.between(-spread, spread))


def _decimals(values: Floats) -> int:
    most = max(0, _MOST_DIGITS - 1 - int(np.floor(np.log10(values.max() or 1))))
    exact = (places for places in range(most) if np.allclose(values.round(places), values, rtol=1e-9, atol=0))
    return next(exact, most)


def _conditions(distances: Floats) -> tuple[bool, bool, bool]:
    """Whether they fit a clock, fit a tree, and obey the triangle inequality."""
    return not worst_triple(distances), not worst_quartet(distances), not worst_triangle(distances)


def _differs(draft: Floats, original: Floats) -> bool:
    """In most pairs."""
    return bool((draft != original).sum() > len(draft) * (len(draft) - 1) / 2)
