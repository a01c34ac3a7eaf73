"""Sequences and tables of traits in the one form that parsimony needs: a state for each taxon and site."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.data.alignment import STATES, Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.numbers import Indices
from cladewalk.core.trees.tree import Tree

_COMMON_AMINO_ACIDS = 20


@dataclass(frozen=True, eq=False)
class StateTable:
    """A character of a table of traits is a site too. Sites are counted from 0.

    >>> table = StateTable.of(Alignment("WXYZ", ("AAA", "AAA", "AAG", "AGG")))
    >>> table.varies.tolist(), table.informative.tolist()
    ([False, True, True], [False, False, True])
    """

    data: Alignment | Characters
    codes: NDArray[np.int16]  # taxa × sites: a state’s place in `states_at`, or −1 where missing
    letters: str = ""  # the states of sequences

    @classmethod
    def of(cls, data: Dataset, gaps: str = "pairwise") -> "StateTable":
        """A gap is missing data, unless `gaps` makes it a state. No site is ever dropped."""
        if not isinstance(data, Alignment | Characters):
            raise InputError(
                "Parsimony counts the changes at each site or character, and this data has none. "
                "Give aligned sequences or a table of traits."
            )
        if isinstance(data, Characters):
            return cls(
                data, (data.counted_for(None, gaps) if gaps == "state" else data).codes.astype(np.int16)
            )
        codes = data.codes.astype(np.int16)
        letters = STATES[data.molecule][: max(_COMMON_AMINO_ACIDS, codes.max() + 1)]
        if gaps != "state":
            return cls(data, codes, letters)
        codes[data.gap_cells] = len(letters)
        return cls(data, codes, f"{letters}-")

    @property
    def taxa(self) -> tuple[str, ...]:
        return self.data.taxa

    @property
    def length(self) -> int:
        return int(self.codes.shape[1])

    @cached_property
    def most_states(self) -> int:
        return max(1, int(self.codes.max()) + 1)

    def states_at(self, site: int) -> Sequence[str]:
        """All that an ancestor could have: any base or amino acid, but only a character’s own words."""
        if isinstance(self.data, Alignment):
            return self.letters
        codes = self.codes[:, site].tolist()
        return [self.data.states[codes.index(code)][site] for code in range(max(codes) + 1)] or ["?"]

    @cached_property
    def _counts(self) -> Indices:
        """States × sites: how many taxa have each state."""
        return np.array([(self.codes == state).sum(axis=0) for state in range(self.most_states)])

    @cached_property
    def fewest_changes(self) -> Indices:
        """What each site needs on any tree: a change for each of its states but the first."""
        fewest: Indices = np.maximum(np.count_nonzero(self._counts, axis=0) - 1, 0)
        return fewest

    @property
    def varies(self) -> NDArray[np.bool_]:
        return self.fewest_changes > 0

    @cached_property
    def informative(self) -> NDArray[np.bool_]:
        """Where two states each occur twice or more. Any other site scores the same on every tree."""
        informative: NDArray[np.bool_] = (self._counts >= 2).sum(axis=0) >= 2
        return informative

    def rows_of(self, tree: Tree) -> list[int]:
        """The row of each tip of a tree of the same taxa."""
        rows = {name: row for row, name in enumerate(self.taxa)}
        if strangers := [name for name in tree.taxa if name not in rows]:
            raise InputError(f"The tree has a tip “{strangers[0]}”, and the data has no taxon of that name.")
        if left_out := rows.keys() - set(tree.taxa):
            raise InputError(f"The data has a taxon “{min(left_out)}”, and the tree has no tip of that name.")
        return [rows[name] for name in tree.taxa]
