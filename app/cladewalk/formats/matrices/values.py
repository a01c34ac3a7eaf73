"""From rows of cells to a checked matrix. Every format that holds a matrix ends here."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import isnan

import numpy as np

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import KINDS, MAY_BE_MATRIX, Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa
from cladewalk.core.numbers import Floats
from cladewalk.core.wording import number_of, quoted
from cladewalk.formats.matrices.shapes import Rows, shows_diagonal
from cladewalk.formats.notes import faulty_cell
from cladewalk.formats.numerals import number, precision, unreadable


def matrix_of(
    taxa: Sequence[str], cells: Rows, reading: Reading, kind: Kind | None, *, of_distances: bool = False
) -> Matrix:
    """Read a square of cells. The user's `kind` decides what they are, then the diagonal, then the format.

    If none of them does, they are taken as distances, and the reading says that this is assumed.
    """
    check_taxa(taxa)
    if kind not in MAY_BE_MATRIX:
        raise InputError(f"The data holds a matrix, not {KINDS[kind]}. Read it as distances or similarities.")
    written = set(chain.from_iterable(cells))
    values = _numbers(taxa, cells, written)
    top = _diagonal_value(taxa, cells, values, kind)
    _check_for_skipped_cell(taxa, cells, values, top)
    np.fill_diagonal(values, np.nan)
    values, layout, notes = _mirrored(taxa, cells, values)
    notes += _reconcile_halves(cells, values)
    if percent := any("%" in cell for cell in written):
        notes.append("Percent signs were left out: 5% is read as 5.")
    reading = replace(
        reading,
        layout=reading.layout or layout,
        notes=(*reading.notes, *notes),
        assumed=kind is None and top is None and not of_distances,
    )
    fractions = _fractions(cells) if any("/" in cell for cell in written) else {}
    if kind == "similarity" or (top and kind is None):
        scale = top or (100.0 if percent else None)
        return Matrix(tuple(taxa), values, "similarity", scale, fractions, reading)
    return Matrix(tuple(taxa), values, "distance", top or None, fractions, reading)


def _numbers(taxa: Sequence[str], cells: Rows, written: set[str]) -> Floats:
    if fault := unreadable(written):
        culprits, reason = fault
        i, j = next((i, j) for i, row in enumerate(cells) for j, cell in enumerate(row) if cell in culprits)
        raise faulty_cell(taxa[i], taxa[j], cells[i][j], reason, (i, j))
    value_of = {cell: number(cell) for cell in written}
    return np.array([[value_of[cell] for cell in row] for row in cells], dtype=np.float64)


def _diagonal_value(taxa: Sequence[str], cells: Rows, values: Floats, kind: Kind | None) -> float | None:
    """The number all along the diagonal, or None if it is blank."""
    # Computed diagonals carry rounding noise, such as 2e-16 or 0.9999999999999998.
    noise = 1e-12 * min(float(np.abs(values[np.isfinite(values)]).max(initial=0)), 100)
    diagonal = enumerate(values.diagonal().tolist())
    given = {i: float(f"{value:.12g}") * (abs(value) > noise) for i, value in diagonal if not isnan(value)}
    if not given:
        return None
    top: float = max(given.values(), key=list(given.values()).count)
    if 0 in given.values() and list(given.values()).count(top) * 4 < 3 * len(given):
        top = 0.0  # an uneven diagonal with a 0 in it is likelier to be of distances
    # What would pass for similarities may be read as distances on request, with the diagonal ignored.
    if kind == "distance" and (len(set(given.values())) > 1 or (values > top + noise).any()):
        top = 0.0
    for i, value in given.items():
        if value != top or not 0 <= value < np.inf:
            _check_for_missing_name(taxa, cells, values)
            rule = "must be 0 for distances"
            if kind != "distance":
                rule += ", or one and the same number, such as 1 or 100, for similarities"
            raise InputError(
                f"Row {taxa[i]}, column {taxa[i]} holds {quoted(cells[i][i])}, but the diagonal {rule}. "
                "Correct it, and check that every row and column has its name.",
                cells=[(i, i)],
            )
    return top


def _check_for_missing_name(taxa: Sequence[str], cells: Rows, values: Floats) -> None:
    """A triangle that has lost its row without numbers seems to have an uneven diagonal."""
    if not (values.diagonal() > 0).all() or shows_diagonal(cells):
        return
    lower = np.tri(len(taxa), dtype=bool)
    for filled, which, where in (lower, "first", f"above {taxa[0]}"), (lower.T, "last", f"below {taxa[-1]}"):
        if (np.isnan(values) != filled).all():
            raise InputError(
                f"The {which} taxon’s name seems to be missing. Put it on a line of its own, {where}. If no "
                "taxon is missing, the diagonal must be 0 for distances, or one number for similarities."
            )


def _check_for_skipped_cell(taxa: Sequence[str], cells: Rows, values: Floats, top: float | None) -> None:
    """Where a cell was skipped, the number of the diagonal stands beside its blank place."""
    for i, row in enumerate(values):
        if not cells[i][i] and top in row[max(i - 1, 0) : i + 2].tolist():
            raise InputError(
                f"Row {taxa[i]} has its {top:g} beside the diagonal and nothing on it, so a cell seems to be "
                f"skipped. Give the row a value for each taxon, with {top:g} in column {taxa[i]}.",
                cells=[(i, i)],
            )


def _mirrored(taxa: Sequence[str], cells: Rows, values: Floats) -> tuple[Floats, str, list[str]]:
    """Fill each blank from the other half, and say which halves were there."""
    below = np.tri(len(taxa), k=-1, dtype=bool)
    notes = []
    for name, half in ("lower", below), ("upper", below.T):
        if len(taxa) > 2 and (values[half] == 0).all() and (values[half.T] > 0).any():
            values[half] = np.nan
            notes.append(f"The {name} triangle holds only zeros, and was left out.")
    blank = np.isnan(values)
    if (lacking := blank & blank.T & below).any():
        j, i = np.argwhere(lacking)[0].tolist()
        found = cells[j][i] or cells[i][j]
        raise InputError(
            f"There is no value for {taxa[i]} and {taxa[j]}{f', only {quoted(found)}' if found else ''}. "
            f"Put a number in row {taxa[j]}, column {taxa[i]}, or in row {taxa[i]}, column {taxa[j]}.",
            cells=[(i, j), (j, i)],
        )
    empty_half = {"upper triangle": below, "lower triangle": below.T}
    layout = next((name for name, half in empty_half.items() if blank[half].all()), "square")
    if layout == "square" and (gaps := int(blank.sum()) - len(taxa)):
        notes.append(f"The other half of the table filled {number_of(gaps, 'cell')} that had no number.")
    values = np.where(blank, values.T, values)
    np.fill_diagonal(values, 0)
    return values, layout, notes


def _reconcile_halves(cells: Rows, values: Floats) -> list[str]:
    """Where one half only has fewer digits than the other, take the longer number."""
    notes = []
    with np.errstate(invalid="ignore"):
        unequal = np.triu(~np.isclose(values, values.T, rtol=1e-9, atol=0))
    for pair in np.argwhere(unequal).tolist():
        (_, longer), (slack, shorter) = sorted(
            (precision(cells[i][j]), (i, j)) for i, j in (pair, pair[::-1])
        )
        if not abs(values.item(longer) - values.item(shorter)) <= slack * (1 + 1e-6):
            break  # the matrix will name this pair
        values[shorter] = values[longer]
        notes = ["Where one half of the table has more digits than the other, its numbers were used."]
    return notes


def _fractions(cells: Rows) -> dict[tuple[int, int], str]:
    return {
        (min(i, j), max(i, j)): cell.replace(" ", "")
        for i, row in enumerate(cells)
        for j, cell in enumerate(row)
        if i != j and re.fullmatch(r"[0-9.]+ ?/ ?[0-9.]+", cell)
    }
