"""PIR (NBRF) alignments: like FASTA, with a line of description and a * after each sequence."""

import re

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.formats.sequences.assembly import records_in, sequence_data


def is_pir(head: str) -> bool:
    return bool(re.match(r"\s*(C;.*\s*)*>(P1|F1|D[1LC]|R[LC]|N[13]|XX);", head))


def read_pir(text: str, kind: Kind | None) -> Dataset:
    taxa, sequences = records_in(text.lstrip(), "pir", "PIR")
    return sequence_data(taxa, sequences, Reading("PIR"), match="", gap=".")
