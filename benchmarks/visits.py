"""Each feature by way of the app's pages, whoever asks for them: a plain client, or a browser."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from html import unescape
from typing import Protocol

from benchmarks.features import FEATURES, Feature, Timing
from benchmarks.inputs import Inputs
from cladewalk.exercises.exercise import MOST_PARTS
from cladewalk.exercises.gradebooks.class_list import MOST_STUDENTS
from tests.homeworks import form_of

Fields = Mapping[str, str | bytes]  # bytes are a file
_PART = """
[[parts]]
data = "set{number}"
method = "nj"
level = "unaided"

[data.set{number}]
vary = true
text = '''
{table}'''
"""


class Visitor(Protocol):
    @property
    def folder(self) -> str:
        """That of the page on show."""

    @property
    def html(self) -> str: ...

    def go(self, address: str, fields: Fields | None = None) -> float:
        """Follow a link, or post a form. Gives the seconds until its page is there."""

    def download(self, address: str, fields: Fields | None = None) -> float: ...


def features(visitor: Visitor, inputs: Inputs, *, has_server: bool = True) -> Iterator[Timing]:
    for feature in FEATURES:
        if has_server or not feature.needs_server:
            yield feature.timed(inputs, partial(_visit, visitor, feature))


def _visit(visitor: Visitor, feature: Feature, data: bytes) -> float:
    visitor.go("/walk")  # another page’s script might take the upload for a form of its own
    taken = visitor.go(f"/walk?{feature.query}", {"file": data})
    address = f"{visitor.folder}/{feature.page}?{feature.query}"
    if "." in feature.page:
        return taken + visitor.download(address)
    if feature.page:
        taken += visitor.go(address)
    assert feature.sign in visitor.html, feature
    return taken


def homework(visitor: Visitor, inputs: Inputs, *, has_server: bool = True) -> Iterator[Timing]:
    """Without a server, there is no class."""
    sizes = (1, 30), (1, 30), (MOST_PARTS, MOST_STUDENTS)  # the first only warms up
    _, small, large = (dict(_set(visitor, inputs, *size, has_server)) for size in sizes)
    for title in small:
        counts = f"30 / {MOST_STUDENTS:,} students" if "class" in title else f"1 / {MOST_PARTS} parts"
        yield Timing(title, counts, small[title], large[title])


def _set(
    visitor: Visitor, inputs: Inputs, parts: int, students: int, has_server: bool
) -> Iterator[tuple[str, float]]:
    text = "".join(_PART.format(number=number, table=inputs.table(8).decode()) for number in range(parts))
    yield "Open a homework’s file", visitor.go("/teach", {"intent": "open", "exercise": text.encode()})
    form = form_of(visitor.html).to_dict()
    yield "A course package", visitor.download("/teach/course-package", {"exercise": text, "version": "2004"})
    if not has_server:
        return
    yield "Create a homework", visitor.go("/teach/homework", form)
    link, results = (_first(pattern, visitor) for pattern in (r"/e/[\w-]+", r"/results/[\w-]+/"))
    yield "Start it, on varied data", visitor.go(link, {"name": "Student 0"})
    assert re.match("/work/|/attempts/", visitor.folder)
    rows = (f"Student {number},{number},,s{number}@school.example,Lab 1,\n" for number in range(students))
    book = f"Student,ID,SIS User ID,SIS Login ID,Section,Trees (72)\n{''.join(rows)}".encode()
    yield "Add a class list", visitor.go(f"{results}class", {"file": book})
    yield "The class’s results", visitor.go(results)
    taken = visitor.go(f"{results}gradebook", {"file": book})
    fields = {"gradebook": _first(r'(?<=name="gradebook" value=")[^"]+', visitor), "column": "new"}
    yield "Fill the class’s gradebook", taken + visitor.download(f"{results}gradebook", fields)


def _first(pattern: str, visitor: Visitor) -> str:
    [found, *_] = re.findall(pattern, visitor.html)
    return unescape(found)
