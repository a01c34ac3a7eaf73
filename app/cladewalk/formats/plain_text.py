"""Write a dataset as text that reads back to the same dataset."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.formats.fasta import MOLECULE_COMMENTS
from cladewalk.formats.table import CHARACTERS_TITLE

_TAB = 8  # letters from one tab stop to the next
_MOST_LINED_UP = 100_000  # letters; nobody reads more by eye, and padding must not take it past a limit


def as_text(dataset: Dataset) -> str:
    """FASTA for an alignment, and a tab-separated table for the rest.

    >>> from cladewalk.formats.reader import read_text
    >>> as_text(read_text("A\\nB 1/3"))
    '\\tA\\tB\\nA\\t0\\t1/3\\nB\\t1/3\\t0\\n'
    """
    if isinstance(dataset, Alignment):
        return _fasta(dataset)
    if isinstance(dataset, Characters):
        return f"{CHARACTERS_TITLE}\n{_table('taxon', dataset.names, dataset.taxa, dataset.states)}"
    return _table("", dataset.taxa, dataset.taxa, cells_of(dataset))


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
    return cells


def _exact(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _table(corner: str, columns: Sequence[str], taxa: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow([corner, *columns])
    writer.writerows([name, *row] for name, row in zip(taxa, rows, strict=True))
    # The reader takes one apostrophe off what looks like a guarded formula.
    return _lined_up(re.sub(r"""(?m)(?:^|\t)"?(?='+[-=+@])""", r"\g<0>'", text.getvalue()))


def _lined_up(table: str) -> str:
    """Pad with spaces, which the reader drops, so that all the cells of a column end at one tab stop."""
    rows = [line.split("\t") for line in table.split("\n")[:-1]]
    widths = [max(map(len, column)) // _TAB * _TAB for column in zip(*rows, strict=True)]
    if sum(widths) * len(rows) > _MOST_LINED_UP:
        return table
    return "".join("\t".join(map(str.ljust, row, [*widths[:-1], 0])) + "\n" for row in rows)
