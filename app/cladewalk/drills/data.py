"""Questions on what data can show: a clock, a tree, informative sites."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.wording import listed
from cladewalk.drills.drill import Drill, Option, Topic, mixed
from cladewalk.drills.material import Distances, Material, phrase

GROUP = "Data"
NEEDS_SITES = "sequences or characters of at least four taxa, with informative sites"


def pair_sums(distances: Distances, quartet: Sequence[int]) -> list[float]:
    """For the first taxon with the second, the third and the fourth."""
    (a, b, c, d), between = quartet, distances.values.item
    return [between(a, b) + between(c, d), between(a, c) + between(b, d), between(a, d) + between(b, c)]


def _sides(distances: Distances, triple: Sequence[int]) -> list[float]:
    return [distances.values.item(pair) for pair in combinations(triple, 2)]


def _sorted_out(
    material: Material, distances: Distances, size: int
) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The triples or quartets whose two largest values are equal, then the others, with their values."""
    passing: list[tuple[str, str]] = []
    failing: list[tuple[str, str]] = []
    for tips in material.dice.shuffled(combinations(range(len(distances.taxa)), size)):
        values = [*map(distances.show, sorted((_sides if size == 3 else pair_sums)(distances, tips)))]
        (passing if values[1] == values[2] else failing).append(
            (phrase(distances.taxa, tips), listed(values))
        )
    return passing, failing


def clock(material: Material) -> Drill | None:
    distances = material.distances(4, ["clock", "additive", "additive"])
    passing, failing = _sorted_out(material, distances, 3)
    yes, no = (
        "Yes: in every triple, the two largest distances are equal",
        "No: for {}, the two largest distances differ",
    )

    def wrong() -> Iterator[Option]:
        for names, values in failing[:1]:
            yield Option(yes, f"One triple is enough to rule a clock out, and {names} have {values}.")
        for names, values in passing[:1]:
            yield Option(no.format(names), f"Their distances are {values}: the two largest are equal.")
        says = "A clock allows that: the two closest parted later than the third taxon did."
        yield Option(f"No: for {(passing + failing)[-1][0]}, the three distances are not all equal", says)
        says = "That is the triangle inequality. Distances can keep it at any rates, so it shows no clock."
        yield Option("Yes: no distance is longer than a detour through a third taxon", says)

    why = "Under a clock the two largest distances of every triple are equal. "
    why += (
        "Here {} have {}.".format(*failing[0])
        if failing
        else "All four triples pass, as {} do with {}.".format(*passing[0])
    )
    options = mixed(material, no.format(failing[0][0]) if failing else yes, wrong())
    prompt = "Do these distances fit a molecular clock exactly, and what shows it?"
    return Drill(prompt, sorted(options), why, table=distances.table)


def any_tree(material: Material) -> Drill | None:
    distances = material.distances(material.dice.between(4, 5), ["additive", "noisy"])
    passing, failing = _sorted_out(material, distances, 4)
    yes, no = (
        "Yes: in every quartet, the two largest sums are equal",
        "No: for {}, the two largest sums differ",
    )

    def wrong() -> Iterator[Option]:
        for names, values in failing[:1]:
            yield Option(
                yes, f"One quartet is enough to rule out every tree, and {names} have sums of {values}."
            )
        for names, values in passing[:1]:
            yield Option(no.format(names), f"Their sums are {values}: the two largest are equal.")
        for names, _ in _sorted_out(material, distances, 3)[1][:1]:
            says = "That rules out a clock, but not a tree: its lineages may change at different rates."
            yield Option(f"No: for {names}, the two largest distances differ", says)
        says = "It returns a tree for any distances, whether or not its paths add up to them."
        yield Option("Yes: neighbor-joining finds a tree for them", says)

    why = "Four taxa pair up in three ways. On a tree, the two largest of the three sums are equal. "
    why += "For {} the sums are {}.".format(*(failing or passing)[0])
    why += " All other quartets pass too." if len(passing) > 1 and not failing else ""
    options = mixed(material, no.format(failing[0][0]) if failing else yes, wrong())
    prompt = "Do these distances fit some tree exactly, and what shows it?"
    return Drill(prompt, sorted(options), why, table=distances.table)


def informative(material: Material) -> Drill | None:
    sites = material.sites(5, 7)
    varies, is_informative = sites.states.varies, sites.states.informative

    def named(chosen: NDArray[np.bool_]) -> str:
        labels = [label for label, is_in in zip(sites.labels, chosen, strict=True) if is_in]
        return f"{'Sites' if len(labels) > 1 else 'Site'} {listed(labels, len(labels))}" if labels else "None"

    if not is_informative.any() or not (lone := varies & ~is_informative).any():
        return None
    wrong = [
        Option(
            named(varies), "These all vary, but a state that only one taxon has costs the same on any tree."
        ),
        Option(named(lone), "These set single taxa apart, and so say nothing on which taxa belong together."),
        Option(
            named(~lone), "A site at which all taxa agree needs no change on any tree, so it favours none."
        ),
    ]
    why = (
        "A site is informative when two states each occur at least twice, since only then can one tree need "
        f"fewer changes than another. That holds for {named(is_informative).lower()}."
    )
    options = mixed(material, named(is_informative), wrong)
    return Drill("Which sites are informative for parsimony?", options, why, table=sites.table)


TOPICS = [
    Topic("clock", "Do they fit a clock?", GROUP, clock, ["clock", "four-points"]),
    Topic("any-tree", "Do they fit any tree?", GROUP, any_tree, ["four-points", "saturation", "divisor"]),
    Topic("informative", "Informative sites", GROUP, informative, ["parsimony", "absences"], NEEDS_SITES),
]
