"""MEGA's own format, for distances and for alignments."""

import re
from math import comb

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxa
from cladewalk.core.wording import number_of, quoted
from cladewalk.formats.comments import without_comments
from cladewalk.formats.matrices.shapes import SHAPES, dealt_out
from cladewalk.formats.matrices.values import matrix_of
from cladewalk.formats.numerals import is_number
from cladewalk.formats.sequences.assembly import DATATYPES, gathered, sequence_data

_COMMAND = re.compile(r"^[ \t]*![^;]*;?", re.M)


def is_mega(head: str) -> bool:
    """MEGA's export as text has no first line of its own, but numbers the taxa in the same way."""
    return bool(re.search(r"\A[ \n]*#mega\b|^\[ *1\] *#", head, re.I | re.M))


def read_mega(text: str, kind: Kind | None) -> Dataset:
    text = without_comments(re.sub(r"\A\s*#mega", "", text, flags=re.I), quotes=False)
    declared = re.search(r"!\s*format\b([^;]*)", text, re.I)
    pairs = re.findall(r"\b(\w+)\s*=\s*(\S+)", declared[1] if declared else "")
    options = {key.lower(): value.lower() for key, value in pairs}
    # Whatever stands before the first name is a title, which old files write with no ! before it.
    _, *records = re.split(r"\n[ \t]*#", "\n" + _COMMAND.sub("", text))
    entries = [[*record.split(maxsplit=1), "", ""][:2] for record in records]  # either part may be absent
    pieces = [(re.sub(r"_?\{.*\}$", "", name), rest) for name, rest in entries]  # braces hold a group
    last_words = pieces[-1][1].split(maxsplit=1) if pieces else []
    if options.get("datatype") == "distance" or (last_words and is_number(last_words[0])):
        dataset: Dataset = _distances(pieces, options, kind)
    else:
        found = gathered(pieces)
        dataset = sequence_data(
            list(found),
            list(found.values()),
            Reading("MEGA"),
            DATATYPES.get(options.get("datatype", "")),
            match=options.get("identical") or options.get("matchchar", "."),
            missing=options.get("missing", ""),
            gap=options.get("indel", ""),
        )
    promised = options.get("ntaxa") or options.get("nseqs")
    if promised and promised.lstrip("0") != str(len(dataset.taxa)):
        raise InputError(
            f"The Format line says {quoted(promised)} taxa, but the file has {len(dataset.taxa)}. Correct it."
        )
    return dataset


def _distances(pieces: list[tuple[str, str]], options: dict[str, str], kind: Kind | None) -> Dataset:
    taxa = [name for name, _ in pieces]
    check_taxa(taxa)
    lines = [cells for _, rest in pieces for line in rest.split("\n") if (cells := line.split())]
    cells = ["?" if cell == options.get("missing") else cell for line in lines for cell in line]
    needed = comb(len(taxa), 2)
    if len(cells) != needed:
        raise InputError(
            f"{len(taxa)} taxa need {number_of(needed, 'distance')}, one triangle with no diagonal, but this "
            f"MEGA file has {len(cells):,}. Correct it, or export it again without standard errors."
        )
    part = options.get("dataformat") or ("upper" if len(lines[0]) > len(lines[-1]) else "lower")
    shape = SHAPES["upper" if part.startswith("upper") else "lower", False]
    return matrix_of(taxa, dealt_out(taxa, cells, shape), Reading("MEGA"), kind, of_distances=True)
