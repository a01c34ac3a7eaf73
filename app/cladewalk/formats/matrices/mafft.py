"""The distances that MAFFT writes with --distout, in a .hat2 file."""

import re
from math import comb

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa
from cladewalk.formats.matrices.shapes import SHAPES, dealt_out
from cladewalk.formats.matrices.values import matrix_of

_NAME = re.compile(r"^ *\d+\. =(.*)", re.M)
_DISTANCE = re.compile(r"-?\d{1,3}\.\d{3}")  # in columns so narrow that the numbers may touch


def is_mafft(head: str) -> bool:
    return bool(re.match(r"\s*1 *\n *\d+ *\n *\d+\.\d+ *\n *1\. =", head))


def read_mafft(text: str, kind: Kind | None) -> Matrix:
    *before, numbers = _NAME.split(text)
    taxa = [name.strip() for name in before[1::2]]
    check_taxa(taxa)
    cells, needed = _DISTANCE.findall(numbers), comb(len(taxa), 2)
    if len(cells) != needed:
        raise InputError(
            f"{len(taxa)} taxa need {needed:,} distances, but there are {len(cells):,}. Give the whole file."
        )
    return matrix_of(
        taxa, dealt_out(taxa, cells, SHAPES["upper", False]), Reading("MAFFT"), kind, of_distances=True
    )
