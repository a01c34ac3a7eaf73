"""Finds the students and the columns of marks in an exported gradebook. docs/input.md lists the forms."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from cladewalk.core.errors import InputError
from cladewalk.core.numbers import plain_decimal, round_half_up
from cladewalk.exercises.gradebooks.sheet import Sheet
from cladewalk.exercises.students import Student, likeness, tidied
from cladewalk.practice.arithmetic import read_number

# Headings, in lower case and without spaces. Where several are present, the first is preferred.
_WHOLE_NAMES = ("student", "name", "fullname", "studentname")
_FIRST_NAMES, _LAST_NAMES = ("firstname", "givenname"), ("lastname", "surname", "familyname")
_EMAILS = ("emailaddress", "email")
_IDS = ("sisuserid", "orgdefinedid", "studentid", "idnumber", "username", "sisloginid", *_EMAILS, "id")
_SECTIONS = ("section", "sections", "sectionmembership", "group", "groups", "childcourseid")
_ABOUT_STUDENTS = (
    *(*_WHOLE_NAMES, *_FIRST_NAMES, *_LAST_NAMES, *_IDS, *_SECTIONS),
    *("institution", "department", "integrationid", "rootaccount", "lastaccess", "availability"),
)
_BRIGHTSPACE_END, _MOODLE_END = "endoflineindicator", "lastdownloadedfromthiscourse"
_MOODLE = ("firstname", "lastname", "idnumber", "institution", "department", "emailaddress")
_CANVAS_TEST_STUDENT = ("student", "test")
_OUT_OF = re.compile(r"(?:Total Pts:|MaxPoints:)\s*(?:up to )?([0-9][0-9.,]*)")


class Column(NamedTuple):
    """One that can take marks."""

    place: int
    heading: str
    out_of: float | None
    filled: int  # how many students have something in it already


class Gradebook:
    def __init__(self, data: bytes) -> None:
        self.sheet = sheet = Sheet.read(data)
        self._headings = [sheet.get(0, column) for column in range(len(sheet.rows[0]))]
        self._keys = [re.sub(r"[\W_]", "", heading.casefold()) for heading in self._headings]
        if not self.has_headings and len(sheet.rows) > 1 and "@" in sheet.get(1, len(_MOODLE) - 1):
            self._keys[: len(_MOODLE)] = _MOODLE  # Moodle in another language

    @property
    def has_headings(self) -> bool:
        return bool(self._find((*_WHOLE_NAMES, *_LAST_NAMES, *_IDS)))

    @cached_property
    def students(self) -> dict[int, Student]:
        """By row."""
        if not self.has_headings:
            raise InputError(
                "The first row has no heading for a name or an ID, such as Student, Last name or Username. "
                "Upload the file as your course system exports it, or paste the names."
            )
        rows = [row for row in range(1, len(self.sheet.rows)) if self._is_student(row)]
        if not rows:
            raise InputError("The file has headings, but no students.")
        columns = ([self._id(row, column) for row in rows] for column in self._find(_IDS))
        ids = next((ids for ids in columns if all(ids) and len(set(ids)) == len(ids)), [""] * len(rows))
        return {
            row: Student(self._name(row), id_, self._first(row, _SECTIONS))
            for row, id_ in zip(rows, ids, strict=True)
        }

    def email(self, row: int) -> str:
        cells = (self.sheet.get(row, column) for column in self._find((*_EMAILS, *_IDS)))
        return next((cell for cell in cells if "@" in cell), "")

    @property
    def columns(self) -> list[Column]:
        return [
            Column(place, heading, self._out_of(place), sum(map(bool, self._marks_in(place))))
            for place, heading in enumerate(self._headings)
            if heading and self._keys[place] not in _ABOUT_STUDENTS and not self._is_closing(place)
        ]

    def rows_of(self, students: Iterable[Student]) -> dict[int, int]:
        """The row of each student, by their id in the store. Where a match is in doubt, there is none."""
        id_columns = [*self._find(_IDS)]
        by_id = [_rows_by({row: self._id(row, c).casefold() for row in self.students}) for c in id_columns]
        by_name = _rows_by({row: likeness(student.name) for row, student in self.students.items()})
        students = list(students)
        # Canvas's own IDs may look like the school's, so only the column that fits best is used.
        labels = {each.id: (each.external_id or each.name).casefold() for each in students}
        ids = max(by_id, key=lambda rows: sum(label in rows for label in labels.values()), default={})
        claims = defaultdict(list)
        for student in students:
            rows = ids.get(labels[student.id]) or (
                [] if student.external_id and ids else by_name[likeness(student.name)]
            )
            if len(rows) == 1:
                claims[rows[0]].append(student)
        rivals = {row: [each for each in found if each.is_listed] or found for row, found in claims.items()}
        return {found[0].id: row for row, found in rivals.items() if len(found) == 1}

    def add_column(self, title: str, out_of: float) -> int:
        """Add one as the gradebook's system wants it, and return its place."""
        places = range(len(self._keys))
        place = next((place for place in places if self._is_closing(place)), len(places))
        title = title.lstrip("=+-@ ")  # or a spreadsheet would run it
        if _BRIGHTSPACE_END in self._keys:
            title += f" Points Grade <Numeric MaxPoints:{plain_decimal(out_of)}>"
        points_row = self._points_row
        self.sheet.insert_column(place)
        self.sheet.put(0, place, title)
        if points_row:
            self.fill(place, {points_row: out_of})
        return place

    def fill(self, place: int, marks: Mapping[int, float]) -> None:
        """Write marks by row, with a decimal comma if the file has those."""
        sheet = self.sheet
        point = (
            "," if any(re.fullmatch(r'"?\d+,\d\d?"?', cell) for row in sheet.rows for cell in row) else "."
        )
        for row, mark in marks.items():
            sheet.put(row, place, plain_decimal(float(round_half_up(mark, 2))).replace(".", point))

    @cached_property
    def _points_row(self) -> int | None:
        """Canvas has one under its headings."""
        rows = range(1, min(4, len(self.sheet.rows)))
        return next((row for row in rows if self.sheet.get(row, 0).casefold() == "points possible"), None)

    def _out_of(self, place: int) -> float | None:
        if found := _OUT_OF.search(self._headings[place]):
            return read_number(found[1])
        return read_number(self.sheet.get(self._points_row, place)) if self._points_row else None

    def _is_closing(self, place: int) -> bool:
        """Whether it is one of the totals and markers that end a row."""
        is_computed = self._points_row and self.sheet.get(self._points_row, place) == "(read only)"
        return bool(is_computed) or self._keys[place].startswith(
            (_BRIGHTSPACE_END, _MOODLE_END, "coursetotal")
        )

    def _marks_in(self, place: int) -> list[str]:
        return [self.sheet.get(row, place).strip("-") for row in self.students]

    def _is_student(self, row: int) -> bool:
        name = self._name(row)
        is_sample = "sisloginid" in self._keys and likeness(name) == _CANVAS_TEST_STUDENT
        return bool(name) and row != self._points_row and not is_sample

    def _name(self, row: int) -> str:
        """Family name first, as gradebooks sort."""
        halves = filter(None, (self._first(row, _LAST_NAMES), self._first(row, _FIRST_NAMES)))
        return self._first(row, _WHOLE_NAMES) or ", ".join(halves) or self._first(row, _IDS).removeprefix("#")

    def _id(self, row: int, column: int) -> str:
        return tidied(self.sheet.get(row, column)).removeprefix("#")  # Brightspace's guard for leading zeros

    def _first(self, row: int, headings: Sequence[str]) -> str:
        return next(
            filter(None, (tidied(self.sheet.get(row, column)) for column in self._find(headings))), ""
        )

    def _find(self, headings: Sequence[str]) -> list[int]:
        return [self._keys.index(heading) for heading in headings if heading in self._keys]


def _rows_by(labels: Mapping[int, Hashable]) -> dict[Hashable, list[int]]:
    rows = defaultdict(list)
    for row, label in labels.items():
        rows[label].append(row)
    return rows
