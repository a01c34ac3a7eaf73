"""An exercise as the store holds it, and where it stands at this moment."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from cladewalk.exercises.drawing import Order
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.schedule import State
from cladewalk.exercises.sources import Source
from cladewalk.exercises.students import Student
from cladewalk.store.datasets import digest_of
from cladewalk.store.tables import exercises, students


@dataclass(frozen=True)
class Posted:
    id: int
    code: str
    exercise: Exercise  # its sources lack their packed data, which `exercises.with_data` adds
    digests: Mapping[str, bytes]  # of that data
    order: Order
    is_closed: bool  # by hand
    is_preview: bool
    revision: int
    mask: bytes | None = field(repr=False)
    assistant_salt: str | None = field(repr=False)

    def state(self, student: Student | None = None) -> State:
        return (
            "closed"
            if self.is_closed
            else self.exercise.schedule.state(time.time(), student.extension if student else None)
        )

    def due_for(self, student: Student | None) -> int | None:
        return self.exercise.schedule.due_with(student.extension if student else None)

    def standing(self, student: Student | None = None) -> str:
        """A text that open pages compare, to learn of a closing, a reopening or a new due time."""
        return f"{self.state(student)} {self.due_for(student) or 0}"

    def is_awaited(self, part: int) -> bool:
        """Whether another part opens only after this one."""
        return any(part in earlier for earlier in self.order)


def is_released(connection: Connection, posted: Posted) -> bool:
    """Whether solutions that wait for the deadline are out: not until the last extension has ended."""
    schedule = posted.exercise.schedule
    if posted.exercise.solution != "after-the-deadline" or not schedule.due:
        return posted.exercise.solution == "after-the-deadline" and posted.is_closed
    latest = select(func.max(students.c.extension)).where(students.c.exercise_id == posted.id)
    return time.time() >= schedule.due and schedule.state(time.time(), connection.scalar(latest)) == "late"


def definition_of(exercise: Exercise, order: Order) -> dict[str, Any]:
    sources = {
        name: {"digest": digest_of(source.packed).hex(), "vary": source.vary}
        if source.packed
        else {"shape": source.shape, "taxa": source.taxa}
        for name, source in exercise.data.items()
    }
    return {"exercise": replace(exercise, data={}).described(), "sources": sources, "order": order}


def posted_in(connection: Connection, query: Select[Any], **values: object) -> Posted | None:
    if (row := connection.execute(query, values).first()) is None:
        return None
    sources = row.definition["sources"]
    data = {
        name: Source(b"", each.get("vary", False), each.get("shape", ""), each.get("taxa", 0))
        for name, each in sources.items()
    }
    return Posted(
        row.id,
        row.code,
        replace(Exercise.read(row.definition["exercise"]), data=data),
        {name: bytes.fromhex(each["digest"]) for name, each in sources.items() if "digest" in each},
        row.definition["order"],
        row.closed,
        row.preview_of is not None,
        row.revision,
        row.mask,
        row.assistant_salt,
    )


def student_from(row: Row[Any]) -> Student:
    return Student(row.name, row.external_id, row.section, row.id, bool(row.salt), row.extension, row.points)


def row_of(posted: Posted) -> ColumnElement[bool]:
    return exercises.c.code == posted.code  # SQLite may give a deleted one's id to the next


def change(connection: Connection, posted: Posted, **values: object) -> bool:
    """Change an exercise's row, or just note that its results differ. False if it has been deleted."""
    changing = exercises.update().where(row_of(posted)).values(revision=exercises.c.revision + 1, **values)
    return bool(connection.execute(changing).rowcount)
