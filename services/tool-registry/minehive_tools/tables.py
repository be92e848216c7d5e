"""The tool registry's schema. Every change needs a revision in migrations/."""

from pathlib import Path

from sqlalchemy import JSON, BigInteger, Boolean, Column, DateTime, Float, Index, MetaData, Table, Text, func

from minehive_store.outbox import outbox_table

SCHEMA = "tools"
MIGRATIONS = Path(__file__).with_name("migrations")

metadata = MetaData()
outbox = outbox_table(metadata)

# A name has one row for each holder, all of one provider, and the newest counts. `key` is the name without its _.
tools = Table(
    "tools",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("key", Text, nullable=False, index=True),
    Column("name", Text, nullable=False, index=True),
    Column("provider", Text, nullable=False),
    Column("holder", Text, nullable=False, index=True),  # STORED, DECLARED or a connection's id
    Column("definition", JSON, nullable=False),
)

kept_names = Table(
    "kept_names",
    metadata,
    Column("key", Text, primary_key=True),
    Column("provider", Text, nullable=False),
    Column("until", DateTime(timezone=True), nullable=False),
)

# One row, whose mark changes with `tools`.
revision = Table("revision", metadata, Column("mark", Text, nullable=False))

tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("provider", Text, nullable=False),
    Column("sha256", Text, nullable=False, unique=True),
    Column("made_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
)

connections = Table(
    "connections",
    metadata,
    Column("id", Text, primary_key=True),
    Column("provider", Text, nullable=False),
    Column("gateway", Text, nullable=False),
    Column("token", Text),
    Column("expires_at", DateTime(timezone=True), nullable=False),
)

calls = Table(
    "calls",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("tool", Text, nullable=False),
    Column("provider", Text, nullable=False),
    Column("caller", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("agent", Text),
    Column("arguments", Text, nullable=False),
    Column("modifies", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("seconds", Float),
    Column("overdue_at", DateTime(timezone=True), index=True),  # only while it runs
    Index("calls_by_tool", "tool", "number"),
)
