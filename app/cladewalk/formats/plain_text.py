"""Write a dataset as text that reads back to the same dataset."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.limits import MAX_BYTES
from cladewalk.formats.numerals import unreadable
from cladewalk.formats.sequences.fasta import MOLECULE_COMMENTS
from cladewalk.formats.tables import verbatim
from cladewalk.formats.tables.cells import Rows
from cladewalk.formats.tables.splitting.delimited import tab_separated
from cladewalk.formats.tables.states import escaped

_TAB = 8  # letters from one tab stop to the next
_MOST_LINED_UP = 100_000  # letters; nobody reads more by eye, and padding must not take it past a limit


def as_text(dataset: Dataset, *, half: bool = False) -> str:
    """FASTA for an alignment, Newick for a tree, and a tab-separated table for the rest.

    With `half`, a matrix is a lower triangle, in which a number can be changed without its mirror image.

    >>> from cladewalk.formats.reader import read_text
    >>> as_text(read_text("A\\nB 1/3"))
    '\\tA\\tB\\nA\\t0\\t1/3\\nB\\t1/3\\t0\\n'
    """
    if isinstance(dataset, Alignment):
        return _fasta(dataset)
    if isinstance(dataset, Phylogeny):
        return _newick(dataset)
    if isinstance(dataset, Characters):
        return _characters(dataset)
    if isinstance(dataset, Measurements):
        columns = (_unmistakable([[*map(_exact, column)]])[0] for column in dataset.values.T.tolist())
        return _titled(dataset, [list(row) for row in zip(*columns, strict=True)])
    cells = [row[: i + 1] if half else row for i, row in enumerate(cells_of(dataset))]
    return named_table("", dataset.taxa, dataset.taxa, cells)


def _newick(given: Phylogeny) -> str:
    """Each tree with a comment on its root, where the first fork does not tell."""
    lines = []
    for tree in given.trees:
        is_evident = tree.rooted == (len(tree.children[tree.root]) == 2)
        comment = "" if is_evident else "[&R] " if tree.rooted else "[&U] "
        lines.append(f"{comment}{tree.newick(lengths=given.has_lengths and tree is given.tree)}\n")
    return "".join(lines)


def _characters(table: Characters) -> str:
    size = sum(len(row) + len("".join(row)) for row in table.states)
    if size > MAX_BYTES // 4 and (rows := verbatim.in_letters(table)):
        return tab_separated(rows)
    spelling = {state: escaped(state) for state in set().union(*table.states)}
    return _titled(table, [[spelling[state] for state in row] for row in table.states])


def _titled(table: Characters | Measurements, cells: Rows) -> str:
    return f"{verbatim.TITLES[table.kind]}\n{named_table(verbatim.CORNER, table.names, table.taxa, cells)}"


def _fasta(alignment: Alignment) -> str:
    records = "".join(
        f">{name}\n{row}\n" for name, row in zip(alignment.taxa, alignment.sequences, strict=True)
    )
    if Alignment(alignment.taxa, alignment.sequences).molecule == alignment.molecule:
        return records
    return f"{MOLECULE_COMMENTS[alignment.molecule]}\n{records}"


def cells_of(matrix: Matrix) -> list[list[str]]:
    cells = [[_exact(value) for value in row] for row in matrix.values.tolist()]
    for (i, j), fraction in matrix.fractions.items():
        cells[i][j] = cells[j][i] = fraction
    if matrix.kind == "similarity":
        for i, row in enumerate(cells):
            row[i] = _exact(matrix.self_similarity)
    return _unmistakable(cells)


def _unmistakable(cells: Rows) -> Rows:
    """Beside 987, a reader would ask whether 1.234 is a thousand. It does not ask about 1.2340."""
    if not (fault := unreadable(set(chain.from_iterable(cells)))):
        return cells
    return [[f"{cell}0" if cell in fault[0] else cell for cell in row] for row in cells]


def _exact(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def named_table(corner: str, columns: Sequence[str], taxa: Sequence[str], cells: Rows) -> str:
    """Padded with spaces, which the reader drops, so that all the cells of a column end at one tab stop."""
    table = tab_separated(
        [[corner, *columns], *([name, *row] for name, row in zip(taxa, cells, strict=True))]
    )
    if len(table) > _MOST_LINED_UP:
        return table
    rows = [line.split("\t") for line in table.split("\n")[:-1]]
    widths = [max(map(len, column)) // _TAB * _TAB for column in zip_longest(*rows, fillvalue="")]
    if sum(widths) * len(rows) > _MOST_LINED_UP:
        return table
    return "".join("\t".join([*map(str.ljust, row[:-1], widths), row[-1]]) + "\n" for row in rows)
