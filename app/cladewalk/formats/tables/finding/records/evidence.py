"""What the cells of a table of records show: its kind, which way it runs, and rows that do not belong."""

import re
from collections import Counter
from typing import Literal, TypeAlias

from cladewalk.core.wording import quoted
from cladewalk.formats.doubts import Answer, Doubt, kind_answer
from cladewalk.formats.numerals import counts_up, is_number, without_unit
from cladewalk.formats.tables.cells import Rows, padded
from cladewalk.formats.tables.choices import spelled
from cladewalk.formats.tables.headings import heads_characters, heads_names, seem_taxa, seem_traits
from cladewalk.formats.tables.roles import Block, Content, Roles
from cladewalk.formats.tables.states import columns_of, is_plain_state

ColumnType: TypeAlias = Literal["words", "codes", "digits", "whole", "decimal"]

_CHARACTERS = kind_answer("characters", "Characters")
_MEASUREMENTS = kind_answer("measurements", "Measurements")
_DISTANCES = kind_answer("distance", "Distances")
_WIDEST_TALLIED = 50  # characters
_WHAT = "What does the table hold?"


def column_type(column: list[str]) -> ColumnType:
    """Codes are single digits that run up from 0 or 1.

    >>> [column_type(list(digits)) for digits in ("0110", "1231", "0248", "123")]
    ['codes', 'codes', 'digits', 'digits']
    """
    numbers = [cell for cell in without_unit(column) if is_number(cell) and not re.fullmatch(r"\d/\d", cell)]
    if 2 * len(numbers) <= len(column):
        return "words"
    values = {cell.removesuffix(".0") for cell in numbers}  # pandas writes 1.0 in a column that has a blank
    if not all(map(str.isdecimal, values)):
        return "decimal"
    if any(len(value) > 1 for value in values):
        return "whole"
    low, high = int(min(values)), int(max(values))
    runs_up = low <= 1 and high - low == len(values) - 1
    return "codes" if runs_up and (high <= 1 or len(values) < len(numbers)) else "digits"


def content_of(block: Block) -> tuple[Content, list[Doubt]]:
    """Characters and measurements each need evidence. Without it, this gives the likelier, and a doubt."""
    columns = [column for column in columns_of(block.cells) if column]
    types = [column_type(column) for column in columns]
    count = Counter(types)
    if count["words"]:
        states = sum(
            each == "words" or (each != "decimal" and len(set(column)) < len(column))
            for each, column in zip(types, columns, strict=True)
        )
        if count["decimal"] or 2 * states <= len(columns):
            answers = [_MEASUREMENTS._replace(label="Measurements, without the words"), _CHARACTERS]
            return "measurements", [Doubt(_WHAT, "Some columns hold words, and others numbers.", answers)]
        if _states_recur(block.cells, columns) or (heads_names(block.corner) and len(columns) > 1):
            return "characters", []
        reason = "It is no matrix, and it does not look like characters, since hardly any state occurs twice."
        return "characters", [Doubt("Is this a table of characters?", reason, [_CHARACTERS])]
    are_digits = not (count["whole"] or count["decimal"])
    are_coded = 2 * count["codes"] > len(columns)
    if are_digits and are_coded:
        return "characters", []
    if block.headings and not (are_digits or are_coded or _is_nearly_square(block)):
        return "measurements", []
    answers = [_MEASUREMENTS, _CHARACTERS, _DISTANCES][: 2 + _is_nearly_square(block)]
    reason = "Its numbers neither mirror each other as distances do, nor run up from 0 or 1 as states do."
    if are_coded:
        reason = "Most columns look like coded states, but some look like measurements."
    return "measurements", [Doubt(_WHAT, reason, answers)]


def _is_nearly_square(block: Block) -> bool:
    """With nothing to say what its columns are, such a table may be a matrix with slips in it."""
    headings = block.headings or []
    is_unheaded = not headings or counts_up(headings) or max(map(len, headings)) == 1
    return is_unheaded and abs(block.width - len(block.cells)) <= 1


def _states_recur(cells: Rows, columns: Rows) -> bool:
    """A column that never varies, like the = in a list of settings, is no evidence."""
    varied = [column for column in columns if len(set(column)) > 1]
    if not varied:
        return bool(columns) and (len(cells) == 2 or any(len(column) < len(cells) for column in columns))
    plain = sum(all(map(is_plain_state, column)) for column in varied)
    repeating = sum(len(set(column)) < len(column) for column in varied)
    return 3 * max(plain, repeating) >= len(varied) or _share_in_others(varied) >= 1 / 3


def _share_in_others(lines: Rows) -> float:
    """The share of states that occur in another of these rows or columns too."""
    spread = Counter(state for line in lines for state in set(line))
    return sum(spread[state] > 1 for line in lines for state in line) / max(sum(map(len, lines)), 1)


def doubts_about_swapping(block: Block, holds: Content) -> list[Doubt]:
    """Each row is a taxon, unless the states or the words on the edges speak against it."""
    if not (block.headings and block.names) or counts_up(block.headings) or heads_characters(block.corner):
        return []
    if holds == "characters" and _states_recur_across(block):
        reason = "States recur along the rows, as they do among taxa."
    elif not heads_names(block.corner) and seem_traits(block.names) and not seem_traits(block.headings):
        reason = "The rows seem to be named after characters."
    elif not heads_names(block.corner) and seem_taxa(block.headings) and not seem_taxa(block.names):
        reason = "The columns seem to be named after taxa."
    else:
        return []
    rows = Answer(f"The rows, such as {quoted(block.names[0])}", {"swap": "no"})
    columns = Answer(f"The columns, such as {quoted(block.headings[0])}", {"swap": "yes"})
    return [Doubt("Which are the taxa?", reason, [rows, columns], columns)]


def _states_recur_across(block: Block) -> bool:
    """Where the states are the same throughout, as yes and no are, they cannot tell."""
    columns = columns_of(block.cells)
    states = set().union(*columns)
    if len(states) <= 3 or all(map(is_plain_state, states)):
        return False
    down = _share_in_others(columns_of(block.transposed().cells[:200]))
    return _share_in_others(columns) > max(2 * down, 1 / 3)


def doubts_about_labels(block: Block, roles: Roles, is_spaced: bool) -> list[Doubt]:
    """A second column of names would count as a character in which all taxa differ."""
    for j, column in enumerate(columns_of(block.cells)[:3]):
        heading = "".join((block.headings or [])[j : j + 1])
        is_unique = len(set(column)) == len(block.cells) and not any(map(is_plain_state, column))
        if is_unique and (heads_names(heading) or (is_spaced and j == 0 and not (heading and block.corner))):
            question = f"Is the column with {quoted(block.cells[0][j])} a character?"
            return [_character_doubt(question, "It differs in every row, as names do.", block, roles, j)]
    return []


def doubts_about_tally(records: Block, roles: Roles) -> list[Doubt]:
    """Worksheets have students count each taxon's traits, under any heading. That count is no character."""
    if not 2 < records.width <= _WIDEST_TALLIED:
        return []
    rows = [padded(row, records.width)[: records.width] for row in records.cells]
    tally = [row.pop() for row in rows]
    counts = ([str(row.count(state)) for row in rows] for state in set().union(*rows))
    if len(set(tally)) < 3 or tally not in counts:
        return []
    question, reason = (
        "Is the last character only a count?",
        "It is the number of traits that each taxon has.",
    )
    return [_character_doubt(question, reason, records, roles, records.width - 1)]


def _character_doubt(question: str, reason: str, records: Block, roles: Roles, j: int) -> Doubt:
    place, first = records.columns[j], records.rows[0]
    option, skipped = (
        ("skip-rows", roles.skipped_rows) if roles.swapped else ("skip-columns", roles.skipped_columns)
    )
    answers = [
        Answer("Leave it out", {option: spelled(skipped | {place})}),
        Answer("It is a character", {option: spelled(skipped)}),
    ]
    return Doubt(question, reason, answers, cells=[(place, first) if roles.swapped else (first, place)])
