"""From a distance matrix to a trace."""

from collections.abc import Mapping, Sequence

from numpy.typing import ArrayLike

from cladewalk.core.clustering.fitch_margoliash import join_by_three_points
from cladewalk.core.clustering.linkage import link
from cladewalk.core.clustering.methods import FitchMargoliash, Linkage, Method, Notation, method_named
from cladewalk.core.clustering.neighbor_joining import join_neighbors
from cladewalk.core.clustering.recorder import Recorder, TieBreaker, TieRule
from cladewalk.core.clustering.trace import Pair, Trace
from cladewalk.core.data.matrix import checked_distances
from cladewalk.core.numbers import EXACT, Floats, Rounding


def build_trace(
    distances: ArrayLike,
    taxa: Sequence[str],
    method: str = "upgma",
    *,
    choices: Mapping[int, Pair] | None = None,
    seed: int | None = None,
    paper: Rounding = EXACT,
    notation: Notation = "m",
) -> Trace:
    """Build a tree from a square distance matrix, recording every round.

    At a tie the first pair in row order wins, or one drawn with `seed`. `choices` overrides that by round
    number, naming each cluster by the index of its first taxon. A choice counts only if that pair is tied.

    >>> distances = [[0, 2, 6], [2, 0, 2], [6, 2, 0]]
    >>> build_trace(distances, "ABC").newick()
    '((A:1,B:1):1,C:2);'
    >>> build_trace(distances, "ABC", choices={1: (1, 2)}).newick()
    '(A:2,(B:1,C:1):1);'
    """
    chosen, names = method_named(method), tuple(map(str, taxa))
    matrix, rule = checked_distances(distances, names), TieRule(choices or {}, seed)
    return run_method(chosen, names, matrix, rule, paper, notation)


def run_method(
    chosen: Method,
    names: tuple[str, ...],
    matrix: Floats,
    rule: TieBreaker,
    paper: Rounding,
    notation: Notation,
) -> Trace:
    """`build_trace` on input that is already checked."""
    if isinstance(chosen, Linkage):
        recorder = Recorder(matrix, rule, paper, None)
        link(recorder, chosen)
    elif isinstance(chosen, FitchMargoliash):
        recorder = Recorder(matrix, rule, paper, None)
        join_by_three_points(recorder)
    else:
        criterion = chosen.criterion_in(notation)
        recorder = Recorder(matrix, rule, paper, criterion)
        join_neighbors(recorder, criterion)
    return Trace(chosen, names, tuple(recorder.rounds), recorder.node_distances)
