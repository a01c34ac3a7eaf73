"""Clustal alignments, which MUSCLE, MAFFT and T-Coffee write too."""

import re

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxon_count
from cladewalk.formats.sequences.assembly import records_in, sequence_data

_TITLED = re.compile(r"\s*(CLUSTAL|MUSCLE|PROBCONS|MSAPROBS|Kalign)[^\t\n]*\n\s*\S+\s+[A-Za-z?*.-]+\s")
# Copied without its title, the first block is known by the conservation marks under it.
_UNTITLED = re.compile(r"\s*(\S+ +[A-Za-z-]{4,}([ \t]+\d+)? *\n){2,} [ :.]*\*[ *:.]*$", re.M)


def is_clustal(head: str) -> bool:
    return bool(_TITLED.match(head) or _UNTITLED.match(head))


def read_clustal(text: str, kind: Kind | None) -> Dataset:
    # The line of conservation marks is indented. Copying spoils its spacing, and it is not needed.
    lines = [line if line[:1].strip() else "" for line in text.strip().split("\n")]
    if _TITLED.match(text):
        del lines[0]
    if not any(lines):  # Biopython would wait for a first block for ever
        raise InputError("The Clustal alignment has no sequences. Start each line with a name, not a space.")
    check_taxon_count(len({line.split(maxsplit=1)[0] for line in lines if line}))
    taxa, sequences = records_in("\n".join(["CLUSTAL", "", *lines, ""]), "clustal", "Clustal")
    return sequence_data(taxa, sequences, Reading("Clustal"))
