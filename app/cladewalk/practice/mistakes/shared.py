"""Mistakes that any method allows."""

from collections.abc import Iterator

from cladewalk.practice.mistakes.catalog import Slip, mistake
from cladewalk.practice.mistakes.spot import Spot
from cladewalk.steps.keys import Key


@mistake(
    "wrong-row",
    "Wrong row read",
    "Check the headings of the cells that you used.",
    at="linkage.d nj.d nj.r",
)
def wrong_row(at: Spot) -> Iterator[Slip]:
    # Naming the row would give its value away, and that may be asked too.
    says = f"does not come from the numbers for {at.name(at.nodes[0])}, but from another row’s"
    if at.kind == "r":
        yield from (Slip(at.divergence(row).r, says) for row in at.round.rows)
    else:
        yield from (Slip(at.walk.value(Key("d", (row, at.round.node))), says) for row in at.round.others)
