"""Whether the distances themselves fit a clock, or any tree, in words and with the taxa that show it."""

from collections.abc import Sequence
from typing import NamedTuple

from cladewalk.core.clustering.trace import Pair
from cladewalk.core.distances.conditions import Breaches, Quartet, Triple
from cladewalk.core.formulas import total
from cladewalk.judging.report import Report
from cladewalk.procedures.conditions import rules
from cladewalk.steps.equations import Equation
from cladewalk.steps.terms import Quantity, Term, evaluate


class ConditionCheck(NamedTuple):
    headline: str
    text: str
    equations: Sequence[Equation] = ()


def clock_check(report: Report, found: Breaches) -> ConditionCheck:
    if (triple := found.triple) is None:
        reason = "That holds here." if len(report.walk.taxa) > 2 else "Two taxa cannot break that rule."
        return ConditionCheck("These data fit a clock", f"{rules.CLOCK} {reason}")
    gap = report.statistic.about(triple.gap)
    return ConditionCheck(
        "These data do not fit a clock",
        f"{rules.CLOCK} The worst three, {_named(report, triple)}, miss that by {gap}:",
        _sums(report, [[pair] for pair in triple.pairs]),
    )


def tree_check(report: Report, found: Breaches) -> ConditionCheck:
    if quartet := found.quartet:
        taxa, gap = _named(report, quartet), report.statistic.about(quartet.gap)
        return ConditionCheck(
            "No tree fits them exactly",
            f"{rules.TREE} The worst four, {taxa}, miss that by {gap}:"
            if quartet.exhaustive
            else f"{rules.TREE} The worst four that a bounded search found, {taxa}, miss that by {gap}:",
            _sums(report, quartet.pairings),
        )
    if triangle := found.triangle:
        return ConditionCheck(
            "Only a tree with a negative branch fits them exactly",
            f"{rules.TRIANGLE} Among "
            f"{_named(report, triangle)} it is shorter by {report.statistic.about(triangle.gap)}:",
            _sums(report, [triangle.pairs[:1], triangle.pairs[1:]]),
        )
    reason = "That holds here." if len(report.walk.taxa) > 3 else "Fewer taxa cannot break that rule."
    promise = "Neighbor-joining finds that tree, if nothing is rounded on the way."
    return ConditionCheck("A tree fits them exactly", f"{rules.TREE} {reason} {promise}")


def _named(report: Report, breach: Triple | Quartet) -> str:
    return report.walk.names.phrase(breach.taxa)


def _sums(report: Report, sums: Sequence[Sequence[Pair]]) -> list[Equation]:
    """Write the sums, given largest first, with decimals enough to tell the first two apart."""
    terms: list[Term] = [total([report.distance(*pair) for pair in pairs]) for pairs in sums]
    show = report.show.telling_apart(*map(evaluate, terms[:2]))
    return [Equation(Quantity(term, evaluate(term)), term, show) for term in terms]
