"""Mistakes in the picks and arithmetic of neighbor-joining."""

from collections.abc import Callable, Iterator

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import Criterion
from cladewalk.core.formulas import Divergence
from cladewalk.practice.questions.pair import PAIR
from cladewalk.procedures.clustering.mistakes import WRONG_ROW, InRound
from cladewalk.procedures.neighbor_joining.kinds import ROW_TOTAL, SHARE, TRANSFORMED
from cladewalk.procedures.neighbor_joining.working import NeighborJoiningNumbers
from cladewalk.steps.keys import BRANCH, ENTRY
from cladewalk.steps.mistakes import Catalog, WrongAnswer

_FORMS: dict[Criterion, str] = {
    formulas.m_value: "is d less r/(N−2) of both rows",
    formulas.q_value: "is (N−2)·d less both r",
    formulas.half_sum_value: "takes away half the sum of the two r",
}


class At(InRound[NeighborJoiningNumbers]):
    def divergence(self, node: int) -> Divergence:
        return self.rounds.divergence(self.round, node)

    def transformed(self, a: int, b: int) -> float:
        return self.rounds.value(self.rounds.score_key(self.round, a, b))


CATALOG: Catalog[At] = Catalog()


def _partner(at: At) -> int:
    return next(node for node in at.round.joined if node != at.nodes[0])


def _worked_with(at: At, divergence: Callable[[int], Divergence], size: int) -> Iterator[float]:
    """The value asked for, from other r-values or another N."""
    if at.kind in (ROW_TOTAL, SHARE):
        r, share = divergence(*at.nodes)
        yield r if at.kind == ROW_TOTAL else share
    elif at.kind == TRANSFORMED:
        yield at.rounds.criterion(at.d(*at.nodes), divergence(at.nodes[0]), divergence(at.nodes[1]), size)
    elif at.size > 2:
        x, y = at.nodes[0], _partner(at)
        yield formulas.first_branch(at.d(x, y), divergence(x).share, divergence(y).share)


def _divided_by(at: At, divisor: int) -> Iterator[float]:
    def divergence(node: int) -> Divergence:
        return Divergence(at.divergence(node).r, at.divergence(node).r / divisor)

    return _worked_with(at, divergence, divisor + 2)


def _by_criterion(at: At, criterion: Criterion, variant: str) -> Iterator[WrongAnswer]:
    def score(a: int, b: int) -> float:
        return float(criterion(at.d(a, b), at.divergence(a), at.divergence(b), at.size))

    form = _FORMS[criterion]
    if at.kind == TRANSFORMED:
        yield WrongAnswer(score(*at.nodes), f"$answer {form}.", variant)
    else:
        yield from (
            WrongAnswer(pair, f"$answer wins if each value {form}.", variant) for pair in at.lowest(score)
        )


@CATALOG.add(
    "r-halved",
    "r divided by 2",
    "Divide r by N − 2, where N is the number of rows in this round’s matrix.",
    at=[SHARE, TRANSFORMED, PAIR, BRANCH],
)
def r_halved(at: At) -> Iterator[WrongAnswer]:
    variant = "Some notes teach that half-sum shortcut as neighbor-joining." if at.method == "nj" else ""
    if at.kind in (SHARE, BRANCH):
        for value in _divided_by(at, 2):
            yield WrongAnswer(
                value, "$answer comes from dividing r by 2.", variant if at.kind == SHARE else ""
            )
    elif variant:
        yield from _by_criterion(at, formulas.half_sum_value, variant)


@CATALOG.add(
    "r-over-n",
    "r divided by N or N − 1",
    "A pair has only N − 2 other rows beside it, and that is the divisor.",
    at=[SHARE, TRANSFORMED, BRANCH],
)
def r_over_n(at: At) -> Iterator[WrongAnswer]:
    for divisor, words in ((at.size, "N"), (at.size - 1, "N − 1")):
        for value in _divided_by(at, divisor):
            yield WrongAnswer(value, f"$answer comes from using {words} = {divisor} in place of N − 2.")


@CATALOG.add(
    "old-n",
    "Last round’s N kept",
    "Each join leaves one row fewer, so count the rows again.",
    at=[SHARE, TRANSFORMED, BRANCH],
)
def old_n(at: At) -> Iterator[WrongAnswer]:
    if at.round.number > 1:
        for value in _divided_by(at, at.size - 1):
            yield WrongAnswer(value, f"$answer comes from N = {at.size + 1}, as in the last round.")


@CATALOG.add(
    "old-r",
    "Last round’s r kept",
    "The matrix has changed, so every row has a new total.",
    at=[ROW_TOTAL, SHARE, TRANSFORMED, BRANCH],
)
def old_r(at: At) -> Iterator[WrongAnswer]:
    if at.round.number == 1:
        return
    last = at.rounds.trace.rounds[at.round.number - 2]
    for size in (at.size, at.size + 1):

        def divergence(node: int, size: int = size) -> Divergence:
            if node == last.node:
                return at.divergence(node)
            r = at.rounds.divergence(last, node).r
            return Divergence(r, formulas.share_of(r, size))

        for value in _worked_with(at, divergence, at.size):
            yield WrongAnswer(value, f"$answer comes from the r of round {last.number}.")


@CATALOG.add(
    "other-criterion",
    "Another form of the transformed value used",
    "M is d less r/(N−2) of both rows, and Q is (N−2)·d less both r. Keep to the one that heads the table.",
    at=[TRANSFORMED, PAIR],
)
def other_criterion(at: At) -> Iterator[WrongAnswer]:
    for criterion in (formulas.m_value, formulas.q_value):
        if criterion is not at.rounds.criterion:
            yield from _by_criterion(at, criterion, "Many notes write neighbor-joining that way.")


@CATALOG.add(
    "minus-dropped", "Minus sign dropped", "Check which number is taken from which.", at=[TRANSFORMED]
)
def minus_dropped(at: At) -> Iterator[WrongAnswer]:
    yield WrongAnswer(-at.transformed(*at.nodes), "$answer has the subtraction the wrong way round.")


@CATALOG.add(
    "r-difference-reversed",
    "Sign of the r difference reversed",
    "The row that is farther from the rest gets the longer branch.",
    at=[BRANCH],
)
def r_difference_reversed(at: At) -> Iterator[WrongAnswer]:
    if at.size > 2:
        x, y = at.nodes[0], _partner(at)
        own, other = at.divergence(x).share, at.divergence(y).share
        says = f"$answer uses {at.show(other)} − {at.show(own)}, with {at.name(y)} first."
        yield WrongAnswer(formulas.first_branch(at.d(x, y), other, own), says)


@CATALOG.add(
    "even-split",
    "Distance split evenly",
    "Neighbor-joining assumes no clock, so the two branches may differ.",
    at=[BRANCH],
)
def even_split(at: At) -> Iterator[WrongAnswer]:
    whole = at.d(at.nodes[0], _partner(at))
    yield WrongAnswer(whole / 2, f"$answer is half of {at.show(whole)}.")


@CATALOG.add(
    "transformed-as-distance",
    "Transformed value used as a distance",
    "Transformed values only pick the pair. Lengths come from the distances.",
    at=[BRANCH, ENTRY],
)
def transformed_as_distance(at: At) -> Iterator[WrongAnswer]:
    if at.size <= 3:
        return
    node, joined = at.nodes[0], at.round.joined
    m = at.transformed(*joined)
    says = f"$answer uses the transformed value {at.show(m)}."
    if at.kind == BRANCH:
        own, other = at.divergence(node).share, at.divergence(_partner(at)).share
        yield WrongAnswer(formulas.first_branch(m, own, other), says)
        yield WrongAnswer(m - at.round.branch_lengths[joined.index(_partner(at))], says)
    else:
        for entry in (at.d, at.transformed):
            yield WrongAnswer(
                formulas.distance_to_fork(entry(node, joined[0]), entry(node, joined[1]), m), says
            )


def _fork(at: At) -> tuple[int, int, int] | None:
    """k, x and y, if the value asked for is the distance from k to where the paths to x and y part."""
    others = [node for node in at.round.joined if node != at.nodes[0]]
    return (at.nodes[0], others[0], others[1]) if len(others) == 2 else None


@CATALOG.add(
    "pair-not-subtracted",
    "The pair’s own distance not subtracted",
    "Both paths run on past the node, and that part must be taken away.",
    at=[ENTRY, BRANCH],
)
def pair_not_subtracted(at: At) -> Iterator[WrongAnswer]:
    if fork := _fork(at):
        k, x, y = fork
        says = f"$answer is the plain mean of {at.show(at.d(k, x))} and {at.show(at.d(k, y))}."
        yield WrongAnswer((at.d(k, x) + at.d(k, y)) / 2, says)


@CATALOG.add(
    "sum-not-halved", "Sum not halved", "That sum covers the way to the node twice.", at=[ENTRY, BRANCH]
)
def sum_not_halved(at: At) -> Iterator[WrongAnswer]:
    is_by_subtraction = at.kind == BRANCH and at.size > 3 and at.nodes[0] == at.round.joined[1]
    if not is_by_subtraction:
        value = at.d(*at.nodes) if at.kind == ENTRY else at.rounds.tree.lengths[at.nodes[0]]
        yield WrongAnswer(2 * value, "$answer is the sum before the last step of the formula.")


@CATALOG.add(
    "raw-distance-picked",
    "Smallest raw distance picked",
    "Neighbor-joining picks from the transformed matrix, since the closest two need not be neighbors.",
    at=[PAIR],
)
def raw_distance_picked(at: At) -> Iterator[WrongAnswer]:
    for pair in at.lowest(at.d):
        yield WrongAnswer(pair, f"$answer has the smallest distance, {at.show(at.d(*pair))}.")


@CATALOG.add(
    "least-negative",
    "Least negative value picked",
    "Among negative numbers, the smallest is the one farthest below zero.",
    at=[PAIR],
)
def least_negative(at: At) -> Iterator[WrongAnswer]:
    for pair in at.lowest(lambda a, b: -at.transformed(a, b)):
        yield WrongAnswer(
            pair, f"$answer has the largest transformed value, {at.show(at.transformed(*pair))}."
        )


@CATALOG.add(*WRONG_ROW, at=[ENTRY, ROW_TOTAL])
def wrong_row(at: At) -> Iterator[WrongAnswer]:
    if at.kind == ENTRY:
        return at.other_new_entries()
    return at.from_other_rows(ROW_TOTAL(at.round.number, row) for row in at.round.rows)
