"""FASTA: each sequence under a line that starts with >. A2M is FASTA with its own use of dots."""

import re
from string import ascii_lowercase

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.distances.models import Molecule
from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_NAME_LENGTH, check_taxon_count
from cladewalk.formats.leftovers import data_among
from cladewalk.formats.notes import left_out, two_tables
from cladewalk.formats.sequences.assembly import sequence_data, squeezed

# A first line that settles what the letters alone would not.
MOLECULE_COMMENTS: dict[Molecule, str] = {"dna": "; DNA", "protein": "; protein"}
_INSERTED = str.maketrans(dict.fromkeys(ascii_lowercase, "."))


def is_fasta(head: str) -> bool:
    """R's console starts lines with > too, but a table follows those."""
    _, *records = re.split(r"^ *>.*", head, flags=re.M)
    body = "".join(records)
    return bool(body.strip()) and not re.search(r"\S[ \t,;]+\d|\S\t\S", body)


def read_fasta(text: str, kind: Kind | None) -> Dataset:
    text = re.sub(r"\n[ \t]+>", "\n>", "\n" + text)
    check_taxon_count(text.count("\n>"))
    above, *records = text.split("\n>")
    titles, _, bodies = zip(*(record.partition("\n") for record in records), strict=True)
    taxa = [" ".join(title.split()) for title in titles]
    molecule = next((name for name, line in MOLECULE_COMMENTS.items() if above.strip() == line), None)
    lines = [line for line in above.splitlines() if not line.startswith((";", "#"))]
    if (other := data_among(lines)) is not None:
        raise InputError(two_tables(lines[other]))
    notes = [] if molecule else left_out("above the sequences", above.splitlines())
    if max(map(len, taxa)) > MAX_NAME_LENGTH:
        taxa = [name.partition(" ")[0] for name in taxa]
        notes.append("The names were too long, so only the first word of each was kept.")
    sequences = [squeezed(re.sub(r"(?m)^;.*", "", body) if ";" in body else body) for body in bodies]
    if _is_a2m(sequences):
        return sequence_data(taxa, sequences, Reading("A2M", notes=tuple(notes)), molecule, match="", gap=".")
    return sequence_data(taxa, sequences, Reading("FASTA", notes=tuple(notes)), molecule)


def _is_a2m(sequences: list[str]) -> bool:
    """A2M writes insertions in lower case, with dots in the sequences that lack them, and no other dots."""
    if not any("." in sequence for sequence in sequences):
        return False
    insertions = {re.sub(r"[^a-z.]", "M", sequence).translate(_INSERTED) for sequence in sequences}
    return len(insertions) == 1 and "M" in insertions.pop()
