"""A matrix that was typed into the form's grid, where every cell's place is known."""

from collections.abc import Sequence

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.formats.decoding import plain
from cladewalk.formats.interpretation import Interpretation
from cladewalk.formats.matrices.direction import direction_doubts
from cladewalk.formats.matrices.values import matrix_of
from cladewalk.formats.tables.splitting.delimited import tidied

GRID = "grid"  # its format


def read_grid(names: Sequence[str], cells: Sequence[Sequence[str]], kind: Kind | None = None) -> Matrix:
    """A taxon with neither a name nor a number is unused."""
    taxa, *rows = tidied(map(plain, row) for row in (names, *cells))
    used = [i for i, name in enumerate(taxa) if name or any(rows[i]) or any(row[i] for row in rows)]
    square = [[rows[i][j] for j in used] for i in used]
    try:
        return matrix_of([taxa[i] for i in used], square, Reading(GRID), kind)
    except InputError as error:
        error.cells = [(used[i], used[j]) for i, j in error.cells]
        raise


def interpret_grid(names: Sequence[str], cells: Sequence[Sequence[str]], kind: Kind | None) -> Interpretation:
    """The grid says that it takes distances, so it asks only about numbers that look like identities."""
    matrix = read_grid(names, cells, kind)
    doubts = [doubt for doubt in direction_doubts(matrix, kind) if not doubt.has_default]
    return Interpretation("", matrix.read_as(matrix.kind), doubts=doubts)
