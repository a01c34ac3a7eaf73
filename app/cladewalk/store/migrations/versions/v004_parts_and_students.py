"""Exercises have parts and students, and attempts share their data.

Columns are renamed and never dropped: SQLite before 3.35 would have to rebuild the table, and dropping the
old one would delete the answers that refer to it.
"""

from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

from cladewalk.formats.packed import unpack

revision = "004"
down_revision = "003"

_ROW_BYTES = 200
_STUDENT_BYTES = 1000
_OPTIONS = ("method", "notation", "paper", "view", "model", "gaps", "tree")


def upgrade() -> None:
    _change_tables()
    connection, metadata = op.get_bind(), sa.MetaData()
    metadata.reflect(connection)
    exercises, attempts, students, datasets, rooms = (
        metadata.tables[name] for name in ("exercises", "attempts", "students", "datasets", "rooms")
    )
    kept: set[tuple[bytes, int]] = set()

    def charge(owner: int, size: int) -> None:
        room = rooms.c.name == ("exercises" if owner else "self-study")
        connection.execute(rooms.update().where(room).values(used=rooms.c.used + size))

    def move(packed: bytes, owner: int, *, is_source: bool = False) -> bytes:
        digest = sha256(packed).digest()[:16]
        charge(owner, -len(packed))
        if (digest, owner) not in kept:
            kept.add((digest, owner))
            connection.execute(
                datasets.insert().values(digest=digest, owner=owner, packed=packed, is_source=is_source)
            )
            charge(owner, _ROW_BYTES + len(packed))
        return digest

    def each_row(table: sa.Table) -> Any:
        """One at a time, since each may hold megabytes."""
        for id_ in connection.scalars(sa.select(table.c.id).order_by(table.c.id)).all():
            yield connection.execute(table.select().where(table.c.id == id_)).one()

    shared = {}
    for row in each_row(exercises):
        packed, problem = row.mask, row.definition
        if problem["shape"]:
            source = {"shape": problem["shape"], "taxa": len(unpack(packed).taxa)}
        else:
            source = {"digest": sha256(packed).digest()[:16].hex()}
        shared[row.id] = move(packed, row.id, is_source=True)
        changes = {"mask": None, "definition": _definition(problem, source), "size": row.size - len(packed)}
        connection.execute(exercises.update().where(exercises.c.id == row.id), changes)

    known: dict[tuple[int, str], int] = {}
    for row in each_row(attempts):
        packed, owner = row.digest or b"", row.exercise_id or 0
        changes = {"digest": move(packed, owner) if packed else shared[owner], "size": row.size - len(packed)}
        if owner:
            identity = f"typed {row.student.casefold()}"
            if (owner, identity) not in known:
                student = {"exercise_id": owner, "identity": identity, "name": row.student}
                connection.execute(students.insert().values(**student, external_id="", section=""))
                known[owner, identity] = connection.execute(
                    sa.select(sa.func.max(students.c.id))
                ).scalar_one()
                charge(owner, _STUDENT_BYTES)
            changes |= {"student_id": known[owner, identity], "number": row.id}
        connection.execute(attempts.update().where(attempts.c.id == row.id), changes)


def _definition(problem: dict[str, Any], source: dict[str, Any]) -> dict[str, Any]:
    rules = problem["rules"]
    part = {"kind": "steps", "data": "data", "points": 10}
    part |= {name: rules[name] for name in ("level", "hints", "tries")}
    part |= {name: value for name, value in problem["options"].items() if name in _OPTIONS}
    exercise = {"title": problem["title"], "instructions": problem["instructions"], "parts": [part]}
    exercise["solution"] = "at-the-end" if rules["solution"] else "withheld"
    return {"exercise": exercise, "sources": {"data": source}, "order": [[]]}


def _change_tables() -> None:
    op.create_table(
        "datasets",
        sa.Column("digest", sa.LargeBinary, primary_key=True),
        sa.Column("owner", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.Column("is_source", sa.Boolean, nullable=False),
    )
    op.create_table(
        "students",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("exercise_id", sa.Integer, sa.ForeignKey("exercises.id"), nullable=False),
        *(
            sa.Column(name, sa.Text, nullable=False)
            for name in ("identity", "name", "external_id", "section")
        ),
        sa.Column("salt", sa.String(32)),
        sa.Column("code_hash", sa.String(64), unique=True),
        sa.Column("extension", sa.BigInteger),
        sa.Column("points", sa.Double),
        sa.UniqueConstraint("exercise_id", "identity"),
        sqlite_autoincrement=True,
    )
    op.alter_column("exercises", "packed", new_column_name="mask")
    op.alter_column("exercises", "problem", new_column_name="definition")
    op.add_column("exercises", sa.Column("assistant_hash", sa.String(64)))
    op.add_column("exercises", sa.Column("assistant_salt", sa.String(32)))
    op.add_column("exercises", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.add_column("exercises", sa.Column("preview_of", sa.String(20)))
    op.alter_column("attempts", "packed", new_column_name="digest")
    op.add_column("attempts", sa.Column("student_id", sa.Integer))
    op.add_column("attempts", sa.Column("number", sa.Integer, nullable=False, server_default="0"))
    op.add_column("attempts", sa.Column("part", sa.Integer, nullable=False, server_default="0"))
    op.add_column("attempts", sa.Column("mark", sa.Double))
    op.add_column("attempts", sa.Column("comment", sa.Text, nullable=False, server_default=""))
    for table, column in (
        ("datasets", "owner"),
        ("exercises", "assistant_hash"),
        ("exercises", "preview_of"),
        ("attempts", "student_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
