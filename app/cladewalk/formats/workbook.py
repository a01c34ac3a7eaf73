"""Excel workbooks (.xlsx), as the text that copying their cells would give."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date
from typing import Any

from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.core.wording import quoted
from cladewalk.formats.tables.cells import MAX_ROWS, Rows, too_many_rows, trimmed
from cladewalk.formats.tables.splitting.delimited import tab_separated, tidied

_MAX_CELLS = MAX_BYTES // 2  # blank ones included: as many as the largest CSV file holds


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheet_texts(data: bytes) -> tuple[dict[str, str], list[str]]:
    """The text of each visible sheet that holds something, and the titles of the hidden ones."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter
            sheets, hidden = _sheets(data)
    except InputError:
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each have their own errors
        raise InputError(
            "The file is damaged, or is a zip archive and not an Excel workbook. Save it as .xlsx or CSV."
        ) from None
    if not sheets:
        raise InputError("The workbook’s visible sheets are empty. Choose another file.")
    return {title: _as_text(rows) for title, rows in sheets.items()}, hidden


def _sheets(data: bytes) -> tuple[dict[str, Rows], list[str]]:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:  # zipfile unpacks no more than these sizes
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise TooLargeError(
                f"Unpacked, the workbook is over {MAX_BYTES >> 20} MB. Save the table as CSV."
            )
        has_formulas = any(re.search(rb"<(\w+:)?f[ >]", archive.read(name)) for name in archive.namelist())
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    sheets: dict[str, Rows] = {}
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    cells = 0
    for sheet in visible:
        for count, values in enumerate(_rows(sheet, values_only=True)):
            cells += len(values)
            if cells > _MAX_CELLS or count > 5 * MAX_ROWS:
                raise too_many_rows()
            if row := trimmed(list(map(_text, values))):
                sheets.setdefault(sheet.title, []).append(row)
        if formulas:
            _check_computed(sheet, formulas[sheet.title])
    return sheets, [sheet.title for sheet in book.worksheets if sheet not in visible]


def _rows(sheet: Any, *, values_only: bool = False) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # the stated ones may be wrong, or vast
    yield from sheet.iter_rows(values_only=values_only)


def _check_computed(values: Any, formulas: Any) -> None:
    """A program that writes formulas need not store their values. One that gives "" is stored as text."""
    for stored, written in zip(_rows(values), _rows(formulas), strict=True):
        for value, formula in zip(stored, written, strict=True):
            if formula.data_type == "f" and value.value is None and value.data_type == "n":
                raise InputError(
                    f"Cell {formula.coordinate} of sheet {quoted(values.title)} holds a formula whose value "
                    "is not stored. Open the workbook in a spreadsheet program, and save it."
                )


def _as_text(rows: Rows) -> str:
    width = max(map(len, rows))
    if width == 1:  # text that was pasted into one column
        return "\n".join(row[0] for row in rows)
    if width * len(rows) > _MAX_CELLS:
        raise too_many_rows()
    # Blank cells at the end of a row are cells all the same.
    return tab_separated(row + [""] * (width - len(row)) for row in tidied(rows))


def _text(value: object) -> str:
    if isinstance(value, date):  # Excel takes a typed 2/6 for a day
        return f"{value:%Y-%m-%d} (a date)"
    return "" if value is None else str(value)
