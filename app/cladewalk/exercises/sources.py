"""The data of an exercise: generated for each student, or the instructor's own, as it is or varied."""

from dataclasses import dataclass, field

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.fields import one_of, whole_number
from cladewalk.examples import examples
from cladewalk.exercises.fields import Description, Fields, without_blanks
from cladewalk.formats.interpretation import Interpretation
from cladewalk.formats.packed import pack, unpack
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.reader import interpret
from cladewalk.generator import SHAPES, TAXON_COUNTS
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.steps.options import KIND


@dataclass(frozen=True)
class Source:
    packed: bytes = field(default=b"", repr=False)  # empty if the data is generated
    vary: bool = False
    shape: str = ""
    taxa: int = 0

    @classmethod
    def read(cls, fields: Fields) -> "Source":
        shape, example = fields.get("shape", one_of(*SHAPES), ""), fields.text("example", 80)
        text, vary = str(fields.raw("text") or ""), fields.flag("vary")
        kind = fields.get("kind", KIND, None)
        if sum(map(bool, (shape, example, text.strip()))) != 1:
            raise InputError("Give one of three: the data as text, an example, or a shape to generate.")
        if shape:
            return cls(shape=shape, taxa=fields.get("taxa", whole_number(TAXON_COUNTS), 5))
        return cls(pack(example_data(example) if example else settled(interpret(text, kind))), vary)

    def described(self) -> Description:
        if self.shape:
            return {"shape": self.shape, "taxa": self.taxa}
        dataset = unpack(self.packed)
        return without_blanks(
            {"vary": self.vary or None, "kind": dataset.kind, "text": as_text(dataset, half=True)}
        )

    @property
    def differs(self) -> bool:
        """Whether each student has numbers of their own."""
        return self.vary or bool(self.shape)


def example_data(name: str) -> Dataset:
    if (example := examples().get(name)) is None:
        raise InputError("Choose one of the examples in the list.")
    return as_read(example.dataset, example.options)


def settled(found: Interpretation) -> Dataset:
    """Refuse data whose reading is in any doubt, since a whole class would be marked by it."""
    if not found.doubts:
        return found.settled()
    doubt = found.doubts[0]
    advice = "Answer that under “Your own data” on the home page, then open this form from the steps."
    if "kind" in doubt.answers[0].options:
        advice = "Choose the answer under “It holds”."
    raise InputError(f"{doubt.question} {doubt.reason} {advice}")
