"""Mistakes in the three-point tables and branches of Fitch–Margoliash."""

from collections.abc import Iterator
from statistics import fmean

from cladewalk.procedures.clustering.mistakes import InRound
from cladewalk.procedures.fitch_margoliash.kinds import DEPTH, REACH, TO_REST
from cladewalk.procedures.fitch_margoliash.working import FitchMargoliashNumbers
from cladewalk.procedures.three_point import add_three_point_mistakes
from cladewalk.steps.keys import BRANCH, ENTRY
from cladewalk.steps.mistakes import Catalog, WrongAnswer

At = InRound[FitchMargoliashNumbers]
CATALOG: Catalog[At] = Catalog()

add_three_point_mistakes(
    CATALOG, [REACH], lambda at: [*map(at.rounds.value, at.rounds.three_distances(*at.nodes))]
)


@CATALOG.add(
    "mean-over-rows",
    "Mean over rows, not taxa",
    "Every mean here is over the original taxa: a row counts once for each taxon that it holds.",
    at=[TO_REST, DEPTH, ENTRY],
)
def mean_over_rows(at: At) -> Iterator[WrongAnswer]:
    if at.kind == DEPTH:
        values = [at.rounds.value(REACH(node)) for node in at.round.joined]
    else:
        values = [
            at.d(at.nodes[0], row) for row in (at.round.joined if at.kind == ENTRY else at.round.others)
        ]
    yield WrongAnswer(fmean(values), "$answer counts each row once.", "Some notes do, and get other lengths.")


@CATALOG.add(
    "partner-in-the-rest",
    "The pair counted among the rest",
    "The group of the rest holds neither of the two rows that were picked.",
    at=[TO_REST],
)
def partner_in_the_rest(at: At) -> Iterator[WrongAnswer]:
    rows = [row for row in at.round.rows if row not in at.nodes]
    mean = fmean([at.d(at.nodes[0], row) for row in rows], [at.rounds.size(row) for row in rows])
    yield WrongAnswer(mean, "$answer is the mean to all other rows, the partner’s too.")


@CATALOG.add(
    "depth-not-subtracted",
    "Depth not subtracted",
    "A reach goes all the way down to the taxa, but the branch ends at their cluster’s own node.",
    at=[BRANCH],
)
def depth_not_subtracted(at: At) -> Iterator[WrongAnswer]:
    if at.size > 2:
        yield WrongAnswer(
            at.rounds.value(REACH(*at.nodes)), f"$answer is the whole reach of {at.name(*at.nodes)}."
        )


@CATALOG.add(
    "clock-assumed",
    "Distance shared equally",
    "This method assumes no clock: the row that is farther from the rest gets the longer branch.",
    at=[REACH],
)
def clock_assumed(at: At) -> Iterator[WrongAnswer]:
    if at.round.others:
        yield WrongAnswer(at.d(*at.round.joined) / 2, "$answer is half of the pair’s distance.")
