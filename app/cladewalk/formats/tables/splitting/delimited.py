"""Cells separated by tabs, semicolons, commas or Markdown's bars."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from itertools import chain

from cladewalk.core.errors import InputError
from cladewalk.formats.numerals import is_value
from cladewalk.formats.tables.cells import Rows
from cladewalk.formats.words import is_rule

# In order of preference: a table with semicolons may have commas too, but not the other way round.
FORMATS = {
    "\t": "tab-separated table",
    "|": "Markdown table",
    ";": "semicolon-separated table",
    ",": "comma-separated table",
}
_SAMPLE = 60  # lines
_MARKDOWN = re.compile(r"^ *\|| \| |-\|:?-")
_SPACED_DECIMAL_COMMA = re.compile(r"(?<= )\d+,\d+%?(?= |$)|^\d+,\d+(?= )")
_COMMA_BEFORE_NAME = re.compile(r"\d,[^\W\d]")  # so “Sp 1,Sp 2,32” does not end in 2.32
# Between numbers, spaces stand for a tab. One space before three digits may only group thousands.
_SPACED_NUMBERS = re.compile(
    r"(^|\t) *[\d.]*\d(?! \d{3}\b) +\d[\d. ]*\t|\t *[\d.]*\d(?! \d{3}\b) +\d[\d. ]*$"
)
# Spreadsheet exports put an apostrophe before what would be run as a formula.
_FORMULA_GUARD = re.compile(r"^'(?='*[-=+@])")


def delimiter_of(lines: list[str]) -> str | None:
    """The mark between the cells, or None if there are only spaces."""
    ends = (line[-300:] for line in lines[:_SAMPLE])
    sample = [end if _COMMA_BEFORE_NAME.search(end) else _SPACED_DECIMAL_COMMA.sub("0", end) for end in ends]
    holding = {mark: [line for line in sample if mark in line] for mark in FORMATS}
    holding["|"] = list(filter(_MARKDOWN.search, sample))
    # The right mark sets a number apart at the end of many lines. In a table of words none does.
    ending = {mark: [line for line in held if _ends_in_value(line, mark)] for mark, held in holding.items()}
    explained = set(chain(*ending.values()))
    ending[" "] = [line for line in sample if line not in explained and _ends_in_value(line, " ")]
    if max(map(len, ending.values())) < max(3, len(sample) / 3):
        ending = holding | {" ": sample[::2]}
    enough = max(max(map(len, ending.values())) / 2, 2 if len(sample) > 2 else 1)
    mark = next((mark for mark in FORMATS if len(ending[mark]) >= enough), None)
    return None if mark == "\t" and any(map(_SPACED_NUMBERS.search, sample)) else mark


def _ends_in_value(line: str, mark: str) -> bool:
    return is_value(line.rstrip(mark + ' "').rpartition(mark)[2].strip(' "'))


def split(lines: list[str], mark: str) -> Rows:
    if mark == "|":
        return [_markdown_cells(line) for line in lines if not is_rule(line)]
    if mark == ";" and not any(re.search(r";\s*\d+\.\d", line) for line in lines):
        lines = [re.sub(r"(?<=\d),(?=\d{3}(;|$))", ".", line) for line in lines]  # never thousands here
    reader = csv.reader((line + "\n" for line in lines), delimiter=mark, skipinitialspace=True)
    try:
        rows = tidied(reader)
    except csv.Error:
        raise InputError(
            f"Line {reader.line_num} has an overlong cell. Look for a quotation mark that is never closed."
        ) from None
    if any("'" in line for line in lines):
        return [[_FORMULA_GUARD.sub("", cell) for cell in row] for row in rows]
    return rows


def tab_separated(rows: Iterable[Iterable[str]]) -> str:
    """The text that `split` gives these cells back from."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return re.sub(r"""(?m)(?:^|\t)"?(?='+[-=+@])""", r"\g<0>'", text.getvalue())


def tidied(rows: Iterable[Iterable[str]]) -> Rows:
    """Trim the cells, and turn any white space inside them into single spaces."""
    tidy = cache(lambda cell: " ".join(cell.split()))  # a large table repeats few cells
    return [list(map(tidy, row)) for row in rows]


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [
        re.sub(r"^(\*{1,3}|_{1,2}|`)([^*_].*)\1$", r"\2", cell.strip()).replace("\\|", "|") for cell in cells
    ]
