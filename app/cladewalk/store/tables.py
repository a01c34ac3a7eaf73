"""The tables as they are today. Each change also needs a file in `migrations/versions`."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

# Constraints have the same names on every database, so that a later migration can refer to them.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

quotas = Table(
    "rooms",  # its name in the first migration
    metadata,
    Column("name", String(20), primary_key=True),
    Column("used", BigInteger, nullable=False),  # bytes
)

uploads = Table(
    "uploads",
    metadata,
    Column("digest", String(32), primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)

exercises = Table(
    "exercises",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("packed", LargeBinary),  # the data, or a sample if each student gets their own
    Column("closed", Boolean, nullable=False),
    Column("code", String(20), nullable=False, unique=True),  # in the student link
    Column("results_hash", String(64), nullable=False, unique=True),
    Column("projector_hash", String(64), nullable=False, unique=True),
    Column("problem", JSON, nullable=False),  # all but the data
    Column("size", BigInteger, nullable=False),  # bytes charged to its quota, without its attempts
    Column("created", BigInteger, nullable=False),  # seconds since 1970
)

attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("secret_hash", String(64), nullable=False, unique=True),
    Column("exercise_id", ForeignKey("exercises.id")),  # null for self-study and previews
    Column("student", Text, nullable=False),
    Column("packed", LargeBinary),  # null if the exercise has the data
    Column("problem", JSON, nullable=False),  # the rest of it
    Column("plan", JSON, nullable=False),  # [step, number of questions], in order
    Column("size", BigInteger, nullable=False),  # bytes charged to its quota, answers included
    Column("started", BigInteger, nullable=False),  # seconds since 1970
    Column("touched", BigInteger, nullable=False),  # at the last answer
    Index(None, "exercise_id", "touched"),
    sqlite_autoincrement=True,  # a link to a deleted attempt must never lead to a later one
)

answers = Table(
    "answers",
    metadata,
    Column("attempt_id", ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True),
    Column("sequence", Integer, primary_key=True),  # from 0
    Column("step", String(40), nullable=False),
    Column("key", String(40), nullable=False),
    Column("text", Text, nullable=False),
    Column("verdict", String(10), nullable=False),
    Column("mistakes", Text, nullable=False),  # names, with spaces between
)
