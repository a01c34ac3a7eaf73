"""Excel workbooks (.xlsx)."""

import io
import warnings
from datetime import date

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.reading import Kind
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.formats.delimited import tidied
from cladewalk.formats.notes import left_out, quoted, with_notes
from cladewalk.formats.rows import Rows, trimmed
from cladewalk.formats.table import MAX_ROWS, read_cells, read_table, too_many_rows

_MAX_CELLS = MAX_BYTES // 2  # blank ones included: as many as the largest CSV file holds


def read_workbook(data: bytes, kind: Kind | None) -> Dataset:
    """Read the first sheet that holds data."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which do not matter
            sheets = _sheets(data)
    except InputError:
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each have their own errors
        raise InputError(
            "The file is damaged, or is a zip archive and not an Excel workbook. Save it as .xlsx or CSV."
        ) from None
    errors = []
    for title, rows in sheets.items():
        try:
            dataset = _read_sheet(rows, kind)
        except InputError as error:
            errors.append(error if len(sheets) == 1 else type(error)(f"Sheet {quoted(title)}: {error}"))
            continue
        return with_notes(dataset, left_out("other sheets", (other for other in sheets if other != title)))
    raise errors[0] if errors else InputError("The workbook is empty. Choose another file.")


def _read_sheet(rows: Rows, kind: Kind | None) -> Dataset:
    if all(len(row) == 1 for row in rows):  # text that was pasted into one column
        return read_table([row[0] for row in rows], kind)
    return read_cells(tidied(rows), "Excel workbook", kind)


def _sheets(data: bytes) -> dict[str, Rows]:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:  # zipfile unpacks no more than these sizes
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise TooLargeError(
                f"Unpacked, the workbook is over {MAX_BYTES >> 20} MB. Save the table as CSV."
            )
    from openpyxl import load_workbook

    sheets: dict[str, Rows] = {}
    cells = 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # the stated ones may be wrong, or vast
        for count, values in enumerate(sheet.iter_rows(values_only=True)):
            cells += len(values)
            if cells > _MAX_CELLS or count > 5 * MAX_ROWS:
                raise too_many_rows()
            if row := trimmed(list(map(_text, values))):
                sheets.setdefault(sheet.title, []).append(row)
    # Blank cells at the end of a row are cells all the same.
    return {title: _padded(rows) for title, rows in sheets.items()}


def _padded(rows: Rows) -> Rows:
    width = max(map(len, rows))
    if width * len(rows) > _MAX_CELLS:
        raise too_many_rows()
    return [row + [""] * (width - len(row)) for row in rows]


def _text(value: object) -> str:
    if isinstance(value, date):  # Excel takes a typed 2/6 for a day
        return f"{value:%Y-%m-%d} (a date)"
    return "" if value is None else str(value)
