"""Parsed data as a few bytes, for links and the store. What one release packs, every later one unpacks.

    version (1 byte)   body, deflated   CRC-32 of all before it (4 bytes)

The body is one line of JSON, then the cells: letters for an alignment, and whole numbers for the rest.
A tree has no cells.
"""

import json
import math
import zlib
from dataclasses import replace
from itertools import chain
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Branching, Phylogeny
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES, check_taxa
from cladewalk.core.numbers import Floats
from cladewalk.core.trees.tree import Tree

Header: TypeAlias = dict[str, Any]
Wholes: TypeAlias = NDArray[np.uint64]
T = TypeVar("T")

# Data has the first version that knows its kind, so that an older server opens all that it can.
_VERSIONS = {"measurements": 2, "tree": 2}
VERSION = max(_VERSIONS.values())
_MAX_BODY = MAX_BYTES + 512 * 1024  # names and notes take a little more room here than in a file
# Deflate points into this text rather than spell it out. It is part of version 1: never edit it.
_DICTIONARY = (
    b"The first last row column was were left out ignored empty title labels names of the diagonal taxa. "
    b"Human Chimpanzee Gorilla Orangutan Gibbon mouse species Species Taxon "
    b'"PHYLIP","MEGA","NEXUS","Clustal","pair list","interleaved","sequential",'
    b'{"kind":"characters","names":["1","2","3","4","5","6","7","8"],"states":["yes","no","0","1","?"],'
    b'{"kind":"alignment","molecule":"protein","molecule":"dna","format":"FASTA","layout":"","notes":[],'
    b'"fractions":[[0,1,"1/'
    b'"layout":"lower triangle","notes":[],"assumed":true,"taxa":["'
    b'{"kind":"similarity","scale":100.0,"fractions":[],"decimals":1,'
    b'"format":"table","layout":"upper triangle","notes":[],"assumed":true,"taxa":["'
    b'{"kind":"distance","scale":null,"fractions":[],"decimals":0,'
    b'"format":"table","layout":"square","notes":[],"assumed":false,'
    b'"taxa":["A","B","C","D","E","F","G","H","I","J","K","L"]}\n'
)


class DamagedError(InputError):
    def __init__(self) -> None:
        super().__init__("This link is cut short or damaged. Copy the whole of it, or ask for it again.")


def pack(dataset: Dataset) -> bytes:
    """Keep everything, to the last bit.

    >>> packed = pack(Matrix(("A", "B"), np.array([[0, 0.1 + 0.2], [0.1 + 0.2, 0]])))
    >>> unpack(packed).distances().item(0, 1)
    0.30000000000000004
    """
    particulars, cells = _taken_apart(dataset)
    reading = dataset.reading
    header = {"kind": dataset.kind, **particulars, "format": reading.format, "layout": reading.layout}
    header |= {"notes": reading.notes, "assumed": reading.assumed, "taxa": dataset.taxa}
    if reading.source:
        header |= {"source": reading.source, "choices": reading.choices}
    line = json.dumps(header, ensure_ascii=False, separators=(",", ":")) + "\n"
    body = line.encode(errors="replace") + cells
    _check_size(body)
    # Only what might fit in a link is worth the slowest level.
    deflater = zlib.compressobj(9 if len(body) < 30_000 else 1, wbits=-15, zdict=_DICTIONARY)
    packed = bytes([_VERSIONS.get(dataset.kind, 1)]) + deflater.compress(body) + deflater.flush()
    return packed + _checksum(packed)


def unpack(packed: bytes) -> Dataset:
    if len(packed) < 6 or packed[-4:] != _checksum(packed[:-4]):
        raise DamagedError
    if not 1 <= packed[0] <= VERSION:
        raise InputError("This link is from a later Cladewalk. Open it on a server that is up to date.")
    try:
        inflater = zlib.decompressobj(wbits=-15, zdict=_DICTIONARY)
        body = inflater.decompress(packed[1:-4], _MAX_BODY + 1)
        _check_size(body)
        if not inflater.eof or inflater.unused_data:
            raise DamagedError
        line, cells = body.split(b"\n", 1)
        return _put_together(json.loads(line), cells)
    except TooLargeError:
        raise
    except (zlib.error, ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise DamagedError from error


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _check_size(body: bytes) -> None:
    if len(body) > _MAX_BODY:
        raise TooLargeError(f"The data is over {MAX_BYTES >> 20} MB when unpacked. Use fewer taxa or sites.")


def _taken_apart(dataset: Dataset) -> tuple[Header, bytes]:
    if isinstance(dataset, Alignment):
        return {"molecule": dataset.molecule}, "".join(dataset.sequences).encode()
    if isinstance(dataset, Characters):
        states = dict.fromkeys(chain.from_iterable(dataset.states))
        number_of = {state: number for number, state in enumerate(states)}
        numbers = np.fromiter(map(number_of.__getitem__, chain.from_iterable(dataset.states)), np.uint64)
        return {"names": dataset.names, "states": list(states)}, _planes(numbers)
    if isinstance(dataset, Phylogeny):
        tree = dataset.tree
        inner, lengths = tree.children[len(tree.taxa) :], [*map(float, tree.lengths)]
        return {
            "inner": inner,
            "lengths": lengths,
            "rooted": tree.rooted,
            "measured": dataset.has_lengths,
            **({"others": dataset.others} if dataset.others else {}),
        }, b""
    if isinstance(dataset, Measurements):
        decimals, numbers = _as_wholes(abs(dataset.values).ravel())
        signs = np.packbits(dataset.values < 0).tobytes()
        return {"names": dataset.names, "decimals": decimals}, signs + _planes(numbers)
    decimals, numbers = _as_wholes(dataset.values[np.triu_indices(len(dataset.taxa), 1)])
    fractions = sorted((int(i), int(j), text) for (i, j), text in dataset.fractions.items())
    scale = None if dataset.scale is None else float(dataset.scale)
    return {"scale": scale, "fractions": fractions, "decimals": decimals}, _planes(numbers)


def _put_together(header: Header, cells: bytes) -> Dataset:
    """Anyone can make a link with a right checksum, so nothing here is taken on trust."""
    check_taxa(taxa := _texts(header["taxa"]))
    format_, layout = _texts([header["format"], header["layout"]])
    source, choices = _texts([header.get("source", ""), header.get("choices", "")])
    notes, assumed = _texts(header["notes"]), _typed(header["assumed"], bool)
    reading = Reading(format_, layout, notes, assumed, source, choices)
    if header["kind"] == "alignment" and header["molecule"] in ("dna", "protein"):
        rows = np.frombuffer(cells, np.uint8).reshape(len(taxa), -1)
        return Alignment(taxa, [row.tobytes().decode("ascii") for row in rows], header["molecule"], reading)
    if header["kind"] == "characters":
        names, states = _texts(header["names"]), np.array(_texts(header["states"]), dtype=object)
        numbers = _from_planes(cells, len(taxa) * len(names)).reshape(len(taxa), -1)
        return Characters(taxa, names, tuple(tuple(states[row].tolist()) for row in numbers), reading)
    if header["kind"] == "measurements":
        return _measurements(header, cells, taxa, reading)
    if header["kind"] == "tree":
        others = tuple(_branching(inner, rooted, len(taxa)) for inner, rooted in header.get("others", ()))
        return Phylogeny(_tree(header, taxa), _typed(header["measured"], bool), reading, others)
    if header["kind"] in ("distance", "similarity"):
        return _matrix(header, cells, taxa, reading)
    raise DamagedError


def _tree(header: Header, taxa: tuple[str, ...]) -> Tree:
    tree = _branching(header["inner"], header["rooted"], len(taxa)).with_tips(taxa)
    if len(lengths := tuple(_typed(length, float) for length in header["lengths"])) != len(tree.children):
        raise DamagedError
    return replace(tree, lengths=lengths)


def _branching(forks: Any, rooted: Any, tips: int) -> Branching:
    inner = tuple(tuple(_typed(child, int) for child in children) for children in forks)
    are_forks = all(len(children) > 1 and max(children) < node for node, children in enumerate(inner, tips))
    if not are_forks or sorted(chain(*inner)) != list(range(tips + len(inner) - 1)):
        raise DamagedError
    return Branching(inner, _typed(rooted, bool))


def _measurements(header: Header, cells: bytes, taxa: tuple[str, ...], reading: Reading) -> Measurements:
    names = _texts(header["names"])
    count = len(taxa) * len(names)
    start = math.ceil(count / 8)  # past a bit for each sign
    sizes = _as_floats(header["decimals"], _from_planes(cells[start:], count))
    is_negative = np.unpackbits(np.frombuffer(cells[:start], np.uint8), count=count)
    return Measurements(taxa, names, np.where(is_negative, -sizes, sizes).reshape(len(taxa), -1), reading)


def _matrix(header: Header, cells: bytes, taxa: tuple[str, ...], reading: Reading) -> Matrix:
    count, scale = len(taxa), header["scale"]
    values = np.zeros((count, count))
    rows, columns = np.triu_indices(count, 1)
    numbers = _from_planes(cells, len(rows))
    values[rows, columns] = values[columns, rows] = _as_floats(header["decimals"], numbers)
    fractions = {(_typed(i, int), _typed(j, int)): _texts([text])[0] for i, j, text in header["fractions"]}
    if not all(0 <= i < j < count for i, j in fractions):
        raise DamagedError
    if scale is not None and not 0 <= _typed(scale, float) < math.inf:
        raise DamagedError
    return Matrix(taxa, values, header["kind"], scale, fractions, reading)


def _typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise DamagedError
    return value


def _texts(values: object) -> tuple[str, ...]:
    texts = tuple(_typed(values, list))
    "".join(texts).encode()  # raises for anything but text that a page can hold
    return texts


def _as_wholes(values: Floats) -> tuple[int | None, Wholes]:
    """Typed numbers have few decimals, so shift the point. Of other numbers, take the 64 bits."""
    for decimals in range(16):
        shifted = np.rint(values * 10**decimals)
        if shifted.max() < 2**53 and (shifted / 10**decimals == values).all():
            return decimals, shifted.astype(np.uint64)
    return None, values.view(np.uint64)


def _as_floats(decimals: int | None, numbers: Wholes) -> Floats:
    return numbers.view(np.float64) if decimals is None else numbers / 10 ** range(16).index(decimals)


def _planes(numbers: Wholes) -> bytes:
    """Every number's lowest byte, then every next byte, as far as needed. Like bytes compress together."""
    width = max(1, math.ceil(int(numbers.max()).bit_length() / 8))
    return numbers.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()


def _from_planes(cells: bytes, count: int) -> Wholes:
    planes = np.frombuffer(cells, np.uint8).reshape(-1, count)
    if not 1 <= len(planes) <= 8:
        raise DamagedError
    numbers = np.zeros((count, 8), np.uint8)
    numbers[:, : len(planes)] = planes.T
    return numbers.view("<u8").ravel().astype(np.uint64, copy=False)
