"""Mistakes in the arithmetic of neighbor-joining."""

from collections.abc import Callable, Iterator

from cladewalk.core import formulas
from cladewalk.core.clustering.methods import Criterion
from cladewalk.core.formulas import Divergence
from cladewalk.practice.mistakes.catalog import Slip, mistake
from cladewalk.practice.mistakes.picking import lowest
from cladewalk.practice.mistakes.spot import Spot


def _partner(at: Spot) -> int:
    return next(node for node in at.round.joined if node != at.nodes[0])


def _worked_with(at: Spot, divergence: Callable[[int], Divergence], size: int) -> Iterator[float]:
    """The value asked for, from other r-values or another N."""
    criterion = at.walk.trace.node_distances.criterion
    if at.kind in ("r", "share"):
        yield getattr(divergence(*at.nodes), at.kind)
    elif at.kind == "m" and criterion:
        yield criterion(at.d(*at.nodes), divergence(at.nodes[0]), divergence(at.nodes[1]), size)
    elif at.size > 2:
        x, y = at.nodes[0], _partner(at)
        yield formulas.first_branch(at.d(x, y), divergence(x).share, divergence(y).share)


def _divided_by(at: Spot, divisor: int) -> Iterator[float]:
    def divergence(node: int) -> Divergence:
        return Divergence(at.divergence(node).r, at.divergence(node).r / divisor)

    return _worked_with(at, divergence, divisor + 2)


def _by_criterion(at: Spot, criterion: Criterion, says: str, variant: str) -> Iterator[Slip]:
    def score(a: int, b: int) -> float:
        return float(criterion(at.d(a, b), at.divergence(a), at.divergence(b), at.size))

    if at.kind == "m":
        yield Slip(score(*at.nodes), says, variant)
    else:
        yield from (Slip(pair, f"wins if each value {says}", variant) for pair in lowest(at, score))


@mistake(
    "r-halved",
    "r divided by 2",
    "Divide r by N − 2, where N is the number of rows in this round’s matrix.",
    at="nj.share nj.m nj.pair nj.b",
)
def r_halved(at: Spot) -> Iterator[Slip]:
    variant = "Some notes teach that half-sum shortcut as neighbor-joining." if at.method == "nj" else ""
    if at.kind in ("share", "b"):
        for value in _divided_by(at, 2):
            yield Slip(value, "comes from dividing r by 2", variant if at.kind == "share" else "")
    elif variant:
        yield from _by_criterion(at, formulas.half_sum_value, "takes away half the sum of the two r", variant)


@mistake(
    "r-over-n",
    "r divided by N or N − 1",
    "A pair has only N − 2 other rows beside it, and that is the divisor.",
    at="nj.share nj.m nj.b",
)
def r_over_n(at: Spot) -> Iterator[Slip]:
    for divisor, words in ((at.size, "N"), (at.size - 1, "N − 1")):
        for value in _divided_by(at, divisor):
            yield Slip(value, f"comes from using {words} = {divisor} in place of N − 2")


@mistake(
    "old-n",
    "Last round’s N kept",
    "Each join leaves one row fewer, so count the rows again.",
    at="nj.share nj.m nj.b",
)
def old_n(at: Spot) -> Iterator[Slip]:
    if at.number > 1:
        for value in _divided_by(at, at.size - 1):
            yield Slip(value, f"comes from N = {at.size + 1}, as in the last round")


@mistake(
    "old-r",
    "Last round’s r kept",
    "The matrix has changed, so every row has a new total.",
    at="nj.r nj.share nj.m nj.b",
)
def old_r(at: Spot) -> Iterator[Slip]:
    if at.number == 1:
        return
    last = at.walk.trace.rounds[at.number - 2]
    for size in (at.size, at.size + 1):

        def divergence(node: int, size: int = size) -> Divergence:
            if node == last.node:
                return at.divergence(node)
            r = at.walk.divergence(last, node).r
            return Divergence(r, formulas.share_of(r, size))

        for value in _worked_with(at, divergence, at.size):
            yield Slip(value, f"comes from the r of round {last.number}")


@mistake(
    "other-criterion",
    "Another form of the transformed value used",
    "M is d less r/(N−2) of both rows, and Q is (N−2)·d less both r. Keep to the one that heads the table.",
    at="nj.m nj.pair",
)
def other_criterion(at: Spot) -> Iterator[Slip]:
    forms = {formulas.m_value: "is d less r/(N−2) of both rows", formulas.q_value: "is (N−2)·d less both r"}
    for criterion, says in forms.items():
        if criterion is not at.walk.trace.node_distances.criterion:
            yield from _by_criterion(at, criterion, says, "Many notes write neighbor-joining that way.")


@mistake("minus-dropped", "Minus sign dropped", "Check which number is taken from which.", at="nj.m")
def minus_dropped(at: Spot) -> Iterator[Slip]:
    yield Slip(-at.transformed(*at.nodes), "has the subtraction the wrong way round")


@mistake(
    "r-difference-reversed",
    "Sign of the r difference reversed",
    "The row that is farther from the rest gets the longer branch.",
    at="nj.b",
)
def r_difference_reversed(at: Spot) -> Iterator[Slip]:
    if at.size > 2:
        x, y = at.nodes[0], _partner(at)
        own, other = at.divergence(x).share, at.divergence(y).share
        says = f"uses {at.show(other)} − {at.show(own)}, with {at.name(y)} first"
        yield Slip(formulas.first_branch(at.d(x, y), other, own), says)


@mistake(
    "even-split",
    "Distance split evenly",
    "Neighbor-joining assumes no clock, so the two branches may differ.",
    at="nj.b",
)
def even_split(at: Spot) -> Iterator[Slip]:
    whole = at.d(at.nodes[0], _partner(at))
    yield Slip(whole / 2, f"is half of {at.show(whole)}")


@mistake(
    "transformed-as-distance",
    "Transformed value used as a distance",
    "Transformed values only pick the pair. Lengths come from the distances.",
    at="nj.b nj.d",
)
def transformed_as_distance(at: Spot) -> Iterator[Slip]:
    if at.size <= 3:
        return
    node, joined = at.nodes[0], at.round.joined
    m = at.transformed(*joined)
    says = f"uses the transformed value {at.show(m)}"
    if at.kind == "b":
        own, other = at.divergence(node).share, at.divergence(_partner(at)).share
        yield Slip(formulas.first_branch(m, own, other), says)
        yield Slip(m - at.round.branch_lengths[joined.index(_partner(at))], says)
    else:
        for entry in (at.d, at.transformed):
            yield Slip(formulas.distance_to_fork(entry(node, joined[0]), entry(node, joined[1]), m), says)


def _fork(at: Spot) -> tuple[int, int, int] | None:
    """k, x and y, if the value asked for is the distance from k to where the paths to x and y part."""
    others = [node for node in at.round.joined if node != at.nodes[0]]
    return (at.nodes[0], others[0], others[1]) if len(others) == 2 else None


@mistake(
    "pair-not-subtracted",
    "The pair’s own distance not subtracted",
    "Both paths run on past the node, and that part must be taken away.",
    at="nj.d nj.b",
)
def pair_not_subtracted(at: Spot) -> Iterator[Slip]:
    if fork := _fork(at):
        k, x, y = fork
        says = f"is the plain mean of {at.show(at.d(k, x))} and {at.show(at.d(k, y))}"
        yield Slip((at.d(k, x) + at.d(k, y)) / 2, says)


@mistake("sum-not-halved", "Sum not halved", "That sum covers the way to the node twice.", at="nj.d nj.b")
def sum_not_halved(at: Spot) -> Iterator[Slip]:
    is_by_subtraction = at.kind == "b" and at.size > 3 and at.nodes[0] == at.round.joined[1]
    if not is_by_subtraction:
        value = at.d(*at.nodes) if at.kind == "d" else at.walk.tree.lengths[at.nodes[0]]
        yield Slip(2 * value, "is the sum before the last step of the formula")
