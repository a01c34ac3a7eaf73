"""NEXUS distances, alignments, character matrices and trees.

commonnexus reads the labels. The matrix itself is read here, since commonnexus takes seconds a megabyte.
"""

import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeAlias

from cladewalk.core.data.characters import Characters
from cladewalk.core.data.conversions import as_characters, numbered
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.data.reading import Kind, Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count, check_taxa, check_taxon_count
from cladewalk.core.wording import number_of, quoted
from cladewalk.formats.comments import without_comments
from cladewalk.formats.matrices.shapes import SHAPES, Rows, spread
from cladewalk.formats.matrices.values import matrix_of
from cladewalk.formats.notes import left_out, with_notes
from cladewalk.formats.numerals import is_value
from cladewalk.formats.sequences.assembly import DATATYPES, resolved, sequence_data
from cladewalk.formats.trees.newick import newick_tree
from cladewalk.formats.trees.reader import MORE_TREES
from cladewalk.formats.words import words

Commands: TypeAlias = dict[str, str]

_COMMAND = re.compile(r"\s*(\w*)((?:[^;']++|'[^'\n]*+'|')*+)(?:;|\Z)")
_TREE_START = re.compile(r";\s*+tree\s[^;(]{0,300}?(\[&[RU]\])?\s{0,9}\(", re.I)
_TREE_NAME = re.compile(r"\A(?:'[^']*'|[^='])*+=")
_OPTION = re.compile(r"""(\w+)(?:\s*=\s*("[^"]*"|'[^']*'|\S+))?""")
_SEVERAL_STATES = re.compile(r"('[^'\n]*')|\([^(){}\n]*\)|\{[^(){}\n]*\}")


@dataclass(frozen=True)
class Block:
    name: str
    commands: Commands
    options: dict[str, str]  # of DIMENSIONS and FORMAT, and of the TAXA block
    taxa: list[str]  # as declared; may be empty

    def says(self, flag: str, default: bool = False) -> bool:
        """A flag may be written `labels`, `labels=yes`, `labels=no` or `nolabels`."""
        if flag in self.options:
            return self.options[flag].lower() != "no"
        return default and f"no{flag}" not in self.options

    def count(self, key: str) -> int:
        written = self.options.get(key, "")
        if re.fullmatch("[0-9]{1,9}", written):
            return int(written)
        if key == "ntax" and self.taxa:
            return len(self.taxa)
        raise InputError(f"The {self.name} block gives no {key.upper()}. Add it to the DIMENSIONS line.")


def is_nexus(head: str) -> bool:
    return bool(
        re.search(
            r"^\s?#nexus\b|\A\s*(#nexus|begin (data|trees|taxa|characters|distances) *;)", head, re.I | re.M
        )
    )


def read_nexus(text: str, kind: Kind | None) -> Dataset:
    blocks = _blocks(without_comments(re.sub("#nexus", "", text, count=1, flags=re.I), quotes=True))
    usable = [b for b in blocks if b.name in ("DISTANCES", "CHARACTERS", "DATA") and "matrix" in b.commands]
    trees = next((block for block in blocks if block.name == "TREES" and "tree" in block.commands), None)
    if trees and (kind == "tree" or not usable):
        return _first_tree(trees, text, [block.name for block in usable])
    if not usable:
        raise InputError(
            "This NEXUS file has no DISTANCES, CHARACTERS or DATA block with a MATRIX, and no TREE. Add one."
        )
    wants_distances = kind not in ("characters", "alignment")
    block = max(usable, key=lambda block: (block.name == "DISTANCES") == wants_distances)
    others = (other.name for other in blocks if other is not block and other.name != "TAXA")
    reading = Reading("NEXUS", notes=tuple(left_out("other blocks", others)))
    check_taxon_count(block.count("ntax"))
    return _distances(block, reading, kind) if block.name == "DISTANCES" else _characters(block, reading)


def _blocks(text: str) -> list[Block]:
    found: list[tuple[str, Commands]] = []
    for command, rest in _COMMAND.findall(text):
        if command.lower() == "begin":
            found.append((rest.strip().upper(), {}))
        elif found:
            found[-1][1].setdefault(command.lower(), rest)
    shared = next((commands for name, commands in found if name == "TAXA"), {})
    blocks = []
    for name, own in found:
        settings = " ".join([shared.get("dimensions", ""), own.get("dimensions", ""), own.get("format", "")])
        options = {key.lower(): value.strip("\"'") for key, value in _OPTION.findall(settings)}
        blocks.append(Block(name, own, options, words((shared | own).get("taxlabels", ""))))
    return blocks


def _first_tree(block: Block, text: str, other_blocks: list[str]) -> Phylogeny:
    """A tip is named by its label, by a key of TRANSLATE, or by its number in the TAXA block."""
    numbers = {
        str(number): name for number, name in enumerate(block.taxa, 1) if str(number) not in block.taxa
    }
    entries = (
        words(entry) for entry in re.findall(r"(?:'[^']*'|[^,'])+", block.commands.get("translate", ""))
    )
    translation = numbers | {entry[0]: " ".join(entry[1:]) for entry in entries if entry[1:]}
    starts = list(islice(_TREE_START.finditer(text), 2))
    rooting = starts[0][1] or "" if starts else ""  # it is a comment, and so gone from the block
    newick = _TREE_NAME.sub("", block.commands["tree"], count=1)
    tree = newick_tree(f"{rooting}{newick.strip()}", translation)
    notes = [*tree.reading.notes, *left_out("other blocks", other_blocks), *[MORE_TREES] * (len(starts) > 1)]
    return replace(tree, reading=Reading("NEXUS", notes=tuple(notes)))


def _distances(block: Block, reading: Reading, kind: Kind | None) -> Dataset:
    count, triangle = block.count("ntax"), block.options.get("triangle", "lower").lower()
    shape = SHAPES.get((triangle, block.says("diagonal", True)))
    if shape is None:
        raise InputError("TRIANGLE must be LOWER, UPPER or BOTH. Correct the FORMAT line.")
    sizes = [len(shape(i, count)) for i in range(count)]
    taxa, rows = _rows(block, block.commands["matrix"], block.taxa, sizes, lambda word: int(is_value(word)))
    if len(taxa) == count - 1 and len(absent := [name for name in block.taxa if name not in taxa]) == 1:
        place = 0 if triangle == "lower" else count  # a row with no distances may be left off
        taxa.insert(place, absent[0])
        rows.insert(place, [])
    _check_count("The matrix", len(taxa), "row", count)
    check_taxa(taxa)
    rows = [["?" if cell == block.options.get("missing") else cell for cell in row] for row in rows]
    return matrix_of(taxa, spread(taxa, rows, shape), reading, kind, of_distances=True)


def _characters(block: Block, reading: Reading) -> Dataset:
    datatype = block.options.get("datatype", "standard").lower()
    if datatype == "continuous" or datatype.startswith("mixed"):
        raise InputError(
            f"The matrix is of {quoted(datatype)} data. Give only DNA, protein or discrete characters "
            "in NEXUS, and measurements as a table."
        )
    count, length = block.count("ntax"), block.count("nchar")
    check_site_count(length, "characters")
    matrix = block.commands["matrix"]
    if any(bracket in matrix for bracket in "({"):
        matrix, before = _SEVERAL_STATES.sub(lambda match: match[1] or "?", matrix), matrix
        if matrix != before:
            reading = reading.noting("Cells with several states were read as missing.")
    transposed, tokens = block.says("transpose"), block.says("tokens")
    height, width = (length, count) if transposed else (count, length)
    names, rows = _rows(
        block, matrix, [] if transposed else block.taxa, [width] * height, bool if tokens else len
    )
    cells = [row if tokens else "".join(row) for row in rows]
    for name, row in zip(names, cells, strict=True):
        _check_count(f"Row {name}", len(row), "state", width)
    _check_count("The matrix", len(cells), "row", height)
    if transposed:
        names, cells = block.taxa, [list(row) if tokens else "".join(row) for row in zip(*cells, strict=True)]
    check_taxa(names)
    match, missing, gap = (block.options.get(key, "") for key in ("matchchar", "missing", "gap"))
    if tokens:
        states = tuple(tuple("?" if cell in (missing, gap) else cell for cell in row) for row in cells)
        return _labelled(Characters(tuple(names), numbered(length), states, reading), block)
    sequences = list(map(str, cells))
    if datatype in DATATYPES:
        molecule = DATATYPES[datatype]
        return sequence_data(
            names, sequences, reading, molecule, match=match or ".", missing=missing, gap=gap
        )
    return _labelled(as_characters(names, resolved(sequences, match, missing, gap), reading), block)


def _rows(
    block: Block, matrix: str, declared: list[str], sizes: list[int], size_of: Callable[[str], int]
) -> tuple[list[str], Rows]:
    """The name and the words of each row. Unless it is interleaved, a row ends when it has its size."""
    lines = [cells for line in matrix.split("\n") if (cells := words(line))]
    labelled = block.says("labels", True)
    unwritten = declared or [str(i + 1) for i in range(len(sizes))]
    if block.says("interleave") and sizes:
        found: dict[str, list[str]] = {}
        for i, line in enumerate(lines):
            name, *cells = line if labelled else [unwritten[i % len(unwritten)], *line]
            found.setdefault(name, []).extend(cells)
        return list(found), list(found.values())
    stream = [word for line in lines for word in line][::-1]
    names: list[str] = []
    rows: Rows = []
    for size, name in zip(sizes, unwritten + [""] * len(sizes), strict=False):
        if labelled and not stream:
            break
        names.append(stream.pop() if labelled else name)
        rows.append([])
        while size > 0 and stream and (taken := size_of(stream[-1])):
            size -= taken
            rows[-1].append(stream.pop())
    if stream and all(sum(map(size_of, row)) == size for row, size in zip(rows, sizes, strict=False)):
        raise InputError(
            f"The matrix goes on with {quoted(stream[-1])} after its {len(sizes):,} rows. "
            "Correct the DIMENSIONS line, or the FORMAT line if the matrix is interleaved."
        )
    return names, rows


def _check_count(subject: str, found: int, noun: str, declared: int) -> None:
    if found != declared:
        raise InputError(
            f"{subject} has {number_of(found, noun)}, but DIMENSIONS says {declared:,}. Correct either."
        )


def _labelled(table: Characters, block: Block) -> Characters:
    """Put in the names that the file gives to characters and states."""
    names, keys = list(table.names), [dict[str, str]()] * len(table.names)
    symbols = re.sub(r"\W", "", block.options.get("symbols", "0123456789"))
    try:
        for number, name, states in _labels(block):
            names[number - 1] = name or names[number - 1]
            if len(set(map(str.casefold, states))) == len(states) > 0:  # or the words would merge states
                keys[number - 1] = dict(zip(symbols, states, strict=False))
    except Exception:  # commonnexus has no error of its own for damaged input
        return with_notes(table, ["The names of the characters could not be read, so they are numbered."])
    if any(keys):
        rows = (zip(keys, row, strict=True) for row in table.states)
        table = replace(table, states=tuple(tuple(key.get(s, s) for key, s in row) for row in rows))
    return replace(table, names=tuple(names))


def _labels(block: Block) -> Iterator[tuple[int, str | None, list[str]]]:
    for command in "charstatelabels", "charlabels", "statelabels":
        if command in block.commands:
            from commonnexus import Nexus

            with warnings.catch_warnings(action="ignore"):  # about repeated labels, which do no harm
                data = Nexus(f"#NEXUS begin data; {command} {block.commands[command]}; end;").DATA
                characters = getattr(data, command.upper()).characters
            for character in characters:
                yield int(character.number), character.name, character.states or []
