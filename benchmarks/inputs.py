"""Data that no cache has seen: each call draws anew."""

import numpy as np

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.formats.plain_text import as_text


class Inputs:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)

    def number(self, below: int = 10**9) -> int:
        return int(self.random.integers(below))

    def matrix(self, taxa: int) -> Matrix:
        """Distances between random points, to four decimals, as a program would print them."""
        points = self.random.random((taxa, 8))
        return Matrix(_names(taxa), np.linalg.norm(points[:, None] - points, axis=2).round(4))

    def tied_matrix(self, taxa: int) -> Matrix:
        """Every pair ties in every round."""
        return Matrix(_names(taxa), (1 - np.eye(taxa)) * (1 + self.number(1000)))

    def fractions(self, taxa: int) -> Matrix:
        counts = np.triu(self.random.integers(1, 700, (taxa, taxa)), 1)
        written = {(i, j): f"{counts[i, j]}/1000" for i, j in np.argwhere(counts).tolist()}
        return Matrix(_names(taxa), (counts + counts.T) / 1000, fractions=written)

    def alignment(self, taxa: int, sites: int, gaps: float = 0.01, redrawn: float = 0.03) -> Alignment:
        """Each sequence is an earlier one with a share of its sites redrawn; then some letters are gaps."""
        letters = np.tile(self._bases(sites), (taxa, 1))
        for row in range(1, taxa):
            is_redrawn = self.random.random(sites) < redrawn
            letters[row] = np.where(is_redrawn, self._bases(sites), letters[self.number(row)])
        letters[self.random.random(letters.shape) < gaps] = ord("-")
        return Alignment(_names(taxa), [row.tobytes().decode() for row in letters])

    def characters(self, taxa: int, count: int) -> Characters:
        states = self.random.choice(["absent", "present", "reduced"], (taxa, count)).tolist()
        return Characters(_names(taxa), tuple(f"Trait {n}" for n in range(count)), tuple(map(tuple, states)))

    def table(self, taxa: int) -> bytes:
        return as_text(self.matrix(taxa)).encode()

    def fasta(self, taxa: int, sites: int) -> bytes:
        return as_text(self.alignment(taxa, sites)).encode()

    def _bases(self, count: int) -> np.typing.NDArray[np.uint8]:
        return self.random.choice(np.frombuffer(b"ACGT", np.uint8), count)


def _names(count: int) -> tuple[str, ...]:
    return tuple(f"Taxon{number}" for number in range(1, count + 1))
