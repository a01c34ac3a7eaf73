"""Read a matrix from a list of pairs."""

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa
from cladewalk.core.wording import quoted
from cladewalk.formats.matrices.shapes import NAME
from cladewalk.formats.matrices.values import matrix_of
from cladewalk.formats.numerals import number
from cladewalk.formats.tables.cells import Rows, as_line
from cladewalk.formats.tables.roles import Block


def read_pair_list(block: Block, seconds: list[str], reading: Reading, kind: Kind | None) -> Matrix:
    """The block's names are the first of each pair. An error names its cells by their places in the block."""
    if block.width > 1:
        raise InputError("A list of pairs takes one column of numbers. Leave the other columns out.")
    pairs = [
        [first, second, *row[:1]]
        for first, second, row in zip(block.names or [], seconds, block.cells, strict=True)
    ]
    for line, pair in enumerate(pairs):
        if len(pair) < 3 or not all(pair[:2]):
            raise InputError(
                f"The line {quoted(as_line(pair))} needs two names and a number. Correct it.",
                cells=[(line, NAME)],
            )
    taxa = _in_order(pairs)
    check_taxa(taxa)
    position = {taxon: i for i, taxon in enumerate(taxa)}
    cells = [[""] * len(taxa) for _ in taxa]
    for line, (first, second, cell) in enumerate(pairs):
        row, j = cells[position[first]], position[second]
        if row[j] and row[j] != cell and number(row[j]) != number(cell):
            raise InputError(
                f"{first} and {second} are listed with both {row[j]} and {cell}. Keep one.", cells=[(line, 0)]
            )
        row[j] = cell
    try:
        return matrix_of(taxa, cells, Reading("pair list", "one pair a line", reading.notes), kind)
    except InputError as error:
        faulty = [[taxa[i], taxa[j]] for i, j in error.cells]
        error.cells = [(line, 0) for line, pair in enumerate(pairs) if pair[:2] in faulty]
        raise


def _in_order(pairs: Rows) -> list[str]:
    """In order of appearance. A list of the lower triangle names the first taxon only in second place."""
    sides = (1, 0) if len(pairs) > 1 and pairs[0][1] == pairs[1][1] else (0, 1)
    return list(dict.fromkeys(row[side] for row in pairs for side in sides))
