"""The checks that a drafted problem must pass, such as having no tie and no branch of length 0.

Traces find ties and zero lengths as exact arithmetic would, so no answer here hangs on floating-point noise.
"""

from itertools import takewhile

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.clustering.methods import Method
from cladewalk.core.clustering.trace import Round, Trace
from cladewalk.core.numbers import Floats
from cladewalk.generator.trees import Branches


def is_straightforward(trace: Trace) -> bool:
    """There is one right pair in each round, and every branch is longer than zero."""
    return not _tied_rounds(trace) and _shortest_branch(trace) > 0


def has_one_tie(distances: Floats, taxa: tuple[str, ...], method: Method) -> bool:
    """There is one tie, between pairs that exclude each other, and either choice goes smoothly from there."""
    trace = build_trace(distances, taxa, method.name)
    if len(tied := _tied_rounds(trace)) != 1:
        return False
    [tied_round] = tied
    rivals = [pair for pair in tied_round.ties if set(pair) & set(tied_round.joined)]
    if not rivals or tied_round.tie_count != (3 if _ties_with_complement(tied_round) else 1):
        return False
    other = build_trace(distances, taxa, method.name, choices={tied_round.number: trace.choice_of(rivals[0])})
    # In single linkage the pair passed over joins next at the same height, by a branch of no length.
    shortest = min(_shortest_branch(trace), _shortest_branch(other))
    return len(_tied_rounds(other)) == 1 and (shortest > 0 or method.name == "single")


def weights_matter(trace: Trace) -> bool:
    """Some round averages entries that are at least 1 apart, from clusters of different sizes."""
    tips, between = trace.tree.tips, trace.node_distances.between
    return any(
        abs(between[a, other] - between[b, other]) > 0.999
        for round_ in trace.rounds
        for a, b in [round_.joined]
        if len(tips[a]) != len(tips[b])
        for other in round_.others
    )


def misleads_upgma(trace: Trace, truth: Branches) -> bool:
    """Before it meets any tie, UPGMA makes a group that no branch of the true tree sets apart."""
    everyone = frozenset(range(len(trace.taxa)))
    sides = {side for tips in truth for side in (frozenset(tips), everyone.difference(tips))}
    forced = takewhile(lambda round_: not round_.tie_count, trace.rounds[:-1])
    return any(frozenset(trace.tree.tips[round_.node]) not in sides for round_ in forced)


def _tied_rounds(trace: Trace) -> list[Round]:
    return [round_ for round_ in trace.rounds if round_.tie_count > _ties_with_complement(round_)]


def _ties_with_complement(round_: Round) -> bool:
    """With four rows, neighbor-joining always ties a pair with the other two, and both give one tree."""
    return round_.divergence is not None and round_.tie_count > 0 and len(round_.rows) == 4


def _shortest_branch(trace: Trace) -> float:
    return min(min(round_.branch_lengths) for round_ in trace.rounds)
