"""Tell a matrix from a table of characters or measurements, which may be square and all numbers too."""

from cladewalk.formats.doubts import Answer, Doubt, kind_answer
from cladewalk.formats.matrices.shapes import shows_diagonal
from cladewalk.formats.numerals import counts_up, is_number, is_value, number, step_by_one
from cladewalk.formats.tables.cells import Rows, Table, filled_count, padded, trimmed
from cladewalk.formats.tables.finding.matrix.roles import matrix_roles
from cladewalk.formats.tables.finding.records.evidence import content_of
from cladewalk.formats.tables.headings import name_key
from cladewalk.formats.tables.roles import Block, block_of

_SAMPLE = 40  # rows and columns


def holds_matrix(rows: Rows) -> bool:
    roles = matrix_roles(rows)
    return roles is not None and is_matrix(block_of(Table(rows, ""), roles))


def is_matrix(block: Block) -> bool:
    """It is if its header repeats its names, or it is a triangle, has a diagonal or mirrors itself."""
    rows = [trimmed(row)[:_SAMPLE] for row in block.cells[:_SAMPLE]]
    cells = [cell for row in rows for cell in row if cell]
    numbers = {cell.removesuffix(".0") for cell in cells if is_number(cell)}
    if _is_named_twice(block):
        return bool(numbers) or all(map(is_value, cells))
    if not numbers or 4 * sum(map(is_value, cells)) < 3 * len(cells):
        return False
    # Under headings of their own, digits may be states. Those often form a staircase, and so need more.
    is_headed = bool(block.names and block.headings and not counts_up(block.headings))
    is_binary = numbers <= {"0", "1"} and block.names is not None
    if _is_triangle(block.cells):
        return not (is_headed and (is_binary or len(rows) == 1 < len(block.headings or []) - 1))
    if abs(block.width - len(block.cells)) > 1:
        return False
    side = min(len(rows), max(map(len, rows)))
    square = [[_value(cell) for cell in padded(row, side)[:side]] for row in rows[:side]]
    is_even, is_symmetric = _has_even_diagonal(square), _mirrors(square)
    if is_binary:
        return block.width == len(block.cells) and is_even and is_symmetric and not is_headed
    if block.width != len(block.cells):
        return (is_even and is_symmetric and side > 2) or _mirrors_unaligned(rows)
    is_coded = is_headed and all(len(cell) == 1 for cell in numbers)
    return (is_even and is_symmetric) if is_coded else (is_even or is_symmetric)


def _is_named_twice(block: Block) -> bool:
    names, headings = block.names or [], block.headings or []
    shared = len({*map(name_key, names)} & {*map(name_key, headings)})
    if counts_up(names) and abs(len(names) - len(headings)) > 1:  # taxa and characters may both be numbered
        return False
    return 0 < len(names) <= 2 * shared and 2 * len(set(names)) > len(names)


def _is_triangle(cells: Rows) -> bool:
    """Judged by the rows at its short end."""
    rows = cells[-_SAMPLE:] if filled_count(cells[0]) > filled_count(cells[-1]) else cells[:_SAMPLE]
    counts = [sum(map(is_number, row)) for row in rows]
    lengths_needed = len(rows) - 1 if len(rows) > 2 else len(rows)  # allows for one slip
    return (
        sorted(counts) in (counts, counts[::-1]) and len(set(counts)) >= lengths_needed and min(counts) <= 1
    )


def _value(cell: str) -> float | None:
    return number(cell) if is_number(cell) else None


def _has_even_diagonal(square: list[list[float | None]]) -> bool:
    """From four rows on, one slip is allowed for."""
    diagonal = [round(value, 9) if (value := row[i]) else value for i, row in enumerate(square)]
    return max(map(diagonal.count, diagonal)) >= max(2, len(square) - (len(square) > 3))


def _mirrors(square: list[list[float | None]]) -> bool:
    """Whether most of the pairs agree."""
    pairs = [(row[j], square[j][i]) for i, row in enumerate(square) for j in range(i)]
    return bool(pairs) and 3 * sum(below == above for below, above in pairs) >= 2 * len(pairs)


def _mirrors_unaligned(rows: Rows) -> bool:
    """Whether the rows are those of a symmetric square whose blank diagonal left no trace."""
    side = min(len(rows), _SAMPLE - 1)
    return all(rows[j][i : i + 1] == rows[i][j - 1 : j] != [] for j in range(side) for i in range(j))


def doubts_about_codes(block: Block) -> list[Doubt]:
    """A small table of coded states may have a diagonal, or mirror itself, by chance."""
    if not block.names or _is_named_twice(block) or _is_triangle(block.cells):
        return []
    is_flawless = block.cells == block.transposed().cells and all(
        row[i] == "0" for i, row in enumerate(block.cells)
    )
    if (is_flawless and not block.headings) or content_of(block) != ("characters", []):
        return []
    reason = "It is shaped like a matrix, but its digits look like coded states."
    answers = [kind_answer("characters", "Characters"), kind_answer("distance", "Distances")]
    return [Doubt("What does the table hold?", reason, answers)]


def doubts_about_names(block: Block) -> list[Doubt]:
    """Along the edge of a matrix with neither names nor diagonal, whole numbers could be the names."""
    if block.names or block.headings or len(block.cells) < 2 or shows_diagonal(block.cells):
        return []
    top, side = trimmed(block.cells[0]), [row[0] for row in block.cells]
    row, column = str(block.rows[0] + 1), str(block.columns[0] + 1)
    if len(top) == len(side) > 2 and step_by_one(top) and not any(side[1:]):
        edge, named = "row", {"header": row, "names": "none"}
    elif step_by_one(side) and min(len(trimmed(cells)) for cells in block.cells) == 1:
        edge, named = "column", {"header": "none", "names": column}
    elif not top[0] and top[1:] == side[1:] and all(map(str.isdigit, side[1:])):
        edge, named = "row and column", {"header": row, "names": column}
    else:
        return []
    answers = Answer("Names", named), Answer("Distances", {"header": "none", "names": "none"})
    return [
        Doubt(
            "Do the taxa have numbers for names?",
            f"The first {edge} could hold either names or distances.",
            answers,
        )
    ]
