"""Stockholm alignments, as Pfam, Rfam and HMMER write them."""

import re

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.formats.sequences.assembly import records_in, sequence_data

_SIGNATURE = re.compile(r"^\s*# ?STOCKHOLM 1\.\d", re.M)


def is_stockholm(head: str) -> bool:
    return bool(_SIGNATURE.match(head))


def read_stockholm(text: str, kind: Kind | None) -> Dataset:
    if len(_SIGNATURE.findall(text)) > 1:
        raise InputError("The Stockholm file holds several alignments. Give one at a time.")
    # Annotations are not needed, and Biopython is strict about them.
    lines = [line.replace("\t", " ") for line in text.split("\n") if not line.lstrip().startswith("#")]
    taxa, sequences = records_in("\n".join(["# STOCKHOLM 1.0", *lines]), "stockholm", "Stockholm")
    return sequence_data(taxa, sequences, Reading("Stockholm"), match="", gap=".")
