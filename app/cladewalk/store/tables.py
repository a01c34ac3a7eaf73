"""The tables as they are today. Each change also needs a file in `migrations/versions`."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    UniqueConstraint,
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

# The data of exercises and attempts, once for each owner.
datasets = Table(
    "datasets",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    Column("owner", Integer, primary_key=True, autoincrement=False),  # an exercise, or 0 for self-study
    Column("packed", LargeBinary, nullable=False),
    Column("is_source", Boolean, nullable=False),  # its exercise needs it, even with no attempts
    Index(None, "owner"),
)

exercises = Table(
    "exercises",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("closed", Boolean, nullable=False),
    Column("code", String(20), nullable=False, unique=True),  # in the student link
    Column("results_hash", String(64), nullable=False, unique=True),
    Column("projector_hash", String(64), nullable=False, unique=True),
    Column("assistant_hash", String(64), index=True),
    Column("assistant_salt", String(32)),
    Column("mask", LargeBinary),  # with the results' secret, it gives the seed of the personal codes
    Column("definition", JSON, nullable=False),  # all but the data
    Column("size", BigInteger, nullable=False),  # bytes charged to its quota for this row
    Column("created", BigInteger, nullable=False),  # seconds since 1970
    Column("revision", Integer, nullable=False, server_default="0"),  # counts all changes but new answers
    Column("preview_of", String(20), index=True),  # null, or for a preview the code of its original, if any
)

students = Table(
    "students",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exercise_id", ForeignKey("exercises.id"), nullable=False),
    Column("identity", Text, nullable=False),  # what tells them from the others
    Column("name", Text, nullable=False),
    Column("external_id", Text, nullable=False),
    Column("section", Text, nullable=False),
    Column("salt", String(32)),  # of their personal code; null for one who typed their name
    Column("code_hash", String(64), unique=True),
    Column("extension", BigInteger),  # seconds since 1970
    Column("points", Double),  # the instructor's mark, in place of the one earned
    UniqueConstraint("exercise_id", "identity"),
    sqlite_autoincrement=True,
)

# In an exercise there is one for each part, and those of one student and number make a submission.
attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("secret_hash", String(64), nullable=False, unique=True),
    Column("exercise_id", ForeignKey("exercises.id")),  # null for self-study
    Column("student", Text, nullable=False),  # their name, as typed this time
    Column("student_id", Integer, index=True),
    Column("number", Integer, nullable=False, server_default="0"),
    Column("part", Integer, nullable=False, server_default="0"),
    Column("digest", LargeBinary),  # of its data, if it has any
    Column("problem", JSON, nullable=False),  # the rest of it
    Column("plan", JSON, nullable=False),  # [step, number of questions], in order
    Column("mark", Double),  # the share of the part's points that the instructor gave
    Column("comment", Text, nullable=False, server_default=""),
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
