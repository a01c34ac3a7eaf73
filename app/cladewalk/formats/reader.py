"""Recognise an input by its content, and read it.

A format with a signature is known by that, and anything else is tried as a table. `interpret` gives all that
came of it, for a page to show. The `read` functions are for programs, which cannot be asked: they give the
data, or refuse.
"""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.conversions import as_characters, as_sequences, states_as_numbers
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import KINDS, Kind
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.core.wording import quoted
from cladewalk.formats import mega, nexus, workbook
from cladewalk.formats.decoding import decoded, plain
from cladewalk.formats.interpretation import Interpretation
from cladewalk.formats.matrices import dnadist, emboss, mafft
from cladewalk.formats.matrices import phylip as phylip_matrix
from cladewalk.formats.matrices.direction import direction_doubts, direction_in
from cladewalk.formats.notes import left_out
from cladewalk.formats.sequences import clustal, fasta, msf, pir, stockholm
from cladewalk.formats.sequences import phylip as phylip_alignment
from cladewalk.formats.sequences.assembly import sequence_data
from cladewalk.formats.tables.applying.apply import dataset_of
from cladewalk.formats.tables.choices import NO_CHOICES, Choices
from cladewalk.formats.tables.finding.find import find_roles
from cladewalk.formats.tables.splitting.split import table_in
from cladewalk.formats.tables.verbatim import is_verbatim
from cladewalk.formats.trees import reader as trees
from cladewalk.formats.unsupported import refuse_known_file, refuse_known_text

# A test of the start of a text, and the reader of a text that passes. The first to pass is used.
_FORMATS = (
    (nexus.is_nexus, nexus.read_nexus),
    (trees.is_tree, trees.read_first_tree),
    (mega.is_mega, mega.read_mega),
    (stockholm.is_stockholm, stockholm.read_stockholm),
    (msf.is_msf, msf.read_msf),
    (clustal.is_clustal, clustal.read_clustal),
    (pir.is_pir, pir.read_pir),
    (fasta.is_fasta, fasta.read_fasta),
    (mafft.is_mafft, mafft.read_mafft),
    (emboss.is_distmat, emboss.read_distmat),
    (phylip_matrix.is_phylip_matrix, phylip_matrix.read_phylip_matrix),
    (phylip_alignment.is_phylip_alignment, phylip_alignment.read_phylip_alignment),
)
_HEAD = 4000  # letters in which a format must show itself


def read(path: str | PathLike[str], kind: Kind | None = None, **choices: object) -> Dataset:
    """Read a file. `kind` and the choices, such as `skip_rows="2,5"`, settle what its content leaves open."""
    with Path(path).open("rb") as file:
        return read_text(file.read(MAX_BYTES + 1), kind, Choices.from_keywords(choices))


def read_text(data: str | bytes, kind: Kind | None = None, choices: Choices = NO_CHOICES) -> Dataset:
    """Read what was typed, or the bytes of a file.

    >>> matrix = read_text("cat\\ndog 3\\nsea lion 5 4")
    >>> matrix.taxa, matrix.reading.layout
    (('cat', 'dog', 'sea lion'), 'lower triangle')
    """
    return interpret(data, kind, choices).settled()


def interpret(data: str | bytes, kind: Kind | None = None, choices: Choices = NO_CHOICES) -> Interpretation:
    """Raises only if there is no text to show. Any other error is part of the outcome."""
    if len(data) > MAX_BYTES:
        raise TooLargeError(
            f"The data is over {MAX_BYTES >> 20} MB, the most that Cladewalk takes. Use less."
        )
    if kind is not None and kind not in KINDS:
        raise InputError(f"There is no kind of data called {quoted(kind)}. Choose from {', '.join(KINDS)}.")
    if isinstance(data, str):
        return _interpret_text(data, kind, choices)
    refuse_known_file(data[:_HEAD])
    if workbook.is_workbook(data):
        return _interpret_workbook(data, kind, choices)
    text, notes = decoded(data)
    return _interpret_text(text, kind, choices).noting(notes)


def _interpret_workbook(data: bytes, kind: Kind | None, choices: Choices) -> Interpretation:
    """The first visible sheet that holds data, even if that data has a fault."""
    sheets, hidden = workbook.sheet_texts(data)
    title = next(iter(sheets))
    if len(sheets) > 1:
        title = next((name for name, text in sheets.items() if _interpret_text(text).has_data), title)
    found = _interpret_text(sheets[title], kind, choices).in_format("Excel workbook")
    if found.error and len(sheets) > 1:
        found.error.args = (f"Sheet {quoted(title)}: {found.error}",)
    others = [name for name in sheets if name != title]
    return found.noting([*left_out("other sheets", others), *left_out("hidden sheets", hidden)])


def _interpret_text(text: str, kind: Kind | None = None, choices: Choices = NO_CHOICES) -> Interpretation:
    text = plain(text)
    try:
        if not text.strip():
            raise InputError("There is no data. Paste or type a table, or choose a file.")
        data, notes = dnadist.without_report(text)
        return replace(_recognised(data, kind, choices).noting(notes), text=text)
    except InputError as error:
        return Interpretation(text, error=error)


def _recognised(text: str, kind: Kind | None, choices: Choices) -> Interpretation:
    head = text[:_HEAD]
    if is_verbatim(head):
        return _interpret_table(text, kind, choices)
    reader = next((reader for recognises, reader in _FORMATS if recognises(head)), None)
    if reader is None:
        refuse_known_text(head)
        if kind == "tree":
            return Interpretation(text, trees.read_first_tree(text))
        return _interpret_table(text, kind, choices)
    try:
        dataset = _as_kind(reader(text, kind), kind)
    except phylip_matrix.MiscountError as error:
        return _interpret_counted(error, kind, choices)
    if choices:
        raise InputError(
            f"Rows and columns can be chosen only in a table, and this is {dataset.reading.format}. "
            f"Leave out the option {next(iter(choices.query))}."
        )
    return Interpretation(text, dataset, doubts=direction_doubts(dataset, kind))


def _interpret_table(text: str, kind: Kind | None, choices: Choices) -> Interpretation:
    table = table_in(text, kind)
    kind = kind or table.kind
    roles, doubts, is_evident = find_roles(table, kind, choices)
    found = Interpretation(text, doubts=doubts, table=table, roles=roles, is_guess=not is_evident)
    try:
        dataset, titled = _as_kind(dataset_of(table, roles, kind), kind), direction_in(roles.titles(table))
        found = replace(found, doubts=[*doubts, *direction_doubts(dataset, kind, titled)])
        if titled and dataset.reading.assumed:
            dataset = dataset_of(table, roles, titled)
    except InputError as error:
        return replace(found, error=error)
    return replace(found, dataset=dataset)


def _interpret_counted(
    error: phylip_matrix.MiscountError, kind: Kind | None, choices: Choices
) -> Interpretation:
    """A lone number on the first line may count the taxa of another table, or be a triangle's first cell."""
    with suppress(InputError):
        found = _interpret_table(error.rest, kind, choices)
        if choices or (found.dataset and len(found.dataset.taxa) == error.count):
            return found
    if error.may_be_triangle:
        return _interpret_table(f"{error.count}\n{error.rest}", kind, choices)
    raise error


def _as_kind(dataset: Dataset, kind: Kind | None) -> Dataset:
    """Sites can be compared as characters, and characters may be bases or numbers."""
    if kind == "characters" and isinstance(dataset, Alignment):
        return as_characters(dataset.taxa, dataset.sequences, dataset.reading)
    if kind == "measurements" and isinstance(dataset, Characters):
        return states_as_numbers(dataset)
    if kind == "alignment" and isinstance(dataset, Characters) and (sequences := as_sequences(dataset)):
        dataset = sequence_data(dataset.taxa, sequences, dataset.reading)
    if kind is not None and dataset.kind != kind:
        held = KINDS[dataset.kind]
        raise InputError(f"The data holds {held}, not {KINDS[kind]}. Read it as {held}.")
    return dataset
