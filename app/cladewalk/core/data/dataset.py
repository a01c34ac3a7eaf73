"""What a tree can be built from.

Each kind has `taxa`, `kind`, `reading` and `distances(model, gaps)`. Where that raises
`UndefinedDistanceError`, `distances_or_nan(model, gaps)` still gives the other cells.
"""

from typing import TypeAlias

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Phylogeny

Dataset: TypeAlias = Matrix | Characters | Measurements | Alignment | Phylogeny
