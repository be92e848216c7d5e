"""The skill library, and the vectors that texts are found by."""

from sqlalchemy import BigInteger, Column, DateTime, LargeBinary, Table, Text, UniqueConstraint, func
from sqlalchemy.dialects.postgresql import ARRAY

from minehive_brain.tables.base import metadata

programs = Table(
    "programs",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("agent", Text, nullable=False),
    Column("task", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("words", ARRAY(Text), nullable=False),
    Column("task_digest", LargeBinary, nullable=False, unique=True),
    Column("code_digest", LargeBinary, nullable=False, unique=True),
)

vectors = Table(
    "vectors",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("model", Text, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    Column("vector", LargeBinary, nullable=False),
    UniqueConstraint("model", "digest"),
)
