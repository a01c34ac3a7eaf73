"""From rows of cells to a checked matrix. Every format that holds a matrix ends here."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from math import isnan
from typing import Literal, TypeAlias

import numpy as np

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa
from cladewalk.core.numbers import Floats
from cladewalk.core.wording import number_of
from cladewalk.formats.frame import shows_diagonal
from cladewalk.formats.notes import quoted
from cladewalk.formats.numerals import number
from cladewalk.formats.rows import Rows

MatrixKind: TypeAlias = Literal["distance", "similarity"]
# The columns that row i of n fills.
Shape: TypeAlias = Callable[[int, int], Sequence[int]]

SHAPES: dict[tuple[str, bool], Shape] = {  # by the part filled, and whether the diagonal is written
    ("both", True): lambda i, n: range(n),
    ("lower", True): lambda i, n: range(i + 1),
    ("lower", False): lambda i, n: range(i),
    ("upper", True): lambda i, n: range(i, n),
    ("upper", False): lambda i, n: range(i + 1, n),
    ("both", False): lambda i, n: [*range(i), *range(i + 1, n)],
}
_COMMA_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_POINT_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_HUNDREDS = re.compile(r"(?!100)[1-9]\d\d")


def likeliest_shape(rows: Rows) -> Shape:
    """The shape that the most rows have the right length for."""
    n = len(rows)
    return max(SHAPES.values(), key=lambda shape: sum(len(r) == len(shape(i, n)) for i, r in enumerate(rows)))


def spread(taxa: Sequence[str], rows: Rows, shape: Shape) -> Rows:
    """Put the cells of rows that were written without blanks into their columns."""
    square = [[""] * len(taxa) for _ in taxa]
    for i, (taxon, row) in enumerate(zip(taxa, rows, strict=True)):
        columns = shape(i, len(taxa))
        if len(row) != len(columns):
            span = f", for columns {taxa[columns[0]]} to {taxa[columns[-1]]}" if len(columns) > 1 else ""
            raise InputError(
                f"Row {taxon} has {number_of(len(row), 'value')}, but needs {len(columns)}{span}. "
                f"{'Add what is missing' if len(row) < len(columns) else 'Remove what is extra'}."
            )
        for j, cell in zip(columns, row, strict=True):
            square[i][j] = cell
    return square


def dealt_out(taxa: Sequence[str], cells: Iterable[str], shape: Shape) -> Rows:
    """Likewise, for cells that were written in one run, with no regard for rows."""
    remaining = iter(cells)
    rows = [list(islice(remaining, len(shape(i, len(taxa))))) for i in range(len(taxa))]
    return spread(taxa, rows, shape)


def matrix_of(
    taxa: Sequence[str],
    cells: Rows,
    reading: Reading,
    kind: Kind | None,
    declared: MatrixKind | None = None,
) -> Matrix:
    """Read a square of cells. `kind` is what the user says they are, and `declared` what the file says."""
    check_taxa(taxa)
    if kind in ("characters", "alignment"):
        wanted = "characters" if kind == "characters" else "sequences"
        raise InputError(f"The data holds a matrix, not {wanted}. Read it as distances or similarities.")
    written = set(chain.from_iterable(cells))
    values = _numbers(taxa, cells, written)
    top = _diagonal_value(taxa, cells, values, kind)
    np.fill_diagonal(values, np.nan)
    values, layout, notes = _mirrored(taxa, cells, values)
    if percent := any("%" in cell for cell in written):
        notes.append("Percent signs were left out: 5% is read as 5.")
    if top == 0:  # a title that says otherwise leaves the question open
        declared = None if declared == "similarity" else "distance"
    said = "similarity" if top and kind != "distance" else kind or declared
    reading = replace(
        reading,
        layout=reading.layout or layout,
        notes=(*reading.notes, *notes),
        assumed=said is None,
    )
    fractions = _fractions(cells) if any("/" in cell for cell in written) else {}
    if said == "similarity":
        return Matrix(tuple(taxa), values, said, top or (100.0 if percent else None), fractions, reading)
    return Matrix(tuple(taxa), values, "distance", top or None, fractions, reading)


def _refusal(taxa: Sequence[str], cells: Rows, culprits: set[str], why: str) -> InputError:
    i, j = next((i, j) for i, row in enumerate(cells) for j, cell in enumerate(row) if cell in culprits)
    return InputError(f"Row {taxa[i]}, column {taxa[j]} holds {quoted(cells[i][j])}, {why}", cells=[(i, j)])


def _numbers(taxa: Sequence[str], cells: Rows, written: set[str]) -> Floats:
    value_of = {cell: number(cell) for cell in written}
    if words := {cell for cell, value in value_of.items() if value is None}:
        raise _refusal(taxa, cells, words, "which is not a number. Write it like 0.25 or 1/4.")
    _check_marks(taxa, cells, written)
    return np.array([[value_of[cell] for cell in row] for row in cells], dtype=np.float64)


def _check_marks(taxa: Sequence[str], cells: Rows, written: set[str]) -> None:
    """Refuse commas, points and percent signs that could mean two things."""
    commas = {cell for cell in written if "," in cell}
    if commas and all(map(_COMMA_THOUSANDS.fullmatch, commas)):
        raise _refusal(
            taxa,
            cells,
            commas,
            "where the comma could mark decimals or thousands. "
            "Write decimals with a point, and thousands with no mark.",
        )
    if commas and (points := set(filter(_POINT_THOUSANDS.fullmatch, written))):
        raise _refusal(
            taxa,
            cells,
            points,
            "but other cells have a decimal comma. "
            "Use one decimal mark throughout, and write thousands with no mark.",
        )
    points = {cell for cell in written if "." in cell}
    if points and all(map(_POINT_THOUSANDS.fullmatch, points)) and any(map(_HUNDREDS.fullmatch, written)):
        raise _refusal(
            taxa,
            cells,
            points,
            "where the point could mark decimals or thousands. "
            "Write thousands with no mark, or add a 0 to the decimals.",
        )
    bare = {cell for cell in written if "%" not in cell}
    if bare != written and (shares := {cell for cell in bare if 0 < (number(cell) or 0) < 1}):
        raise _refusal(taxa, cells, shares, "but other cells are in percent. Write them all in one way.")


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


def _fractions(cells: Rows) -> dict[tuple[int, int], str]:
    return {
        (min(i, j), max(i, j)): cell.replace(" ", "")
        for i, row in enumerate(cells)
        for j, cell in enumerate(row)
        if i != j and re.fullmatch(r"[0-9.]+ ?/ ?[0-9.]+", cell)
    }
