"""GCG's MSF alignments, which Clustal, MUSCLE and EMBOSS write too."""

import re

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.formats.sequences.assembly import gathered, sequence_data

_SIGNATURE = re.compile(r"\bMSF: +\d+ +Type: +[NP]\b.*\.\.\s*$", re.M)


def is_msf(head: str) -> bool:
    return bool(_SIGNATURE.search(head))


def read_msf(text: str, kind: Kind | None) -> Dataset:
    """Not by Biopython, which refuses the headers and rulers that several of those programs write.

    The stated type is ignored, since Clustal Omega calls DNA protein.
    """
    header, _, blocks = text.partition("\n//")
    declared = re.findall(r"^\s*Name: +(\S+)", header, re.M)
    lines = [line.split(maxsplit=1) for line in blocks.split("\n")]
    pieces = [(line[0], line[1]) for line in lines if len(line) == 2 and re.search(r"[^\d\s]", line[1])]
    found = dict.fromkeys(declared, "") | gathered(pieces)
    taxa = declared + [name for name in found if name not in declared]
    return sequence_data(taxa, [found[name] for name in taxa], Reading("MSF"), match="", gap=".~")
