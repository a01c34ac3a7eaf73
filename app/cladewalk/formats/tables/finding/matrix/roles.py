"""Find a matrix among rows of cells: its extent, its names, and the evidence that it is one."""

from itertools import compress, count, islice

from cladewalk.formats.matrices.shapes import shows_diagonal
from cladewalk.formats.numerals import counts_up, is_name, is_number, is_value, step_by_one
from cladewalk.formats.tables.cells import Rows, filled_count, trimmed
from cladewalk.formats.tables.finding.matrix.header import matching_header
from cladewalk.formats.tables.headings import heads_summary, name_key
from cladewalk.formats.tables.roles import Roles
from cladewalk.formats.words import is_caption

_SAMPLE = 40  # rows and columns


def matrix_roles(rows: Rows) -> Roles | None:
    """The roles that the rows have if they are a matrix. None if there are no numbers."""
    if _is_plain(rows):
        return Roles("matrix", header=0)
    data = [is_matrix_row(row) for row in rows]
    if (header := matching_header(rows, data)) is not None:
        start, end = header + 1, _end_under(rows[header], rows, data, header + 1)
    elif any(data):
        start, end = _run_of_data(rows, data)
        header = start - 1 if start and _heads(rows[start - 1], rows[start:end]) else None
    else:
        return None
    head = [] if header is None else trimmed(rows[header])
    if not (places := _without_remarks(rows, range(start, end), head)):
        return None
    body, skipped = [rows[i] for i in places], frozenset(range(len(rows))) - {header, *places}
    if not _has_names(head, body):
        return Roles("matrix", header, (), skipped)
    names, cells = [row[0] for row in body], [row[1:] for row in body]
    has_corner = not head or not _lacks_corner(head, names, cells)
    text = _columns_of_text(head[has_corner:], names, cells)
    return Roles("matrix", header, (0,), skipped, text, has_corner=has_corner)


def _is_plain(rows: Rows) -> bool:
    """The same names on both edges and one number along the diagonal, whatever those names look like."""
    diagonal = {"".join(row[i : i + 1]) for i, row in enumerate(rows) if i}
    is_named_twice = rows[0] == ["", *(row[0] for row in rows[1:])]
    return len(rows) > 2 and is_named_twice and len(diagonal) == 1 and is_number(diagonal.pop())


def is_matrix_row(row: list[str]) -> bool:
    """Whether a row could belong to a matrix, unlike a header or a caption such as “Table 1”."""
    cells = list(islice(filter(None, row[1:]), _SAMPLE))
    if not cells:
        return not is_name(row[0])
    if is_name(row[0]) and (
        row[0] in cells or (is_caption(row[0]) and (len(cells) == 1 or not is_value(cells[-1])))
    ):
        return False
    return 2 * sum(map(is_value, cells)) > len(cells)


def _without_remarks(rows: Rows, extent: range, head: list[str]) -> list[int]:
    """Text among the rows is a remark if the header does not name it, unless it is a triangle's bare name."""
    known = set(map(name_key, filter(None, head)))
    if not any(name_key(rows[i][0]) in known for i in extent):
        return list(extent)
    widens = len(extent) < 2 or filled_count(rows[extent[1]]) <= 2
    bare_ends = [i for i in (extent[0] if widens else -1, extent[-1]) if filled_count(rows[i]) == 1]
    return [
        i for i in extent if name_key(rows[i][0]) in known or any(map(is_number, rows[i])) or i in bare_ends
    ]


def _columns_of_text(headings: list[str], names: list[str], cells: Rows) -> frozenset[int]:
    """Those that name no row and hold no number."""
    known = set(map(name_key, names))
    return frozenset(
        j + 1
        for j, heading in enumerate(headings[: len(names) + _SAMPLE])
        if name_key(heading) not in known
        and (column := [row[j] for row in cells if j < len(row) and row[j]])
        and not any(map(is_value, column))
    )


def _end_under(header: list[str], rows: Rows, data: list[bool], start: int) -> int:
    known = set(map(name_key, filter(None, header)))
    named = [i for i in range(start, len(rows)) if name_key(rows[i][0]) in known]
    if not named:
        return start + _run_of_data(rows[start:], data[start:])[1]
    end = named[-1] + 1
    while (
        end < len(rows)
        and data[end]
        and not heads_summary(rows[end][0])
        and 2 * (filled_count(rows[end]) - 1) >= min(len(known) - 1, filled_count(rows[end - 1]) - 2)
    ):
        end += 1
    return end


def _run_of_data(rows: Rows, data: list[bool]) -> tuple[int, int]:
    """The rows round the fullest one, with the bare name that opens or closes a triangle."""
    start = max(compress(count(), data), key=lambda i: filled_count(rows[i]))
    if named := is_name(rows[start][0]):  # among named rows, a lone number is a title or a count
        data = [holds and filled_count(row) > 1 for row, holds in zip(rows, data, strict=True)]
    end = max(compress(count(), data), default=start) + 1
    while start and data[start - 1]:
        start -= 1
    cells = [row[1:] for row in rows[start:end]]
    if named and not shows_diagonal(cells):
        if start and filled_count(rows[start - 1]) == 1 == filled_count(cells[0]) and rows[start - 1][0]:
            start -= 1
        elif end < len(rows) and filled_count(rows[end]) == 1 == filled_count(cells[-1]):
            end += 1
    return start, end


def _heads(row: list[str], body: Rows) -> bool:
    """Whether a row of text is as wide as the table under it."""
    widest = max(len(trimmed(other)) for other in body)
    return (
        filled_count(row) > 1
        and filled_count(row) >= widest - 2
        and abs(len(trimmed(row)) - widest) <= 1 + (not row[0])
    )


def _has_names(head: list[str], body: Rows) -> bool:
    first = [row[0] for row in body]
    lengths = [len(trimmed(row)) for row in body]
    if (
        2 * sum(map(is_name, first)) >= len(first)
        or len(set(filter(None, first)) & set(head)) > len(first) / 2
    ):
        return True
    if not all(first):
        return False
    if head and not head[0]:
        return True
    if len(set(lengths)) == 1:
        return 1 < lengths[0] != len(body) and len(set(first)) == len(first) > 1
    return step_by_one(first) and min(lengths) > 1


def _lacks_corner(head: list[str], names: list[str], cells: Rows) -> bool:
    lengths = [len(trimmed(row)) for row in cells]
    if not head[0] or head[0] in head[1:]:
        return False
    if counts_up(head) and len(head) == len(names):
        return True
    if head[0] in names or (len(head) <= max(lengths) and head[1:] != names):
        return True
    # Above a lower triangle whose empty first row is left off, the first name looks like a corner.
    return head[1:] == names and lengths == list(range(1, len(names) + 1)) and not shows_diagonal(cells)
