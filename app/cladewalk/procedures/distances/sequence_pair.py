"""Lines two sequences up, and says what each of their sites counts as."""

from collections.abc import Sequence

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.wording import number_of
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.steps.taxon_pair import TaxonPair, TaxonStates, Verdict


def lined_up(
    walk: Calculation, alignment: Alignment, pair: tuple[int, int], shown: range, others: Sequence[int] = ()
) -> TaxonPair:
    is_compared = alignment.sites_compared(*pair, walk.options.gaps)

    def strand(tip: int) -> TaxonStates:
        return TaxonStates(walk.names[tip], alignment.sequences[tip][shown.start : shown.stop])

    def verdict(site: int) -> Verdict:
        first, second = (alignment.codes.item(tip, site) for tip in pair)
        if not is_compared[site]:
            return "dropped"
        if first == second:
            return "same"
        if alignment.molecule == "protein":
            return "differs"
        # In the order ACGT, the purines have even codes and the pyrimidines odd ones.
        return "transversion" if (first + second) % 2 else "transition"

    return TaxonPair(
        (strand(pair[0]), strand(pair[1])),
        [verdict(site) for site in shown],
        _tally(alignment, pair, walk.options.gaps),
        others=[strand(tip) for tip in others if tip not in pair],
    )


def _tally(alignment: Alignment, pair: tuple[int, int], gaps: str) -> list[tuple[Verdict, str]]:
    compared, differences, transitions, transversions = (count.item(pair) for count in alignment.counts(gaps))
    tally: list[tuple[Verdict, str]] = [("differs", number_of(differences, "difference"))]
    if alignment.molecule == "dna":
        tally = [
            ("transition", number_of(transitions, "transition")),
            ("transversion", number_of(transversions, "transversion")),
        ]
    if compared < alignment.length:
        tally.append(("dropped", f"{alignment.length - compared:,} dropped"))
    return [*tally, ("same", f"{number_of(compared, 'site')} used")]
