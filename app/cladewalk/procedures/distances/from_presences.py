"""From a table of presence and absence to Jaccard's distances."""

from dataclasses import replace

from cladewalk.core.wording import number_of
from cladewalk.procedures.distances.from_characters import FromCharacters
from cladewalk.steps.panels.taxon_pair import Comparison
from cladewalk.steps.step import Focus, Step


class FromPresences(FromCharacters):
    counted_as = ("shared", "in either")
    shading = "shaded where present"

    def _coded(self, focus: Focus) -> Step:
        return replace(
            super()._coded(focus),
            headline="Write present as 1, and absent as 0",
            rule="Jaccard treats the two differently: to lack the same thing is no sign of likeness.",
            notes=(),
        )

    def _similarity_matrix(self, focus: Focus) -> Step:
        pair = self.pair(focus)
        shared, in_either = self._counts(*pair)
        return replace(
            super()._similarity_matrix(focus),
            headline=f"{self.names.phrase(pair)} share {shared:,} of the "
            f"{number_of(in_either, 'character')} that either has",
            rule="A pair’s similarity is the number present in both, as a share of those present in either.",
        )

    def _counts_as(self, first: int, second: int) -> Comparison:
        return "dropped" if first == second == 0 else super()._counts_as(first, second)

    def _tally(self, matches: int, differences: int, dropped: int) -> dict[Comparison, str]:
        return {
            "match": f"{matches:,} in both",
            "differs": f"{differences:,} in one",
            "dropped": f"{dropped:,} in neither or unknown, not compared",
        }
