"""Cells separated by spaces, as people type them and as R and pandas print them."""

import re
from collections import Counter
from itertools import dropwhile, pairwise, takewhile

from cladewalk.formats.numerals import counts_up, is_name, is_ordinal, is_value
from cladewalk.formats.tables.cells import Rows
from cladewalk.formats.tables.finding.matrix.roles import is_matrix_row
from cladewalk.formats.tables.headings import heads_names
from cladewalk.formats.tables.states import is_plain_state
from cladewalk.formats.words import is_caption, is_note, is_title, named, words

_NAME_AND_GAP = re.compile(r"(\S+(?: \S+)*+)(?:  +(?=\S)|$)")
_LONGEST_NAME = 12  # words


def margins(lines: list[str]) -> tuple[Rows, list[str], Rows]:
    """The titles above, the other lines, and the notes below. A sentence is one cell, whatever it ends in."""
    starts = Counter(line.split()[0] for line in lines)

    def is_margin(line: str) -> bool:
        first, *rest = line.split()
        if line[0].isspace() or re.search(r"\S\s\s+\S", line) or sum(map(is_value, rest[-2:])) == 2:
            return False
        return is_note(line.strip()) or (is_title(line) and starts[first] == 1)

    above = list(takewhile(is_margin, lines))
    below = list(takewhile(is_margin, reversed(lines)))[::-1]
    body = lines[len(above) : len(lines) - len(below)]
    if len(body) < 2 or all(line.split()[0].endswith(":") for line in body[1:]):  # as in “cat: fur four”
        return [], lines, []
    return [[line.strip()] for line in above], body, [[line.strip()] for line in below]


def matrix_rows(lines: list[str]) -> Rows:
    """Split lines that hold a name and then numbers, under a header whose names may have spaces too."""
    lines = [kept for line in lines if (kept := line.rstrip("\\ \t")).strip()]
    blocks = _column_blocks(lines)
    if not blocks:
        return _block_rows(lines)
    headers = "\n".join(block[0] for block in blocks)
    header: list[str] = []
    merged: dict[str, list[str]] = {}
    for block in blocks:
        names, *rows = _block_rows(block, headers)
        header += names
        for name, *values in rows:
            merged.setdefault(name, [name]).extend(values)
    title = lines[: len(lines) - sum(map(len, blocks))]
    return [*([line.strip()] for line in title), ["", *header], *merged.values()]


def record_rows(lines: list[str]) -> Rows:
    """Split in whichever way gives the most rows of one length, since states may have spaces as well."""
    plain = [words(line) for line in lines]
    gapped = [re.split(r"\s{2,}|\t", line.strip()) for line in lines]
    by_name = [row if '"' in line else _up_to_state(row) for line, row in zip(lines, plain, strict=True)]
    _keep_numbers_in_names(by_name, "")
    ways = (gapped, plain, by_name) if all(map(_is_parted_by_gaps, gapped)) else (plain, gapped, by_name)
    rows = max(ways, key=_evenness)
    if 2 * sum(row[0].endswith(":") for row in rows) > len(rows):
        return [[name.removesuffix(":"), *cells] for name, *cells in rows]
    return rows


def _is_parted_by_gaps(row: list[str]) -> bool:
    """Unlike “cat  0 1  1 0”, where the gaps only group the states."""
    return len(row) > 2 and not any(" " in cell and all(map(is_plain_state, cell.split())) for cell in row)


def _up_to_state(row: list[str]) -> list[str]:
    """Join the words before the first number, yes or no into one name."""
    end = next((i for i, word in enumerate(row) if i and is_plain_state(word)), 1)
    return [" ".join(row[:end]), *row[end:]]


def _evenness(rows: Rows) -> tuple[int, int, bool]:
    """Counts the rows of the usual length, the header among them, and then their different names.

    Between ways that tie, a second column that holds plain states or repeats itself is not part of the names.
    """
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(lengths, key=lambda length: (lengths[length], length), default=0)
    even = [row for row in rows if len(row) == width]
    above = rows[rows.index(even[0]) - 1] if even and even[0] is not rows[0] else []
    lacks_corner = len(above) == width - 1 > 0 and not heads_names(above[0])
    second = [row[1] for row in even[1:]]
    are_states = len(set(second)) < len(second) or all(map(is_plain_state, second))
    return len(even) + lacks_corner, len({row[0] for row in even}) + lacks_corner, are_states


def _named_rows(lines: list[str], split: Rows) -> Rows:
    """A name in quotation marks is already whole."""
    return [row if line.lstrip()[0] == '"' else named(row) for line, row in zip(lines, split, strict=True)]


def _column_blocks(lines: list[str]) -> list[list[str]]:
    """R, pandas and dnadist wrap a wide table into blocks of columns, each under an indented header."""
    starts = [i for i, line in enumerate(lines) if line[0].isspace() and not re.search(r" \d+\.\d+$", line)]
    blocks = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    blocks = list(dropwhile(lambda block: len(block) < 2, blocks))  # indented titles
    if len(blocks) < 2 or min(map(len, blocks)) < 2 or words(blocks[0][0]) == words(blocks[1][0]):
        return []
    last_name = blocks[0][-1].split()[0]
    return blocks if all(any(line.split()[0] == last_name for line in block) for block in blocks) else []


def _block_rows(lines: list[str], headers: str = "") -> Rows:
    split = [words(line) or [""] for line in lines]
    counted = [row for row in split if len(row) > 1 and is_ordinal(row[0])]
    # Beside a full square, the second word is a name even if it is a number.
    is_square = all(len(row) == len(counted) + 2 and row[0].endswith(":") for row in counted)
    numbered = [row for row in counted if is_square or not is_value(row[1])]
    if counts_up([row[0] for row in numbered]):
        for row in numbered:
            del row[0]
    rows = _named_rows(lines, split)
    first = next((i for i, row in enumerate(rows) if is_matrix_row(row) and not _lists_names(split, i)), 0)
    _keep_numbers_in_names(rows[max(first - 1, 0) :], headers or "\n".join(lines[:first]))
    if not first:
        _keep_numbers_in_margin(rows, lines)
    names = {row[0] for row in rows[first:]}
    for i, line in enumerate(lines[:first]):
        if is_caption(line.strip()):
            rows[i] = [" ".join(split[i])]
        elif len(header := _grouped(line, names | {rows[first - 1][0]} if i < first - 1 else names)) > 1:
            rows[i] = header
        elif i == first - 1:
            rows[i] = _unmatched_header(line, rows[first:]) or rows[i]
    return rows


def _lists_names(split: Rows, place: int) -> bool:
    """A header that ends in a name such as “Strain 42” is no row of numbers."""
    names = {row[0] for row in split[place + 1 :] if not is_value(row[0])}
    return sum(word in names for word in split[place]) > 1


def _keep_numbers_in_margin(rows: Rows, lines: list[str]) -> None:
    """Where the columns line up, a number that stands to the left of them all is part of a name."""
    starts = [match for line in lines if (match := _NAME_AND_GAP.match(line))]
    gaps = [start.end() for start in starts if start[0] != start[1]]
    if len(starts) < len(lines) or len(gaps) < max(len(lines) - 1, 2):
        return
    cut = [
        row
        for row, start in zip(rows[1:], starts[1:], strict=True)
        if start.end(1) < min(gaps) and start[1] == " ".join(row[:2]) != row[0]
    ]
    if 2 * len(cut) < len(rows):  # or they are the first column
        for row in cut:
            row[:2] = [" ".join(row[:2])]


def _keep_numbers_in_names(rows: Rows, heading: str) -> None:
    """In “Taxon 1 0 3”, the 1 belongs to the name if the header says so.

    It does too if another row starts with “Taxon”, unless the header repeats that word as a whole name.
    """
    uses = Counter(row[0] for row in rows if row[1:] and is_value(row[1]))
    names = {row[0] for row in rows}
    for row in rows:
        if len(row) > 1 and row[1].isalnum() and is_name(row[0]):
            name = f"{row[0]} {row[1]}"
            in_heading = name in heading and re.search(rf"(?<!\S){re.escape(name)}(?!\S)", heading)
            is_numbered = uses[row[0]] > 1 and not _repeats(heading, row[0])
            if is_numbered or (in_heading and row[1] not in names):
                row[:] = named([name, *row[2:]])


def _repeats(heading: str, name: str) -> bool:
    return heading.count(name) > 1 and len(re.findall(rf"(?<!\S){re.escape(name)}(?!\S| +\d)", heading)) > 1


def _grouped(line: str, names: set[str]) -> list[str]:
    """Cut a header at wide gaps and round the names of the rows. Gives nothing if it holds none of them."""
    cells: list[str] = []
    for part in re.split(r"\s{2,}", line.strip()):
        tokens, start, in_unknown = words(part), 0, False
        while start < len(tokens):
            ends = range(min(start + _LONGEST_NAME, len(tokens)), start, -1)
            end = next((end for end in ends if " ".join(tokens[start:end]) in names), None)
            if end is None and in_unknown and '"' not in part:
                cells[-1] += " " + tokens[start]
            else:
                cells.append(" ".join(tokens[start : end or start + 1]))
            start, in_unknown = end or start + 1, end is None
    return cells if 2 * sum(cell in names for cell in cells) >= max(len(cells) - 1, 1) else []


def _unmatched_header(line: str, rows: Rows) -> list[str]:
    """A line that names no row is a header if it has a word for each column of a full first row."""
    widest = max(map(len, rows))
    if len(rows[0]) < widest and is_name(rows[0][0]):
        return []
    if len(rows) == 1 and len(rows[0]) == 2 and line[0].isspace():
        return []  # with no corner, all the words are the name of the one column
    ways = words(line), re.split(r"\s{2,}", line.strip())
    fewest = widest - is_name(rows[0][0])
    return next((cells for cells in ways if len(cells) > 1 and len(cells) - fewest in (0, 1)), [])
