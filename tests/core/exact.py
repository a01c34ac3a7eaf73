"""The methods once more, in exact fractions and straight from their definitions.

Shares no code with Cladewalk. A cluster is a sorted tuple of taxon numbers.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product
from math import floor, isqrt

HAIR = Fraction(1, 10**30)  # Ward's square roots are cut off far below this


def root(value):
    return Fraction(isqrt(floor(value * 10**100)), 10**50)


@dataclass(frozen=True)
class State:
    method: str
    original: list
    rows: tuple
    d: dict
    heights: dict
    decimals: int | None = None
    similarity: int | None = None
    notation: str = "m"

    @classmethod
    def start(cls, matrix, method, **options):
        rows = tuple((i,) for i in range(len(matrix)))
        d = {(a, b): Fraction(matrix[a[0]][b[0]]) for a in rows for b in rows}
        return cls(method, matrix, rows, d, dict.fromkeys(rows, 0), **options)

    @property
    def rooted(self):
        return not self.method.startswith(("nj", "fitch"))

    @property
    def has_choice(self):
        return len(self.rows) > (1 if self.rooted else 3)

    def rounded(self, value):
        if self.decimals is None:
            return value
        shown = self.similarity * (1 - value) if self.similarity else value
        size = Fraction(floor(abs(shown) * 10**self.decimals + Fraction(1, 2) + HAIR), 10**self.decimals)
        shown = size if shown >= 0 else -size
        return 1 - shown / self.similarity if self.similarity else shown

    def length(self, value):
        return value if self.similarity else self.rounded(value)

    def r(self, a):
        return sum(self.d[a, b] for b in self.rows)

    def share(self, a):
        return self.rounded(self.r(a) / (len(self.rows) - 2))

    def reach(self, a, b):
        """Fitch–Margoliash: from a's taxa to the node that joins a and b. Its `heights` are depths."""
        rest = [k for k in self.rows if k not in (a, b)]
        to_a, to_b = (
            self.rounded(sum(len(k) * self.d[x, k] for k in rest) / sum(map(len, rest))) for x in (a, b)
        )
        return self.length((self.d[a, b] + to_a - to_b) / 2)

    def score(self, a, b):
        if not self.method.startswith("nj"):
            return self.d[a, b]
        if self.method == "nj-half-sum":
            return self.rounded(self.d[a, b] - (self.r(a) + self.r(b)) / 2)
        if self.notation == "q":
            return self.rounded((len(self.rows) - 2) * self.d[a, b] - self.r(a) - self.r(b))
        return self.rounded(self.d[a, b] - self.share(a) - self.share(b))

    def tied(self):
        scores = {pair: self.score(*pair) for pair in combinations(self.rows, 2)}
        best = min(scores.values())
        return [pair for pair, score in scores.items() if score < best + HAIR]

    def branch_lengths(self, a, b):
        if self.rooted:
            height = self.length(self.d[a, b] / 2)
            return [height - self.heights[a], height - self.heights[b]]
        if self.method == "fitch-margoliash":
            return [self.reach(a, b) - self.heights[a], self.reach(b, a) - self.heights[b]]
        x = self.length((self.d[a, b] + self.share(a) - self.share(b)) / 2)
        return [x, self.length(self.d[a, b] - x)]

    def last_lengths(self):
        if len(self.rows) == 2:
            return [self.length(self.d[self.rows] / 2)] * 2
        half_round_trip = sum(self.d[pair] for pair in combinations(self.rows, 2)) / 2
        depths = self.heights if self.method == "fitch-margoliash" else dict.fromkeys(self.rows, 0)
        return [self.length(self.r(a) - half_round_trip) - depths[a] for a in self.rows]

    def entry(self, a, b, k):
        old = self.d[a, k], self.d[b, k]
        if self.method == "within" or (self.method == "upgma" and self.decimals is None):
            pairs = list(combinations(a + b + k, 2) if self.method == "within" else product(a + b, k))
            return Fraction(sum(self.original[i][j] for i, j in pairs)) / len(pairs)
        if self.method in ("upgma", "fitch-margoliash"):
            return (len(a) * old[0] + len(b) * old[1]) / len(a + b)
        if self.method == "ward":
            squares = len(a + k) * old[0] ** 2 + len(b + k) * old[1] ** 2 - len(k) * self.d[a, b] ** 2
            return root(squares / len(a + b + k))
        if self.rooted:
            return {"wpgma": sum(old) / 2, "single": min(old), "complete": max(old)}[self.method]
        return (sum(old) - self.d[a, b]) / 2

    def join(self, a, b):
        new = tuple(sorted(a + b))
        others = [k for k in self.rows if k not in (a, b)]
        d = self.d | {(new, new): 0}
        for k in others:
            d[new, k] = d[k, new] = self.rounded(self.entry(a, b, k))
        heights = self.heights | {new: self.length(self.d[a, b] / 2)}
        if self.method == "fitch-margoliash":
            heights[new] = self.rounded((len(a) * self.reach(a, b) + len(b) * self.reach(b, a)) / len(new))
        return replace(self, rows=tuple(sorted([new, *others])), d=d, heights=heights)

    def every_outcome(self):
        """The clusters made along each sequence of tie choices, with no shortcut."""
        if not self.has_choice:
            yield list(self.heights)
            return
        for pair in self.tied():
            yield from self.join(*pair).every_outcome()
