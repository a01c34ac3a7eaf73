"""Read an alignment from a column of sequences."""

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.reading import Reading
from cladewalk.formats.notes import default_names
from cladewalk.formats.sequences.assembly import gathered, sequence_data
from cladewalk.formats.tables.letters import letters_in
from cladewalk.formats.tables.roles import Block


def read_sequence_list(block: Block, reading: Reading) -> Alignment | Characters:
    """A name that comes again in later blocks of lines continues its sequence."""
    sequences = ["".join(map(letters_in, row)) for row in block.cells]
    notes, names = reading.notes, block.names
    if names is None:
        names, note = default_names(len(sequences))
        notes = (*notes, note)
    found = gathered(zip(names, sequences, strict=True))
    return sequence_data(list(found), list(found.values()), Reading("list of sequences", notes=notes))
