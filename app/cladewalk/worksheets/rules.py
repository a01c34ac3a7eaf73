"""The method in general terms, for the head of a worksheet. Each formula is the one that is run."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import Linkage
from cladewalk.core.formulas import Divergence
from cladewalk.core.wording import counted
from cladewalk.procedures.linkage.working import ON_SIMILARITIES
from cladewalk.steps.equations import Equation
from cladewalk.steps.terms import Name, Quantity, Term, evaluate
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.worksheets.sheets import WHOLE_STEP


class Rule(NamedTuple):
    text: str
    equations: Sequence[Equation] = ()  # only their subjects and formulas mean anything


def rules_of(walk: Walkthrough) -> list[Rule]:
    rounds = _linkage(walk, walk.method) if isinstance(walk.method, Linkage) else _neighbor_joining(walk)
    rules = [*_opening(walk), *rounds]
    if (paper := walk.options.paper) is not None:
        decimals = counted(paper, "decimal") if paper else "a whole number"
        rules.append(Rule(f"Round each computed entry to {decimals} before you use it."))
    return rules


def _opening(walk: Walkthrough) -> Iterator[Rule]:
    """Nothing is joined yet, so the steps' rules and the first pair's formulas give nothing away."""
    said: set[str] = set()
    for place in walk.opening.places():
        step = place.build(WHOLE_STEP)
        if not (step.results or step.lineup):  # an alignment as read says what its differences are called
            continue
        sentences = [
            sentence for sentence in re.split(r"(?<=\.) ", step.rule.strip()) if sentence not in said
        ]
        said.update(sentences)
        workings = (walk.working(key) for key in step.results if key.at == (0, 1))
        task = f"{place.task}. " if step.results else ""
        yield Rule(task + " ".join(sentences), [working.equations[0] for working in workings if working])


def _linkage(walk: Walkthrough, method: Linkage) -> Iterator[Rule]:
    letter, best = walk.measure[0], "largest" if walk.similarity else "smallest"
    yield Rule(f"Pick the pair a, b with the {best} {walk.measure}, and circle it. At a tie, take any.")

    joined_at = _symbol(letter, "a", "b")
    level = "level" if walk.similarity else "height"
    new, old = (_symbol(level, node) for node in ("u", "a"))
    height = joined_at if walk.similarity else formulas.node_height(joined_at)
    branch = formulas.branch_between(*((old, new) if walk.similarity else (new, old)))
    yield Rule(
        f"Join them at a new node u. A taxon’s own {level} is {walk.show(walk.shown(0.0))}.",
        [_defining(walk, new, height), _defining(walk, _symbol("branch", "a"), branch)],
    )

    reduce = "Reduce: replace a and b by u. For every other row k,"
    if (average := method.average) is None:
        yield Rule(
            f"{reduce} take the mean of the original values over all pairs of taxa in u and k together."
        )
        return
    if walk.similarity:
        average = ON_SIMILARITIES.get(average, average)
    entry = average(
        _symbol(letter, "a", "k"), _symbol(letter, "b", "k"), _symbol("n", "a"), _symbol("n", "b")
    )
    sizes = " with n the number of taxa in a cluster," if average is formulas.weighted_mean else ""
    yield Rule(reduce + sizes, [_defining(walk, _symbol(letter, "u", "k"), entry)])


def _neighbor_joining(walk: Walkthrough) -> Iterator[Rule]:
    size, criterion = Quantity(Name("N"), 4), walk.trace.node_distances.criterion
    assert criterion
    a, b = (Divergence(r, formulas.share_of(r, size)) for r in (_symbol("r", "a"), _symbol("r", "b")))
    d_ab, d_ak, d_bk = (_symbol("d", *pair) for pair in ("ab", "ak", "bk"))
    to_a, to_b = _symbol("branch", "a"), _symbol("branch", "b")

    yield Rule(
        "Add up the rows: r is a row’s total, and N the number of rows. Then transform each distance.",
        [_defining(walk, _symbol(walk.criterion, "a", "b"), criterion(d_ab, a, b, size))],
    )
    yield Rule(
        f"Pick the pair a, b with the smallest {walk.criterion}, and circle it. At a tie, take any. "
        "Join them at a new node u.",
        [
            _defining(walk, to_a, formulas.first_branch(d_ab, a.share, b.share)),
            _defining(walk, to_b, formulas.second_branch(d_ab, to_a)),
        ],
    )
    yield Rule(
        "Reduce: replace a and b by u. For every other row k,",
        [_defining(walk, _symbol("d", "u", "k"), formulas.distance_to_fork(d_ak, d_bk, d_ab))],
    )
    yield Rule(
        "Join the last three rows a, b, k at one node.",
        [_defining(walk, to_a, formulas.distance_to_fork(d_ab, d_ak, d_bk))],
    )


def _symbol(letter: str, *arguments: str) -> Quantity:
    return Quantity(Name(letter, arguments), 1)


def _defining(walk: Walkthrough, subject: Quantity, term: Term) -> Equation:
    return walk.equation(Quantity(subject.name, evaluate(term)), term)
