"""What a tree can be built from.

Each kind has `taxa`, `kind`, `reading` and `distances(model, gaps)`.
"""

from typing import TypeAlias

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Phylogeny

Dataset: TypeAlias = Matrix | Characters | Measurements | Alignment | Phylogeny
