"""Numbers as people write them in a cell."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from decimal import Decimal, InvalidOperation
from itertools import pairwise
from math import isnan, nan

_NO_VALUE = re.compile(r"[-–—_.*?x×\\/]*|n/?[acd]|n\.[ad]\.|-?nan|<na>|none|null|#n/a|\[[\d., ]*\]", re.I)
# An underscore is spoiled, since float() would take 1_0 for 10.
_RESPELLED = str.maketrans({",": ".", "．": ".", "−": "-", "⁄": "/", "%": None, "_": "!"})
_ORDINAL = re.compile(r"[\[(]?,?[VX]? ?([0-9]{1,6}),?[\]).:]?")
_COMMA_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_POINT_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_UNIT = re.compile(r"(?<=\d) ?([nµμmck]?m|[µμmk]?g|m?[lL]|in|ft|lbs?|oz|°[CF]?|days|years)$")
_HUNDREDS = re.compile(r"(?!100)[1-9]\d\d")


def number(cell: str) -> float | None:
    """The cell's value: NaN if it says that there is none, and None if it is text.

    >>> [number(cell) for cell in ("0,5", "85 %", "1/4", "n/c", "cat")]
    [0.5, 85.0, 0.25, nan, None]
    """
    try:
        if "_" not in cell:
            return float(cell)
    except ValueError:
        pass
    if _NO_VALUE.fullmatch(cell):
        return nan
    top, slash, bottom = cell.translate(_RESPELLED).partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        return None


def is_value(cell: str) -> bool:
    """Whether the cell could stand in a matrix, as a number or for the lack of one."""
    return number(cell) is not None


def is_number(cell: str) -> bool:
    return (value := number(cell)) is not None and not isnan(value)


def is_name(cell: str) -> bool:
    """Whether the cell that starts a row is its name. There NA and X are names too."""
    return cell.isalpha() or not is_value(cell)


def without_unit(column: Sequence[str]) -> list[str]:
    """Take off the unit that most of the cells have. One in another unit stays, and so is no number.

    >>> without_unit(["9.5 cm", "14cm", "1.2 m"])
    ['9.5', '14', '1.2 m']
    """
    units = Counter(match[1] for cell in column if not cell[-1:].isdigit() and (match := _UNIT.search(cell)))
    if 2 * units.total() <= len(column):
        return list(column)
    unit = max(units, key=units.__getitem__)
    return [bare if is_number(bare := cell.removesuffix(unit).strip()) else cell for cell in column]


def precision(cell: str) -> float:
    """How far the number may lie from what was rounded to it. Fractions and a bare 0 are exact.

    >>> precision("0,25"), precision("1.2e3"), precision("1/3")
    (0.005, 50.0, 0.0)
    """
    try:
        exponent = Decimal(cell.translate(_RESPELLED)).as_tuple().exponent
    except InvalidOperation:
        return 0.0
    return float(f"5e{exponent - 1}") if isinstance(exponent, int) and cell != "0" else 0.0


def unreadable(written: Set[str]) -> tuple[Set[str], str] | None:
    """Of cells that belong together, those that are no numbers or could be two, and the reason."""
    if words := {cell for cell in written if not is_value(cell)}:
        return words, "It is not a number. Write it like 0.25 or 1/4."
    commas = {cell for cell in written if "," in cell}
    if commas and all(map(_COMMA_THOUSANDS.fullmatch, commas)):
        return commas, (
            "The comma could mark decimals or thousands. "
            "Write decimals with a point, and thousands with no mark."
        )
    points = {cell for cell in written if "." in cell}
    thousands = set(filter(_POINT_THOUSANDS.fullmatch, points))
    if commas and thousands:
        return thousands, (
            "Other cells have a decimal comma. "
            "Use one decimal mark throughout, and write thousands with no mark."
        )
    if points and points == thousands and any(map(_HUNDREDS.fullmatch, written)):
        return points, (
            "The point could mark decimals or thousands. "
            "Write thousands with no mark, or add a 0 to the decimals."
        )
    bare = {cell for cell in written if "%" not in cell}
    if bare != written and (shares := {cell for cell in bare if 0 < (number(cell) or 0) < 1}):
        return shares, "Other cells are in percent. Write them all in one way."
    return None


def is_ordinal(cell: str) -> bool:
    return bool(_ORDINAL.fullmatch(cell))


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells only number things.

    >>> counts_up(["1:", "2:"]), counts_up(["[,1]", "[,2]"]), counts_up(["V1", "V2"]), counts_up(["1", "3"])
    (True, True, True, False)
    """
    ordinals = [int(match[1]) if (match := _ORDINAL.fullmatch(cell)) else None for cell in cells]
    return len(cells) > 1 and any(ordinals == list(range(start, start + len(cells))) for start in (0, 1))


def step_by_one(cells: Sequence[str]) -> bool:
    return all(map(str.isdecimal, cells)) and {float(b) - float(a) for a, b in pairwise(cells)} <= {1}
