"""A class list, from a gradebook or from pasted lines."""

from collections import Counter
from collections.abc import Sequence

from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.wording import quoted
from cladewalk.exercises.gradebooks.gradebook import Gradebook
from cladewalk.exercises.students import Student, tidied

MOST_STUDENTS = 5000
_LONGEST = 200


def class_in_file(data: bytes) -> list[Student]:
    return _checked(list(Gradebook(data).students.values()))


def class_in_text(text: str) -> list[Student]:
    """A name on each line, then perhaps an ID and a section, as cells that are copied from a spreadsheet.

    >>> [(each.name, each.external_id) for each in class_in_text("Díaz, Ana\\t007\\n\\nZoe")]
    [('Díaz, Ana', '007'), ('Zoe', '')]
    """
    if Gradebook(data := text.strip().encode(errors="replace")).has_headings:
        return class_in_file(data)
    lines = ([*map(tidied, line.split("\t")), "", ""] for line in text.splitlines())
    return _checked([Student(name or id_, id_, section) for name, id_, section, *_ in lines if name or id_])


def identity(student: Student) -> tuple[str, str]:
    """What stays the same when a list is uploaded again."""
    return (
        ("ID", student.external_id.casefold()) if student.external_id else ("name", student.name.casefold())
    )


def _checked(students: Sequence[Student]) -> list[Student]:
    if not students:
        raise InputError("There are no names yet. Choose your gradebook’s file, or paste the names.")
    if len(students) > MOST_STUDENTS:
        raise TooLargeError(
            f"A class list has up to {MOST_STUDENTS:,} students, and this has {len(students):,}."
        )
    for student in students:
        if len(text := max(student.name, student.external_id, student.section, key=len)) > _LONGEST:
            raise InputError(f"{quoted(text)} is over {_LONGEST} characters. Shorten it.")
    [((what, value), count)] = Counter(map(identity, students)).most_common(1)
    if count > 1:
        raise InputError(f"{count} students have the {what} “{value}”. Give each an ID of their own.")
    return list(students)
