"""The base of the procedures that start from a matrix of distances."""

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.drawing.scene import loose_subtrees
from cladewalk.procedures.distances.counting import CountingCharacters, CountingSites
from cladewalk.procedures.distances.from_characters import FromCharacters
from cladewalk.procedures.distances.from_matrix import FromMatrix
from cladewalk.procedures.distances.from_measurements import FromMeasurements
from cladewalk.procedures.distances.from_presences import FromPresences
from cladewalk.procedures.distances.from_sequences import FromSequences
from cladewalk.procedures.distances.from_tree import FromTree
from cladewalk.procedures.distances.starting_matrix import StartingMatrix
from cladewalk.procedures.distances.tamura_nei import TamuraNei
from cladewalk.steps.keys import ENTRY, Key
from cladewalk.steps.names import Names
from cladewalk.steps.options import Options
from cladewalk.steps.panels import Panel, TreePanel
from cladewalk.steps.procedure import Procedure

# The models that have steps of their own.
_ON_CHARACTERS: dict[str, type[FromCharacters]] = {
    "differences": CountingCharacters,
    "jaccard": FromPresences,
}
_ON_SEQUENCES: dict[str, type[FromSequences]] = {"differences": CountingSites, "tn93": TamuraNei}


class OnDistances(Procedure):
    """Whatever the kind of data, the steps that turn it into distances come first."""

    def __init__(self, dataset: Dataset, options: Options, *, takes_similarities: bool = False) -> None:
        self.start = start = StartingMatrix(dataset, options, takes_similarities)
        super().__init__(start.dataset, start.options)
        self.distances, self.similarity, self.paper = start.distances, start.similarity, start.paper
        self.show, self.names = start.show, Names(self.taxa)
        self.hundred_percent = start.similarity or 1.0

    def earlier(self) -> list[Procedure]:
        given = self.start, self.names, self.first_picture
        match self.dataset:
            case Matrix() as matrix:
                return [FromMatrix(matrix, *given)]
            case Characters() as characters:
                table = characters.counted_for(self.options.model, self.options.gaps)
                return [_ON_CHARACTERS.get(self.start.model.name, FromCharacters)(table, *given)]
            case Measurements() as measurements:
                return [FromMeasurements(measurements, *given)]
            case Phylogeny() as tree:
                return [FromTree(tree, *given)]
            case Alignment() as alignment:
                return [_ON_SEQUENCES.get(self.start.model.name, FromSequences)(alignment, *given)]

    def first_picture(self) -> list[Panel]:
        """What stands beside the steps that come first."""
        return [self.loose_taxa()]

    def loose_taxa(self) -> TreePanel:
        """A picture that tells nothing of their tree."""
        return TreePanel("The taxa", loose_subtrees(self.taxa, ()), has_lengths=False)

    def value(self, key: Key) -> float:
        """A starting distance. A subclass gives its own numbers."""
        return float(self.start.shown(self.distances.item(key.at)))

    def is_given(self, key: Key) -> bool:
        return key.kind == ENTRY and max(key.at) < len(self.taxa) and self.start.is_as_given
