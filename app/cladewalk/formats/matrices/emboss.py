"""The matrix of EMBOSS distmat: an upper triangle, with each name and its number after the row."""

import re

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa
from cladewalk.formats.matrices.shapes import SHAPES, spread
from cladewalk.formats.matrices.values import matrix_of
from cladewalk.formats.notes import two_tables
from cladewalk.formats.numerals import counts_up

_ROW = re.compile(r"^[ \t]*((?:(?:-?\d+\.\d+|-?nan|-?inf)[ \t]+)++)(\S+) (\d+) *$", re.M)


def is_distmat(head: str) -> bool:
    return bool(re.match(r"\s*Distance Matrix *\n-{15} *\n[^\t]*\n\t +1\t +2\b", head))


def read_distmat(text: str, kind: Kind | None) -> Matrix:
    found = _ROW.findall(text)
    taxa = [name for _, name, _ in found]
    if len(found) > 1 and not counts_up([number for *_, number in found]):
        raise InputError(two_tables(" ".join(found[-1])))
    check_taxa(taxa)
    cells = spread(taxa, [numbers.split() for numbers, *_ in found], SHAPES["upper", True])
    return matrix_of(taxa, cells, Reading("EMBOSS distmat"), kind, of_distances=True)
