"""Lines two sequences up, and says what each of their sites counts as."""

from collections.abc import Sequence

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.wording import number_of
from cladewalk.procedures.distances.to_distances import ToDistances
from cladewalk.steps.panels.taxon_pair import (
    Chooser,
    Comparison,
    SequencePair,
    TaxonStates,
)


def lined_up(
    steps: ToDistances,
    alignment: Alignment,
    pair: tuple[int, int],
    chooser: Chooser,
    others: Sequence[int] = (),
) -> SequencePair:
    assert chooser.window
    shown = chooser.window.shown
    is_compared = alignment.sites_compared(*pair, steps.options.gaps)

    def states(tip: int) -> TaxonStates:
        return TaxonStates(steps.names[tip], alignment.sequences[tip][shown.start : shown.stop])

    def compared(site: int) -> Comparison:
        first, second = (alignment.codes.item(tip, site) for tip in pair)
        if not is_compared[site]:
            return "dropped"
        if first == second:
            return "same"
        if alignment.molecule == "protein" or min(first, second) < 0:
            return "differs"
        # In the order ACGT, the purines have even codes and the pyrimidines odd ones.
        return "transversion" if (first + second) % 2 else "transition"

    return SequencePair(
        (states(pair[0]), states(pair[1])),
        [compared(site) for site in shown],
        _tally(alignment, pair, steps.options.gaps),
        chooser.window,
        chooser,
        others=[states(tip) for tip in others if tip not in pair],
    )


def _tally(alignment: Alignment, pair: tuple[int, int], gaps: str) -> list[tuple[Comparison, str]]:
    compared, differences, transitions, transversions = (count.item(pair) for count in alignment.counts(gaps))
    tally: list[tuple[Comparison, str]] = [("differs", number_of(differences, "difference"))]
    if alignment.molecule == "dna":
        tally = [
            ("transition", number_of(transitions, "transition")),
            ("transversion", number_of(transversions, "transversion")),
        ]
        if against_gaps := differences - transitions - transversions:
            tally.append(("differs", f"{against_gaps:,} against a gap"))
    if compared < alignment.length:
        tally.append(("dropped", f"{alignment.length - compared:,} dropped"))
    return [*tally, ("same", f"{number_of(compared, 'site')} used")]
