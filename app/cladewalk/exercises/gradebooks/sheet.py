"""A delimited file whose cells can be changed while every other byte stays as it was."""

import codecs
import re
from dataclasses import dataclass

from cladewalk.core.errors import InputError, TooLargeError

MOST_BYTES = 5 * 2**20
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_NOT_TEXT = "The file is not CSV or tab-separated text. Export the gradebook again, as CSV or plain text."


@dataclass
class Sheet:
    """
    >>> sheet = Sheet.read(b'"ID","Mark"\\r\\n"007",""\\r\\n')
    >>> sheet.put(1, 1, "9.5")
    >>> bytes(sheet)
    b'"ID","Mark"\\r\\n"007","9.5"\\r\\n'
    """

    rows: list[list[str]]  # each cell as it is written, with its quotes
    endings: list[str]
    delimiter: str
    encoding: str
    byte_order_mark: bytes

    @classmethod
    def read(cls, data: bytes) -> "Sheet":
        if len(data) > MOST_BYTES:
            raise TooLargeError(f"A gradebook can have up to {MOST_BYTES >> 20} MB. Export fewer columns.")
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        encoding, text = _decoded(data.removeprefix(mark), _MARKS.get(mark))
        heading = re.sub('"[^"]*"', "", text[:20_000]).partition("\n")[0]
        delimiter = max(",\t;", key=heading.count)
        cell = re.compile(rf'("(?:[^"]|"")*+"|[^{delimiter}\r\n]*)({delimiter}|\r\n|\n|\r|\Z)')
        rows: list[list[str]] = [[]]
        endings = []
        for found in cell.finditer(text):
            rows[-1].append(found[1])
            if found[2] != delimiter:
                endings.append(found[2])
                if not found[2]:
                    break
                rows.append([])
        return cls(rows, endings, delimiter, encoding, mark)

    def __bytes__(self) -> bytes:
        lines = (self.delimiter.join(row) + end for row, end in zip(self.rows, self.endings, strict=True))
        return self.byte_order_mark + "".join(lines).encode(self.encoding, errors="replace")

    def get(self, row: int, column: int) -> str:
        cell = self.rows[row][column] if column < len(self.rows[row]) else ""
        return (cell[1:-1].replace('""', '"') if re.fullmatch('".*"', cell, re.S) else cell).strip()

    def put(self, row: int, column: int, text: str) -> None:
        cells = self._reaching(row, column + 1)
        is_quoted = cells[column].startswith('"') or re.search(f'["\r\n{self.delimiter}]', text)
        cells[column] = '"' + text.replace('"', '""') + '"' if is_quoted else text

    def insert_column(self, column: int) -> None:
        blank = '""' if all(cell.startswith('"') for cell in self.rows[0]) else ""
        for row, cells in enumerate(self.rows):
            if cells != [""]:
                self._reaching(row, column).insert(column, blank)

    def _reaching(self, row: int, length: int) -> list[str]:
        cells = self.rows[row]
        cells += [""] * (length - len(cells))
        return cells


def _decoded(data: bytes, declared: str | None) -> tuple[str, str]:
    for encoding in [declared] if declared else ["utf-8", "cp1252", "latin-1"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return encoding, text
    raise InputError(_NOT_TEXT)
