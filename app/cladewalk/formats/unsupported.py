"""Formats that are known by their signatures but not read, so that a refusal can name them."""

import re

from cladewalk.core.errors import InputError

_ALIGN = "Export the sequences as FASTA, and align them."
_EXPORT = "Export the alignment as FASTA, or the table as CSV."
_PASTE = "Copy the table from it, and paste that."
_TEXTS = (
    (r"\A\s*LOCUS {2,}\S+ +\d+ (bp|aa)", "a GenBank record", _ALIGN),
    (r"\A\s*ID {3}\S.*\n(XX|AC {3})", "an EMBL or UniProt record", _ALIGN),
    (r"\A\s*@\S.*\n[A-Za-z.]+\n\+", "FASTQ", _ALIGN),
    (r"\A\s*##fileformat=VCF", "VCF", _EXPORT),
    (r"\A\s*##gff-version", "GFF", _ALIGN),
    (r"\A\s*##maf", "MAF", _EXPORT),
    (r"\A\s*@(HD\tVN|SQ\tSN):", "SAM", _EXPORT),
    (r"\A\s*(# )?T?BLAST[NPX] \d|^Query +\d+ +\S+ +\d+\n.*\nSbjct", "a BLAST report", _ALIGN),
    (r"^# Program: (needle|water|stretcher)", "an EMBOSS pairwise report", _EXPORT),
    (r"\A\s*HEADER {4}|^ATOM +\d+ +\w+ +[A-Z]{3} ", "a PDB structure", _ALIGN),
    (r"^\s*xread\b", "a TNT matrix", "Export it as NEXUS."),
    (r"<phyloxml\b", "phyloXML", "Export the tree as Newick."),
    (r"<(nex:)?nexml\b", "NeXML", "Export it as NEXUS."),
    (r"(?i)\A\s*<(!doctype html|html|table)\b", "HTML", _PASTE),
    (r"\A\s*<\?xml", "XML", _EXPORT),
    (r'\A\s*(\[\s*)?\{\s*"', "JSON", _EXPORT),
    (r"\A\s*\{\\rtf", "an RTF document", _PASTE),
    (r"\\begin\{(tabular|[pb]?matrix|array)", "a LaTeX table", _EXPORT),
)
_FILES = (
    (rb"%PDF", "a PDF document", _PASTE),
    (rb"\xd0\xcf\x11\xe0", "an old Office file (.xls or .doc)", "Save the table as .xlsx or CSV."),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis", "OpenDocument", "Save the table as .xlsx or CSV."),
    (rb"PK\x03\x04.*word/(_rels/)?document\.xml", "a Word document", _PASTE),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf", "a compressed file", "Unpack it first."),
    (rb"ABIF", "a sequencer’s trace", _ALIGN),
)


def refuse_known_text(head: str) -> None:
    for signature, name, advice in _TEXTS:
        if re.search(signature, head, re.M):
            raise _refusal(name, advice)


def refuse_known_file(head: bytes) -> None:
    for signature, name, advice in _FILES:
        if re.match(signature, head, re.S):
            raise _refusal(name, advice)


def _refusal(name: str, advice: str) -> InputError:
    return InputError(f"This is {name}, which Cladewalk does not read. {advice}")
